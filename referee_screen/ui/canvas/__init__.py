"""The hex map and the floor plan as widgets, for both the referee's screen and the players'."""
