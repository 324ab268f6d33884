"""A hex map's legend: what is on the map, the rows that explain it, and the card that holds them."""
