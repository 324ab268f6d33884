"""Keeps the window alive while an act, or another job, runs on a thread."""
