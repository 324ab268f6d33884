"""Paints a floor plan on a page or a screen."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter, QTransform

from referee_screen.common.memo import by_identity
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.floor.art import art_steps, is_unseen, squares_in_view
from referee_screen.drawing.floor.labels import (
    LABEL_REACH,
    SIGN_REACH,
    LabelLayout,
    Labeller,
    exit_label,
    heading_of,
    lettering_scale,
)
from referee_screen.drawing.floor.outlines import SQUARE
from referee_screen.drawing.floor.overlay import paint_overlay
from referee_screen.drawing.floor.picture import picture_of, shown_area
from referee_screen.drawing.floor.plan_index import index_of, widened
from referee_screen.drawing.floor.tokens import Token
from referee_screen.floors.plan import OUTSIDE
from referee_screen.floors.scene import FloorScene

# In squares.
_ROCK = 1.4
_HEAD, _FOOT = 2.3, 1.4
_SMALLEST = (20, 11)
_BLANK = QRectF(0, 0, 30, 20)


@by_identity(4)
def _body(scene: FloorScene) -> tuple[QRectF, float]:
    """The squares that the plan itself needs, and how much its lettering is enlarged."""
    index, image = index_of(scene.plan), picture_of(scene)
    is_bare = image is not None and scene.for_players  # it has no rock round it, and no signs
    body = widened(index.area, 0 if is_bare else _ROCK) if index.chambers else QRectF()
    if image is not None and not (shown := shown_area(scene, image)).isEmpty():
        body |= widened(shown, 0.5)
    if body.isEmpty():
        body = QRectF(_BLANK)
    scale = max(1.0, body.width() / 30, body.height() / 20) ** 0.75
    for door in () if is_bare else index.doors_of(OUTSIDE):
        if label := exit_label(door, scale):
            body |= QRectF(label[1].topLeft() / SQUARE, label[1].size() / SQUARE) + QMarginsF(0.3, 0, 0.3, 0)
    wide, high = max(0, _SMALLEST[0] * scale - body.width()) / 2, max(0, _SMALLEST[1] - body.height()) / 2
    return body + QMarginsF(wide, high, wide, high), scale


def floor_bounds(scene: FloorScene) -> QRectF:
    """The area that the plan's picture needs, in squares, including the title and the scale."""
    body, scale = _body(scene)
    return body + QMarginsF(0, _HEAD * scale if heading_of(scene) else 0, 0, _FOOT * scale)


def margins_of(scene: FloorScene) -> list[QRectF]:
    """The squares that the title is written in, and those of the scale."""
    page, scale = floor_bounds(scene), _body(scene)[1]
    head = [QRectF(page.left(), page.top(), page.width(), _HEAD * scale)] if heading_of(scene) else []
    return [*head, QRectF(page.left(), page.bottom() - 2 * scale, page.width(), 2.3 * scale)]


def fitting(bounds: QRectF, target: QRectF) -> QTransform:
    """The transform that centres `bounds` in the target, as large as will fit."""
    size = min(target.width() / bounds.width(), target.height() / bounds.height())
    origin = target.center() - bounds.center() * size
    return QTransform(size, 0, 0, size, origin.x(), origin.y())


def paint_floor(
    painter: QPainter, scene: FloorScene, style: MapStyle, target: QRectF, bounds: QRectF | None = None
) -> None:
    """Paints the plan to fill the target. Pass larger `bounds` than `floor_bounds` to leave space round it."""
    if target.isEmpty():
        return
    transform = fitting(bounds or floor_bounds(scene), target)
    painter.save()
    painter.fillRect(target, style.background)
    enter_plan(painter, transform)
    for _ in chain(ground_steps(painter, scene, style), lettering_steps(painter, scene, style, transform.m11())):
        pass
    painter.restore()


def enter_plan(painter: QPainter, transform: QTransform) -> None:
    """Sets a painter to the plan's own units, given the transform from its squares."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setTransform(QTransform(transform).scale(1 / SQUARE, 1 / SQUARE), True)


def ground_steps(painter: QPainter, scene: FloorScene, style: MapStyle) -> Iterator[None]:
    """Paints our art or the floor's own picture, and yields wherever a screen may break off for a while."""
    if (image := picture_of(scene)) is None:
        yield from art_steps(painter, scene, style)
    else:
        paint_overlay(painter, scene, style, image)


def lettering_steps(painter: QPainter, scene: FloorScene, style: MapStyle, square: float) -> Iterator[None]:
    """Paints the lettering for squares of so many pixels, and yields after each room's."""
    index, (page, scale) = index_of(scene.plan), _page(scene)
    size = size_of_lettering(scene, square)
    labeller = Labeller(painter, LabelLayout(scene, size, is_sparing=not index.is_plain), style)
    view = squares_in_view(painter, index)
    signs, labels = widened(view, SIGN_REACH * size), widened(view, LABEL_REACH * size)
    has_signs = not scene.arena and not (scene.for_players and picture_of(scene) is not None)
    for door in index.doors_of(OUTSIDE) if has_signs else ():
        if index.door_area[door.number].intersects(signs):
            labeller.exit_sign(door)
    for number, area in index.chamber_area.items():
        if area.intersects(labels) or number in scene.tokens:
            labeller.room(index.chamber[number], unseen=is_unseen(scene, number))
            if not index.chamber[number].is_corridor:
                yield
    if not scene.arena and (not painter.hasClipping() or any(map(view.intersects, margins_of(scene)))):
        border = Labeller(painter, LabelLayout(scene, scale), style)
        border.title(complex(page.center().x(), page.top() + 10 * scale), page.width() - 2 * SQUARE)
        border.foot(_foot_of(page, scale))


def size_of_lettering(scene: FloorScene, square: float) -> float:
    """How much the rooms' lettering is enlarged, when a square is so many pixels across."""
    return _body(scene)[1] if index_of(scene.plan).is_plain else lettering_scale(square)


def token_spots(scene: FloorScene, square: float) -> list[Token]:
    """Where the party's tokens stand among the lettering, when a square is so many pixels across."""
    index, tokens = index_of(scene.plan), []
    layout = LabelLayout(scene, size_of_lettering(scene, square), is_sparing=not index.is_plain)
    for room in scene.tokens:
        if room in index.chamber and (label := layout.room(index.chamber[room])):
            tokens += layout.tokens(room, label.spots)
    if OUTSIDE in scene.tokens and not scene.arena:
        page, scale = _page(scene)
        border = LabelLayout(scene, scale)
        tokens += border.tokens(OUTSIDE, border.spots_outside(_foot_of(page, scale)))
    return tokens


def _page(scene: FloorScene) -> tuple[QRectF, float]:
    """The plan's bounds in the painter's units, and how much the title and the foot are enlarged."""
    bounds = floor_bounds(scene)
    return QRectF(bounds.topLeft() * SQUARE, bounds.size() * SQUARE), _body(scene)[1]


def _foot_of(page: QRectF, scale: float) -> QRectF:
    """The line that the scale bar and the north arrow stand on."""
    return QRectF(page.left() + SQUARE, page.bottom() - 8 * scale, page.width() - 2 * SQUARE, 0)
