"""Small helpers that every package may use: errors, formatting, progress and shipped files."""
