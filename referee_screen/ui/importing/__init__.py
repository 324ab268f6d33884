"""The dialogs that import tables, creatures, dungeons and rosters."""
