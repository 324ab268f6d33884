"""Dice: parsing their notation, rolling them, and working out their probabilities."""
