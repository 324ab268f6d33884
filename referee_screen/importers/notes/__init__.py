"""Somebody's folder of Markdown notes, as pages."""
