"""Small general widgets, layouts and the theme. They know nothing of the game."""
