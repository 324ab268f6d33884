"""Remembering the answer to a question about the campaign, for as long as the records that it read stay the same."""

from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from referee_screen.common.memo import are_same
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign, N, R
from referee_screen.model.record import Record
from referee_screen.model.world import Note

P = ParamSpec("P")
T = TypeVar("T")


class _Reads:
    """The records that one answer was worked out from, by how each was asked for."""

    def __init__(self) -> None:
        self.got: dict[tuple[type[Record], Hashable], Record | None] = {}
        self.keyed: dict[type[Record], list[Record]] = {}
        self.indexed: dict[tuple[Any, Hashable], list[Any]] = {}

    def hold_in(self, campaign: Campaign) -> bool:
        """True if asking this campaign gives the very same records."""
        for (kind, key), record in self.got.items():
            if campaign.get(kind, key) is not record:
                return False
        for kind, records in self.keyed.items():
            if not are_same(campaign.keyed(kind).values(), records):
                return False
        return all(are_same(campaign.indexed(*asked), records) for asked, records in self.indexed.items())


class _WatchedCampaign(Campaign):
    """Reads like another campaign, and notes what is read."""

    def __init__(self, base: Campaign) -> None:
        self._base, self.reads = base, _Reads()

    def get(self, kind: type[R], key: Hashable = "") -> R | None:
        record = self.reads.got[kind, key] = self._base.get(kind, key)
        return record

    def keyed(self, kind: type[R]) -> Mapping[Hashable, R]:
        records = self._base.keyed(kind)
        self.reads.keyed[kind] = list(records.values())
        return records

    def indexed(self, kind: type[N], index_key: Hashable) -> list[N]:
        records = self.reads.indexed[kind, index_key] = self._base.indexed(kind, index_key)
        return list(records)

    def notes_in(self, level: int, place: Place) -> list[Note]:
        self.keyed(Note)
        return self._base.notes_in(level, place)


def remembered(most: int) -> Callable[[Callable[Concatenate[Campaign, P], T]], Callable[Concatenate[Campaign, P], T]]:
    """Keeps up to `most` answers of a function that only reads a campaign. Its other arguments must be hashable.

    Records never change, so an answer holds in any campaign or draft that has the very ones that the function read.
    Those are noted as it runs, and need not be listed. An answer is shared, and must not be changed.
    """

    def decorate(function: Callable[Concatenate[Campaign, P], T]) -> Callable[Concatenate[Campaign, P], T]:
        answers: dict[Hashable, tuple[_Reads, T]] = {}

        @wraps(function)
        def remembering(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
            asked = args, *kwargs.items()
            if (known := answers.get(asked)) and known[0].hold_in(campaign):
                return known[1]
            watched = _WatchedCampaign(campaign)
            answer = function(watched, *args, **kwargs)
            if known is None and len(answers) >= most:
                answers.clear()
            answers[asked] = watched.reads, answer
            return answer

        return remembering

    return decorate
