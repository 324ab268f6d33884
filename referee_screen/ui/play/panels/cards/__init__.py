"""Cards, as Now shows them: described as plain data, and then laid out and painted with few widgets."""
