"""The page for a structure: its floor plan, its list of rooms, and the brush that reveals a picture."""
