"""The art of districts, by what kind of place each is."""
