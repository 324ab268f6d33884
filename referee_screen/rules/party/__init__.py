"""Characters: their scores, health, speed, load, kit and timers."""
