"""Dice notation and rolling."""
