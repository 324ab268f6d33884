"""Invariants: consistency checks between records, beyond what each record validates for itself."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from referee_screen.hexes.grid import CENTRE, DIRECTIONS
from referee_screen.hexes.terms import Side
from referee_screen.model.campaign import ONE_EACH, Campaign, Counters, Setup
from referee_screen.model.change import Change
from referee_screen.model.clock import Timer
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.party import MAX_CHARACTERS, Character, Light
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Cache, Item
from referee_screen.model.world import Faction, Hex, Level, Region, Structure

_BEARING_ON_TABLES = {Table, Setup, Ruleset, Level, Faction, Creature, Region}  # all that `_missing_tables` reads


def faults(campaign: Campaign, changes: Sequence[Change] | None = None) -> Iterator[str]:
    """Describes each inconsistency that would stop play. Quick enough to run on opening and after every act.

    Given the `changes` that led here from a sound campaign, it leaves out the slow checks that they cannot fail.
    """
    missing = [kind.kind for kind in ONE_EACH if campaign.get(kind) is None]
    if missing:
        yield f"its {missing[0]} record is missing"
        return
    party = campaign.party
    if campaign.get(Level, party.level) is None or campaign.hex(party.level, party.place) is None:
        yield f"the party stands in {party.place.label} of level {party.level}, which is not on the map"
    for level in campaign.levels:
        if campaign.hex(level.number, CENTRE) is None:
            yield f"level {level.number} has no borehole"
    if party.inside is not None and campaign.structure is None:
        yield "the party is inside a structure that is not there"
    if changes is None or any(type(change.record) in _BEARING_ON_TABLES for change in changes):
        yield from (f"the table “{table}” is missing" for table in _missing_tables(campaign))
    if (question := campaign.question) and bool(question.options) == bool(question.slot.dice):
        yield "its question must have either dice or options"
    characters, borne = campaign.keyed(Character), campaign.borne_items
    if len(characters) > MAX_CHARACTERS:
        yield f"it has more than {MAX_CHARACTERS} characters"
    for item in borne:
        if item.bearer not in characters:
            yield f"item {item.id} is borne by a character who is not there"
    last_id = campaign.one(Counters).last_id
    for kind in (Character, Light, Timer, Artifact, Faction, Item, Cache, Happening):
        ids: Iterable[Any] = [item.id for item in borne] if kind is Item else campaign.keyed(kind)
        for id in sorted([id for id in ids if id > last_id]):
            yield f"{kind.kind} {id} is numbered past counters.last_id"


def _missing_tables(campaign: Campaign) -> list[str]:
    tables = campaign.tables_needed()
    tables |= {land.encounters for land in campaign.keyed(Faction).values()}
    tables |= {one.taint for one in campaign.keyed(Creature).values()}
    tables |= {table for land in campaign.keyed(Region).values() for table in (land.encounters, land.local_effects)}
    return sorted(tables - {""} - campaign.keyed(Table).keys())


def map_faults(campaign: Campaign) -> Iterator[str]:
    """Describes each inconsistency in the map. It visits every hex, so it is slower than `faults`."""
    last_id = campaign.one(Counters).last_id
    for kind in (Item, Region, Person, Lead, News):  # of which a stocked level has too many to look at after every act
        yield from (
            f"{kind.kind} {one.id} is numbered past counters.last_id" for one in campaign.all(kind) if one.id > last_id
        )
    for structure in campaign.keyed(Structure).values():
        if not ((home := campaign.hex(structure.level, structure.place)) and home.site(structure.site)):
            yield f"a structure of {structure.place.label}, level {structure.level}, has no site there"
    for hex_ in campaign.keyed(Hex).values():
        where = f"hex {hex_.place.label} of level {hex_.level}"
        level = campaign.get(Level, hex_.level)
        if level is None or not level.holds(hex_.place):
            yield f"{where} is off the map"
            continue
        if hex_.local_effects and campaign.get(Table, hex_.local_effects) is None:
            yield f"the table “{hex_.local_effects}”, of {where}, is missing"
        for direction in DIRECTIONS:
            side, beyond = hex_.sides[direction], hex_.place.beyond(direction)
            neighbour = campaign.hex(hex_.level, beyond)
            if not level.holds(beyond) and side is not Side.WALL:
                yield f"the {direction.words} side of {where} leads off the map"
            elif neighbour is not None and neighbour.sides[direction.opposite] is not side.from_beyond:
                yield f"{where} and its {direction.words} neighbour disagree about their side"
