"""Draws hex maps and floor plans with QPainter and no widgets, for the screen and for exports."""
