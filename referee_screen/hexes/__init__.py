"""Hex coordinates, sides and pixel layout."""
