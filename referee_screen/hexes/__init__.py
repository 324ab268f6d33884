"""Hex coordinates, sides and pixel layout, and a level's map as plain data."""
