"""The action that puts a dungeon's files in a hex, and the preview of what it would do."""

import re
from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.floors.editing import EMPTY
from referee_screen.floors.plan import MAX_FLOORS, DoorKind, FloorStyle
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.packs.contents import Address
from referee_screen.model.world import Floor, Hex, Level, Site, Structure
from referee_screen.model.world.imported import FileRole, ImportedDungeon, ImportedFile
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dungeons import inhabitants
from referee_screen.rules.dungeons.arrival import DungeonArrival
from referee_screen.rules.dungeons.dungeon_file import DungeonFile, name_from
from referee_screen.rules.dungeons.fitting_keys import fit_key, refit_key
from referee_screen.rules.dungeons.fitting_plans import fit_plan
from referee_screen.rules.dungeons.floor_edits import UNFITTED
from referee_screen.rules.dungeons.joining_floors import join_floor
from referee_screen.rules.dungeons.merging import joined, merge_rooms, merged, merged_text
from referee_screen.rules.packs import placing
from referee_screen.rules.structures import structures
from referee_screen.rules.world import map_edits, sites
from referee_screen.rules.world.own_work import ALL_OF_A_SITE, ALL_OF_A_STRUCTURE
from referee_screen.rules.world.sides import set_side

UNNAMED = "Dungeon"
# A structure's kind decides how it is drawn on the map.
_KINDS = {
    "tomb": "tomb|crypt|barrow|catacomb|sepulch|mausoleum",
    "shrine": "shrine|temple|chapel|sanct|abbey|monastery",
    "mine": "mines?\\b",
    "cave": "cave|grotto",
    "vault": "vault",
}


class ImportDungeon(Action):
    """Each file takes the place of any that its floor had in the same role, and so updates what that one gave."""

    level: int
    place: Place
    site: int | None = None  # none, for a new structure
    floor: int = Field(default=0, ge=0, lt=MAX_FLOORS, title="The floor")
    files: tuple[DungeonFile, ...] = Field(min_length=1)
    feet: int | None = Field(default=None, ge=1, le=100)  # by default, as the structure has it, or else the file
    name: str = Field(default="", max_length=120, title="The name")  # of a new structure, in place of the file's
    name_shown: bool | None = None  # by default, only a title that the file gives is shown to the players


class DungeonPreview(NamedTuple):
    """A structure as an import would leave it."""

    site: Site
    structure: Structure
    warnings: tuple[str, ...]
    changes_nothing: bool
    summary: str


def preview_import(campaign: Campaign, action: ImportDungeon) -> DungeonPreview:
    """What the action would do, or the refusal that it would give. It rolls nothing."""
    return _arrive(Draft(campaign), action)


@rule("import-dungeon")
def import_dungeon(draft: Draft, action: ImportDungeon, dice: Dice) -> None:
    if action.site is None:
        _refuse_unfit(draft, action)
        _make_hex_ready(draft, dice.unattended(), action)
    done = _arrive(draft, action)
    draft.name_act(f"import {done.site.name}" if action.site is None else f"import into {done.site.name}")
    if done.changes_nothing:
        return
    hex_ = draft.one(Hex, (action.level, action.place))
    if action.site is None:
        draft.edit(hex_, sites=(*hex_.sites, done.site), drawn=True)
    else:
        sites.edit_site(draft, hex_, done.site.number, **dict(done.site))
    # History keeps the whole of any action whose rolls can be overruled, and this one holds a plan.
    draft.unreported.clear()
    draft.log_bookkeeping(Topic.MAP, f"{done.site.name} is imported in {hex_.place.label}", done.summary)


def _refuse_unfit(campaign: Campaign, action: ImportDungeon) -> None:
    campaign.one(Level, action.level)
    hex_ = campaign.hex(action.level, action.place)
    can_be_carved = hex_ and hex_.terrain is Terrain.ROCK and not hex_.locked
    if not can_be_carved and (why := placing.why_not(campaign, Address(level=action.level, place=action.place))):
        raise Refusal(f"{why} Choose another hex for the dungeon.")


