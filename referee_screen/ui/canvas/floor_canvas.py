"""A floor plan on which rooms, doors and tokens can be pointed at, clicked and dragged."""

from typing import Literal

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.base.shapes import path_of, point
from referee_screen.drawing.base.style import faded
from referee_screen.drawing.floor.outlines import SQUARE, doorways
from referee_screen.drawing.floor.overlay import outline_on_picture
from referee_screen.drawing.floor.picture import picture_of
from referee_screen.drawing.floor.pieces import space_of
from referee_screen.drawing.floor.plan_index import index_of
from referee_screen.drawing.floor.tokens import Token, paint_tokens
from referee_screen.floors.plan import OUTSIDE, DoorKind, extent
from referee_screen.ui.canvas.pointer_canvas import PointerCanvas, is_a_drag

Tool = Literal["select", "area"]

_SPARE = 5  # squares round the plan in which to draw more
_DOOR_REACH = 0.6  # squares


class FloorCanvas(PointerCanvas):
    room_clicked = Signal(int)
    room_double_clicked = Signal(int)
    door_clicked = Signal(int)
    menu_wanted = Signal(int, int, QPoint)  # the room, the door (0 for none), and where on the screen
    area_dragged = Signal(object, object)  # two corner squares
    token_clicked = Signal(Token)
    token_dropped = Signal(Token, int, int)  # on this room or this door, with 0 for none

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.selected: int | None = None
        self.tool: Tool = "select"
        self.tokens_move = False  # they can be clicked and dragged
        self._dragged: Token | None = None
        self._pointer: QPointF | None = None
        self._pan_from: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def select(self, room: int | None) -> None:
        if room and room != self.selected and not self.rect().contains(self.point_of(room).toPoint()):
            self._follow(room)
        self.selected = room
        self.update()

    def set_tool(self, tool: Tool) -> None:
        if tool != self.tool:
            self.tool = tool
            self.setCursor(Qt.CursorShape.ArrowCursor if tool == "select" else Qt.CursorShape.CrossCursor)
            self._invalidate()

    def _invalidate(self) -> None:
        self._pressed = None  # the plan has moved under it
        super()._invalidate()

    def _look_at(self, viewport: QRectF) -> None:
        self._pressed = None
        super()._look_at(viewport)

    def _spare_squares(self) -> int:
        return _SPARE if self.tool == "area" and not self.scene.picture else 0

    def point_of_door(self, door: int) -> QPointF:
        found = self._doorways(door)
        return self.transform().map(found[0]) if found else self._target().center()

    def _doorways(self, number: int) -> list[QPointF]:
        door = index_of(self.scene.plan).door.get(number)
        return [point(at / SQUARE) for at, _ in doorways(door)] if door else []

    def room_at(self, at: QPointF) -> int:
        return self._owners.get(self.square_at(at), OUTSIDE)

    def door_at(self, at: QPointF) -> int:
        """The number of the door whose symbol or passage is at this point, or 0 if there is none."""
        on_plan, square = self.transform().inverted()[0].map(at), self.square_at(at)
        for door in index_of(self.scene.plan).doors_near(square):
            # A bare opening has no symbol, and must not take clicks from the corridor that it is in.
            symbols = [] if door.way is DoorKind.OPENING else doorways(door)
            if square in door.passage or any(
                QLineF(on_plan, point(symbol / SQUARE)).length() < _DOOR_REACH for symbol, _ in symbols
            ):
                return door.number
        return 0

    def token_at(self, at: QPointF) -> Token | None:
        on_plan = self.transform().inverted()[0].map(at)
        tokens = self._token_spots() if self.tokens_move else []
        return next((one for one in tokens if QLineF(on_plan, point(one.at)).length() < one.radius), None)

    def point_of_token(self, room: int, order: int) -> QPointF:
        found = (one.at for one in self._token_spots() if (one.room, one.order) == (room, order))
        return self.point_of(room) if (at := next(found, None)) is None else self.transform().map(point(at))

    def words_at(self, at: QPointF) -> str:
        """What explains the token, the door's symbol or the room's marks at this point."""
        room, door = self._hit_test(at)
        if (token := self.token_at(at)) and (names := self.scene.tokens.get(token.room, ())[token.order :]):
            return f"{names[0]}\nTo send them alone, drag this to a room, or click it and then a door."
        if look := self.scene.door_looks.get(door):
            return look.words
        return "\n".join(mark.words for mark in self.scene.marks.get(room, ()))

    def _hit_test(self, at: QPointF) -> tuple[int, int]:
        """The numbers of the room and the door at this point, with 0 for none. A door hides the room beneath it."""
        door = self.door_at(at)
        return OUTSIDE if door else self.room_at(at), door

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        self._pointer = event.position()
        self._dragged = None if self._pressed is None else self.token_at(self._pressed)
        is_on_ground = self._pressed is not None and self._dragged is None
        pans = event.button() == Qt.MouseButton.MiddleButton or (is_on_ground and self.tool == "select")
        self._pan_from = event.position() if pans and not self.scene.for_players else None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._pan_from is not None and (self._pressed is None or is_a_drag(self._pan_from, at)):
            self.pan(self._pan_from - at)
            self._pan_from = at
        self._pointer = self._kept_inside(at)
        if not self.scene.for_players:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_from = None
        self.mouseMoveEvent(event)
        start, end, self._pressed = self._pressed, self._pointer, None
        if start is None or end is None:
            return
        is_drag = is_a_drag(start, end)
        if self._dragged and is_drag:
            self.token_dropped.emit(self._dragged, *self._hit_test(end))
        elif self._dragged:
            self.token_clicked.emit(self._dragged)
        elif is_drag and self.tool == "area":
            self.area_dragged.emit(self.square_at(start), self.square_at(end))
        elif self._hit_test(start) == self._hit_test(end):
            room, door = self._hit_test(end)
            if door:
                self.door_clicked.emit(door)
            elif room:
                self.room_clicked.emit(room)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        room, _ = self._hit_test(event.position())
        if self.tool != "select":
            self.mousePressEvent(event)
        elif room and event.button() == Qt.MouseButton.LeftButton:
            self.room_double_clicked.emit(room)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.selected:
            self.menu_wanted.emit(self.selected, 0, self.mapToGlobal(self.point_of(self.selected).toPoint()))
        else:
            self.menu_wanted.emit(*self._hit_test(QPointF(event.pos())), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._pressed is not None:
            self._pressed = None
            self.update()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_plan(painter)
            if self.tool == "area":
                self._paint_grid(painter)
            if not self.scene.for_players:
                self._paint_hint(painter)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_highlights(painter)
            paint_tokens(painter, self.placed_tokens())

    def _paint_hint(self, painter: QPainter) -> None:
        if not self._owners and picture_of(self.scene) is None:
            painter.setFont(sans(16))
            painter.setPen(self.map_style.ink)
            hint = "Drag over the grid to draw a room." if self.tool == "area" else "This plan has no rooms yet."
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, hint)

    def _paint_grid(self, painter: QPainter) -> None:
        (left, top), (right, bottom) = self.square_at(QPointF()), self.square_at(QPointF(self.width(), self.height()))
        lines = [QLineF(x, top, x, bottom + 1) for x in range(left, right + 1)]
        lines += [QLineF(left, y, right + 1, y) for y in range(top, bottom + 1)]
        painter.setPen(pen(faded(self.map_style.ink, 0.14), 1))
        painter.drawLines([self.transform().map(line) for line in lines])

    def _outline(self, room: int) -> QPainterPath:
        shape = []
        if chamber := index_of(self.scene.plan).chamber.get(room):
            shape = space_of(chamber).loops if picture_of(self.scene) is None else outline_on_picture(chamber)
        return self.transform().scale(1 / SQUARE, 1 / SQUARE).map(path_of(shape))

    def _clear_of_doors(self) -> QPainterPath:
        path = QPainterPath()
        path.addRect(self._bounds)
        for door in index_of(self.scene.plan).doors_of(self.selected or OUTSIDE):
            for at in self._doorways(door.number):
                path.addRect(at.x() - 0.4, at.y() - 0.4, 0.8, 0.8)
        return self.transform().map(path)

    def _highlight(self, painter: QPainter, path: QPainterPath, *, strong: bool) -> None:
        style = self.map_style
        if strong:
            painter.strokePath(path, pen(style.background, 6))
        else:
            painter.fillPath(path, faded(style.accent, 0.14))
        painter.strokePath(path, pen(style.accent, 3 if strong else 1.5))

    def _paint_highlights(self, painter: QPainter) -> None:
        if self.selected:
            painter.setClipPath(self._clear_of_doors())
            self._highlight(painter, self._outline(self.selected), strong=True)
            painter.setClipping(False)
        at, start, path = self._pointer, self._pressed, QPainterPath()
        if at is None:
            return
        if self.tool == "area":
            left, top, wide, high = extent([self.square_at(at), self.square_at(at if start is None else start)])
            area = self.transform().mapRect(QRectF(left, top, wide, high))
            path.addRect(area)
            self._highlight(painter, path, strong=False)
            if start is not None:
                feet = self.scene.plan.feet
                self._paint_note(painter, f"{wide * feet} × {high * feet} feet", area.center())
            return
        room, door = self._hit_test(at)
        self._highlight(painter, self._outline(room), strong=False)
        reach = _DOOR_REACH * self.transform().m11() + 2
        for doorway in self._doorways(door):
            path.addEllipse(self.transform().map(doorway), reach, reach)
        if self._dragged and start is not None:
            radius = self._dragged.radius * self.transform().m11()
            path.addEllipse(at, radius, radius)
        self._highlight(painter, path, strong=True)
