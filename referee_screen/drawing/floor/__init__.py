"""Draws floor plans. The unit is a tenth of a square, so that the hex map's pen widths suit them. Start at `paint`."""
