"""The referee's and the players' windows."""
