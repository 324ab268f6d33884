"""The referee's own acts: rulings, house rules, game sessions and rolls on tables."""
