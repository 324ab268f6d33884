"""The few things that need more than one click: each is a small form that ends in one action."""
