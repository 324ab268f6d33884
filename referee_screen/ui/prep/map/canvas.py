"""The map being edited. The left button uses the tool, and the others pan."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from referee_screen.hexes import layout
from referee_screen.hexes.grid import Place
from referee_screen.hexes.layout import Point
from referee_screen.hexes.scene import Scene
from referee_screen.scenes.live_scene import LiveScene
from referee_screen.ui.canvas.gestures import follow_gesture
from referee_screen.ui.canvas.hex_canvas import LARGEST_HEX, SMALLEST_HEX, HexCanvas
from referee_screen.ui.core.controller import ChangeSet
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.samples import map_style
from referee_screen.ui.prep.map.tools.preview_painter import PreviewPainter, outline
from referee_screen.ui.prep.map.tools.stroke import Stroke
from referee_screen.ui.prep.map.tools.tool import Select, Tool
from referee_screen.ui.widgets.slices import Slices
from referee_screen.ui.widgets.typing_keys import ENTER

CLOSEST_FIT = 170.0
_A_NOTICE = 70  # pixels high, at most
_UNDER_THE_BARS = 44  # pixels at the top and the bottom that a fitted level keeps clear of

_Key, _Button = Qt.Key, Qt.MouseButton
_ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_OWN_KEYS = (*_ARROWS, _Key.Key_Space, _Key.Key_Return, _Key.Key_Enter)


class EditorMap(HexCanvas):
    takes_dungeons = True
    pointed = Signal(object)  # the place under the pointer, or None

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(Scene(0, "", {}), map_style())
        self._editor = editor
        self.tool: Tool = Select(editor)
        self._live: LiveScene | None = None
        self._catching_up = Slices(self)
        self._stroke: Stroke | None = None
        self._pressed_at = QPointF()
        self._grip: QPointF | None = None  # the point of the map that a pan holds
        self._space = self._is_second = False
        self._keeps_fitting = True  # until the referee takes the view in hand
        self._outlined: tuple[tuple[Place, ...], list[QLineF]] = (), []
        self._anchor = QWidget(self)
        self._anchor.hide()
        self.setAccessibleName("Map being edited")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(360, 240)

    def refresh(self, update: ChangeSet | None) -> None:
        """Redraws what has changed, or everything if that is not given."""
        old, controller, overlays = self.scene, self._editor.controller, self.tool.overlays(self._editor.overlays)
        live = self._live = self._live or LiveScene(controller.campaign, controller.level, overlays)
        self.show_scene(live.follow(controller.level, update.changes if update else None, overlays), map_style())
        if live.is_behind:
            self._catching_up.run(live.catch_up(), lambda: self.refresh(ChangeSet(())))
        if self.scene.level != old.level or len(self.scene.extent) != len(old.extent):
            self._stroke = None
            self.fit()
        self.update()

    @property
    def is_still(self) -> bool:
        return super().is_still and not self._catching_up.is_running

    def use(self, tool: Tool) -> None:
        self.tool, self._stroke = tool, None
        self._show_cursor()

    def anchor_at(self, place: Place) -> QWidget:
        """Where a form should open so that it is under that hex."""
        at = self.point_of(place).toPoint()
        self._anchor.setGeometry(at.x() - 150, at.y() - 20, 1, 40)
        return self._anchor

    def fit(self) -> None:
        centre, hex_px = self.fitting(self.scene.extent, 16)
        clear = max(0.5, 1 - 2 * _UNDER_THE_BARS / self.height())
        high = layout.bounds(self.scene.extent)
        self.look_at(centre, min(CLOSEST_FIT, hex_px, layout.ACROSS * self.height() * clear / (high[3] - high[1])))
        self._keeps_fitting = True

    def resizeEvent(self, event: QResizeEvent) -> None:
        grown = event.size() - event.oldSize()
        if grown.width() == 0 and abs(grown.height()) <= _A_NOTICE:
            # A refusal has come or gone below, and the map must not move under the pointer.
            self.look_at(self.centre + QPointF(0, grown.height() / 2 / self.scale))
        elif self._keeps_fitting:
            self.fit()

    def bring_into_view(self, place: Place, hex_px: float = 0) -> None:
        """Pans to a hex, and zooms in if hexes are smaller than the size given."""
        margin = int(min(self.hex_px / 2 + _UNDER_THE_BARS, self.height() / 3)) - 2
        inside = (
            self.rect().adjusted(margin // 3, margin, -margin // 3, -margin).contains(self.point_of(place).toPoint())
        )
        if self.hex_px < hex_px or not inside:
            self._keeps_fitting = False
            self.look_at(QPointF(*layout.centre(place)), max(self.hex_px, hex_px))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zooms, keeping the point under `about` still."""
        offset = QPointF() if about is None else about - QRectF(self.rect()).center()
        hex_px = min(LARGEST_HEX, max(SMALLEST_HEX, self.hex_px * factor))
        self._look(self.centre + offset / self.scale - offset * layout.ACROSS / hex_px, hex_px)

    def pan(self, pixels: QPointF) -> None:
        self._look(self.centre + pixels / self.scale)

    def _look(self, centre: QPointF, hex_px: float | None = None) -> None:
        """Moves the view, but never so far that the level is out of sight."""
        reach, self._keeps_fitting = self._editor.level.extent.reach * layout.ACROSS, False
        self.look_at(QPointF(min(reach, max(-reach, centre.x())), min(reach, max(-reach, centre.y()))), hex_px)

    def paint_under_names(self, painter: QPainter) -> None:
        pencil, places = PreviewPainter(painter, self.transform(), QRectF(self.rect())), self._editor.places
        if self._outlined[0] is not places:
            self._outlined = places, outline(places)
        if len(places) > 1:
            pencil.wash(places, 0.14, "text")
        painter.save()
        if len(places) == 1:
            self.keep_off_number(painter, places[0])
        pencil.lines(self._outlined[1], 2, "text")  # the accent is too like a faction's border
        painter.restore()

    def paint_over(self, painter: QPainter) -> None:
        if self._stroke and self._grip is None and not self._space:
            self.tool.preview(PreviewPainter(painter, self.transform(), QRectF(self.rect())), self._stroke)

    def _show_cursor(self) -> None:
        shapes = Qt.CursorShape
        plain = shapes.ArrowCursor if isinstance(self.tool, Select) else shapes.CrossCursor
        self.setCursor(
            shapes.ClosedHandCursor if self._grip is not None else shapes.OpenHandCursor if self._space else plain
        )
        self.update()

    def _on_map(self, event: QMouseEvent) -> Point:
        """The pointer in map units, held within the view so that a drag changes nothing unseen."""
        at = event.position()
        on_map = self.map_point(QPointF(min(max(at.x(), 0), self.width()), min(max(at.y(), 0), self.height())))
        return on_map.x(), on_map.y()

    def _begun(self, event: QMouseEvent) -> Stroke:
        adds = event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)
        return Stroke(self._on_map(event), pressed=True, adds=bool(adds))

    @property
    def _drawing(self) -> Stroke | None:
        return self._stroke if self._stroke and self._stroke.pressed else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.LeftButton and not self._space:
            self._stroke, self._pressed_at = self._begun(event), event.position()
            self._is_second = event.type() == QEvent.Type.MouseButtonDblClick  # which Qt sends here too
        else:
            self._stroke, self._grip = None, self.map_point(event.position())
        self._show_cursor()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._look(self._grip - (event.position() - QRectF(self.rect()).center()) / self.scale)
            return
        if stroke := self._drawing:
            if stroke.is_drag or (event.position() - self._pressed_at).manhattanLength() > 5:
                stroke.go_to(self._on_map(event))
        else:
            self._stroke = Stroke(self._on_map(event))
        self.pointed.emit(self.place_at(event.position()))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if stroke := self._drawing:
            self.mouseMoveEvent(event)
        self._stroke = self._grip = None
        self._show_cursor()
        if stroke and self._is_second and not stroke.is_drag:
            self.tool.double_click(stroke)
        elif stroke:
            self.tool.finish(stroke)
        if self.underMouse():
            self._stroke = Stroke(self._on_map(event))

    def enterEvent(self, event: QEnterEvent) -> None:
        """Takes the keyboard, so that Space pans without a click, unless a field is being typed in."""
        if not isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit | QTextEdit):
            self.setFocus()

    def leaveEvent(self, event: QEvent) -> None:
        self._stroke = self._drawing
        self.pointed.emit(None)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = False
        self._show_cursor()

    def event(self, event: QEvent) -> bool:
        if follow_gesture(self, event):
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            can_escape = self._drawing or len(self._editor.places) > 1
            if event.key() in _OWN_KEYS or (event.key() == _Key.Key_Escape and can_escape):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == _Key.Key_Space:
            self._space = True
        elif key == _Key.Key_Escape and self._drawing:
            self._stroke = None
        elif key == _Key.Key_Escape:
            self._editor.select(self._editor.places[-1:])
        elif key in ENTER:
            if not event.isAutoRepeat():
                self.tool.use_on_selection()
        elif key in _ARROWS:
            self._step(*_ARROWS[key], adds=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
        self._show_cursor()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Space and not event.isAutoRepeat():
            self._space = False
            self._show_cursor()

    def _step(self, columns: int, rows: int, *, adds: bool) -> None:
        q, r = self._editor.places[-1]
        place = Place(q + columns, r + q // 2 + rows - (q + columns) // 2)
        if place in self.scene.extent:
            self._editor.select([*(one for one in self._editor.places if adds and one != place), place])
            self.bring_into_view(place)
