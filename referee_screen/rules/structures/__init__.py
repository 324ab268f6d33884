"""Generating and editing the inside of a structure: its plan, rooms, doors and locks."""
