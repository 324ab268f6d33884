"""What takes the map’s place at the table: a floor plan, a fight, or the town."""
