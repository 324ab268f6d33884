"""What the pages of Prep are built on."""
