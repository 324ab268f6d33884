"""Town: the end and the beginning of an expedition, and all that is done between."""
