"""Referee Screen. The command line and the file formats are offered; these modules are internal."""

__version__ = "0.2.0"
