"""Finds characters in a roster file."""
