"""The hazard die, signs, encounters and combat."""
