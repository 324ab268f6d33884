"""The game's procedures: plain functions of a draft, an action and the dice."""
