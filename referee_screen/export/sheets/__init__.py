"""Lays a map out on a page: bare, framed, over several pages, or for a virtual tabletop."""
