"""Exports maps, books and vaults, as pictures, PDFs, Markdown or JSON. Start at `exporter`."""
