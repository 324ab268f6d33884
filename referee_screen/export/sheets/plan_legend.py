"""The legend under a floor plan: the kinds of door and the badges that are on it, drawn as the plan draws them."""

from collections.abc import Iterator

from PySide6.QtGui import QPainter

from referee_screen.drawing.base.shapes import box, path_of, point
from referee_screen.drawing.base.style import MapStyle, Tone
from referee_screen.drawing.floor.marks import paint_mark
from referee_screen.drawing.floor.outlines import doorways, is_rough
from referee_screen.drawing.floor.plan_index import index_of
from referee_screen.drawing.floor.symbols import paint_door
from referee_screen.drawing.hexes.legend.card import Card, LegendGroup, LegendRow
from referee_screen.floors.plan import Door, DoorKind, DoorState
from referee_screen.floors.scene import DoorLook, FloorScene, MarkKind
from referee_screen.hexes.terms import Known

_SHUT = DoorLook(DoorState.SHUT)
_DOORS = {
    "Archway": (DoorKind.ARCH, _SHUT),
    "Door": (DoorKind.DOOR, _SHUT),
    **{
        f"{state.capitalize()} door": (DoorKind.DOOR, DoorLook(state))
        for state in DoorState
        if state is not DoorState.SHUT
    },
    "One-way door": (DoorKind.ONE_WAY, _SHUT),
    "Portcullis": (DoorKind.DOOR, _SHUT._replace(portcullis=True)),
    "Secret door": (DoorKind.SECRET, _SHUT),
    "Found secret door": (DoorKind.SECRET, _SHUT._replace(found=True)),
}
_BADGES = {
    MarkKind.OCCUPANTS: "Occupants",
    MarkKind.TRAP: "Trap",
    MarkKind.SPENT_TRAP: "Spent trap",
    MarkKind.TREASURE: "Treasure",
    MarkKind.KEY: "Key",
    MarkKind.THINGS: "Things lying here",
    MarkKind.NOTE: "Note",
}
_ROW = 24.0


def plan_legend(floor: FloorScene, columns: int) -> Card:
    """The legend in at most that many columns. It has none if there is nothing to explain."""
    # Somebody else's picture has doors of its own.
    doors = set() if floor.picture else set(_doors_on(floor))
    badges = {mark.kind for chamber in floor.plan.chambers for mark in floor.marks.get(chamber.number, ())}
    if any(look.trapped for look in floor.door_looks.values()):
        badges.add(MarkKind.TRAP)
    rows = [LegendRow(words, _door, door, _ROW) for words, door in _DOORS.items() if words in doors]
    rows += [LegendRow(words, _badge, (kind,), _ROW) for kind, words in _BADGES.items() if kind in badges]
    deep = max(1, -(-len(rows) // columns))
    return tuple((LegendGroup("", tuple(rows[top : top + deep])),) for top in range(0, len(rows), deep))


def _doors_on(floor: FloorScene) -> Iterator[str]:
    index = index_of(floor.plan)
    rooms = {chamber.number: chamber.look for chamber in index.chambers}
    for door in index.doors:
        look = floor.door_looks.get(door.number) or (
            DoorLook(DoorState.LOCKED) if door.way is DoorKind.LOCKED else _SHUT
        )
        if len(door.path) < 2:
            continue
        if door.way is DoorKind.SECRET:
            yield "Found secret door" if look.found else "Secret door"
        elif look.portcullis:
            yield "Portcullis"
        elif door.way is DoorKind.ONE_WAY:
            yield "One-way door"
        elif door.way in (DoorKind.DOOR, DoorKind.LOCKED):
            yield "Door" if look.state is DoorState.SHUT else f"{look.state.capitalize()} door"
        elif door.way is DoorKind.ARCH and not is_rough(door, rooms):
            yield "Archway"


def _door(way: DoorKind, look: DoorLook, painter: QPainter, style: MapStyle, _scale: float) -> None:
    door, palette = Door(0, 1, 2, way, path=((0, 0), (1, 0), (2, 0))), style.palettes[Known.EXPLORED]
    painter.scale(1.6, 1.6)
    painter.fillPath(path_of([box(-9, -5, 9, 5)]), palette[Tone.FLOOR])
    painter.fillPath(path_of(box(-9, y - 0.7, 9, y + 0.7) for y in (-5, 5)), palette[Tone.WALL])
    painter.translate(-point(doorways(door)[0][0]))
    paint_door(painter, door, look, style, palette)


def _badge(kind: MarkKind, painter: QPainter, style: MapStyle, _scale: float) -> None:
    paint_mark(painter, kind, 0, 2.1, style)
