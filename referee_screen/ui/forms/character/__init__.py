"""The character sheet, with its pages and their fields."""
