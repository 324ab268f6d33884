"""The campaign file: saving and loading, undo history, backups, dumps and migrations."""
