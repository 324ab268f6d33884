"""Reads every part of a campaign file, to find damage that play has not met yet."""

from referee_screen.common.progress import Progress
from referee_screen.model.campaign import Campaign
from referee_screen.model.invariants import map_faults
from referee_screen.model.world import Hex, Structure
from referee_screen.storage.file.schema import Damaged
from referee_screen.storage.pictures import digest_of
from referee_screen.storage.store import Store


def check(store: Store, progress: Progress | None = None) -> Campaign:
    """Raises Damaged unless every record, journal entry, picture and step of history is sound.

    It holds one level's hexes at a time, so that the largest campaign can be checked, and returns it without them.
    """
    campaign = store.load(levels=())
    structures = campaign.keyed(Structure).values()
    off_the_map = [one for one in campaign.records() if not isinstance(one, Hex | Structure)]
    for level in (progress or Progress()).through(sorted({*store.hex_counts(), *(one.level for one in structures)})):
        here = [one for one in structures if one.level == level]
        if fault := next(map_faults(Campaign([*off_the_map, *here, *store.hexes(level)])), None):
            raise Damaged(store.name, fault)
    page = store.entries(most=5_000)
    while page:
        page = store.entries(before=page[-1].id, most=5_000)
    if any(digest_of(store.picture(digest) or b"") != digest for digest in store.pictures()):
        raise Damaged(store.name, "a picture is not the one that its hash names")
    store.check_history()
    return campaign
