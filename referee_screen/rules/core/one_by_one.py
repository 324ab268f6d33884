"""Going through all the records of a kind, for work that pauses on the way."""

from collections.abc import Iterator
from typing import Any, TypeVar

from referee_screen.model.campaign import Campaign
from referee_screen.model.record import Record

R = TypeVar("R", bound=Record)


def one_by_one(campaign: Campaign, kind: type[R], *, by_id: bool = False, backwards: bool = False) -> Iterator[R]:
    """Each record as it is when its turn comes. Unlike a loop over `keyed`, it lets the campaign change meanwhile."""
    keys: list[Any] = list(campaign.keyed(kind))
    if by_id:
        keys.sort(reverse=backwards)
    return filter(None, (campaign.get(kind, key) for key in keys))
