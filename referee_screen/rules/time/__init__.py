"""Activities that take game time: turns, waiting, camp and rest."""
