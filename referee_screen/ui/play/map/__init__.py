"""The referee's map during play."""
