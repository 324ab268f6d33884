"""The boards of the players' screen, which show words and pictures round the map."""
