"""Structures with corridors, floors and listed rooms, such as an import makes."""

from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, FloorPlan, block
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.change import Change
from referee_screen.model.world import Room, Structure
from referee_screen.rules.structures.structure_edits import AddSite

ARCH, DOOR, OPENING, STAIRS = DoorKind.ARCH, DoorKind.DOOR, DoorKind.OPENING, DoorKind.STAIRS


def corridor(number, *area, floor=0):
    return Chamber(number, block(*area), floor=floor, is_corridor=True)


def crypt():
    """Two floors of ten-foot squares. Corridor 13 has a door to room 2, and a secret one in 12 leads to room 5.

    out - 1 + 11 12 13 14 ) 3 - stairs down to 4, from which more lead off the plan
    """
    chambers = (
        Chamber(1, block(0, 0, 3, 3)),
        Chamber(2, block(18, 2, 3, 3)),
        Chamber(3, block(24, 0, 3, 3)),
        Chamber(4, block(24, 0, 4, 4), floor=1),
        Chamber(5, block(12, -2, 3, 3)),
        corridor(11, 3, 1, 8, 1),
        corridor(12, 11, 1, 8, 1),
        corridor(13, 19, 1, 1, 1),
        corridor(14, 20, 1, 4, 1),
    )
    doors = (
        Door(1, OUTSIDE, 1, ARCH, path=((-2, 1), (-1, 1), (0, 1))),
        Door(2, 1, 11, DOOR, path=((2, 1), (3, 1))),
        Door(3, 11, 12, OPENING, path=((10, 1), (11, 1))),
        Door(4, 12, 13, OPENING, path=((18, 1), (19, 1))),
        Door(5, 13, 2, DOOR, path=((19, 1), (19, 2))),
        Door(6, 13, 14, OPENING, path=((19, 1), (20, 1))),
        Door(7, 14, 3, ARCH, path=((23, 1), (24, 1))),
        Door(8, 3, 4, STAIRS, path=((26, 1), (26, 1))),
        Door(9, 4, OUTSIDE, STAIRS, path=((24, 3),)),
        Door(10, 12, 5, DoorKind.SECRET, path=((13, 1), (13, 0))),
    )
    return FloorPlan(chambers, doors, feet=10)


def listed_rooms(count, beside=None):
    """Rooms with no squares: alone, or beside those of a plan, and then numbered from 21."""
    if beside is None:
        return FloorPlan(tuple(Chamber(number + 1, ()) for number in range(count)), ())
    more = (Chamber(number + 21, ()) for number in range(count))
    return FloorPlan((*beside.chambers, *more), beside.doors, beside.feet)


def warren(rooms=500, floors=3, across=13):
    """Rows of rooms, each with a door to a stretch of its row's corridor. Room n is off stretch 1000 + n."""
    chambers, doors, each = [], [], -(-rooms // floors)

    def join(start, end, way, *path):
        doors.append(Door(len(doors) + 1, start, end, way, path=path))

    join(OUTSIDE, 1001, ARCH, (-2, 5), (-1, 5), (0, 5))
    for number in range(1, rooms + 1):
        floor, place = divmod(number - 1, each)
        line, along = divmod(place, across)
        x, y, hall = 7 * along, 7 * line, 1000 + number
        chambers += [Chamber(number, block(x + 2, y, 4, 4), floor=floor), corridor(hall, x, y + 5, 7, 1, floor=floor)]
        join(hall, number, DOOR, (x + 3, y + 5), (x + 3, y + 4), (x + 3, y + 3))
        if along:
            join(hall - 1, hall, OPENING, (x - 1, y + 5), (x, y + 5))
        elif line:
            chambers.append(corridor(hall + 1000, 0, y - 1, 1, 6, floor=floor))
            join(hall - across, hall + 1000, OPENING, (0, y - 2), (0, y - 1))
            join(hall + 1000, hall, OPENING, (0, y + 4), (0, y + 5))
        elif floor:
            join(number - each, number, STAIRS, (3, 1), (4, 1))
    return FloorPlan(tuple(chambers), tuple(doors))


def keyed(plan, place=CENTRE, site=1, level=1, **fields):
    """A structure with this plan, whose rooms are Hall 1, Hall 2 and so on. Room 4 is "4a" in its key."""
    rooms = [
        Room(number=one.number, own=())
        if one.is_corridor
        else Room(
            number=one.number,
            name=f"Hall {one.number}",
            key="4a" if one.number == 4 else "",
            read_aloud="Dust.",
            own=(),
        )
        for one in plan.chambers
    ]
    return Structure(level=level, place=place, site=site, plan=plan, rooms=rooms, own=(), **{"by_hand": True} | fields)


def put_under_the_party(engine, plan, **fields):
    """Makes a structure with this plan the first of the borehole's hex."""
    engine.do(AddSite(level=1, place=CENTRE, kind="tomb"))
    changes = [Change(None, keyed(plan, **fields))]
    engine.store.write(changes)
    engine.campaign.apply(changes)
