"""Fields bound to a record, and the forms that are built from pydantic models."""
