"""The Prep workspace: the map tools, tables, rules and odds."""
