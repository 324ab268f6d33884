"""Backups and the history list."""
