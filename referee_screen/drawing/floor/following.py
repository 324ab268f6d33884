"""Chooses what to show of a plan that is too large to read whole: the party, and what is round it."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from referee_screen.drawing.floor.outlines import SQUARE, heart
from referee_screen.drawing.floor.plan_index import index_of, widened
from referee_screen.floors.plan import OUTSIDE, extent
from referee_screen.floors.scene import Box, FloorScene

# Pixels across a square, and squares down the view: a large screen is read from further away.
_TOO_SMALL, _TOO_MANY = 13, 44
_READABLE, _FEW_ENOUGH = 24, 28
_CLOSED_IN = 0.6
_EDGE = 0.14  # the share of the view at each side that the party is kept out of


def last_to_move(scene: FloorScene, before: FloorScene, followed: str) -> str:
    """Whom to keep in view: somebody who has just moved, or the same as before, or one of the largest group."""
    now, then = _places(scene), _places(before)
    return max(
        now, key=lambda name: (now[name][0] != then.get(name, (0,))[0], name == followed, now[name][1]), default=""
    )


def room_of(scene: FloorScene, name: str) -> int | None:
    return next((room for room, names in scene.tokens.items() if name in names), None)


def _places(scene: FloorScene) -> dict[str, tuple[int, int]]:
    """Where each character on this floor is, and among how many."""
    index = index_of(scene.plan)
    here = {room: names for room, names in scene.tokens.items() if room in index.chamber or room == OUTSIDE}
    return {name: (index.place_number(room), len(names)) for room, names in here.items() for name in names}


def readable_size(scene: FloorScene, bounds: QRectF, pixels: QSizeF) -> QSizeF | None:
    """How many squares to show, or None if the whole plan can be read."""
    fitted = min(pixels.width() / bounds.width(), pixels.height() / bounds.height())
    is_ours = index_of(scene.plan).is_plain and scene.picture is None
    # What is revealed may be far from the party, and on a bare picture the party has no place.
    is_brushed = not scene.plan.chambers or (scene.for_players and any(not one.hides for one in scene.brushed))
    if is_ours or is_brushed or pixels.isEmpty() or fitted >= max(_TOO_SMALL, pixels.height() / _TOO_MANY):
        return None
    return pixels / max(_READABLE, pixels.height() / _FEW_ENOUGH)


def keeping_in_view(scene: FloorScene, room: int, view: QRectF, bounds: QRectF) -> QRectF:
    """A view that shows a room: this one while the room is well inside it, or else one that is centred there."""
    area = _area_of(scene, room, view.size() / 2)
    if area is None:
        return view if bounds.contains(view.center()) else view.translated(bounds.center() - view.center())
    centre = QPointF(
        _centre(area.center().x(), view.width(), bounds.left(), bounds.right()),
        _centre(area.center().y(), view.height(), bounds.top(), bounds.bottom()),
    )
    # Where the view already reaches the end of the plan, there is nothing to make room for.
    wide, high = view.width() * _EDGE, view.height() * _EDGE
    left, right = min(wide, view.left() - bounds.left()), min(wide, bounds.right() - view.right())
    top, bottom = min(high, view.top() - bounds.top()), min(high, bounds.bottom() - view.bottom())
    inner = view - QMarginsF(*(max(0, margin) for margin in (left, top, right, bottom)))
    return view if inner.contains(area) else view.translated(centre - view.center())


def _centre(wanted: float, length: float, low: float, high: float) -> float:
    return (low + high) / 2 if length >= high - low else min(max(wanted, low + length / 2), high - length / 2)


def _area_of(scene: FloorScene, room: int, most: QSizeF) -> QRectF | None:
    """As much of a room as need be seen, round its tokens. For the outside, it is the way in."""
    index = index_of(scene.plan)
    if room not in index.chamber:
        entrances = (door for door in index.doors_of(OUTSIDE) if not door.stub)
        door = min(entrances, key=lambda door: (door.start != OUTSIDE, door.number), default=None)
        return index.door_area[door.number] if door and room == OUTSIDE else None
    at, area = heart(index.chamber[room].squares) / SQUARE, QRectF(QPointF(), most)
    area.moveCenter(QPointF(at.real, at.imag))
    return area & index.chamber_area[room]


def framing_the_fight(arena: Box, view: QRectF | None) -> QRectF:
    """A view that shows a fight: this one, until a fighter nears its edge or they all draw much closer together."""
    left, top, right, bottom = arena
    wanted = QRectF(left, top, right - left, bottom - top)
    if view is None or not widened(view, 1).contains(wanted):
        return wanted
    return wanted if max(wanted.width() / view.width(), wanted.height() / view.height()) < _CLOSED_IN else view


def area_to_see(scene: FloorScene, room: int | None, view: QSizeF) -> QRectF | None:
    """What a view of this size must hold: the fighters, or as many of the party's as fit, or else the room."""
    for side in (scene.token_looks, [one for one in scene.token_looks if one.who > 0]):
        if squares := [one.square for one in side if one.square]:
            area = QRectF(*extent(squares))
            if area.width() + 1 <= view.width() and area.height() + 1 <= view.height():
                return area
    return None if room is None else _area_of(scene, room, view - QSizeF(1, 1))
