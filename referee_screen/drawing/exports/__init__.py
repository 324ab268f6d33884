"""The parts of an export: what is ordered, what may go in it, its sheets, and their files."""
