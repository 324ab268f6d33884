"""The preview of adding a pack to a campaign, and the action that does it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from referee_screen.common.formatting import listed
from referee_screen.content.our_money import with_our_sentences
from referee_screen.content.packs.built_in import built_in_fingerprints, default_rules_fingerprints
from referee_screen.content.packs.opening import OpenedPack
from referee_screen.model.campaign import EDITION, Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.packs.added import AddedPack, PackPart
from referee_screen.model.packs.contents import Address, Pack, PackedDungeon, label_names
from referee_screen.model.world import Level
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.packs import placing
from referee_screen.rules.packs.adding import AddPack, take_rules_and_review
from referee_screen.rules.packs.packer import Packer
from referee_screen.rules.packs.review import PackVerdict, Reviewed, review, summary, tables_lacking
from referee_screen.rules.referee.house_rules import UseRules


class PackPreview(NamedTuple):
    request: AddPack  # without the addresses
    pictures: Mapping[str, bytes]
    reviewed: list[Reviewed]
    addresses: dict[str, Address]  # of the new dungeons, by label
    can_take_rules: bool  # it has rules that differ from the campaign's, and they can be played here
    earlier: AddedPack | None
    warnings: list[str]

    @property
    def pack(self) -> Pack:
        return self.request.pack

    def action(self) -> AddPack:
        return self.request.replace(addresses=self.addresses)

    def where_it_goes(self, campaign: Campaign, dungeon: Reviewed) -> str:
        """Why a new dungeon has the hex that it has."""
        address, own = (
            self.addresses[dungeon.label],
            dungeon.thing.address if isinstance(dungeon.thing, PackedDungeon) else None,
        )
        if campaign.get(Level, address.level) is None:
            return f"new, and level {address.level} is made for it"
        if own is None or own == address:
            return "new, in its own hex" if own else "new, in a free hex"
        return f"new, moved as {own.place.label} is not free"

    @property
    def lines(self) -> list[str]:
        """What is done, in words."""
        return [*summary(self.reviewed), *(f"{label} is in {one.words}." for label, one in self.addresses.items())]

    @property
    def short_report(self) -> str:
        placed = listed((f"{label} in {one.words}" for label, one in self.addresses.items()), 3)
        return f"{f'You will find {placed}. ' if placed else ''}Undo takes it all out again."


def preview(campaign: Campaign, opened: OpenedPack, *, takes_rules: bool | None = None) -> PackPreview:
    """What adding the pack would do. Unless told, it takes the pack's rules if the referee has not changed theirs."""
    pack, warnings = opened.pack, list(opened.warnings)
    lacking = tables_lacking(campaign, pack)
    is_too_old = bool(pack.rules) and campaign.setup.edition < EDITION
    if is_too_old:
        warnings.append("Its rules cannot be taken until you use Campaign › Bring up to date.")
    elif lacking:
        warnings.append(f"Its rules cannot be taken. They use tables that are not in it or here: {listed(lacking)}.")
    can_take_rules = not lacking and not is_too_old and any(one != campaign.rules for one in pack.rules)
    if takes_rules is None:
        of_rules = review(campaign, pack.only([PackPart.RULES]), default_rules_fingerprints())
        takes_rules = any(one.verdict.is_taken for one in of_rules)
    if takes_rules and can_take_rules:
        rules = pack.rules[0]
        built_in = built_in_fingerprints(rules) | built_in_fingerprints(campaign.rules, rules.money)
        change = with_our_sentences(campaign, UseRules(rules=rules))
        request = AddPack(pack=pack, built_in=tuple(sorted(built_in))).replace(rules_change=change)
    else:
        request = AddPack(pack=pack, built_in=tuple(sorted(built_in_fingerprints(campaign.rules))))
    trial = Draft(campaign)
    reviewed = take_rules_and_review(trial, request, Dice(trial))
    new = {
        one.label: one.thing
        for one in reviewed
        if isinstance(one.thing, PackedDungeon) and one.verdict is PackVerdict.NEW
    }
    return PackPreview(
        request,
        opened.pictures,
        reviewed,
        placing.choose_addresses(trial, new),
        can_take_rules,
        campaign.get(AddedPack, pack.manifest.name.casefold()),
        [*warnings, *loose_names(campaign, pack)],
    )


def loose_names(campaign: Campaign, pack: Pack) -> list[str]:
    """A warning if the pack's things name something that neither it nor the campaign has."""
    named = [(part, name) for part, name in _names_in(pack) if name]
    packer = Packer(campaign, as_stored=True)
    known = {
        part: {one.casefold() for one in (*pack.labelled(part), *label_names(packer.part(part).values()))}
        for part in {part for part, _ in named}
    }
    loose = dict.fromkeys(f"“{name}”" for part, name in named if name.casefold() not in known[part])
    return [f"Left blank where it is named, as it is not in the pack or here: {listed(loose)}."] if loose else []


def _names_in(pack: Pack) -> Iterator[tuple[PackPart, str]]:
    yield from ((PackPart.TABLES, name) for table in pack.tables for row in table.rows for name in row.own_tables)
    yield from ((PackPart.TABLES, one.taint) for one in pack.creatures)
    for one in pack.factions:
        yield from (
            (PackPart.TABLES, one.faction.encounters),
            (PackPart.FACTIONS, one.rival),
            (PackPart.PEOPLE, one.leader),
        )
    for person in pack.people:
        yield from ((PackPart.FACTIONS, person.faction), (PackPart.DUNGEONS, person.home.dungeon))
    yield from ((PackPart.TABLES, one.structure.encounters) for one in pack.dungeons if one.structure)
    yield from ((PackPart.ARTIFACTS, one.like) for one in pack.artifacts)
    yield from ((PackPart.ARTIFACTS, name) for one in pack.dungeons for name in one.artifacts.values())
