"""Designs for each kind of building. A design fixes what makes a shrine a shrine, and leaves the rest to the dice."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from referee_screen.floors.generators import halls
from referee_screen.floors.generators.builder import PlanBuilder, SeededRandom
from referee_screen.floors.generators.masonry import EAST, NORTH, SOUTH, WEST, Cut, DoesNotFit, Mason, RoomForm
from referee_screen.floors.generators.routes import add_lock, add_loop
from referee_screen.floors.plan import DoorKind, Furniture

ARCH, DOOR, LOCKED, SECRET = DoorKind.ARCH, DoorKind.DOOR, DoorKind.LOCKED, DoorKind.SECRET


class Building(NamedTuple):
    builder: PlanBuilder
    goal: int | None = None  # the room that the others lead up to
    is_symmetrical: bool = False


Design = Callable[[SeededRandom], Building]


def _porch(rng: SeededRandom, furniture: str = "braziers") -> RoomForm:
    sizes = (
        (3, 3, Cut.SQUARE),
        (3, 5, Cut.SQUARE),
        (3, 5, Cut.SQUARE),
        (4, 5, Cut.APSE),
        (3, 7, Cut.SQUARE),
        (5, 3, Cut.SQUARE),
        (5, 5, Cut.BEVELLED),
    )
    return RoomForm(*rng.pick(sizes), furniture)


def _cell(rng: SeededRandom, furniture: str = "") -> RoomForm:
    return RoomForm(*rng.pick(((3, 3), (4, 3), (4, 3), (5, 3), (3, 5), (4, 5))), furniture=furniture)


def _chapel(rng: SeededRandom, furniture: str = "") -> RoomForm:
    sizes = (
        (3, 3, Cut.SQUARE),
        (3, 5, Cut.SQUARE),
        (4, 3, Cut.SQUARE),
        (4, 5, Cut.APSE),
        (3, 5, Cut.APSE),
        (5, 5, Cut.ROUND),
        (5, 5, Cut.BEVELLED),
    )
    return RoomForm(*rng.pick(sizes), furniture)


def _centred(rng: SeededRandom, size: int, furniture: str) -> RoomForm:
    """A room that is the same from all four sides."""
    return RoomForm(size, size, rng.pick((Cut.ROUND, Cut.ROUND, Cut.BEVELLED, Cut.BEVELLED, Cut.CROSS)), furniture)


def _sanctum(rng: SeededRandom) -> RoomForm:
    if rng.one_in(3):
        return RoomForm(*rng.pick(((5, 5), (6, 5), (5, 7), (6, 7))), Cut.APSE, "dais braziers")
    return _centred(rng, rng.pick((5, 5, 7)), rng.pick(("dais", "dais braziers")))


def _begun(rng: SeededRandom, main: RoomForm, porch: RoomForm | None) -> tuple[Mason, int]:
    """A building with its main room, which may lie behind a porch."""
    mason = Mason(porch or main, rng.pick((DOOR, DOOR, ARCH)))
    return mason, mason.annex(1, EAST, main, rng.pick((ARCH, DOOR)), gap=rng.pick((1, 1, 2))) if porch else 1


def _perhaps_a_loop(mason: Mason, rng: SeededRandom, *, mirrored: bool = False) -> None:
    if not rng.one_in(3):
        add_loop(mason, rng, SECRET if rng.one_in(3) else DOOR, mirrored=mirrored)


def _nave_shrine(rng: SeededRandom) -> Building:
    """A pillared nave between chapels, with the sanctum at its head."""
    nave = RoomForm(rng.pick((7, 9, 11)), rng.pick((5, 5, 7)), rng.pick((Cut.SQUARE, Cut.SQUARE, Cut.APSE)), "pillars")
    mason, room = _begun(rng, nave, None if rng.one_in(2) else _porch(rng))
    sanctum = mason.annex(room, EAST, _sanctum(rng), rng.pick((ARCH, DOOR, DOOR)), gap=rng.pick((1, 1, 2)))
    if rng.one_in(4):
        mason.pair(sanctum, _cell(rng))
    else:
        mason.pair(room, _chapel(rng), rng.pick((ARCH, DOOR)), at=rng.pick((0, nave.deep // 2 - 2)))
    if rng.one_in(3):
        mason.annex(sanctum, EAST, RoomForm(3, 3, furniture="stores"), rng.pick((SECRET, LOCKED)))
    _perhaps_a_loop(mason, rng, mirrored=True)
    return Building(mason, sanctum, is_symmetrical=True)


def _round_shrine(rng: SeededRandom) -> Building:
    """A rotunda, with chapels to left and right and the sanctum straight ahead."""
    rotunda = _centred(rng, rng.pick((7, 7, 9)), "inlay braziers")
    if rotunda.cut is Cut.ROUND:
        rotunda = rotunda._replace(furniture="pillars inlay")
    mason, room = _begun(rng, rotunda, None if rng.one_in(4) else _porch(rng))
    mason.pair(room, _chapel(rng), rng.pick((ARCH, DOOR)))
    sanctum = mason.annex(room, EAST, _sanctum(rng), gap=rng.between(1, 3))
    _perhaps_a_loop(mason, rng, mirrored=rng.one_in(2))
    return Building(mason, sanctum, is_symmetrical=True)


def _burial(mason: Mason, rng: SeededRandom, room: int) -> int:
    """Adds the chief grave at the head of the axis, which may hide the true one. Returns the last."""
    grave = mason.annex(room, EAST, _sanctum(rng), rng.pick((LOCKED, DOOR)), gap=rng.between(1, 2))
    return mason.annex(grave, EAST, _cell(rng, "niches"), SECRET) if rng.one_in(4) else grave


def _gallery_tomb(rng: SeededRandom) -> Building:
    """A gallery of the dead, with crypts that face each other across it."""
    count = rng.pick((1, 1, 2))
    crypt = _chapel(rng, "niches")
    gallery = RoomForm(rng.pick((5, 7)) + 4 * count - 2, rng.pick((3, 3, 5)), furniture="niches")
    mason, room = _begun(rng, gallery, _porch(rng) if count == 1 and not rng.one_in(3) else None)
    way = rng.pick((ARCH, DOOR))
    for side in (NORTH, SOUTH):
        mason.rank(room, side, crypt, count, way)
    goal = _burial(mason, rng, room)
    _perhaps_a_loop(mason, rng, mirrored=True)
    return Building(mason, goal, is_symmetrical=True)


def _trident_tomb(rng: SeededRandom) -> Building:
    """A hall across the axis, from which three graves run on side by side."""
    deep, furniture = rng.pick(((3, "niches"), (3, "niches braziers"), (5, "niches pillars")))
    hall = RoomForm(deep, rng.pick((13, 15)), furniture=furniture)
    mason, room = _begun(rng, hall, None if rng.one_in(4) else _porch(rng))
    crypt, way = RoomForm(rng.between(4, 8), 3, furniture="niches"), rng.pick((ARCH, DOOR))
    for hand in (-1, 1):
        mason.annex(room, EAST, crypt, way, at=hand * (hall.broad // 2 - 1))
    goal = _burial(mason, rng, room)
    _perhaps_a_loop(mason, rng, mirrored=True)
    return Building(mason, goal, is_symmetrical=True)


def _cross_tomb(rng: SeededRandom) -> Building:
    """A mourners' room, with a family in each arm of the cross."""
    mason, room = _begun(rng, _centred(rng, rng.pick((5, 7)), "inlay"), _porch(rng, rng.pick(("niches", "braziers"))))
    arm = RoomForm(*rng.pick(((3, 7), (3, 9), (5, 3), (4, 5), (3, 5))), furniture="niches")
    mason.pair(room, arm, rng.pick((ARCH, DOOR)))
    goal = _burial(mason, rng, room)
    _perhaps_a_loop(mason, rng, mirrored=True)
    return Building(mason, goal, is_symmetrical=True)


