"""Finds random tables in parsed files, and writes tables out."""
