"""The town on the players' screen."""
