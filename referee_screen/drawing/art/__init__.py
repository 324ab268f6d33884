"""Procedural art for hexes: composed in a `Sketch`, cached as `HexGeometry`, and painted by `brushwork`.

The art is seeded, so any change to the order of random draws changes the pictures of existing campaigns.
"""
