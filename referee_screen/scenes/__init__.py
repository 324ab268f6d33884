"""Turns the campaign into scenes as the referee sees them. The players' own are made in `players/projection.py`."""
