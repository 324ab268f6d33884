"""Forms that are generated from a pydantic model. Start at `record_form`."""
