"""Small forms and sheets, for what needs more than one click. Most end in one action."""
