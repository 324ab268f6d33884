"""The mark that tells the referee's own work on the map from what was rolled."""

from enum import StrEnum

from referee_screen.model.record import Frozen


class Part(StrEnum):
    """A part of a hex, site, structure or room that may be rolled, or may be the referee's own.

    The value of each is the name of the field that holds it, if one field does.
    """

    NAME = "name"
    READ_ALOUD = "read_aloud"
    LOCAL_EFFECTS = "local_effects"
    FACTION = "faction"
    PLACING = "placing"  # a site's being there at all, its kind and where it stands
    PLAN = "plan"
    WARNING = "warning"
    CONTENTS = "contents"
    OCCUPANTS = "occupants"
    TREASURE = "treasure"
    CHOICES = "choices"
    ARTIFACT = "artifact"
    TRAP = "trap"
    DOORS = "doors"  # the states, traps and keys of a structure's doors


class Authored(Frozen):
    """The base of the things that are rolled and can then be edited. Read `own` through `rules/world/own_work.py`."""

    own: tuple[Part, ...] | None = None  # the parts that the referee has set; None if that was not recorded
