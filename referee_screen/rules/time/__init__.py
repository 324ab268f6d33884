"""Activities that take game time, and what they do to the party: camp, weariness and climate."""
