"""Generates a random floor plan for a structure, and furnishes it."""

from collections.abc import Sequence
from dataclasses import replace

from referee_screen.common.errors import Problem
from referee_screen.dice.rolling import Faces, seeded
from referee_screen.floors import caves, halls
from referee_screen.floors.builder import PlanBuilder, SeededRandom
from referee_screen.floors.plan import OUTSIDE, Chamber, DoorKind, FloorPlan, FloorStyle, Furniture, extent
from referee_screen.floors.stock_plans import read_drawing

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


def make_plan(
    style: str, kind: str, faces: Faces, *, rooms: int = 0, stock: Sequence[str] = (), through: bool = False
) -> FloorPlan:
    """Generates a plan whose room 1 is inside the entrance. With `through`, it has an exit on the far side too.

    A number of `rooms` that the style cannot make becomes the nearest that it can.
    """
    # A stream of its own, so that a search for space ends whatever the dice do.
    rng = SeededRandom(seeded(f"plan {[faces(1000) for _ in range(4)]}"))
    if style == "stock":
        if not stock:
            raise Problem(f"There is no stock floor plan for a {kind}.")
        builder = read_drawing(rng.pick(stock))
    elif style in _GENERATORS:
        generator, usual, (fewest, most) = _GENERATORS[style]
        builder = generator(rng, min(max(rooms, fewest), most) if rooms else rng.between(*usual))
    else:
        raise Problem(f"A floor plan's style must be one of {', '.join(STYLES)}, not “{style}”.")
    if through:
        _add_far_side(builder, DoorKind.ARCH if style in ("mine", "cave") else DoorKind.DOOR)
    builder.chambers = [_furnished(chamber, kind, rng) for chamber in builder.chambers]
    # Screens and pages are wider than they are high, so only a squarish plan is stood on end.
    _, _, wide, high = extent([square for chamber in builder.chambers for square in chamber.squares])
    turned = high > wide if max(wide, high) > 1.12 * min(wide, high) else rng.one_in(2)
    return builder.finish(turned=turned, across=rng.pick((1, -1)), down=rng.pick((1, -1)))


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
