"""Backups, and the ways back from a file that is damaged, unsaved or overtaken. Start at `offers`."""
