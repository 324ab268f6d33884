"""Editing structures by hand: placing and removing them, redrawing a floor plan, and keying rooms."""

from collections.abc import Sequence
from typing import Any

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.floors.editing import EMPTY, avoiding_numbers
from referee_screen.floors.plan import FloorPlan
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.draft import Draft
from referee_screen.model.record import FrozenMap
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import MAX_SITES, Part, Room, Site, Structure
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.treasure_rows import parts_after_editing
from referee_screen.rules.structures import locks, structures
from referee_screen.rules.world import hex_generation, losses, sites, stray_notes
from referee_screen.rules.world.own_work import OwnWork, with_typed_changes


class AddSite(Action):
    level: int
    place: Place
    kind: str
    side: Direction | None = None
    across: bool = False


@rule("add-site")
def add_site(draft: Draft, action: AddSite, dice: Dice) -> None:
    hex_ = draft.hex(action.level, action.place)
    if hex_ is None or hex_.terrain is Terrain.ROCK:
        raise Refusal(
            f"{action.place.label} is {'solid rock' if hex_ else 'not rolled yet'}. Paint some terrain there first."
        )
    if len(hex_.sites) >= MAX_SITES:
        raise Refusal(f"A hex holds at most {MAX_SITES} structures.")
    kind = draft.rules.structures.kind(action.kind)
    draft.name_act(f"place a structure in {hex_.place.label}")
    if kind.name == "wonder" and not any(site.kind == kind.name for site in hex_.sites):
        if wonder := sites.add_wonder(draft, dice.unattended(), hex_):
            sites.edit_site(draft, hex_, wonder.number, own=(Part.PLACING,))
    else:
        across = action.across and action.side is not None
        number = sites.next_number(draft, *hex_.key, hex_.sites)
        site = Site(number=number, kind=kind.name, side=action.side, across=across, own=(Part.PLACING,))
        sites.name_sites(draft, dice, draft.edit(hex_, sites=(*hex_.sites, site)))
    draft.edit(hex_, drawn=True)


class AtSite(Action):
    """The base of the actions that apply to one site."""

    level: int
    place: Place
    site: int

    def structure(self, draft: Draft, dice: Dice) -> Structure:
        hex_, site = structures.site_at(draft, self.level, self.place, self.site)
        return structures.structure_of(draft, dice, hex_, site.number)


class EditSite(AtSite):
    changes: FrozenMap[str, JsonValue]


@rule("edit-site")
def edit_site(draft: Draft, action: EditSite, dice: Dice) -> None:
    hex_, site = structures.site_at(draft, action.level, action.place, action.site)
    draft.name_act(f"change {sites.site_title(draft, site)}")
    fields = "name", "name_shown", "read_aloud", "kind", "side", "across", "passed", "hidden"
    new = with_typed_changes(site, only_fields(action.changes, *fields))
    if "kind" in action.changes:
        new = new.replace(kind_is_a_guess=False)
    if new.name and not (site.name or new.cover_name):
        new = new.replace(cover_name=sites.name_it_would_have(draft, dice, hex_, site))
    new = OwnWork(draft).marked(site, new.replace(across=new.across and new.side is not None), hex_)
    sites.edit_site(draft, hex_, site.number, **dict(new))


class RemoveSite(AtSite):
    pass


@rule("remove-site")
def remove_site(draft: Draft, action: RemoveSite, dice: Dice) -> None:
    hex_, site = structures.site_at(draft, action.level, action.place, action.site)
    draft.name_act(f"remove {sites.site_title(draft, site)}")
    lost = losses.of_site(draft, hex_, site, is_own=OwnWork(draft).is_in_site(hex_, site, placing_counts=False))
    hex_generation.remove_structure(draft, draft.get(Structure, (*hex_.key, site.number)))
    losses.refuse_if_own(action, [lost])
    draft.edit(hex_, sites=[one for one in hex_.sites if one is not site], last_site=sites.last_number(hex_, [site]))


class MakeStructure(AtSite):
    """Rolls a structure's plan and key, afresh if it has them. A blank one is for keying by hand."""

    blank: bool = False


