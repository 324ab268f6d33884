"""Generating the inside of a structure when it is first needed, and restocking its rooms."""

from collections.abc import Collection

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, counted
from referee_screen.floors.editing import avoiding_numbers
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Layout
from referee_screen.model.story.leads import Lead
from referee_screen.model.table import Row
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Hex, Level, Part, Room, Site, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import occupants
from referee_screen.rules.items.room_treasure import with_treasure
from referee_screen.rules.structures import door_rolls, floor_plans
from referee_screen.rules.structures.room_stocking import RoomStocker, offering, with_hoard_to_key
from referee_screen.rules.tables import head_counts, room_rows
from referee_screen.rules.tables.rolled_text import SHORT_HEADLINE
from referee_screen.rules.tables.table_rolls import headline, roll_on
from referee_screen.rules.world import regions, sites
from referee_screen.rules.world.own_work import OwnWork

MAX_KEYED_AT_ONCE = 1_000
_DETAILS = RollKind.DETAILS


def site_at(campaign: Campaign, level: int, place: Place, number: int) -> tuple[Hex, Site]:
    hex_ = campaign.one(Hex, (level, place))
    site = hex_.site(number)
    if site is None:
        raise Refusal(f"That structure is not in {place.label}.")
    return hex_, site


def structure_of(draft: Draft, dice: Dice, hex_: Hex, number: int) -> Structure:
    return draft.get(Structure, (*hex_.key, number)) or make_structure(draft, dice, hex_, number)


def make_structure(
    draft: Draft, dice: Dice, hex_: Hex, number: int, salt: int = 0, barred: Collection[int] = ()
) -> Structure:
    """Rolls the plan and key of a site. No room is given one of the `barred` numbers."""
    hex_, site = site_at(draft, *sites.name_sites(draft, dice, draft.one(Hex, hex_.key)).key, number)
    rules = draft.rules.structures
    kind, dice = rules.kind(site.kind), dice.unattended().at(*hex_.key, f"inside {number}, {site.name}, {salt}")
    plan, is_maze = avoiding_numbers(floor_plans.plan_for(draft, dice, hex_, site), barred), kind.layout is Layout.MAZE
    numbers = [chamber.number for chamber in plan.chambers]
    hex_, rooms = regions.with_region(draft, dice, hex_), []
    # Rolled for every structure: to skip it would shift the later dice, and so change what a seed makes.
    puzzle_roll = dice.roll("puzzle-count", "Puzzles", rules.maze_puzzles, _DETAILS)
    how_many = min(99, puzzle_roll) if is_maze else 0
    puzzles = {dice.pick("puzzle-room", "Room", numbers, _DETAILS) for _ in range(how_many)}
    stocker = RoomStocker(draft, dice, hex_, site.kind)
    story = "" if is_maze else stocker.deal_story(numbers)
    for one, row in zip(numbers, room_rows.rows_for(draft, dice, hex_, site, len(numbers)), strict=True):
        room = Room(number=one, name=headline(row, SHORT_HEADLINE) or "Room", read_aloud=row.text, own=())
        room = offering(room, row)
        if one in puzzles:
            puzzle = roll_on(draft, dice, rules.puzzles, _DETAILS, dealt=True)
            room = offering(room.replace(contents=_marked("Puzzle", puzzle)), puzzle)
        rooms.append(room if is_maze else stocker.stocked(room))
    rooms = stocker.with_owners_sign(rooms)
    if kind.hoard and not rooms[-1].treasure:
        last = with_treasure(draft, dice, hex_.level, rooms[-1])
        rooms[-1] = last if last.treasure else with_hoard_to_key(last)
    waiting = [one for one in draft.all(Artifact) if not one.placed and not one.found]
    if waiting and dice.one_in("has-artifact", "Artifact", kind.artifact_one_in):
        rooms[-1] = rooms[-1].replace(
            artifact=draft.edit(dice.pick("which-artifact", "Artifact", waiting, _DETAILS), placed=True).id
        )
    structure = draft.put(
        Structure(
            level=hex_.level,
            place=hex_.place,
            site=number,
            plan=plan,
            rooms=tuple(rooms),
            story=story,
            warning=roll_on(draft, dice, rules.warnings, _DETAILS, dealt=True).text
            if is_maze and rules.maze_warning
            else "",
            soundproof=is_maze and rules.maze_soundproof,
            binding=is_maze and rules.maze_binding,
            own=(),
        )
    )
    return door_rolls.roll_doors(draft, dice, structure)


def _marked(what: str, row: Row) -> str:
    return ". ".join(filter(None, (what, row.name, row.text)))


class KeyStructures(Action):
    """Rolls the plan and key of every structure that has none: on the level, or in these hexes."""

    level: int
    places: tuple[Place, ...] = ()


