"""The Table workspace, where the game is played."""
