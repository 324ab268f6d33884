"""Drags and wheels the referee's map over a whole screen, and then the same hexes as one QGraphicsItem each."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QTransform, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from bench.driving import Paints, drive, one_pass, until
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.hexes.low_detail import stamp_distant
from referee_screen.drawing.hexes.stamp_cache import Stamper
from referee_screen.drawing.hexes.tiles import area_of
from referee_screen.hexes import layout
from referee_screen.hexes.scene import MapHex
from referee_screen.scenes.level import Overlay
from referee_screen.ui.canvas.gestures import ZOOM_STEP
from referee_screen.ui.play.map.play_map import PlayMap
from referee_screen.ui.shell.window import Window

SIZE = 1920, 1080
BETWEEN_EVENTS = 1 / 60
IDLE_PASS = 0.001  # seconds
NOTCH = 120
NEAR_FIT = [NOTCH // 4] * 4 + [-NOTCH // 4] * 8 + [NOTCH // 4] * 4  # a notch each side of it
PANS = (20, 40, 80, 150, 300)  # pixels across a hex
DRAG = [QPointF(-20, -8)] * 45 + [QPointF(8, 20)] * 45

Gesture = Iterable[Callable[[], object]]
_LEFT, _NO_BUTTON, _NO_KEYS = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


class Frames:
    def __init__(self, map_: PlayMap) -> None:
        self._map, self._paints = map_, Paints(map_)
        self.found: dict[str, list[float]] = defaultdict(list)

    def _pass(self, *names: str, event: Callable[[], object] = lambda: None) -> None:
        count, began = self._paints.count, time.perf_counter()
        event()
        one_pass()
        seconds = time.perf_counter() - began
        if self._paints.count > count:
            for name in ("all", *names):
                self.found[name].append(seconds)
        elif seconds > IDLE_PASS:  # tiles are drawn between frames, and the window waits for that too
            self.found["all"].append(seconds)

    def until_sharp(self) -> None:
        until(lambda: self._map.is_still, self._pass)

    def play(self, name: str, gesture: Gesture) -> None:
        """Frames that only fill tiles between two events count as well."""
        for event in gesture:
            due = time.perf_counter() + BETWEEN_EVENTS
            self._pass(name, event=event)
            while time.perf_counter() < due:
                time.sleep(0.0002)
                self._pass(name)
        began = time.perf_counter()
        self.until_sharp()
        self.found[f"{name}, sharp"].append(time.perf_counter() - began)


def wheeling(map_: QWidget, turns: Iterable[int]) -> Gesture:
    at = QPointF(map_.rect().center())
    for turn in turns:
        rest = _NO_BUTTON, _NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
        event = QWheelEvent(at, map_.mapToGlobal(at), QPoint(), QPoint(0, turn), *rest)
        yield partial(QApplication.sendEvent, map_, event)


def dragging(map_: QWidget) -> Gesture:
    def mouse(kind: QEvent.Type, button: Qt.MouseButton, held: Qt.MouseButton) -> Callable[[], object]:
        event = QMouseEvent(kind, at, map_.mapToGlobal(at), button, held, _NO_KEYS)
        return partial(QApplication.sendEvent, map_, event)

    at = QPointF(1500, 500)
    yield mouse(QEvent.Type.MouseButtonPress, _LEFT, _LEFT)
    for step in DRAG:
        at += step
        yield mouse(QEvent.Type.MouseMove, _NO_BUTTON, _LEFT)
    yield mouse(QEvent.Type.MouseButtonRelease, _LEFT, _NO_BUTTON)


class HexItem(QGraphicsItem):
    """The art of a distant hex, from the same cache of stamps that the tiles are drawn with."""

    def __init__(self, cell: MapHex, style: MapStyle) -> None:
        super().__init__()
        self._cell, self._style = cell, style
        left, top, right, bottom = layout.bounds([cell.place])
        self._box = QRectF(left, top, right - left, bottom - top)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        with Stamper(painter) as stamper:
            stamp_distant(stamper, self._cell, self._style, painter.transform().m11() * layout.ACROSS)


def item_frames(map_: PlayMap, hex_px: float) -> Iterator[float]:
    scene, items = QGraphicsScene(), [HexItem(cell, map_.map_style) for cell in map_.scene.hexes.values()]
    scene.setBackgroundBrush(map_.map_style.background)
    scene.setSceneRect(area_of(map_.scene.hexes))
    for item in items:
        scene.addItem(item)
    view = QGraphicsView(scene)
    view.setFixedSize(*SIZE)
    view.setTransform(QTransform.fromScale(hex_px / layout.ACROSS, hex_px / layout.ACROSS))
    paints = Paints(view.viewport())
    view.show()
    until(lambda: paints.count)
    for turn in NEAR_FIT:
        paints.count, began = 0, time.perf_counter()
        view.scale(ZOOM_STEP ** (turn / NOTCH), ZOOM_STEP ** (turn / NOTCH))
        until(lambda: paints.count)
        yield (time.perf_counter() - began) / paints.count


def viewing(window: Window) -> dict[str, list[float]]:
    if window.play is None or window.backup_scheduler is None:
        raise RuntimeError("The campaign did not open.")
    window.hide()  # before its first frame, so that every cache is cold
    window.backup_scheduler.timer.stop()
    map_ = PlayMap(window.play.controller, Overlay.NONE)
    map_.setFixedSize(*SIZE)
    map_.fit()
    frames, fitted = Frames(map_), map_.hex_px
    map_.show()
    frames.until_sharp()
    frames.play("near fit", wheeling(map_, NEAR_FIT))
    for way in (1, 1, -1, -1):
        frames.play("zoom", wheeling(map_, [way * NOTCH // 2] * 16))
    for number, hex_px in enumerate(PANS):
        map_.look_at(QPointF(2500 - 1200 * number, 1500 * (-1) ** number), hex_px)  # somewhere not yet drawn
        frames.play("pan", dragging(map_))
    map_.hide()
    found = frames.found
    return {**found, "zoom": found["zoom"] + found["near fit"], "items": list(item_frames(map_, fitted))}


if __name__ == "__main__":
    drive(sys.argv[1], viewing)
