"""Obsidian vaults: how their notes are named and written, and the players' edition."""
