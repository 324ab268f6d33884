"""Editing structures by hand: placing and removing them, redrawing a floor plan, and keying rooms."""

from typing import Any

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.floors.editing import EMPTY
from referee_screen.floors.plan import FloorPlan
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.artifact import Artifact
from referee_screen.model.draft import Draft
from referee_screen.model.record import FrozenMap
from referee_screen.model.world import MAX_SITES, Room, Site, Structure
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import hex_generation, sites, structures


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
        sites.add_wonder(draft, dice.unattended(), hex_)
    else:
        across = action.across and action.side is not None
        site = Site(number=sites.next_number(draft, hex_), kind=kind.name, side=action.side, across=across)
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
    site = replace_or_refuse(
        site, **only_fields(action.changes, "name", "read_aloud", "kind", "side", "across", "passed", "hidden")
    )
    sites.edit_site(draft, hex_, site.number, **dict(site.replace(across=site.across and site.side is not None)))


class RemoveSite(AtSite):
    pass


@rule("remove-site")
def remove_site(draft: Draft, action: RemoveSite, dice: Dice) -> None:
    hex_, site = structures.site_at(draft, action.level, action.place, action.site)
    draft.name_act(f"remove {sites.site_title(draft, site)}")
    hex_generation.remove_structure(draft, draft.get(Structure, (*hex_.key, site.number)))
    draft.edit(hex_, sites=[one for one in hex_.sites if one is not site])


class MakeStructure(AtSite):
    """Rolls a structure's plan and key, afresh if it has them. A blank one is for keying by hand."""

    blank: bool = False


@rule("make-structure")
def make_structure(draft: Draft, action: MakeStructure, dice: Dice) -> None:
    hex_, site = structures.site_at(draft, action.level, action.place, action.site)
    draft.name_act(f"{'clear' if action.blank else 'roll'} {sites.site_title(draft, site)}")
    old = draft.get(Structure, (*hex_.key, site.number))
    hex_generation.remove_structure(draft, old)
    if action.blank:
        sites.name_sites(draft, dice, hex_)
        draft.put(Structure(level=hex_.level, place=hex_.place, site=site.number, plan=EMPTY, rooms=(), by_hand=True))
    else:
        structures.make_structure(draft, dice, hex_, site.number, draft.new_id() if old else 0)


class RedrawPlan(AtSite):
    """Gives a structure a plan made with `floors.editing`. Rooms that are still there keep their keys."""

    plan: FloorPlan


@rule("redraw-plan")
def redraw_plan(draft: Draft, action: RedrawPlan, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    draft.name_act("change a floor plan")
    numbers, doors = [one.number for one in action.plan.chambers], {door.number for door in action.plan.doors}
    if structure == draft.structure and any(one.room and one.room not in numbers for one in draft.living):
        raise Refusal("Somebody is standing in that room.")
    for room in structure.rooms:
        if room.number not in numbers and (artifact := draft.get(Artifact, room.artifact)):
            draft.edit(artifact, placed=False)
    lists: dict[str, Any] = {
        name: [door for door in getattr(structure, name) if door in doors]
        for name in ("doors_seen", "doors_used", "doors_opened", "held")
    }
    draft.edit(structure, plan=action.plan, rooms=[structure.room(one) or Room(number=one) for one in numbers], **lists)


class EditStructure(AtSite):
    changes: FrozenMap[str, JsonValue]


@rule("edit-structure")
def edit_structure(draft: Draft, action: EditStructure, dice: Dice) -> None:
    draft.name_act("change a structure")
    fields = "picture", "picture_squares", "warning", "soundproof", "binding", "by_hand", "doors_seen"
    draft.put(replace_or_refuse(action.structure(draft, dice), **only_fields(action.changes, *fields)))


class EditRoom(AtSite):
    room: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-room")
def edit_room(draft: Draft, action: EditRoom, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    before = structure.room(action.room)
    if before is None:
        raise Refusal(f"That structure has no room {action.room}.")
    draft.name_act(f"change room {before.number}")
    fields = "name", "read_aloud", "contents", "occupants", "treasure", "artifact", "seen"
    room = replace_or_refuse(before, **only_fields(action.changes, *fields))
    if room.artifact != before.artifact:
        if old := draft.get(Artifact, before.artifact):
            draft.edit(old, placed=False)
        if room.artifact is not None:
            draft.edit(draft.one(Artifact, room.artifact), placed=True)
    draft.edit(structure, rooms=structure.with_room(room))
