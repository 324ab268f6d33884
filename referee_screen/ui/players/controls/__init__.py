"""The referee's controls for the players' screen: its commands, its panel and its forms."""
