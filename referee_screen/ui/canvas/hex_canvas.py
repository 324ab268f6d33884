"""A hex map as a widget, drawn through a tile cache. Both the referee's map and the players' derive from it."""

import time
from collections.abc import Iterable

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRect, QRectF, QSize, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPen, QPolygonF, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.style import MapStyle, faded
from referee_screen.drawing.hexes.annotations import Annotations, paint_party
from referee_screen.drawing.hexes.lettering import NUMBERS_FROM, Numberer, PlacedName, paint_names
from referee_screen.drawing.hexes.names import NameLayout
from referee_screen.drawing.hexes.paint import ART_FROM
from referee_screen.drawing.hexes.tile_set import Zoom
from referee_screen.drawing.hexes.tiles import TileCache, ViewMotion, area_of
from referee_screen.hexes import layout
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import Scene

SMALLEST_HEX, LARGEST_HEX = 3.0, 700.0
# How long tiles are drawn for before the window looks for input again. It can overrun by one hex's art.
SECONDS_A_SLICE = 0.003
SECONDS_WHEN_WAITED_FOR = 0.008  # the view is at rest, with gaps in it
SECONDS_WHEN_COLD = 0.02  # in the very first frame, which has nothing else to show
SECONDS_BETWEEN_FRAMES = 0.04  # while the view fills
ZOOM_SETTLES_MS, PAN_SETTLES_MS = 30, 90
SECONDS_BEFORE_NAMES = 0.12  # after a zoom; laying them out between two notches of a wheel would make it stutter
AFTER_AN_ACT_MS = 30  # the other window and the panels are painted first
SPARE_TIME_MS = 300  # after this long at rest, what is just out of view is drawn
_LINES_ON_A_TELEVISION = 45  # a name that is a smaller share of the screen's height cannot be read across a room


