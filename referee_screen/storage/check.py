"""Reads every part of a campaign file, to find damage that play has not met yet."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.invariants import map_faults
from referee_screen.storage.pictures import digest_of
from referee_screen.storage.schema import Damaged
from referee_screen.storage.store import Store


def check(store: Store) -> Campaign:
    """Returns the campaign if every record, journal entry, picture and step of history is sound, or raises Damaged."""
    campaign = store.load()
    if fault := next(map_faults(campaign), None):
        raise Damaged(store.name, fault)
    page = store.entries(most=5_000)
    while page:
        page = store.entries(before=page[-1].id, most=5_000)
    if any(digest_of(store.picture(digest) or b"") != digest for digest in store.pictures()):
        raise Damaged(store.name, "a picture is not the one that its hash names")
    for act in store.history.acts:
        store.steps(act.id, act.id)
    return campaign
