"""What every workspace shares: the campaign controller, commands, settings and autosaved text."""
