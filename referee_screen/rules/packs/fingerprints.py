"""Fingerprints, by which a campaign tells whether the referee has changed a thing since it came."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from referee_screen.model.campaign import Campaign
from referee_screen.model.packs.added import AddedPack, PackPart
from referee_screen.model.packs.contents import (
    Packed,
    PackedArtifact,
    PackedDungeon,
    PackedFaction,
    PackedPerson,
    packed_name,
)
from referee_screen.model.record import Frozen, Record
from referee_screen.model.table import Table
from referee_screen.rules.packs.packer import Packer

STANDING: Mapping[type[Frozen], tuple[str, ...]] = {
    PackedFaction: ("hue", "attitude", "level", "assets", "planned_goal", "rival", "leader"),
    PackedPerson: ("attitude", "dead"),
    PackedArtifact: ("condition",),
}
"""How a thing stands: the fields that play changes too. A change to them does not keep the rest from being updated."""


class Fingerprints(NamedTuple):
    writing: str
    standing: str


def fingerprints_of(thing: Packed) -> Fingerprints:
    # Defaults are left out, so that a field that a later release adds changes no fingerprint.
    fields = thing.stored_fields(exclude_defaults=True)
    if isinstance(thing, PackedDungeon):
        fields.pop("address", None)
    elif isinstance(thing, Table):
        fields.pop("own", None)
    elif type(thing) in STANDING:
        fields |= fields.pop(next(iter(type(thing).model_fields)))  # the record, beside the names that it refers to
    standing = {name: fields.pop(name) for name in STANDING.get(type(thing), ()) if name in fields}
    return Fingerprints(hashed(fields), hashed([packed_name(thing), standing]))


def hashed(fields: Any) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:12]


def fingerprints_of_records(records: Iterable[Record]) -> frozenset[str]:
    packer = Packer(Campaign(records), as_stored=True)
    return frozenset(one for part in PackPart for thing in packer.part(part).values() for one in fingerprints_of(thing))


def fingerprints_from_packs(campaign: Campaign) -> frozenset[str]:
    """Those of everything as some pack left it."""
    things = (thing for pack in campaign.keyed(AddedPack).values() for thing in pack.things)
    return frozenset(one for thing in things for one in thing.fingerprints)
