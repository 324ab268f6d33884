"""The players' screen: a window for a second monitor or a television, and the referee's controls for it."""