def _make_hex_ready(draft: Draft, dice: Dice, action: ImportDungeon) -> None:
    """Rolls the hex, with a way to it. Solid rock becomes a cavern, open to its neighbour nearest the borehole."""
    level, place = draft.one(Level, action.level), action.place
    placing.make_ready(draft, dice, [Address(level=level.number, place=place)])
    if draft.one(Hex, (level.number, place)).terrain is not Terrain.ROCK:
        return
    cavern = map_edits.PaintTerrain(level=level.number, places=(place,), terrain=Terrain.CAVERN, structures=False)
    map_edits.paint_terrain(draft, cavern, dice)
    for side in sorted(DIRECTIONS, key=lambda side: place.beyond(side).distance(CENTRE)):
        beyond = draft.hex(level.number, place.beyond(side))
        if beyond and beyond.terrain is not Terrain.ROCK and not beyond.locked:
            set_side(draft, draft.one(Hex, (level.number, place)), side, Side.OPEN)
            return


def _arrive(draft: Draft, action: ImportDungeon) -> DungeonPreview:
    """Puts in the draft all that the import changes, except the hex."""
    site = _new_site(draft, action) if action.site is None else _site(draft, action, action.site)
    at = {"level": action.level, "place": action.place, "site": site.number}
    old = draft.get(Structure, (action.level, action.place, site.number))
    before = (old and draft.get(ImportedDungeon, old.key)) or ImportedDungeon.model_validate(at)
    structure = old or Structure.model_validate(at | {"plan": EMPTY, "rooms": ()})
    arrival, changes = DungeonArrival(draft, structure, before, action.floor), draft.changes()
    is_a_new_floor = action.floor not in [one.number for one in structure.floors]
    if is_a_new_floor:
        arrival.structure = structure.with_floor(Floor(number=action.floor, squares=UNFITTED))
    had_a_plan = any(one.squares for one in structure.plan.chambers if one.floor == action.floor)
    _set_scale(arrival, action)
    for file in sorted(action.files, key=lambda one: [*FileRole].index(one.role)):
        _fit(draft, arrival, file)
    roles, key = {one.role for one in action.files}, before.file(action.floor, FileRole.KEY)
    if key and FileRole.PLAN in roles and FileRole.KEY not in roles:
        _record(arrival, refit_key(arrival, key, before.file(action.floor, FileRole.PLAN)))
    has_a_plan = any(one.squares for one in arrival.structure.plan.chambers if one.floor == action.floor)
    if len(arrival.structure.floors) > 1 and (is_a_new_floor or has_a_plan > had_a_plan):
        join_floor(arrival)
    story = merged_text(_story(before), _story(arrival.record), structure.story)
    own = {"imported": True, "by_hand": True, "doors_rolled": True, "papered": True, "own": ALL_OF_A_STRUCTURE}
    new = draft.put(arrival.structure.replace(story=story, **({} if before.files else own)))
    draft.put(arrival.record)
    named = _named(site, action, before, arrival.record)
    is_same = action.site is not None and named == site and draft.changes() == changes
    return DungeonPreview(named, new, tuple(dict.fromkeys(arrival.warnings)), is_same, _summary(old, new))


def _site(campaign: Campaign, action: ImportDungeon, number: int) -> Site:
    return structures.site_at(campaign, action.level, action.place, number)[1]


def _new_site(campaign: Campaign, action: ImportDungeon) -> Site:
    _refuse_unfit(campaign, action)
    hex_, words = campaign.hex(action.level, action.place), " ".join(one.title or one.file_name for one in action.files)
    suited = [kind for kind, pattern in _KINDS.items() if re.search(rf"\b(?:{pattern})", words, re.IGNORECASE)]
    if any(one.look is FloorStyle.CAVE for file in action.files for one in file.plan.chambers):
        suited.append("cave")
    kinds = [one.name for one in campaign.rules.structures.kinds]
    return Site(
        number=sites.next_number(campaign, action.level, action.place, hex_.sites if hex_ else ()),
        kind=next(kind for kind in (*suited, "hall", *kinds) if kind in kinds),
        pointed_out=(action.level, action.place) == campaign.here.key,
    )


def _set_scale(arrival: DungeonArrival, action: ImportDungeon) -> None:
    plan = arrival.structure.plan
    stated = next((file.plan.feet for file in action.files if file.role is FileRole.PLAN), plan.feet)
    is_drawn = any(one.squares for one in plan.chambers)
    feet = action.feet or (plan.feet if is_drawn else stated)
    if is_drawn and feet != stated and not arrival.record.file(action.floor, FileRole.PLAN):
        arrival.warnings.append(f"All floors have one scale, so a square is {feet} feet and not the file’s {stated}.")
    if feet != plan.feet:
        arrival.structure = arrival.structure.replace(plan=replace(plan, feet=feet))


