"""Generating and editing the city: hexes, levels, structures and territories."""
