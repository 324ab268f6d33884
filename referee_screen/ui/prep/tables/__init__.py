"""The Tables page, where random tables are edited."""
