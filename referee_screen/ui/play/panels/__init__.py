"""The docked panels. Each shows part of the campaign and sends actions; none holds game state."""
