"""The pictures of the hexes."""

DISTRICT_ART = frozenset(
    (
        "mushrooms",
        "lake",
        "garden",
        "forge",
        "crystals",
        "necropolis",
        "market",
        "chasm",
        "lava",
        "webs",
        "quarry",
        "waterworks",
    )
)
LANDMARK_ART = frozenset(("palace", "fortress", "temple", "colossus", "library", "engine", "arena", "vault"))
