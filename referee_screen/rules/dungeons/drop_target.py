"""Where the referee has aimed an import. It is apart from the rules of importing, which are slow to load."""

from typing import NamedTuple

from referee_screen.hexes.grid import Place


class DropTarget(NamedTuple):
    """What the referee has pointed at."""

    level: int
    place: Place
    site: int | None = None  # the structure that is open
    floor: int = 0
    is_chosen: bool = True  # false if it is only where the party happens to be