@rule("key-structures")
def key_structures(draft: Draft, action: KeyStructures, dice: Dice) -> None:
    level = draft.one(Level, action.level)
    draft.name_act("key the structures")
    hexes = [draft.hex(level.number, place) for place in action.places] or draft.hexes(level.number)
    wanted = [
        (hex_, site.number)
        for hex_ in sorted(filter(None, hexes), key=lambda one: one.place)
        for site in hex_.sites
        if draft.get(Structure, (*hex_.key, site.number)) is None
    ]
    if not wanted:
        raise Refusal("Every structure there already has its plan and key.")
    if len(wanted) > MAX_KEYED_AT_ONCE:
        raise Refusal(
            f"That is {len(wanted):,} structures. Select hexes with at most {MAX_KEYED_AT_ONCE:,} between them."
        )
    for hex_, number in draft.progress.through(wanted):
        structure_of(draft, dice, hex_, number)
    draft.log_bookkeeping(Topic.MAP, f"{counted(len(wanted), 'structure')} of {level.name} keyed")


def is_stale(campaign: Campaign, structure: Structure, days: int) -> bool:
    if structure.visited is None or structure.by_hand or structure == campaign.structure:
        return False
    locked = (hex_ := campaign.hex(structure.level, structure.place)) and hex_.locked
    return not locked and campaign.clock.now - max(structure.visited, structure.restocked or 0) >= days * DAY


class Restock(Action):
    """Stocks again the visited rooms of every structure that has been left alone for so many days."""

    days: int | None = None
    level: int | None = None


@rule("restock")
def restock(draft: Draft, action: Restock, dice: Dice) -> None:
    draft.name_act("restock")
    days, now = draft.rules.structures.restock_days if action.days is None else action.days, draft.clock.now
    structures = [one for one in draft.keyed(Structure).values() if action.level in (None, one.level)]
    stale = sorted((one for one in structures if is_stale(draft, one, days)), key=lambda one: one.key)
    if not stale:
        raise Refusal(f"No visited structure has been left alone for {counted(days, 'day')}.")
    work = OwnWork(draft)
    for structure in stale:
        hex_, site = site_at(draft, *structure.key)
        own = dice.unattended().at(*hex_.key, f"restocking {site.number} at {now}")
        bare = draft.rules.structures.kind(site.kind).layout is Layout.MAZE
        stocker = RoomStocker(draft, own, hex_, site.kind)
        rooms = [
            room if bare or structure.plan.is_corridor(room.number) else _restocked(draft, stocker, work, room)
            for room in structure.rooms
        ]
        draft.edit(structure, rooms=rooms, restocked=now)
    draft.log_bookkeeping(Topic.MAP, f"{counted(len(stale), 'structure')} restocked")


def holds_a_lead(campaign: Campaign, place: Room | Hex) -> bool:
    """True if what a live lead promises has been put here."""
    lead = campaign.get(Lead, place.lead)
    return lead is not None and lead.is_live


def reoccupy(draft: Draft, dice: Dice, structure: Structure) -> Structure:
    """Gives a structure that the party cleared, and has left alone, its chance of new occupants."""
    rules, now = draft.rules, draft.clock.now
    visited = [room for room in structure.rooms if room.visited is not None]
    if not (rules.factions.in_use and is_stale(draft, structure, rules.structures.restock_days)):
        return structure
    hex_, site = site_at(draft, *structure.key)
    work, dice = OwnWork(draft), dice.unattended().at(*hex_.key, f"reoccupying {site.number} at {now}")
    free = [room for room in visited if not (work.is_in_room(structure, room) or holds_a_lead(draft, room))]
    free = [room for room in free if not structure.plan.is_corridor(room.number)]
    is_cleared = free and not any(room.occupants for room in visited)
    if not is_cleared or dice.roll("reoccupied", "New occupants", "d6", _DETAILS) > rules.factions.reoccupied_in_six:
        return draft.edit(structure, restocked=now)
    room = dice.pick("reoccupied-room", "Room", free, _DETAILS)
    if (occupier := occupants.choose_occupier(draft, dice, hex_, site.kind)) is None:
        return draft.edit(structure, restocked=now)
    room = room.replace(occupants=occupants.roll_occupants(draft, dice, occupier))
    who = head_counts.waiting_title(draft, room.occupants) if room.occupants else ""
    draft.log(
        Topic.STRUCTURE,
        f"{site.name} has new occupants",
        f"{who}, in {structure.place_name(room.number)}. The party does not know.",
    )
    return draft.edit(structure, rooms=structure.with_room(room), restocked=now)


def _restocked(draft: Draft, stocker: RoomStocker, work: OwnWork, room: Room) -> Room:
    """The room stocked again, unless it is unvisited or occupied, or the referee wrote its contents."""
    if (
        room.visited is None
        or room.occupants
        or holds_a_lead(draft, room)
        or Part.CONTENTS in (parts := work.parts(room))
    ):
        return room
    # This drops the marks of what has been slain or looted, so that what is rolled now does not pass for it.
    return stocker.stocked(room.replace(own=parts, choices=room.choices if Part.CHOICES in parts else ()))
