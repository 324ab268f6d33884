"""Paints a hex map: the art of each hex, marks, lettering, the legend and the tile cache."""
