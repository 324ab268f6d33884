"""The Party panel, with its character cards and supplies."""
