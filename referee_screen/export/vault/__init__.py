"""The referee's Obsidian vault, and the writing of either edition to a folder."""
