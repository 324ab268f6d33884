"""The dialogs that import tables and rosters."""
