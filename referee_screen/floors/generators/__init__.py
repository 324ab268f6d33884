"""The generators of random floor plans, and the stock plans. Start at `generate`."""
