"""The palette, which finds a command, or a button that is on offer, by the words that a referee would try."""
