"""The second monitor."""
