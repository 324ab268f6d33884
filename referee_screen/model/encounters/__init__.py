"""What the party can meet: creatures, the encounter under way, and the hazard die's last roll."""