def _corridor_barracks(rng: SeededRandom) -> Building:
    """A corridor, with a rank of bunk rooms down one side and another rank or the mess down the other."""
    count = rng.pick((2, 2, 3, 3, 4))
    bunks = RoomForm(rng.between(3, 6), rng.pick((3, 5)) if count == 2 else 3, furniture="benches")
    corridor = RoomForm(count * (bunks.broad + 1) - 1, 3, furniture=rng.pick(("braziers", "niches")))
    mason, room = _begun(rng, corridor, _porch(rng) if count == 2 and rng.one_in(2) else None)
    mason.rank(room, NORTH, bunks, count)
    if count == 2 and not rng.one_in(3):
        mason.rank(room, SOUTH, bunks, count)
    else:
        mess = RoomForm(
            rng.between(4, 5),
            max(5, corridor.deep - rng.pick((0, 2, 4, 6))),
            rng.pick((Cut.SQUARE, Cut.APSE)),
            "benches",
        )
        mason.annex(room, SOUTH, mess, rng.pick((ARCH, DOOR)))
    tower = RoomForm(5, 5, rng.pick((Cut.ROUND, Cut.BEVELLED)), "stores")
    armoury = mason.annex(room, EAST, tower if rng.one_in(2) else _cell(rng, "stores"), rng.pick((LOCKED, DOOR)))
    _perhaps_a_loop(mason, rng)
    return Building(mason, armoury)


