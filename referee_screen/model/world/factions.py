"""Territories on the map: factions and regions."""

from pydantic import Field

from referee_screen.model.named import Named
from referee_screen.model.record import Name, Numbered
from referee_screen.model.world.hex_map import Climate

HUES = 12


class Land(Named, Numbered):
    """The base of factions and regions: a named, coloured territory. Each hex says which it belongs to."""

    name: Name
    hue: int = Field(default=0, ge=0, lt=HUES)
    encounters: str = ""


class Faction(Land):
    """A group that holds hexes, and has an attitude to the party."""

    kind = "faction"

    about: str = ""
    attitude: int = Field(default=0, ge=-6, le=6)  # added to reaction rolls


class Region(Land):
    """Hexes that share tables or a climate."""

    kind = "region"

    local_effects: str = ""
    climate: Climate | None = None
