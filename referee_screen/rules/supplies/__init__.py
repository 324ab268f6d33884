"""What runs out: light, food, other resources, timers and effects."""
