"""Options for doors and traps."""

from referee_screen.model.options import about
from referee_screen.model.record import Frozen


class DoorRules(Frozen):
    """How doors and traps are rolled and played."""

    in_use: bool = about("Doors and traps are played", "Otherwise a door is only locked or not.", default=False)
