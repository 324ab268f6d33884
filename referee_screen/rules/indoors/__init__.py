"""Playing inside a structure: walking between rooms, doors, keys, loot, and the tasks of a turn."""
