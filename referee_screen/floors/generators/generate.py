"""Generates a random floor plan for a structure, and furnishes it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from referee_screen.common.errors import Problem
from referee_screen.dice.rolling import Faces, seeded
from referee_screen.floors.generators import caves, halls, routes
from referee_screen.floors.generators.builder import PlanBuilder, SeededRandom
from referee_screen.floors.generators.buildings import DESIGNS, GREAT_DESIGNS, Building, Design
from referee_screen.floors.generators.masonry import DoesNotFit
from referee_screen.floors.generators.stock_plans import read_drawing
from referee_screen.floors.plan import OUTSIDE, Chamber, DoorKind, FloorPlan, FloorStyle, Furniture, extent

# Each style's generator, its usual numbers of rooms, and the fewest and most that it can make.
_GENERATORS = {
    "mine": (caves.mine, (3, 6), (1, 6)),
    "cave": (caves.cave, (3, 6), (1, 14)),
    "large": (halls.large, (8, 14), (8, 14)),
    "maze": (halls.maze, (8, 14), (8, 14)),
}
STYLES = ("stock", *_GENERATORS)

# What a built room may hold, by the kind of structure. A dash is a bare room.
_FURNITURE = {
    "tomb": "niches niches braziers rubble",
    "shrine": "braziers niches inlay benches",
    "home": "benches stores niches -",
    "barracks": "benches benches stores braziers",
    "workshop": "stores benches stores rubble",
    "vault": "stores niches pillars -",
    "shanty": "rubble stores rubble benches",
    "lair": "rubble rubble puddle stores",
    "hall": "benches braziers stores pillars",
    "maze": "- - - - - - inlay pillars rubble",
    "landmark": "niches braziers benches inlay pillars stores",
    "wonder": "niches braziers inlay pillars rubble puddle",
}
_ANYWHERE = "pillars rubble niches braziers stores -"

_STOCK_ONE_IN = 6
_MOST_OFFERED = 30


def make_plan(
    style: str, kind: str, faces: Faces, *, rooms: int = 0, stock: Sequence[str] = (), through: bool = False
) -> FloorPlan:
    """Generates a plan whose room 1 is inside the entrance. With `through`, it has an exit on the far side too.

    A number of `rooms` that the style cannot make becomes the nearest that it can.
    """
    rng = _own_stream(faces)
    if style == "stock":
        if not stock:
            raise Problem(f"There is no stock floor plan for a {kind}.")
        builder = read_drawing(rng.pick(stock))
    else:
        builder = _generated(style, rng, rooms)
    if through:
        _add_far_side(builder, DoorKind.ARCH if style in ("mine", "cave") else DoorKind.DOOR)
    return _finished(builder, kind, rng)


def varied_plans(
    style: str, kind: str, faces: Faces, *, rooms: int = 0, stock: Sequence[str] = (), through: bool = False
) -> Iterator[FloorPlan]:
    """Offers plans like those of `make_plan`, one after another, until the caller likes one.

    Most buildings are designed afresh. A kind that has no design of its own takes its stock plans first.
    """
    rng = _own_stream(faces)
    if style == "stock" and (kind not in DESIGNS or rng.one_in(_STOCK_ONE_IN)):
        for drawing in rng.shuffled(stock):
            yield _with_routes(Building(read_drawing(drawing)), kind, rng, through=through)
    designs = GREAT_DESIGNS if style == "large" else DESIGNS.get(kind) or rng.pick(list(DESIGNS.values()))
    for _ in range(_MOST_OFFERED):
        if style in ("stock", "large"):
            yield _designed(rng.pick(designs), kind, rng, through=through)
            continue
        # A plain gallery comes in few sizes, so the smallest mines would all be alike.
        has_stalls = style == "mine" and rooms > 0 and (rooms <= 2 or (rooms <= 6 and rng.one_in(3)))
        builder = caves.mine(rng, rooms, stalls=True) if has_stalls else _generated(style, rng, rooms)
        if through:
            _add_far_side(builder, DoorKind.DOOR if style == "maze" else DoorKind.ARCH)
        yield _finished(builder, kind, rng)


def _own_stream(faces: Faces) -> SeededRandom:
    """Random choices that are seeded by the dice, so that a search for space ends whatever the dice do."""
    return SeededRandom(seeded(f"plan {[faces(1000) for _ in range(4)]}"))


def _generated(style: str, rng: SeededRandom, rooms: int) -> PlanBuilder:
    if style not in _GENERATORS:
        raise Problem(f"A floor plan's style must be one of {', '.join(STYLES)}, not “{style}”.")
    generator, usual, (fewest, most) = _GENERATORS[style]
    return generator(rng, min(max(rooms, fewest), most) if rooms else rng.between(*usual))


def _designed(design: Design, kind: str, rng: SeededRandom, *, through: bool) -> FloorPlan:
    while True:  # every design fits often
        with suppress(DoesNotFit):
            building = design(rng)
            plan = _with_routes(building, kind, rng, through=through)
            if not routes.lacks_routes(building.builder):
                return plan


def _with_routes(building: Building, kind: str, rng: SeededRandom, *, through: bool) -> FloorPlan:
    """The finished building. A larger one is given whichever it lacks of a lock, a loop and a second way in."""
    builder, goal, is_symmetrical = building
    is_larger = len(builder.chambers) >= routes.LARGER
    if is_larger and not any(door.way is DoorKind.LOCKED for door in builder.doors):
        routes.add_lock(builder, goal)
    if is_larger and not routes.has_loop(builder):
        routes.add_loop(builder, rng, DoorKind.DOOR, mirrored=is_symmetrical)
    order = routes.key_order(builder, goal)
    if through:
        _add_far_side(builder, DoorKind.DOOR)
    if is_larger:
        routes.add_second_way_in(builder, goal)
    return _finished(builder, kind, rng, order)


def _finished(builder: PlanBuilder, kind: str, rng: SeededRandom, order: Sequence[int] = ()) -> FloorPlan:
    builder.chambers = [_furnished(chamber, kind, rng) for chamber in builder.chambers]
    # Screens and pages are wider than they are high, so only a squarish plan is stood on end.
    _, _, wide, high = extent([square for chamber in builder.chambers for square in chamber.squares])
    turned = high > wide if max(wide, high) > 1.12 * min(wide, high) else rng.one_in(2)
    return builder.finish(turned=turned, across=rng.pick((1, -1)), down=rng.pick((1, -1)), order=order)


def _add_far_side(builder: PlanBuilder, way: DoorKind) -> None:
    x, y = next(door.path[0] for door in builder.doors if door.start == OUTSIDE)

    def distance(room: int) -> int:
        return max(abs(across - x) + abs(down - y) for across, down in builder.chambers[room - 1].squares)

    rooms = builder.reachable_rooms([DoorKind.SECRET, DoorKind.LOCKED])
    builder.add_outside_door(sorted(rooms[1:], key=distance, reverse=True) + rooms[:1], way, far_side=True)


def _furnished(chamber: Chamber, kind: str, rng: SeededRandom) -> Chamber:
    if chamber.furniture:
        return chamber
    if chamber.look is FloorStyle.GALLERY:
        words = rng.pick(("rails", "rails", "rails rubble", "rubble stores")) if chamber.number > 1 else "rails"
    elif chamber.look is FloorStyle.CAVE and kind in ("mine", "lair", "shanty"):
        words = rng.pick(("rubble", "rubble stores", "rubble puddle", "rubble spires"))
    elif chamber.look is FloorStyle.CAVE:
        words = rng.pick(("spires", "spires rubble", "puddle spires", "rubble"))
    else:
        words = rng.pick(_FURNITURE.get(kind, _ANYWHERE).split())
    return replace(chamber, furniture=tuple(Furniture(word) for word in words.split() if word != "-"))
