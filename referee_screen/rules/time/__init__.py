"""Activities that take game time: beginning and resuming them, camp, rest and weariness."""
