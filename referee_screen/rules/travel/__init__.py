"""Moving the party: across the map, through structures, and to town."""
