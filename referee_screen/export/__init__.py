"""Exports a map or a gazetteer as a picture, a PDF or JSON. Start at `exporter`."""
