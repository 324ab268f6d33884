"""What the rules come to over many trials, played in memory on copies of a campaign."""