def _drill_hall_barracks(rng: SeededRandom) -> Building:
    """A drill hall with dormitories ranked at its back, or between them. Towers may flank the gate."""
    hall = RoomForm(rng.pick((5, 7)), rng.pick((7, 9, 11)), furniture="pillars")
    has_towers = rng.one_in(2)
    mason, room = _begun(rng, hall, RoomForm(5, rng.pick((3, 5)), furniture="braziers") if has_towers else _porch(rng))
    if has_towers:
        mason.pair(1, RoomForm(5, 5, rng.pick((Cut.ROUND, Cut.BEVELLED)), "stores"))
    else:
        mason.annex(room, NORTH, _cell(rng, "stores"), rng.pick((LOCKED, DOOR)))
    count = 2 if hall.broad == 7 or (has_towers and rng.one_in(2)) else 3
    mason.rank(room, EAST, RoomForm(rng.between(5, 8), 3, furniture="benches"), count)
    _perhaps_a_loop(mason, rng, mirrored=has_towers)
    return Building(mason, is_symmetrical=has_towers)


def _vault(rng: SeededRandom) -> Building:
    """A guard room, a gauntlet and a last lobby, one after another, and then the strongroom. The way may turn."""
    mason = Mason(_porch(rng))
    if not rng.one_in(3):
        mason.annex(1, NORTH, _cell(rng, "benches"))
    gauntlet = RoomForm(rng.pick((7, 9, 11)), rng.pick((3, 3, 5)), furniture=rng.pick(("niches", "pillars")))
    room = mason.annex(1, EAST, gauntlet, gap=rng.between(1, 2))
    side = EAST
    if rng.one_in(3):
        mason.rank(room, NORTH if len(mason.chambers) == 2 else SOUTH, RoomForm(3, 3, furniture="stores"), 2)
    else:
        lobby = _centred(rng, 5, "braziers") if rng.one_in(2) else RoomForm(3, rng.pick((3, 5)), furniture="braziers")
        room, side = mason.annex(room, EAST, lobby), rng.pick((EAST, SOUTH, SOUTH))
    if side == SOUTH and rng.one_in(2):
        room, side = mason.annex(room, SOUTH, RoomForm(rng.pick((5, 7)), 3, furniture="niches"), gap=2), WEST
    goal = mason.annex(room, side, _centred(rng, rng.pick((5, 5, 7)), "inlay stores"), LOCKED, gap=rng.between(1, 2))
    if rng.one_in(3):
        goal = mason.annex(goal, rng.pick((side, WEST, SOUTH)), _cell(rng, "stores"), SECRET)
    elif rng.one_in(3):
        add_loop(mason, rng, SECRET)
    return Building(mason, goal)


def _home(rng: SeededRandom) -> Building:
    """A hearth room, with the beds on one side of it, and the kitchen and its larder on another."""
    cut = rng.pick((Cut.SQUARE, Cut.SQUARE, Cut.BEVELLED, Cut.APSE))
    hearth = RoomForm(rng.pick((7, 7, 9)), rng.pick((5, 5, 7)), cut, rng.pick(("inlay benches", "braziers benches")))
    mason, room = _begun(rng, hearth, _porch(rng, "benches") if rng.one_in(2) else None)
    bedside, kitchen_side, spare_side = rng.pick(((NORTH, SOUTH, EAST), (NORTH, EAST, SOUTH), (EAST, SOUTH, NORTH)))
    beds = rng.pick((1, 2, 2, 2, 3)) if mason.wall(room, bedside) > 5 else 1
    bedrooms = mason.rank(room, bedside, _cell(rng), beds)
    oven = RoomForm(5, 5, Cut.ROUND, "braziers stores")
    galley = RoomForm(rng.between(3, 4), 5, furniture="benches stores")
    kitchen = mason.annex(room, kitchen_side, oven if rng.one_in(4) else galley, rng.pick((ARCH, DOOR)))
    if not rng.one_in(3):
        larder = RoomForm(rng.between(3, 4), 3, furniture="stores")
        mason.annex(kitchen, SOUTH if kitchen_side == EAST else rng.pick((EAST, WEST)), larder)
    if len(mason.chambers) < 6 and rng.one_in(2):
        mason.annex(room, spare_side, _chapel(rng, "niches"), rng.pick((ARCH, DOOR, LOCKED)))
    if len(mason.chambers) < 6 and rng.one_in(3):
        mason.annex(bedrooms[-1], NORTH if bedside == EAST else EAST, RoomForm(3, 3, furniture="stores"), SECRET)
    _perhaps_a_loop(mason, rng)
    return Building(mason)


