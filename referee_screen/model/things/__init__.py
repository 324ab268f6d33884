"""Things that can be found and carried: items, the caches that they are left in, and artifacts."""
