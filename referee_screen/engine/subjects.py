"""The kinds of thing that a search can find and the window can go to."""

from enum import StrEnum, auto


class Subject(StrEnum):
    """Each comment gives the key that picks out one of that kind."""

    HEX = auto()  # (level, place)
    STRUCTURE = auto()  # (level, place, site, room)
    CHARACTER = auto()  # its id
    CREATURE = auto()  # its name
    ARTIFACT = auto()  # its id
    TABLE = auto()  # its id
    NOTE = auto()  # the reference of a person, a lead or a page
    FACTION = auto()  # its id
    LAND = auto()  # the id of the faction that holds it
