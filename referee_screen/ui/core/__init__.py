"""What every workspace shares: the campaign controller, commands, settings, and text with links in it."""
