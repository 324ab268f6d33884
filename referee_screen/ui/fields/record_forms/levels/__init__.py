"""The editor for lists that have one number for each level."""
