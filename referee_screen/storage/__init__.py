"""The campaign file and what ships with the program."""
