"""Reads the JSON of donjon's dungeon generators. Its cells give the plan, and its lists give the words."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.floors import corridors
from referee_screen.floors.plan import STEPS, DoorKind, FloorStyle, Square, beside, step_between
from referee_screen.importers.dungeons import cell_map, donjon_key
from referee_screen.importers.dungeons.cell_map import CellMap, DoorCell
from referee_screen.importers.dungeons.donjon_file import CellBits, CorridorFeature, DonjonDoor, DonjonFile, DonjonRoom
from referee_screen.importers.dungeons.found import FoundDungeon
from referee_screen.importers.dungeons.json_forms import checked, quoted, sentence, unknown_keys
from referee_screen.importers.dungeons.room_shapes import MOST_SIDES, ROUND
from referee_screen.model.world import Room

FEET = 10
MAX_CELLS = 400_000  # rock and all

_STEP_TO = {name: step for step, name in STEPS.items()}
_LARGEST_NOOK = 12  # in squares: so little tunnel counts as part of a cave


def recognises(data: Any) -> bool:
    """True if the JSON is meant as a donjon dungeon, whether or not it is sound."""
    return isinstance(data, dict) and ("cell_bit" in data or {"cells", "rooms", "settings"} <= data.keys())


def read(data: Any) -> FoundDungeon:
    _refuse_if_too_wide(data)
    file = checked(data, DonjonFile, "donjon")
    rooms = {room.id: room for room in reversed(file.rooms) if room}
    cell_map.refuse_if_too_big(rooms=len(rooms))
    warnings = unknown_keys(file)
    if len(rooms) < sum(room is not None for room in file.rooms):
        warnings.append("Some rooms are listed twice. Only the first entry of each was read.")
    grid = _Grid(file, warnings)
    cells = _rooms_and_corridors(grid, rooms, warnings)
    cells.doorways += _doorways(grid, rooms, warnings)
    cells.doorways += _ways_out(grid, cells, warnings)
    _add_stairs(grid, cells, warnings)
    if cells.look is FloorStyle.CAVE:
        _give_nooks_to_caves(cells)
    laid = cell_map.lay_out(cells)
    warnings += laid.warnings
    features = _features_by_place(grid, laid.places)
    astray = [sentence(one.detail or one.summary) for one in features.pop(None, [])]
    if astray:
        warnings.append("Some features of the corridors are marked on no floor. They have been put after the story.")
    keyed = {one.number: Room(number=one.number) for one in laid.plan.chambers}
    keyed |= {number: donjon_key.keyed_room(number, room.contents) for number, room in rooms.items() if room.contents}
    name = file.settings.name[:120].strip()
    return FoundDungeon(
        form="a donjon dungeon",
        name=name,
        plan=laid.plan,
        rooms=tuple(donjon_key.with_features(room, features.get(number, [])) for number, room in keyed.items()),
        door_details=laid.details,
        story="\n\n".join(filter(None, dict.fromkeys((donjon_key.story_of(file.details or {}), *astray)))),
        wandering=donjon_key.wandering_table(file.wandering_monsters or {}, name),
        warnings=tuple(warnings),
    )


def _refuse_if_too_wide(data: Any) -> None:
    """Counts the cells before any is looked at."""
    rows = data.get("cells") if isinstance(data, dict) else None
    count = sum(len(row) for row in rows if isinstance(row, list)) if isinstance(rows, list) else 0
    if count > MAX_CELLS:
        raise Problem(f"This donjon dungeon has {count:,} cells, and at most {MAX_CELLS:,} can be read.")


class _Grid:
    """The cells that have a floor, by their place in `cells`."""

    def __init__(self, file: DonjonFile, warnings: list[str]) -> None:
        self.file, self.bits = file, file.cell_bit
        bits, settings = self.bits, file.settings
        self.door_bits = reduce(or_, (getattr(bits, name) for name in donjon_key.DOOR_TYPES))
        is_open = bits.room | bits.corridor | self.door_bits | bits.stair_up | bits.stair_down
        rows = enumerate(file.cells)
        self.floor = {(x, y): cell for y, row in rows for x, cell in enumerate(row) if cell & is_open}
        cell_map.refuse_if_too_big(squares=len(self.floor))
        self.size = max(map(len, file.cells), default=0), len(file.cells)
        # To make room for ways out, the cells are padded all round. Rooms, doors and stairs are not moved to match.
        self.margin = self._padding(self.size[0], settings.n_cols), self._padding(self.size[1], settings.n_rows)
        known = reduce(or_, (getattr(bits, name) for name in CellBits.model_fields))
        if unknown := reduce(or_, (cell for row in file.cells for cell in set(row)), 0) & ~known & 0xFFFFFFFF:
            values = listed((str(1 << bit) for bit in range(32) if unknown >> bit & 1), 32)
            warnings.append(f"Some cells have bits that were not understood: {values}.")

    def _padding(self, padded: int, stated: int | None) -> int:
        return max(0, (padded - stated) // 2 if stated else self.file.settings.bleed or 0)

    def read(self, square: Square, mask: int) -> int:
        """The number that some neighbouring bits of a cell hold."""
        return (self.floor.get(square, 0) & mask) // (mask & -mask) if mask else 0

    def in_margin(self, square: Square) -> bool:
        return not all(edge <= at < size - edge for at, edge, size in zip(square, self.margin, self.size, strict=True))


def _rooms_and_corridors(grid: _Grid, rooms: dict[int, DonjonRoom], warnings: list[str]) -> CellMap:
    cells = CellMap(FEET, rooms={number: [] for number in rooms})
    for square, cell in grid.floor.items():
        number = grid.read(square, grid.bits.room_id) if cell & grid.bits.room and not cell & grid.door_bits else 0
        if 0 < number <= cell_map.HIGHEST_KEPT:
            cells.rooms.setdefault(number, []).append(square)
        else:
            cells.corridors.add(square)
    cell_map.refuse_if_too_big(rooms=len(cells.rooms))
    if unlisted := sorted(cells.rooms.keys() - rooms.keys()):
        warnings.append(f"The map shows {cell_map.rooms_named(unlisted)}, for which the file has no entry.")
    if unplaced := sorted(number for number, squares in cells.rooms.items() if not squares):
        warnings.append(f"The file has an entry for {cell_map.rooms_named(unplaced)}, which the map does not show.")
    strange = []
    for number, room in sorted(rooms.items()):
        if room.shape == "circle":
            cells.sides[number] = ROUND
        elif room.shape == "polygon" and 3 <= (sides := room.polygon or 0) <= MOST_SIDES:
            cells.sides[number] = sides
        elif room.shape not in ("", "square"):
            strange.append(number)
    if strange:
        warnings.append(f"The shape of {cell_map.rooms_named(strange)} was not understood, so its cells are drawn.")
    are_caves = rooms and all(room.blocks and not room.shape and not room.doors for room in rooms.values())
    if are_caves or grid.file.settings.dungeon_layout == "Cavernous":
        cells.look = FloorStyle.CAVE
    return cells


def _doorways(grid: _Grid, rooms: dict[int, DonjonRoom], warnings: list[str]) -> Iterator[DoorCell]:
    """Each door once, though both its rooms may list it, and whether or not any does."""
    entries: dict[Square, list[tuple[str, DonjonDoor]]] = {}
    for _, room in sorted(rooms.items()):
        for wall, in_wall in (room.doors or {}).items():
            for door in in_wall:
                entries.setdefault(door.square(grid.margin), []).append((wall, door))
    entries |= {square: [] for square, cell in grid.floor.items() if cell & grid.door_bits and square not in entries}
    cell_map.refuse_if_too_big(doors=len(entries))
    for square, listings in entries.items():
        doors = [door for _, door in listings]
        types = [door.type for door in doors if door.type in donjon_key.DOOR_TYPES]
        types += [name for name in donjon_key.DOOR_TYPES[::-1] if grid.floor.get(square, 0) & getattr(grid.bits, name)]
        way, detail = donjon_key.door_of(
            types[0] if types else "door",
            *(max((getattr(door, part) for door in doors), key=len, default="") for part in ("desc", "trap", "secret")),
        )
        north, _, south, _ = (near in grid.floor for near in beside(square))
        steps = [_STEP_TO[wall] for wall, _ in listings if wall in _STEP_TO]
        yield DoorCell(square, steps[0] if steps else (0, 1) if north and south else (1, 0), way, detail)
    named = {door.type for listings in entries.values() for _, door in listings}
    if unknown := sorted(named - {"", *donjon_key.DOOR_TYPES}):
        names = listed((f"“{quoted(name)}”" for name in unknown), 10)
        warnings.append(f"Doors of a type that is not known were read from their cells and their words: {names}.")


def _ways_out(grid: _Grid, cells: CellMap, warnings: list[str]) -> list[DoorCell]:
    """An arch where each egress ends, and at the end of any other corridor that runs off into the margin."""
    mouths: dict[Square, Square] = {}  # each with its step outwards
    lost = []
    for egress in grid.file.egress:
        square, step = egress.square(grid.margin), _STEP_TO.get(egress.dir)
        if step is None or square not in grid.floor:
            lost.append(egress.square())
            continue
        while (onward := (square[0] + step[0], square[1] + step[1])) in grid.floor:
            square = onward
        mouths[square] = step
    for square in sorted(filter(grid.in_margin, cells.corridors)):
        inward = [near for near in beside(square) if near in grid.floor]
        if len(inward) == 1 and cells.look is not FloorStyle.CAVE:
            mouths.setdefault(square, step_between(inward[0], square))
    if lost:
        warnings.append(f"Ways out that begin on no floor were left out: at {cell_map.points(lost)}.")
    doors = {one.square for one in cells.doorways}
    # The arch stands just beyond the last square. A door there leads outside as it is.
    return [
        DoorCell((x + dx, y + dy), (-dx, -dy), DoorKind.ARCH)
        for (x, y), (dx, dy) in mouths.items()
        if (x, y) not in doors
    ]


def _add_stairs(grid: _Grid, cells: CellMap, warnings: list[str]) -> None:
    stairs = {one.square(grid.margin): one.key for one in grid.file.stairs}
    for key, bit in (("up", grid.bits.stair_up), ("down", grid.bits.stair_down)):
        stairs |= {square: key for square, cell in grid.floor.items() if cell & bit}
    cells.stairs_up = [square for square, key in stairs.items() if key == "up"]
    cells.stairs_down = [square for square, key in stairs.items() if key != "up"]
    if unknown := [square for square, key in stairs.items() if key not in ("up", "down")]:
        warnings.append(f"Stairs that go neither up nor down are taken to go down: at {cell_map.points(unknown)}.")


def _give_nooks_to_caves(cells: CellMap) -> None:
    """donjon lays blocks over a cavern and calls the rest corridor. The scraps round a cave belong to it."""
    room_at = {square: number for number, squares in cells.rooms.items() for square in squares}
    for scrap in corridors.connected(cells.corridors - {one.square for one in cells.doorways}):
        caves = Counter(room_at[near] for square in sorted(scrap) for near in beside(square) if near in room_at)
        if caves and len(scrap) <= _LARGEST_NOOK:
            cells.rooms[caves.most_common(1)[0][0]] += scrap
            cells.corridors -= scrap


def _features_by_place(grid: _Grid, places: dict[Square, int]) -> dict[int | None, list[CorridorFeature]]:
    found: dict[int | None, list[CorridorFeature]] = {}
    for letter, feature in (grid.file.corridor_features or {}).items():
        # Unlike all else, marks do count the margin. The letter in the cell settles it, in case that changes.
        for mark in feature.marks:
            squares = mark.square(), mark.square(grid.margin)
            lettered = [at for at in squares if [grid.read(at, grid.bits.label)] == [*map(ord, letter)]]
            found.setdefault(next((places[at] for at in (*lettered, *squares) if at in places), None), []).append(
                feature
            )
        if not feature.marks:
            found.setdefault(None, []).append(feature)
    return found
