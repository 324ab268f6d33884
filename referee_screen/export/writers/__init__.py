"""Writes a sheet as PNG, JPEG, WebP, SVG or PDF."""
