"""A hex map as a widget, drawn through a tile cache. Both the referee's map and the players' derive from it."""

import time
from collections.abc import Iterable

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRectF, QSize, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.style import MapStyle, faded
from referee_screen.drawing.hexes.annotations import Annotations, paint_party
from referee_screen.drawing.hexes.lettering import PlacedName, paint_names
from referee_screen.drawing.hexes.names import NameLayout
from referee_screen.drawing.hexes.tiles import TileCache, Zoom, area_of
from referee_screen.hexes import layout
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import Scene

SMALLEST_HEX, LARGEST_HEX = 3.0, 700.0
# How long a frame may go on drawing tiles. It can overrun by one hex's art.
SECONDS_WHEN_MOVING = 0.003
SECONDS_WHEN_STILL = 0.014
SECONDS_WHEN_COLD = 0.03
ZOOM_SETTLES_MS = 90
_LINES_ON_A_TELEVISION = 45  # a name that is a smaller share of the screen's height cannot be read across a room


class HexCanvas(QWidget):
    takes_dungeons = False  # a file that is dropped on one of its hexes goes there

    def __init__(self, scene: Scene, style: MapStyle, *, large_numbers: bool = False) -> None:
        super().__init__()
        self.setProperty("is_map", True)  # see `Popover.mousePressEvent`
        self.hex_px = 150.0
        self.centre = QPointF()
        self.is_sharp = False  # True once every tile in view is drawn at this zoom
        self._tiles = TileCache(scene, style, large_numbers=large_numbers)
        self._large_numbers = large_numbers
        self._layout: NameLayout | None = None
        self._last_layout: NameLayout | None = None  # even if it is out of date
        self._laid_out_for: tuple[float, int, list[QRectF]] = (0, 0, [])  # zoom, smallest letters and reserved boxes
        self.names: list[PlacedName] = []  # those last painted
        self._just_changed = False
        self.lit: Place | None = None  # the hex under a file that is being dragged
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._zoom_timer = QTimer(self, singleShot=True, interval=ZOOM_SETTLES_MS)
        self._next_frame_timer = QTimer(self, singleShot=True, interval=0)
        self._move_timer = QTimer(self, singleShot=True, interval=ZOOM_SETTLES_MS)
        for timer in (self._zoom_timer, self._next_frame_timer):
            timer.timeout.connect(self.update)
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(220)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._glided)
        self._glide.finished.connect(self._repaint)

    @property
    def scene(self) -> Scene:
        return self._tiles.scene

    @property
    def map_style(self) -> MapStyle:
        return self._tiles.style

    @property
    def is_still(self) -> bool:
        return self.is_sharp and self._glide.state() != QVariantAnimation.State.Running

    @property
    def scale(self) -> float:
        return self.hex_px / layout.ACROSS

    def show_scene(self, scene: Scene, style: MapStyle | None = None) -> None:
        old = self.scene
        moved = scene.hexes is not old.hexes or (scene.level, scene.party, scene.dark) != (
            old.level,
            old.party,
            old.dark,
        )
        if moved or scene.extent is not old.extent or (style and style is not self.map_style):
            if self._tiles.show(scene, style or self.map_style) is None:
                self.names = []
            self._layout = None
            self._just_changed = True
            self._repaint()

    def look_at(self, centre: QPointF, hex_px: float | None = None) -> None:
        self._glide.stop()
        self.centre = centre
        if hex_px is not None and (hex_px := min(LARGEST_HEX, max(SMALLEST_HEX, hex_px))) != self.hex_px:
            self.hex_px = hex_px
            # Tiles for a zoom that is only being passed through would be wasted.
            self._zoom_timer.start()
        self._move_timer.start()
        self._repaint()

    def glide_to(self, centre: QPointF) -> None:
        if not self.isVisible():
            self.look_at(centre)
            return
        self._glide.stop()
        self._glide.blockSignals(True)
        self._glide.setStartValue(self.centre)
        self._glide.setEndValue(centre)
        self._glide.blockSignals(False)
        self._glide.start()

    def _glided(self, centre: QPointF) -> None:
        self.centre = centre
        self._move_timer.start()
        self._repaint()

    def light_up(self, place: Place | None) -> None:
        self.lit = place
        self.update()

    def _repaint(self) -> None:
        self.is_sharp = False
        self.update()

    def fitting(self, places: Iterable[Place], spare: int = 0) -> tuple[QPointF, float]:
        """The centre and the hex size at which these hexes just fill the canvas."""
        area = area_of(places)
        return area.center(), layout.ACROSS * min((self.width() - spare) / area.width(), self.height() / area.height())

    def _origin(self) -> QPoint:
        """Where the borehole's centre falls, in whole device pixels so that tiles are never resampled."""
        middle = QRectF(self.rect()).center()
        return ((middle - self.centre * self.scale) * self.devicePixelRatioF()).toPoint()

    def transform(self) -> QTransform:
        """The transform from map units to the widget's pixels."""
        origin = QPointF(self._origin()) / self.devicePixelRatioF()
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    def point_of(self, place: Place) -> QPointF:
        return self.transform().map(QPointF(*layout.centre(place)))

    def map_point(self, point: QPointF) -> QPointF:
        return self.transform().inverted()[0].map(point)

    def place_at(self, point: QPointF) -> Place:
        on_map = self.map_point(point)
        return layout.place_at(on_map.x(), on_map.y())

    def _frame_budget(self) -> float:
        """The seconds that this frame may spend on drawing tiles."""
        if self._tiles.is_cold:
            return SECONDS_WHEN_COLD
        if self._just_changed:
            return 0  # the act is answered at once, and its hexes follow in the next frames
        return SECONDS_WHEN_MOVING if self._move_timer.isActive() else SECONDS_WHEN_STILL

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, passing = self.devicePixelRatioF(), self._zoom_timer.isActive() and not self._tiles.is_cold
        # Like the tiles, the names are not worked out for a passing zoom, nor in the frame that answers an act.
        is_hurried = passing or (self._just_changed and not self._tiles.is_cold)
        seconds, self._just_changed = self._frame_budget(), False
        if not is_hurried:
            began = time.perf_counter()
            self.names = self._names_in_view()
            seconds = max(seconds / 3, seconds - (time.perf_counter() - began))  # they share the frame with the tiles
        size = QSize(round(self.width() * ratio) + 1, round(self.height() * ratio) + 1)
        with QPainter(self) as painter:
            # At a fractional scale the widget's corner is not on a whole pixel, and tiles would show seams.
            device = painter.deviceTransform()
            painter.setTransform(
                QTransform.fromTranslate(round(device.dx()), round(device.dy())) * device.inverted()[0]
            )
            self.is_sharp = self._tiles.paint(
                painter, size, self._origin(), Zoom(self.hex_px, ratio), seconds, passing=passing
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.transform())
            self.is_sharp = self.is_sharp and not is_hurried
            if self.hex_px > 0.75 * self._laid_out_for[0]:  # any further out, the old ones would run together
                paint_names(painter, self.names, self.map_style, self.hex_px)
            paint_party(painter, self.scene, self.map_style, self.hex_px)
            painter.resetTransform()
            self.paint_over(painter)
            if self.lit is not None:
                outline = QPolygonF([QPointF(*corner) * self.scale for corner in layout.CORNERS])
                painter.setPen(QPen(self.map_style.accent, 4))
                painter.setBrush(faded(self.map_style.accent, 0.3))
                painter.drawPolygon(outline.translated(self.point_of(self.lit)))
        if not self.is_sharp and not passing:
            self._next_frame_timer.start()

    def _names_in_view(self) -> list[PlacedName]:
        to_map, reserved = self.transform().inverted()[0], self._laid_out_for[2]
        if self._glide.state() != QVariantAnimation.State.Running:
            # On whole map units, so that rounding cannot make the same boxes seem new as the map is dragged.
            boxes = (to_map.mapRect(box).translated(0.013, 0.013) for box in self.label_boxes())
            reserved = [QRectF(box.toAlignedRect()) for box in boxes]
        smallest = self.height() // _LINES_ON_A_TELEVISION if self._large_numbers else 0
        if self._layout is None or self._laid_out_for != (self.hex_px, smallest, reserved):
            self._laid_out_for = self.hex_px, smallest, reserved
            annotations = Annotations(self.scene, self.map_style, self.hex_px, True, self._large_numbers)
            self._layout = self._last_layout = annotations.names(reserved, smallest=smallest, earlier=self._last_layout)
        return self._layout.touching(to_map.mapRect(QRectF(self.rect())))

    def label_boxes(self) -> list[QRectF]:
        """A hook for subclasses: the boxes, in the widget's pixels, that no name may cover.

        It is asked at every frame except during a glide, so a box should move with the map.
        """
        return []

    def paint_over(self, painter: QPainter) -> None:
        """A hook for subclasses to paint whatever changes too often to be cached in the tiles."""
