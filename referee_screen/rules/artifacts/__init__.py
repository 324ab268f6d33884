"""Studying, using and repairing artifacts."""