def _hall(rng: SeededRandom) -> Building:
    """A great room, with offices along its side and perhaps a council room behind it."""
    cut = rng.pick((Cut.SQUARE, Cut.BEVELLED, Cut.APSE))
    great = RoomForm(rng.pick((9, 11, 13)), rng.pick((7, 7, 9)), cut, rng.pick(("pillars inlay", "pillars benches")))
    mason, room = _begun(rng, great, _porch(rng) if rng.one_in(2) else None)
    office, count = _cell(rng), rng.pick((2, 2, 3))
    mason.rank(room, NORTH, office, count)
    is_symmetrical = count == 2 and rng.one_in(4)
    if is_symmetrical:
        mason.rank(room, SOUTH, office, count)
    elif rng.one_in(2):
        mason.annex(room, SOUTH, RoomForm(3, great.deep - rng.pick((2, 4)), furniture="niches"), rng.pick((ARCH, DOOR)))
    if len(mason.chambers) < 5 or rng.one_in(3):
        mason.annex(room, EAST, _chapel(rng, "benches"), rng.pick((DOOR, DOOR, LOCKED)))
    _perhaps_a_loop(mason, rng, mirrored=is_symmetrical)
    return Building(mason, is_symmetrical=is_symmetrical)


def _workshop(rng: SeededRandom) -> Building:
    """A work floor, with a furnace or a finishing room at a safe distance, and stores close at hand."""
    cut = rng.pick((Cut.SQUARE, Cut.ELL))
    furniture = "benches stores" if cut is Cut.ELL else "pillars benches"
    floor = RoomForm(rng.between(7, 12), 7 if cut is Cut.ELL else rng.pick((5, 7)), cut, furniture)
    mason, room = _begun(rng, floor, _cell(rng, "benches") if rng.one_in(2) else None)
    hot_side, store_side = rng.pick(((EAST, SOUTH), (EAST, NORTH), (SOUTH, NORTH)))
    furnace = RoomForm(5, 5, rng.pick((Cut.ROUND, Cut.ROUND, Cut.BEVELLED)), "braziers")
    finishing = RoomForm(rng.between(4, 6), 5, furniture="benches")
    hot = mason.annex(room, hot_side, finishing if rng.one_in(3) else furnace, ARCH, gap=rng.between(1, 3))
    if rng.one_in(2):
        mason.rank(room, store_side, _cell(rng, "stores"), 2, rng.pick((ARCH, DOOR)))
    else:
        store = RoomForm(rng.between(3, 4), rng.pick((5, 7)), furniture="stores")
        mason.annex(room, store_side, store, rng.pick((DOOR, LOCKED)), at=-rng.between(0, 2))
    if len(mason.chambers) < 4 or not rng.one_in(3):
        bunker = RoomForm(rng.between(3, 4), rng.between(3, 4), Cut.HEWN, "rubble stores")
        mason.annex(hot, EAST if hot_side == SOUTH else rng.pick((NORTH, SOUTH)), bunker, ARCH)
    _perhaps_a_loop(mason, rng)
    return Building(mason)


