"""Factions that act: their seats, goals, turns and news, how they answer the party; raids on caches."""
