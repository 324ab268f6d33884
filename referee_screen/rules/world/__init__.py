"""Generating and editing the city's map: hexes, their sides and sites, levels and territories."""
