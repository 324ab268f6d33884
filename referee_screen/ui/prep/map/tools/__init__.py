"""The tools of the map editor and of the floor plan editor."""
