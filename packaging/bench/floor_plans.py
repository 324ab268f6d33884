"""Shows a plan of 500 rooms over a whole screen, as the referee and the players have it, and walks the party on."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from bench.driving import finish, one_pass, until
from referee_screen.drawing.base.style import DARK
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, FloorPlan, block
from referee_screen.floors.scene import FloorScene, as_seen, numbered_afresh
from referee_screen.ui.canvas.floor_canvas import FloorCanvas

SIZE = 1920, 1080
PARTY = "Brakka", "Ilse", "Odo", "Maud"


def warren(across: int, down: int) -> FloorPlan:
    """Rows of rooms. Below each row is a corridor, a stretch to a room, with doors to the rooms on both sides."""
    rooms, stretches, ways = [], [], [(OUTSIDE, 1, DoorKind.ARCH, block(-1, 1, 2, 1))]
    for index in range(across * down):
        row, column = divmod(index, across)
        x, y, room, stretch = 7 * column, 8 * row, index + 1, 1001 + index
        rooms.append(Chamber(room, block(x, y, 4 + index % 3, 5)))
        stretches.append(Chamber(stretch, block(x, y + 6, 7, 1), is_corridor=True))
        ways.append((room, stretch, DoorKind.DOOR, block(x + 1, y + 4, 1, 3)))
        if column:
            ways.append((stretch - 1, stretch, DoorKind.OPENING, block(x - 1, y + 6, 2, 1)))
        if row:
            ways.append((stretch - across, room, DoorKind.DOOR, block(x + 3, y - 2, 1, 3)))
    doors = (Door(number, start, end, way, path=path) for number, (start, end, way, path) in enumerate(ways, 1))
    return FloorPlan((*rooms, *stretches), tuple(doors))


def scene_at(plan: FloorPlan, room: int, *, for_players: bool) -> FloorScene:
    """The party has seen every room up to this one, and the corridors beside them."""
    seen = frozenset((*range(1, room + 1), *range(1001, 1001 + room)))
    if not for_players:
        return FloorScene("The Warren", plan, dict.fromkeys(seen, "Store"), seen, {room: PARTY})
    known, numbers = numbered_afresh(as_seen(plan, seen, [door.number for door in plan.doors]))
    return FloorScene("", known, {}, frozenset(numbers.values()), {numbers[room]: PARTY}, for_players=True)


def timed(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    one_pass()
    return time.perf_counter() - began


def walking() -> dict[str, list[float]]:
    """Each time is to the first frame. "Sharp" is to the last of the art, and "passes" are of the event loop."""
    plan, found = warren(25, 20), defaultdict[str, list[float]](list)

    def measure(name: str, view: FloorCanvas, act: Callable[[], object], *, settles: bool = True) -> None:
        began = time.perf_counter()
        found[name].append(timed(act))
        found["passes"].append(found[name][-1])
        if settles:
            until(lambda: view.is_still, lambda: found["passes"].append(timed(lambda: None)))
            one_pass()
            found[f"{name}, sharp"].append(time.perf_counter() - began)

    for who in ("referee", "players"):
        view = FloorCanvas()
        view.setFixedSize(*SIZE)
        view.show()
        one_pass()
        for room in range(376, 401):
            scene = scene_at(plan, room, for_players=who == "players")
            measure(f"{'open' if room == 376 else 'move'}, {who}", view, partial(view.show_floor, scene, DARK))
        if who == "referee":
            for step in range(40):
                measure("pan", view, partial(view.pan, QPointF(-20, -8)), settles=step == 39)
            measure("fit", view, view.fit)
        view.hide()
    return found | {"passes": [max(found["passes"])]}


if __name__ == "__main__":
    application = QApplication([])
    finish(walking())
