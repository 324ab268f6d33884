"""What happened, in the order it happened."""

from enum import StrEnum

from referee_screen.hexes.grid import Place
from referee_screen.model.city import LevelNumber
from referee_screen.model.record import Count, Numbered
from referee_screen.model.rolls import Roll


class Topic(StrEnum):
    TIME = "time"
    HAZARD = "hazard"
    ENCOUNTER = "encounter"
    SIGN = "sign"
    LOCAL = "local effect"
    LIGHT = "light"
    HUNGER = "hunger"
    CAMP = "camp"
    TRAVEL = "travel"
    MAP = "map"
    PARTY = "party"
    DEATH = "death"
    DICE = "dice"
    RULING = "ruling"


class Weight(StrEnum):
    QUIET = "quiet"  # bookkeeping: in the journal only
    PLAIN = "plain"
    ALERT = "alert"


class Entry(Numbered):
    kind = "journal"

    minute: Count
    level: LevelNumber
    place: Place
    topic: Topic
    weight: Weight = Weight.PLAIN
    title: str
    text: str = ""
    read_aloud: str = ""
    rolls: tuple[Roll, ...] = ()
