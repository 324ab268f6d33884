"""Characters: their scores, health, speed, load and kit."""
