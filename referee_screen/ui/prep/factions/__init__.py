"""The Factions page of Prep: who wants what, how far they have got, and what has happened."""
