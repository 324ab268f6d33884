"""The map editor's state, and the controls that its tools and inspectors share."""
