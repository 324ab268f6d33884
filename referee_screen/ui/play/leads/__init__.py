"""The open leads at the table: their list, their pins on the map, and the card of each."""
