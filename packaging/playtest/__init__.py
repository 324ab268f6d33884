"""Plays the game with a scripted party, and measures the play. docs/playtest.md gives the method."""
