"""Choices: what is on offer, taking one, and applying its outcomes."""
