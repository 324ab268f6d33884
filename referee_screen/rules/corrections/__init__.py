"""Putting an older act right, from its journal entry, without undoing what came after."""
