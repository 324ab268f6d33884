"""Light, food and other resources that run out."""
