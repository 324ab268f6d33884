"""Other people’s tables and rosters, read from files and from the clipboard."""
