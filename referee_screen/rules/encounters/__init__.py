"""The hazard die, signs, and meeting creatures."""
