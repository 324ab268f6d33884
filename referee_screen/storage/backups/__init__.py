"""Dated backups: one zip file each, in a folder for each campaign, with the pictures kept once beside them."""
