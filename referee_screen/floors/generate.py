"""Makes the plan of a structure."""

from collections.abc import Sequence
from dataclasses import replace

from referee_screen.common.errors import Problem
from referee_screen.dice.rolling import Faces, seeded
from referee_screen.floors import caves, halls
from referee_screen.floors.builder import Luck, PlanBuilder
from referee_screen.floors.plan import OUTSIDE, Chamber, DoorKind, FloorPlan, FloorStyle, Furniture, extent
from referee_screen.floors.stock_plans import read_drawing

# Each style's maker, its usual numbers of rooms, and the fewest and most that it can make.
_MAKERS = {
    "mine": (caves.mine, (3, 6), (1, 6)),
    "cave": (caves.cave, (3, 6), (1, 14)),
    "large": (halls.large, (8, 14), (8, 14)),
    "maze": (halls.maze, (8, 14), (8, 14)),
}
STYLES = ("stock", *_MAKERS)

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
    """Room 1 is inside the entrance. A number of `rooms` that the style cannot make becomes the nearest it can."""
    # A stream of its own, so that a search for space ends whatever the dice do.
    luck = Luck(seeded(f"plan {[faces(1000) for _ in range(4)]}"))
    if style == "stock":
        if not stock:
            raise Problem(f"There is no stock floor plan for a {kind}.")
        works = read_drawing(luck.pick(stock))
    elif style in _MAKERS:
        maker, usual, (fewest, most) = _MAKERS[style]
        works = maker(luck, min(max(rooms, fewest), most) if rooms else luck.between(*usual))
    else:
        raise Problem(f"A floor plan's style must be one of {', '.join(STYLES)}, not “{style}”.")
    if through:
        _add_far_side(works, DoorKind.ARCH if style in ("mine", "cave") else DoorKind.DOOR)
    works.chambers = [_furnished(chamber, kind, luck) for chamber in works.chambers]
    # Screens and pages are wider than they are high, so only a squarish plan is stood on end.
    _, _, wide, high = extent([square for chamber in works.chambers for square in chamber.squares])
    turned = high > wide if max(wide, high) > 1.12 * min(wide, high) else luck.one_in(2)
    return works.finish(turned=turned, across=luck.pick((1, -1)), down=luck.pick((1, -1)))


def _add_far_side(works: PlanBuilder, way: DoorKind) -> None:
    x, y = next(door.path[0] for door in works.doors if door.start == OUTSIDE)

    def distance(room: int) -> int:
        return max(abs(across - x) + abs(down - y) for across, down in works.chambers[room - 1].squares)

    rooms = works.walk([DoorKind.SECRET, DoorKind.LOCKED])
    works.open_up(sorted(rooms[1:], key=distance, reverse=True) + rooms[:1], way, far_side=True)


def _furnished(chamber: Chamber, kind: str, luck: Luck) -> Chamber:
    if chamber.furniture:
        return chamber
    if chamber.look is FloorStyle.GALLERY:
        words = luck.pick(("rails", "rails", "rails rubble", "rubble stores")) if chamber.number > 1 else "rails"
    elif chamber.look is FloorStyle.CAVE and kind in ("mine", "lair", "shanty"):
        words = luck.pick(("rubble", "rubble stores", "rubble puddle", "rubble spires"))
    elif chamber.look is FloorStyle.CAVE:
        words = luck.pick(("spires", "spires rubble", "puddle spires", "rubble"))
    else:
        words = luck.pick(_FURNITURE.get(kind, _ANYWHERE).split())
    return replace(chamber, furniture=tuple(Furniture(word) for word in words.split() if word != "-"))
