"""Reads the JSON of Watabou's One Page Dungeon."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from referee_screen.common.formatting import capitalised, counted, listed
from referee_screen.floors.plan import (
    FARTHEST,
    MAX_DOORS,
    MAX_SQUARES,
    STEPS,
    DoorKind,
    DoorState,
    FloorPlan,
    Point,
    Square,
    block,
)
from referee_screen.importers.dungeons import cell_map
from referee_screen.importers.dungeons.cell_map import PLAIN_DOOR, CellMap, DoorCell, LaidOut
from referee_screen.importers.dungeons.found import FoundDungeon
from referee_screen.importers.dungeons.json_forms import JsonPart, Words, at_most, checked, quoted, unknown_keys
from referee_screen.importers.dungeons.room_shapes import ROUND
from referee_screen.model.world import Room
from referee_screen.model.world.doors import Key

FEET = 5  # the file does not say

_JOIN, _ENTRANCE = 0, 3
_DOOR_TYPES = {
    _JOIN: (DoorKind.OPENING, PLAIN_DOOR),
    1: (DoorKind.DOOR, PLAIN_DOOR),
    2: (DoorKind.ARCH, PLAIN_DOOR),
    _ENTRANCE: (DoorKind.ARCH, PLAIN_DOOR),
    4: (DoorKind.DOOR, PLAIN_DOOR.replace(portcullis=True)),
    5: (DoorKind.LOCKED, PLAIN_DOOR),
    6: (DoorKind.SECRET, PLAIN_DOOR),
    7: (DoorKind.DOOR, PLAIN_DOOR.replace(state=DoorState.BARRED)),
    8: (DoorKind.STAIRS, PLAIN_DOOR),  # down, and out of the map
    9: (DoorKind.STAIRS, PLAIN_DOOR),  # steps between two rooms
}
_TREASURE = re.compile(
    r"(?<!ed with )(?<!set with )\b(?:some gold|gems|(?:gold|silver) coins|\d[\d,]{0,9} ?[gs]p)\b(?! for trade)", re.I
)
_KEY = re.compile(r"\ban? ((?:[\w-]{1,30} ){0,2}key)\b(?!-)", re.I)

_Whole = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
_Fraction = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class _Cell(JsonPart):
    x: _Whole
    y: _Whole

    @property
    def square(self) -> Square:
        return self.x, self.y


class _Spot(JsonPart):
    x: _Fraction
    y: _Fraction

    def among(self, places: dict[Square, int]) -> int | None:
        """The place that it is in. On a grid line, that may be on either side."""
        xs, ys = ((math.floor(at), math.ceil(at) - 1) for at in (self.x, self.y))
        return next((places[x, y] for x in xs for y in ys if (x, y) in places), None)


class _Rect(_Cell):
    w: int = Field(ge=1, le=FARTHEST)
    h: int = Field(ge=1, le=FARTHEST)
    rotunda: bool = False
    ending: bool = False  # where the generator stopped, which is nothing to a referee

    @property
    def is_a_room(self) -> bool:
        return min(self.w, self.h) > 1


class _DoorEntry(_Cell):
    dir: _Cell
    type: int = Field(default=1, ge=-999_999, le=999_999)


class _NoteEntry(JsonPart):
    text: Words = ""
    ref: Words = ""
    pos: _Spot

    @property
    def number(self) -> int | None:
        is_a_number = re.fullmatch(r"[1-9][0-9]{0,3}", self.ref) and int(self.ref) <= cell_map.HIGHEST_KEPT
        return int(self.ref) if is_a_number else None

    @property
    def labelled(self) -> str:
        return f"Note {self.ref}: {self.text}" if self.ref else self.text


class _WatabouFile(JsonPart):
    version: Words = ""
    title: Words = ""
    story: Words = ""
    rects: tuple[_Rect, ...] = at_most(20_000)
    doors: tuple[_DoorEntry, ...] = at_most(2 * MAX_DOORS)  # many are only joins
    notes: tuple[_NoteEntry, ...] = at_most(2_000)
    columns: tuple[_Spot, ...] = at_most(20_000)
    water: tuple[_Cell, ...] = at_most(MAX_SQUARES)


def recognises(data: Any) -> bool:
    """True if the JSON is meant as a Watabou dungeon, whether or not it is sound."""
    return isinstance(data, dict) and "rects" in data and not data.keys().isdisjoint(("doors", "notes", "story"))


def read(data: Any) -> FoundDungeon:
    file = checked(data, _WatabouFile, "Watabou")
    cell_map.refuse_if_too_big(
        rooms=sum(rect.is_a_room for rect in file.rects), squares=sum(rect.w * rect.h for rect in file.rects)
    )
    warnings = unknown_keys(file)
    notes = sorted(file.notes, key=lambda note: (note.number is None, note.number or 0, note.ref))
    cells = _rooms_and_corridors(file, notes, warnings)
    cells.doorways += _doorways(file, cells, warnings)
    laid = cell_map.lay_out(cells)
    warnings += laid.warnings
    plan = _with_columns_and_water(file, laid, warnings)
    notes_in: dict[int | None, list[_NoteEntry]] = {}
    for note in notes:
        notes_in.setdefault(note.pos.among(laid.places), []).append(note)
    if astray := notes_in.get(None, []):
        names = listed((f"“{quoted(note.ref or note.text)}”" for note in astray), 10)
        warnings.append(f"Notes that are in no room have been put after the story: {names}.")
    rooms = [_keyed(one.number, notes_in.get(one.number, [])) for one in plan.chambers]
    return FoundDungeon(
        form="a Watabou dungeon",
        name=file.title[:120].strip(),
        plan=plan,
        rooms=tuple(_with_the_key(rooms, plan)),
        door_details=laid.details,
        story="\n\n".join(filter(None, (file.story, *(note.labelled for note in astray)))),
        warnings=tuple(warnings),
    )


def _rooms_and_corridors(file: _WatabouFile, notes: list[_NoteEntry], warnings: list[str]) -> CellMap:
    """A room has the number of its first note. The rest follow the last note, in the order of the file."""
    cells = CellMap(FEET, last_number=max((note.number or 0 for note in notes), default=0))
    boxes, box_at = [rect for rect in file.rects if rect.is_a_room], dict[Square, int]()
    for at, rect in reversed([*enumerate(boxes)]):
        box_at |= dict.fromkeys(block(rect.x, rect.y, rect.w, rect.h), at)
    if len(box_at) < sum(rect.w * rect.h for rect in boxes):
        warnings.append("Some rooms overlap. The squares that they share have gone to the first in the file.")
    numbers: dict[int, int] = {}
    for note in notes:
        if note.number and (box := note.pos.among(box_at)) is not None and note.number not in numbers.values():
            numbers.setdefault(box, note.number)
    unnumbered = sorted(set(box_at.values()) - numbers.keys())
    numbers |= {box: number for number, box in enumerate(unnumbered, cells.last_number + 1)}
    for square, box in box_at.items():
        cells.rooms.setdefault(numbers[box], []).append(square)
    cells.sides = {number: ROUND for box, number in numbers.items() if boxes[box].rotunda}
    cells.corridors = {at for rect in file.rects for at in block(rect.x, rect.y, rect.w, rect.h) if at not in box_at}
    return cells


def _doorways(file: _WatabouFile, cells: CellMap, warnings: list[str]) -> Iterator[DoorCell]:
    room_at = {square: number for number, squares in cells.rooms.items() for square in squares}
    for entry in file.doors:
        if entry.dir.square not in STEPS:
            continue
        way, detail = _DOOR_TYPES.get(entry.type, (DoorKind.DOOR, PLAIN_DOOR))
        doorway = DoorCell(
            entry.square, entry.dir.square, way, detail, (entry.type, entry.square) == (_ENTRANCE, (0, 0))
        )
        rooms = [room_at.get(side) for side in doorway.sides]
        # A join is only more corridor, unless that would be all of the corridor, or must meet a curved wall.
        if entry.type != _JOIN or all(rooms) or any(room in cells.sides for room in rooms):
            yield doorway
        elif entry.square not in room_at:
            cells.corridors.add(entry.square)
    if askew := [entry.square for entry in file.doors if entry.dir.square not in STEPS]:
        warnings.append(f"Doors that face no wall were left out: at {cell_map.points(askew)}.")
    if unknown := sorted({entry.type for entry in file.doors} - _DOOR_TYPES.keys()):
        warnings.append(f"Doors of a type that is not known have become plain doors: {listed(map(str, unknown), 10)}.")


def _with_columns_and_water(file: _WatabouFile, laid: LaidOut, warnings: list[str]) -> FloorPlan:
    columns: dict[int | None, list[Point]] = {}
    for spot in file.columns:
        columns.setdefault(spot.among(laid.places), []).append((round(spot.x, 3), round(spot.y, 3)))
    if None in columns:
        warnings.append(f"Left out for standing on no floor: {counted(len(columns[None]), 'column')}.")
    # The generator floods a patch of the page, rock and all.
    water = {cell.square for cell in file.water}
    chambers = [
        replace(one, columns=tuple(columns.get(one.number, ())), water=tuple(sorted(water.intersection(one.squares))))
        for one in laid.plan.chambers
    ]
    doors = [replace(door, flooded=not water.isdisjoint(door.passage)) for door in laid.plan.doors]
    return cell_map.plan_of(chambers, doors, FEET)


def _keyed(number: int, notes: list[_NoteEntry]) -> Room:
    """A room's entry, from its notes. None of it is read aloud, since a note says what is hidden too."""
    if not notes:
        return Room(number=number)
    first, *others = notes
    contents = "\n\n".join(filter(None, (first.text, *(note.labelled for note in others))))
    treasure = "; ".join(capitalised(found) for note in notes for found in _TREASURE.findall(note.text))
    key = "" if first.ref == str(number) else first.ref[:20]
    return Room(number=number, key=key, contents=contents, treasure=treasure)


def _with_the_key(rooms: list[Room], plan: FloorPlan) -> list[Room]:
    """Puts the locked door's key where a note says that it is. A door with several keyholes is the referee's to run."""
    locks = [door.number for door in plan.doors if door.way is DoorKind.LOCKED]
    keys = [(room, name) for room in rooms for name in _KEY.findall(room.contents)]
    if len(locks) != 1 or len(keys) != 1:
        return rooms
    holder, name = keys[0]
    key = Key(door=locks[0], name=capitalised(name), by_hand=True)
    return [room.replace(keys=(key,)) if room is holder else room for room in rooms]
