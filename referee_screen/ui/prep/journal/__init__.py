"""The journal page of the Prep workspace."""
