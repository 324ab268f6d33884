"""A find, a level gained or a death on the players' screen."""
