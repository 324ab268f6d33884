"""News: what the factions have done. It is their timeline, and what the party may see or hear of."""

from collections.abc import Hashable

from referee_screen.model.record import Count, Numbered
from referee_screen.model.reference import Mentions, Reference


class News(Numbered):
    """One thing that a faction has done."""

    kind = "news"

    minute: Count
    faction: int
    text: str  # as it is told, which gives away no plan
    place: Reference | None = None  # a hex, or the side of one
    trace: str = ""  # what is there to be seen, until the party has seen it
    is_ending: bool = False  # it finished a goal
    mentions: Mentions = ()
    heard: Count | None = None  # the minute at which the players were told
    told: str = ""  # its text as it reached them

    @property
    def index_keys(self) -> tuple[Hashable, ...]:
        """It is found by the key of the hex where it has left a trace."""
        return (self.place.hex_key,) if self.place and self.trace else ()
