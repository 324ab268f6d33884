"""Looking through the journal a stretch at a time, newest first, so that the caller can pause in a long one."""

from collections.abc import Callable, Iterator

from referee_screen.model.campaign import Campaign, Counters
from referee_screen.model.journal import Entry

ENTRIES_AT_ONCE = 5_000


def in_stretches(campaign: Campaign, find: Callable[..., list[Entry]], most: int) -> Iterator[Entry | None]:
    """What one of the store's searches finds, and None after each stretch."""
    for before in range(campaign.one(Counters).last_entry + 1, 0, -ENTRIES_AT_ONCE):
        found = find(before=before, since=before - ENTRIES_AT_ONCE, most=most)
        yield from found
        if not (most := most - len(found)):
            return
        yield None
