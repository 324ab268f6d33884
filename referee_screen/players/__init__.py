"""What the players may know: their view, recap and gazetteer. Secrets are kept from the players here."""