def _fit(draft: Draft, arrival: DungeonArrival, file: DungeonFile) -> None:
    last = arrival.record.file(arrival.floor, file.role) or ImportedFile(role=file.role, floor=arrival.floor)
    if file.role is FileRole.PLAN:
        last = fit_plan(arrival, file, last)
    elif file.role is FileRole.KEY:
        last = fit_key(arrival, file.rooms, last)
    _hang_picture(arrival, file, last)
    last = inhabitants.add_wandering(draft, arrival, file, inhabitants.add_creatures(draft, arrival, file, last))
    said = {name: getattr(file, name) for name in ("title", "story", "read_aloud", "picture")}
    _record(arrival, last.replace(**said, file_name=file.file_name or last.file_name))


def _record(arrival: DungeonArrival, file: ImportedFile) -> None:
    before, arrival.record = arrival.record, arrival.record.with_file(file)
    merge_rooms(arrival, before)


def _hang_picture(arrival: DungeonArrival, file: DungeonFile, last: ImportedFile) -> None:
    """Gives the floor the file's picture. A grid that the referee has fitted stays, as do the brush's strokes."""
    floor, was, new = arrival.structure.floor(arrival.floor), last.picture, file.picture
    if new == was:
        return
    if file.role is FileRole.PLAYERS_PICTURE:
        if not floor.picture:
            raise Refusal("Give that floor your own picture first.")
        floor = floor.replace(players_picture=new.picture)
    elif file.role is FileRole.PICTURE:
        floor = floor.replace(picture=new.picture)
    elif floor.picture != was.picture:
        arrival.warnings.append("The file has a new picture, but the one that you gave this floor stays.")
    elif new.picture:
        is_unfitted = not was.picture or (floor.corner, floor.squares) == (was.corner, was.squares)
        grid = {"corner": new.corner, "squares": new.squares} if is_unfitted else {}
        floor = floor.replace(picture=new.picture, **grid)
    arrival.structure = arrival.structure.with_floor(floor)


def _story(record: ImportedDungeon) -> str:
    return joined(file.story for file in record.files)


def _name(record: ImportedDungeon) -> tuple[str, bool]:
    """What the files of the first floor call the structure, and whether that is a title and not a file's name."""
    files = [one for one in record.files if one.floor == record.files[0].floor]
    title = next((one.title for one in files if one.title), "")
    plain = next((name for one in files if (name := name_from(one.file_name))), UNNAMED if files else "")
    return title or plain, bool(title)


def _named(site: Site, action: ImportDungeon, before: ImportedDungeon, after: ImportedDungeon) -> Site:
    was, new = (next((one.read_aloud for one in record.files if one.read_aloud), "") for record in (before, after))
    site = site.replace(read_aloud=merged(was, new, site.read_aloud), own=ALL_OF_A_SITE)
    name, is_a_title = _name(after)
    if not site.name:
        is_shown = is_a_title if action.name_shown is None else action.name_shown
        return site.replace(
            name=action.name.strip() or name, name_shown=is_shown, cover_name=sites.UNNAMED_PLACE, kind_is_a_guess=True
        )
    # A title may follow a file's name, but another file's name is no reason to rename anything.
    return site.replace(name=merged(_name(before)[0], name, site.name)) if is_a_title else site


def _summary(old: Structure | None, new: Structure) -> str:
    """What is new or different, in a sentence."""
    rooms, doors = len(new.rooms_proper), sum(door.way is not DoorKind.OPENING for door in new.plan.doors)
    if old is None or not old.rooms:
        sizes = {"room": rooms, "door": doors, "picture": len(new.pictures)}
        return f"{', '.join(counted(count, noun) for noun, count in sizes.items() if count)}."

    def differs(number: int) -> bool:
        return (old.room(number), old.plan.chamber(number)) != (new.room(number), new.plan.chamber(number))

    were, are = ({room.number for room in one.rooms_proper} for one in (old, new))
    ways = {door.number for one in (old, new) for door in one.plan.doors if door.way is not DoorKind.OPENING}
    counts = (
        (len(are - were), "room", "added"),
        (sum(map(differs, are & were)), "room", "changed"),
        (len(were - are), "room", "removed"),
        (sum((old.door(n), old.detail(n)) != (new.door(n), new.detail(n)) for n in ways), "door", "new or changed"),
        (len({*new.pictures} - {*old.pictures}), "picture", "added"),
    )
    said = [f"{counted(count, noun)} {verb}" for count, noun, verb in counts if count]
    return f"{', '.join(said)}." if said else "Its rooms and doors stay as they are."
