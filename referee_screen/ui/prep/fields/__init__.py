"""Forms built from pydantic models, so that a new option needs no widget code."""