class HexCanvas(QWidget):
    takes_dungeons = False  # a file that is dropped on one of its hexes goes there

    def __init__(
        self, scene: Scene, style: MapStyle, *, large_numbers: bool = False, veils_unseen: bool = False
    ) -> None:
        super().__init__()
        self.setProperty("is_map", True)  # see `Popover.mousePressEvent`
        self.hex_px = 150.0
        self.centre = QPointF()
        self.is_sharp = False  # True once all that is in view has been drawn at this zoom, and painted
        self._tiles = TileCache(scene, style, large_numbers=large_numbers, veils_unseen=veils_unseen)
        self._large_numbers = large_numbers
        self._layout: NameLayout | None = None
        self._last_layout: NameLayout | None = None  # even if it is out of date
        self._laid_out_for: tuple[float, int, list[QRectF]] = (0, 0, [])  # zoom, smallest letters and reserved boxes
        self.names: list[PlacedName] = []  # those last painted
        self._just_changed = False
        self._has_more_to_show = False  # a frame of the whole view is owed
        self._painted_at = self._zoomed_at = 0.0
        self.lit: Place | None = None  # the hex under a file that is being dragged
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._zoom_timer = QTimer(self, singleShot=True, interval=ZOOM_SETTLES_MS)
        self._zoom_timer.timeout.connect(self.update)
        self._move_timer = QTimer(self, singleShot=True, interval=PAN_SETTLES_MS)
        self._fill_timer = QTimer(self, singleShot=True)
        self._fill_timer.timeout.connect(self._fill)
        self._spare_timer = QTimer(self, singleShot=True)
        self._spare_timer.timeout.connect(self._fill_spare)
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
        # Even an act that changes nothing here should not have to share its frame with the drawing of tiles.
        for timer, wait in ((self._fill_timer, AFTER_AN_ACT_MS), (self._spare_timer, SPARE_TIME_MS)):
            if timer.isActive():
                timer.start(wait)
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
            self._zoom_timer.start()
            self._move_timer.stop()
        else:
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
        self.is_sharp = self._has_more_to_show = False
        self._stop_filling()
        self.update()

    def _stop_filling(self) -> None:
        """The next frame starts it again."""
        self._fill_timer.stop()
        self._spare_timer.stop()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a window that was minimised may come back without a new frame
            self._stop_filling()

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

    def _aim_tiles(self) -> ViewMotion:
        """Tells the tiles what is in view."""
        motion = ViewMotion.STILL
        if not self._tiles.is_cold and self._zoom_timer.isActive():
            motion = ViewMotion.ZOOMING
        elif not self._tiles.is_cold and self._move_timer.isActive():
            motion = ViewMotion.PANNING
        ratio = self.devicePixelRatioF()
        size = QSize(round(self.width() * ratio) + 1, round(self.height() * ratio) + 1)
        self._tiles.look(size, self._origin(), Zoom(self.hex_px, ratio), motion)
        return motion

    def _fill(self) -> None:
        """Draws a slice of what the view lacks. A frame costs as much as a slice, so not every slice has one."""
        motion = self._aim_tiles()
        is_waited_for = motion is ViewMotion.STILL and self._tiles.has_gaps
        self._has_more_to_show |= self._tiles.draw(SECONDS_WHEN_WAITED_FOR if is_waited_for else SECONDS_A_SLICE)
        has_work, is_due = self._tiles.has_work, time.perf_counter() - self._painted_at > SECONDS_BETWEEN_FRAMES
        if self._has_more_to_show and (is_due or not has_work):
            if motion is ViewMotion.STILL and not self._names_can_wait():
                self._names_in_view()  # laid out now, since the frame will have enough to do in painting them
            self._has_more_to_show = False
            self.update()
        elif has_work:
            self._fill_timer.start(0)

    def _names_can_wait(self) -> bool:
        """True if the tiles come before the names: a zoom may yet go on, or a whole level would have to be searched."""
        has_just_zoomed = time.perf_counter() - self._zoomed_at < SECONDS_BEFORE_NAMES
        return (has_just_zoomed or (self._layout is None and self.hex_px < ART_FROM)) and not self._tiles.is_sharp

    def _fill_spare(self) -> None:
        if self._tiles.draw_spare(SECONDS_A_SLICE):
            self._spare_timer.start(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        is_zooming = self._aim_tiles() is ViewMotion.ZOOMING
        if self._tiles.is_cold:
            self._tiles.draw(SECONDS_WHEN_COLD, roughly=True)
        if is_zooming:
            self._zoomed_at = time.perf_counter()
        # Like the art, the names are not worked out for a passing zoom, the first frame, or one that answers an act.
        is_an_answer, self._just_changed = self._just_changed or not self._painted_at, False
        is_hurried = is_an_answer or is_zooming or self._names_can_wait()
        if not is_hurried:
            self.names = self._names_in_view()
        with QPainter(self) as painter:
            # At a fractional scale the widget's corner is not on a whole pixel, and tiles would show seams.
            device = painter.deviceTransform()
            painter.setTransform(
                QTransform.fromTranslate(round(device.dx()), round(device.dy())) * device.inverted()[0]
            )
            self._tiles.paint(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_under_names(painter)
            painter.setTransform(self.transform())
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
        self._painted_at = time.perf_counter()
        self._has_more_to_show |= is_an_answer
        self.is_sharp = self._tiles.is_sharp and not is_hurried and not self._has_more_to_show
        if self.is_sharp and not self._tiles.has_work:
            self._spare_timer.start(SPARE_TIME_MS)
        elif is_an_answer:
            self._fill_timer.start(AFTER_AN_ACT_MS)
        elif not self._fill_timer.isActive():
            self._fill_timer.start(1)  # not 0, so that this frame is on the screen first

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

    def number_box(self, place: Place) -> QRect:
        """The pixels of a hex's number, which overhangs its side when the hex is small."""
        hex_ = self.scene.hexes.get(place)
        left, top, right, bottom = Numberer(self.map_style, self.hex_px).box(place, hex_.known if hex_ else None)
        return self.transform().mapRect(QRectF(left, top, right - left, bottom - top)).toAlignedRect()

    def keep_off_number(self, painter: QPainter, place: Place) -> None:
        """Clips the painter, so that an outline round this hex does not cross its number."""
        if self.hex_px >= NUMBERS_FROM:
            painter.setClipRegion(QRegion(self.rect()) - QRegion(self.number_box(place)))

    def paint_under_names(self, painter: QPainter) -> None:
        """A hook like `paint_over`, for lines that must not cross a name."""

    def paint_over(self, painter: QPainter) -> None:
        """A hook for subclasses to paint whatever changes too often to be cached in the tiles."""
