"""The ground of a fight, on which tokens can be clicked and dragged."""

from PySide6.QtCore import QLineF, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.shapes import path_of, point
from referee_screen.drawing.floor.tokens import PlacedToken, paint_tokens
from referee_screen.floors.plan import Square
from referee_screen.floors.walking import feet_between
from referee_screen.ui.canvas.pointer_canvas import PointerCanvas, is_a_drag

_NOTE_ABOVE = 16


class FightCanvas(PointerCanvas):
    token_clicked = Signal(int)
    token_moved = Signal(int, int, int)  # whose, and to which square
    menu_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.target: int | None = None
        self._pointer = QPointF()
        self._held: PlacedToken | None = None
        self._is_drag = False
        self.setAccessibleName("The fight’s plan")

    def point_of_token(self, who: int) -> QPointF:
        return next(point(one.at) for one in self.placed_tokens() if one.look.who == who)

    def _token_at(self, at: QPointF) -> PlacedToken | None:
        under = (one for one in self.placed_tokens() if QLineF(at, point(one.at)).length() <= one.radius * 1.1)
        return min((one for one in under if one.look.square), key=lambda one: one.look.is_out, default=None)

    def _square_pointed_at(self) -> Square:
        return self.square_at(self._kept_inside(self._pointer))

    def words_at(self, at: QPointF) -> str:
        token = self._token_at(at)
        return ", ".join((token.look.name, *token.look.conditions)) if token else ""

    @property
    def distance_dragged(self) -> str:
        start = self._held.look.square if self._held and self._is_drag else None
        return f"{feet_between(start, self._square_pointed_at(), self.scene.plan.feet):,} ft" if start else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Another button, pressed during a drag, calls it off."""
        at, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        self._pressed = None if event.button() == Qt.MouseButton.RightButton else at
        self._held, self._pointer, self._is_drag = self._token_at(at) if is_left else None, at, False
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, last = event.position(), self._pointer
        self._pointer = at
        if self._pressed is None:
            self.setCursor(Qt.CursorShape.OpenHandCursor if self._token_at(at) else Qt.CursorShape.ArrowCursor)
            return
        self._is_drag = self._is_drag or is_a_drag(self._pressed, at)
        if self._is_drag and self._held is None:
            self.pan(last - at)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        held, is_drag, square = self._held, self._is_drag, self._square_pointed_at()
        self._pressed, self._held, self._is_drag = None, None, False
        if held and not is_drag:
            self.token_clicked.emit(held.look.who)
        elif held and square != held.look.square:
            self.token_moved.emit(held.look.who, *square)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._token_at(event.position()):
            self.mousePressEvent(event)
        else:
            self.find_party()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if token := self._token_at(QPointF(event.pos())):
            self.menu_wanted.emit(token.look.who, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_plan(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            tokens, held = self.placed_tokens(), self._held if self._is_drag else None
            if held:
                end = self.transform().map(QPointF(*self._square_pointed_at()) + QPointF(0.5, 0.5))
                self._stroke(painter, [[held.at, dropped := complex(end.x(), end.y())]])
                tokens = [one._replace(at=dropped) if one.look.who == held.look.who else one for one in tokens]
            paint_tokens(painter, tokens)
            if target := next((one for one in tokens if one.look.who == self.target), None):
                self._paint_sights(painter, target)
            if held:
                above = end.y() - held.radius - _NOTE_ABOVE
                at = QPointF(end.x(), above if above > _NOTE_ABOVE else end.y() + held.radius + _NOTE_ABOVE)
                self._paint_note(painter, self.distance_dragged, at)

    def _paint_sights(self, painter: QPainter, token: PlacedToken) -> None:
        """Four corners round the token that will be attacked."""
        turns, corner = (1, 1j, -1, -1j), (1.25 + 0.65j, 1.25 + 1.25j, 0.65 + 1.25j)
        self._stroke(painter, [[token.at + at * turn * token.radius for at in corner] for turn in turns])

    def _stroke(self, painter: QPainter, lines: list[list[complex]]) -> None:
        for colour, width in ((self.map_style.background, 5), (self.map_style.ink, 2)):
            painter.strokePath(path_of(lines, closed=False), pen(colour, width))
