"""The Now panel, with its prompts and the card of an encounter."""