@rule("make-structure")
def make_structure(draft: Draft, action: MakeStructure, dice: Dice) -> None:
    hex_, site = structures.site_at(draft, action.level, action.place, action.site)
    draft.name_act(f"{'clear' if action.blank else 'roll'} {sites.site_title(draft, site)}")
    old = draft.get(Structure, (*hex_.key, site.number))
    lost = losses.of_site(draft, hex_, site, is_own=old is not None and OwnWork(draft).is_in_structure(old))
    hex_generation.remove_structure(draft, old)
    if old and lost.is_own:
        losses.declare(draft, action, [lost._replace(name=f"your {'picture' if old.pictures else 'plan'} and key")])
    if action.blank:
        sites.name_sites(draft, dice, hex_)
        blank = Structure(level=hex_.level, place=hex_.place, site=site.number, plan=EMPTY, rooms=(), own=())
        draft.put(blank.replace(by_hand=True))
    else:
        noted = stray_notes.noted_rooms(draft, *hex_.key, site.number)
        structures.make_structure(draft, dice, hex_, site.number, draft.new_id() if old else 0, noted)


class RedrawPlan(AtSite):
    """Gives a structure a plan made with `floors.editing`. Rooms that are still there keep their keys."""

    plan: FloorPlan


@rule("redraw-plan")
def redraw_plan(draft: Draft, action: RedrawPlan, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    draft.name_act("change a floor plan")
    noted = stray_notes.noted_rooms(draft, *structure.key)
    plan = avoiding_numbers(action.plan, noted, fixed={room.number for room in structure.rooms})
    draft.put(redrawn(draft, dice, action, structure, plan))


def redrawn(
    draft: Draft, dice: Dice, action: Action, structure: Structure, plan: FloorPlan, lost: Sequence[losses.Loss] = ()
) -> Structure:
    """The structure with another plan, less what belonged to the rooms and doors that have gone. More may be `lost`."""
    numbers, doors = {one.number for one in plan.chambers}, {door.number for door in plan.doors}
    if structure == draft.structure and any(one.room and one.room not in numbers for one in draft.living):
        raise Refusal("Somebody is standing in that room.")
    work, gone = OwnWork(draft), [room for room in structure.rooms if room.number not in numbers]
    losses.declare(draft, action, [*lost, *(losses.of_room(work, structure, room) for room in gone)])
    for room in gone:
        if artifact := draft.get(Artifact, room.artifact):
            draft.edit(artifact, placed=False)
    lists: dict[str, Any] = {
        name: [door for door in getattr(structure, name) if door in doors]
        for name in ("doors_seen", "doors_used", "doors_opened", "held")
    }
    # Rooms stay in their order, so that history has only the difference to store.
    rooms = [room for room in structure.rooms if room.number in numbers]
    rooms += [Room(number=number, own=()) for number in sorted(numbers - {room.number for room in rooms})]
    alerted = [room for room in structure.alerted if room in numbers]
    new = structure.replace(plan=plan, rooms=rooms, alerted=alerted, **lists)
    return work.marked(structure, locks.after_redrawing(draft, dice, structure, new))


class EditStructure(AtSite):
    changes: FrozenMap[str, JsonValue]


@rule("edit-structure")
def edit_structure(draft: Draft, action: EditStructure, dice: Dice) -> None:
    fields = "picture", "picture_squares", "story", "warning", "soundproof", "binding", "by_hand", "doors_seen"
    old = action.structure(draft, dice)
    new = draft.put(OwnWork(draft).marked(old, replace_or_refuse(old, **only_fields(action.changes, *fields))))
    title = sites.site_title(draft, structures.site_at(draft, *old.key)[1])
    if old.picture and old.picture != new.picture:
        draft.name_act(f"{'replace' if new.picture else 'remove'} the picture of {title}")
    else:
        draft.name_act("change a structure")


class EditRoom(AtSite):
    room: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-room")
def edit_room(draft: Draft, action: EditRoom, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    before = structure.room(action.room)
    if before is None:
        raise Refusal(f"That structure has no room {action.room}.")
    draft.name_act(f"change {structure.place_name(before.number)}")
    fields = "name", "name_shown", "read_aloud", "contents", "occupants", "treasure", "artifact", "seen"
    room = OwnWork(draft).marked(
        before, with_typed_changes(before, only_fields(action.changes, *fields, "choices", "trap"))
    )
    if room.treasure != before.treasure:
        parts = parts_after_editing(draft, before, room.treasure)
        room = room.replace(treasure_parts=parts, enchanted=room.enchanted if room.treasure.strip() else None)
    if room.artifact != before.artifact:
        if old := draft.get(Artifact, before.artifact):
            draft.edit(old, placed=False)
        if room.artifact is not None:
            draft.edit(draft.one(Artifact, room.artifact), placed=True)
    draft.edit(structure, rooms=structure.with_room(room))
