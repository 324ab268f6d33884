"""The map editor: its tools, its inspectors, and keying a structure."""
