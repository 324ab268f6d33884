"""Reads every part of a campaign file, to find damage that play has not met yet."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.soundness import map_faults
from referee_screen.storage.pictures import digest_of
from referee_screen.storage.schema import Damaged
from referee_screen.storage.store import Store


def check(store: Store) -> Campaign:
    campaign = store.load()
    if fault := next(map_faults(campaign), None):
        raise Damaged(store.name, fault)
    page = store.entries(most=5_000)
    while page:
        page = store.entries(before=page[-1].id, most=5_000)
    if any(digest_of(store.picture(digest) or b"") != digest for digest in store.pictures()):
        raise Damaged(store.name, "a picture is not the one that its hash names")
    latest = store.latest_act()
    done = latest.id if latest else 0
    for first in range(1, done + 1, 100):
        store.steps(first, min(first + 99, done))
    store.steps(done + 1, 2**62)
    return campaign
