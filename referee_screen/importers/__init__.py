"""Imports random tables and party rosters from other people’s files and from the clipboard."""
