"""The town page and its cards."""
