"""The one door through which a campaign changes."""
