"""Lays out the gazetteer, a booklet of maps and their key."""
