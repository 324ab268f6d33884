"""The brush's buttons, and the clear sheet over the floor plan that takes its strokes."""

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.style import faded
from referee_screen.drawing.floor.picture import picture_of
from referee_screen.ui.canvas.floor_canvas import FloorCanvas
from referee_screen.ui.core.command import Commands
from referee_screen.ui.play.centre.floor.brush_tool import BrushMode, BrushTool
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import column, framed, label, row

_SHORTEST_STEP = 2  # pixels


class BrushLayer(QWidget):
    """It lets the mouse through unless the brush is in hand. The wheel and the middle button always pass."""

    def __init__(self, canvas: FloorCanvas, tool: BrushTool, commands: Commands) -> None:
        super().__init__(canvas)
        self._canvas, self._tool, self._commands = canvas, tool, commands
        self._stroke: list[QPointF] = []  # in squares
        self._pointer: QPointF | None = None
        self._modes = {
            BrushMode.REVEAL: commands.button("brush-reveal", "Reveal", glyph="paintbrush", look="flat"),
            BrushMode.HIDE: commands.button("brush-hide", "Hide", glyph="eraser", look="flat"),
        }
        self._width = label(tone="muted")
        self._width.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._width.setMinimumWidth(44)
        self._extras: list[QWidget] = [
            self._modes[BrushMode.HIDE],
            commands.button("brush-smaller", "", glyph="minus", look="flat"),
            self._width,
            commands.button("brush-larger", "", glyph="plus", look="flat"),
            commands.button("reveal-all", look="flat"),
            commands.button("hide-all", look="flat"),
        ]
        for button in self._modes.values():
            button.setCheckable(True)
        self.bar = framed(row(self._modes[BrushMode.REVEAL], *self._extras, gap=2), "float", (3, 3))
        self.bar.setParent(canvas)
        self.bar.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.bar.move(theme.MARGIN, theme.MARGIN)
        if layout := self.bar.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        canvas.setLayout(column(self))
        self.setAccessibleName("Brush")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        canvas.scene_changed.connect(self._offer)
        tool.changed.connect(self._refresh)
        self._refresh()

    def _offer(self) -> None:
        scene = self._canvas.scene
        self._tool.offer(scene.floor if self.isVisible() and picture_of(scene) is not None else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._tool.offer(None)

    def _refresh(self) -> None:
        tool, in_hand = self._tool, self._tool.mode is not None
        self.bar.setVisible(tool.floor is not None)
        # Even while the bar is short, so that the picture does not jump when the brush is taken up.
        self._canvas.leave_headroom(0 if tool.floor is None else self._modes[BrushMode.REVEAL].sizeHint().height() + 12)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not in_hand)
        for mode, button in self._modes.items():
            button.setChecked(mode is tool.mode)
        for widget in self._extras:
            widget.setVisible(in_hand)
        self._width.setText(f"{tool.width * self._canvas.scene.plan.feet:g} ft")
        if in_hand:
            self.setFocus()
        else:
            self._stroke, self._pointer = [], None
        self._commands.refresh()
        # With nothing to paint it must ask for no painting, or the plan beneath is painted twice when it is shown.
        self.setUpdatesEnabled(in_hand)
        self._canvas.update()

    def _extend(self, at: QPointF) -> None:
        # A stroke stops at the edge, since the referee cannot see what it would reveal beyond.
        at = QPointF(min(max(at.x(), 0), self.width()), min(max(at.y(), 0), self.height()))
        view = self._canvas.transform()
        if not self._stroke or QLineF(view.map(self._stroke[-1]), at).length() >= _SHORTEST_STEP:
            self._stroke.append(view.inverted()[0].map(at))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setFocus()
            self._extend(event.position())
            self.update()
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._stroke:
            self._extend(event.position())
        event.setAccepted(not event.buttons() & Qt.MouseButton.MiddleButton)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif self._stroke:
            self._extend(event.position())
            stroke, self._stroke = self._stroke, []
            self._tool.paint([(at.x(), at.y()) for at in stroke])
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def event(self, event: QEvent) -> bool:
        """Esc gives up a stroke, or else puts the brush down. It must be taken before the window's own Esc."""
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self._tool.mode):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and self._stroke:
            self._stroke = []
            self.update()
        elif event.type() == QEvent.Type.KeyPress:
            self._tool.take_up(None)
        event.accept()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tool.mode is None:
            return
        view, style = self._canvas.transform(), self._canvas.map_style
        width = self._tool.width * view.m11()
        colour = faded(style.background, 0.6) if self._tool.mode is BrushMode.HIDE else faded(style.accent, 0.35)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colour, width))
            if len(self._stroke) > 1:
                painter.drawPolyline(view.map(QPolygonF(self._stroke)))
            elif self._stroke:
                painter.drawPoint(view.map(self._stroke[0]))
            if self._pointer is not None:
                for ring in (pen(style.background, 3), pen(style.accent, 1.5)):
                    painter.setPen(ring)
                    painter.drawEllipse(self._pointer, width / 2, width / 2)
