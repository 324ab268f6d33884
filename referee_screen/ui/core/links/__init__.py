"""Text with links in it: showing it, editing it, and listing what links to a thing."""
