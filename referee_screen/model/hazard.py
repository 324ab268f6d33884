"""The last roll of the hazard die, and what is stalking the party."""

from referee_screen.model.record import Count, Frozen, Positive, Record
from referee_screen.model.world import LevelNumber


class Stalker(Frozen):
    """What an encounter table brings at this total, its sign having been seen."""

    table: str
    level: LevelNumber
    total: int
    sign: str


class Hazard(Record):
    kind = "hazard"

    face: Positive | None = None
    outcome: str = ""
    burns_in_a_row: Count = 0
    noise_at: Count | None = None
    stalker: Stalker | None = None
