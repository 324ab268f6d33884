"""Turns a file into text, cells and roll ranges."""
