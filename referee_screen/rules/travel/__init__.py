"""Moving the party: across the map, through structures and their doors, and away from foes."""
