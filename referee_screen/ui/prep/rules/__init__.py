"""The Rules page, where a ruleset is edited."""
