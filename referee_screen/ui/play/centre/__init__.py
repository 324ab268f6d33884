"""What takes the map's place during play: a floor plan, a fight, or the town."""
