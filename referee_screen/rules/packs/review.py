"""What adding a pack would do to each of its things: the preview, which the rule then carries out."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.packs.added import AddedPack, AddedThing, PackPart, ThingKey
from referee_screen.model.packs.contents import Pack, Packed, label_names, packed_name
from referee_screen.model.table import Table
from referee_screen.rules.core.references import site_of
from referee_screen.rules.packs.fingerprints import fingerprints_from_packs, fingerprints_of
from referee_screen.rules.packs.packer import Packer, structure_at


class PackVerdict(StrEnum):
    NEW = "new"
    UPDATED = "updated"
    KEPT = "kept as you have it"
    ENTERED = "kept, as the party has been in it"
    DELETED = "left out, as you deleted it"
    SAME = "already here"

    @property
    def is_taken(self) -> bool:
        return self in (PackVerdict.NEW, PackVerdict.UPDATED)


class Reviewed(NamedTuple):
    """One thing of a pack, and what becomes of it."""

    part: PackPart
    label: str
    thing: Packed
    verdict: PackVerdict
    key: ThingKey | None = None  # of the campaign's copy
    keeps_standing: bool = False  # play or the referee has changed how that stands

    @property
    def name(self) -> str:
        return packed_name(self.thing)


def review(campaign: Campaign, pack: Pack, built_in: Collection[str]) -> list[Reviewed]:
    """`built_in` has the fingerprints of the content that a campaign starts with, which is not the referee's own."""
    untouched = {*built_in, *fingerprints_from_packs(campaign)}
    before = campaign.get(AddedPack, pack.manifest.name.casefold())
    added = {(one.part, one.label.casefold()): one for one in before.things} if before else {}
    stored, travelling = Packer(campaign, as_stored=True), Packer(campaign)

    def of_part(part: PackPart) -> Iterator[Reviewed]:
        here, as_packed = stored.part(part), travelling.part(part)
        by_label = dict(zip(map(str.casefold, label_names(here.values())), here, strict=True))
        spoken_for = {one.key for one in added.values() if one.part is part}
        for label, thing in pack.labelled(part).items():
            earlier, key = added.get((part, label.casefold())), by_label.get(label.casefold())
            if earlier and (earlier.key in here or key is None or key in spoken_for):
                key = earlier.key
            if key is None or key not in here:
                yield Reviewed(part, label, thing, PackVerdict.DELETED if earlier else PackVerdict.NEW)
            else:
                verdict, keeps_standing = _compared(thing, here[key], as_packed[key], earlier, untouched)
                if verdict is PackVerdict.UPDATED and _has_been_entered(campaign, key):
                    verdict = PackVerdict.ENTERED
                yield Reviewed(part, label, thing, verdict, key, keeps_standing)

    return [one for part in PackPart if pack.part(part) for one in of_part(part)]


def _compared(
    thing: Packed, stored: Packed, as_packed: Packed, earlier: AddedThing | None, untouched: set[str]
) -> tuple[PackVerdict, bool]:
    given, now = fingerprints_of(thing), fingerprints_of(stored)
    keeps_standing = now.standing not in untouched
    for ours in (now,) if as_packed == stored else (now, fingerprints_of(as_packed)):
        if given.writing == ours.writing and (keeps_standing or given.standing == ours.standing):
            return PackVerdict.SAME, keeps_standing
    if now.writing not in untouched:
        return PackVerdict.KEPT, keeps_standing
    is_as_before = earlier and earlier.given == "".join(given) and now.writing in earlier.fingerprints
    return PackVerdict.SAME if is_as_before else PackVerdict.UPDATED, keeps_standing


def _has_been_entered(campaign: Campaign, key: ThingKey) -> bool:
    site = site_of(campaign, structure_at(key)) if isinstance(key, tuple) else None
    return site is not None and site.entered


def tables_lacking(campaign: Campaign, pack: Pack) -> list[str]:
    """The ids of the tables that the pack's rules use, and that neither has. A blank campaign needs none."""
    wanted = set() if campaign.setup.blank else {one for rules in pack.rules for one in rules.table_ids()}
    return sorted(wanted - campaign.keyed(Table).keys() - {table.id for table in pack.tables})


def summary(reviewed: Collection[Reviewed]) -> list[str]:
    """A line for each part of the pack, such as "Tables: 2 new, 1 kept as you have it (Rumours)"."""
    lines = []
    for part in PackPart:
        of_part = [one for one in reviewed if one.part is part]
        names = {verdict: [one.name for one in of_part if one.verdict is verdict] for verdict in PackVerdict}
        counts = [_count(part, verdict, some) for verdict, some in names.items() if some]
        if counts:
            lines.append(f"{part.heading}: {'; '.join(counts)}.")
    return lines


def _count(part: PackPart, verdict: PackVerdict, names: list[str]) -> str:
    if part in (PackPart.RULES, PackPart.CAREERS):
        return verdict
    is_held_back = not verdict.is_taken and verdict is not PackVerdict.SAME
    return f"{len(names):,} {verdict} ({listed(names, 3)})" if is_held_back else f"{len(names):,} {verdict}"
