"""What the referee puts on the players' screen: handouts, moments, portraits and the brush."""
