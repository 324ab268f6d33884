"""The SQLite side of a campaign file: its tables, checks and lock, and writing it safely. It knows no records."""
