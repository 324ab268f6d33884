"""Characters: their scores, health, speed, encumbrance, timers and treasure."""
