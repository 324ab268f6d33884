"""The referee's notes on hexes and rooms."""

from referee_screen.hexes.grid import Place
from referee_screen.model.record import Count
from referee_screen.model.reference import Mentions
from referee_screen.model.world.hex_map import AtHex


class Note(AtHex):
    """The referee's own words on a hex, or on a room in it. Notes are outside history, so undo keeps typing."""

    kind = "note"

    site: Count = 0
    room: Count = 0
    text: str = ""
    mentions: Mentions = ()

    @property
    def key(self) -> tuple[int, Place, int, int]:
        return self.level, self.place, self.site, self.room
