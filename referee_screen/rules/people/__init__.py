"""People, and the leads that point from one thing in the city to another; the clues at exits; levels' secrets."""
