"""What the players know, and nothing else."""
