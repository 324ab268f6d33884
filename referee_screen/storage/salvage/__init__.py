"""Salvage: a sound campaign made of all that can be read of a damaged one, which is not touched."""