def _shanty(rng: SeededRandom) -> Building:
    """No design at all: each hovel was scraped out wherever there was room."""

    def hovel(deep: int, broad: int) -> RoomForm:
        cut = rng.pick((Cut.SQUARE, Cut.HEWN, Cut.HEWN, Cut.HOLLOW, Cut.HOLLOW, Cut.ELL))
        more = int(cut in (Cut.HOLLOW, Cut.ELL))
        litter = "stores puddle" if rng.one_in(10) else rng.pick(("rubble stores", "stores", "rubble"))
        return RoomForm(deep + more, broad + more, cut, litter)

    mason = Mason(hovel(rng.between(6, 9), rng.between(3, 5)), ARCH)
    rooms = rng.pick((4, 5, 5, 6, 6))
    while len(mason.chambers) < rooms:
        room, side = rng.pick((1, rng.between(1, len(mason.chambers)))), rng.pick((NORTH, EAST, SOUTH, WEST))
        form, reach = hovel(rng.between(3, 4), rng.between(3, 5)), max(0, mason.wall(room, side) // 2 - 1)
        at, slide = rng.between(-reach, reach), rng.between(-1, 1)
        with suppress(DoesNotFit):
            mason.annex(room, side, form, rng.pick((ARCH, ARCH, DOOR)), at=at, slide=slide, gap=rng.pick((1, 1, 2)))
    add_loop(mason, rng, rng.pick((ARCH, ARCH, SECRET)), may_bend=False)
    return Building(mason)


def _row_of_halls(rng: SeededRandom) -> Building:
    builder = halls.large(rng, rng.between(8, 14))
    sanctum = next(one.number for one in builder.chambers if Furniture.DAIS in one.furniture)
    add_lock(builder, sanctum)
    return Building(builder, sanctum)


def _great_crossing(rng: SeededRandom) -> Building:
    """A nave that leads to a dome, with a transept on either hand and the sanctum beyond."""
    nave = RoomForm(rng.pick((11, 13)), rng.pick((5, 7)), furniture="pillars")
    mason, room = _begun(rng, nave, _porch(rng) if rng.one_in(2) else None)
    dome = mason.annex(room, EAST, _centred(rng, 9, "inlay braziers"), ARCH)
    transept = RoomForm(5, rng.pick((5, 7)), rng.pick((Cut.SQUARE, Cut.APSE)), rng.pick(("niches", "pillars")))
    transepts = mason.pair(dome, transept, rng.pick((ARCH, DOOR)))
    chapel, count = _chapel(rng), rng.between(1, 2)
    for side in (NORTH, SOUTH):
        mason.rank(room, side, chapel, count)
    sanctum = mason.annex(dome, EAST, _centred(rng, rng.pick((7, 9)), "dais braziers"), LOCKED, gap=rng.between(1, 3))
    if count == 1 or rng.one_in(2):
        vestry = _cell(rng)
        for one in transepts:
            mason.annex(one, EAST, vestry)
    add_loop(mason, rng, DOOR, mirrored=True)
    add_loop(mason, rng, SECRET)
    return Building(mason, sanctum, is_symmetrical=True)


def _great_court(rng: SeededRandom) -> Building:
    """A court with a range of rooms on either side, and at its head a hall of state between two towers."""
    court = RoomForm(rng.pick((11, 13)), rng.pick((9, 11)), rng.pick((Cut.SQUARE, Cut.BEVELLED)), "pillars inlay")
    mason, room = _begun(rng, court, _porch(rng) if rng.one_in(2) else None)
    count = rng.between(2, 3)
    lodging = _chapel(rng) if count == 2 else RoomForm(rng.between(3, 5), 3)
    for side in (NORTH, SOUTH):
        mason.rank(room, side, lodging, count)
    hall = mason.annex(room, EAST, RoomForm(5, rng.pick((7, 9)), furniture="braziers niches"), gap=rng.between(1, 2))
    mason.pair(hall, _centred(rng, 5, ""))
    sanctum = mason.annex(hall, EAST, _centred(rng, rng.pick((7, 9)), "dais braziers"), LOCKED)
    for way in (DOOR, SECRET):
        add_loop(mason, rng, way, mirrored=way is DOOR)
    return Building(mason, sanctum, is_symmetrical=True)


DESIGNS: dict[str, tuple[Design, ...]] = {
    "shrine": (_nave_shrine, _nave_shrine, _round_shrine),
    "tomb": (_gallery_tomb, _gallery_tomb, _trident_tomb, _cross_tomb),
    "barracks": (_corridor_barracks, _corridor_barracks, _drill_hall_barracks),
    "vault": (_vault,),
    "home": (_home,),
    "hall": (_hall,),
    "workshop": (_workshop,),
    "shanty": (_shanty,),
}
GREAT_DESIGNS: tuple[Design, ...] = (_row_of_halls, _great_crossing, _great_court)
