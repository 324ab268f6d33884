"""Small tables and structures for tests."""

from referee_screen.floors import editing
from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.table import Row, Table
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.tables.table_rolls import slug


def table(name, *texts, once=False):
    rows = tuple(Row(low=at, high=at, text=text, once=once) for at, text in enumerate(texts, 1))
    return Table(id=slug(name), name=name, dice=f"d{len(rows)}", rows=rows)


HERE = {"level": 1, "place": CENTRE, "site": 1}


def row_of_rooms(game, *ways, at=HERE):
    """Rooms 1, 2, 3 and so on, joined by these. Door 1 is the way in, and the last leads out on the far side."""
    plan = editing.EMPTY
    for number, way in enumerate((DoorKind.ARCH, *ways)):
        plan = editing.add_door(editing.add_room(plan, (number * 6, 0), (number * 6 + 3, 3)), number, number + 1, way)
    plan = editing.add_door(plan, len(ways) + 1, OUTSIDE, DoorKind.ARCH, far_side=True)
    return game.do(structure_edits.MakeStructure(**at, blank=True), structure_edits.RedrawPlan(**at, plan=plan))
