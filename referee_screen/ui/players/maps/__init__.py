"""The players' hex map and floor plan, and what is painted over them."""
