"""Factions that act: their seats, goals and weekly turns, the news of them, and how they answer the party."""
