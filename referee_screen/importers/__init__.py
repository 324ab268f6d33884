"""Reads other people’s tables, creatures, dungeons, rosters and notes, from files and from the clipboard."""
