"""Text with links in it: what can be clicked, tooltips, backlinks, and following a rename."""
