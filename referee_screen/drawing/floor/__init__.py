"""Pictures of floor plans. They are composed in units of a tenth of a square, so the pens of the map suit them."""
