"""Items: who carries them, finding treasure, and leaving things in caches."""
