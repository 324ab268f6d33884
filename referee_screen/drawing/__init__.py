"""Map art and exports, with QPainter and no widgets."""
