"""The referee's own acts: rulings, house rules, game sessions and what the players' screen shows."""
