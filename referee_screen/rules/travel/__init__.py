"""Moving the party across the map, waiting, and flight and pursuit."""
