"""What the players may know of the campaign: their view, recap and gazetteer."""
