"""A plan's picture on a screen, in two layers: its art, and the lettering over that.

Each is painted a step at a time, out of sight, while its last picture stands in. Where it can, it repaints only what a
move or a pan has changed or uncovered.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple, cast

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.floor.art import REACH, is_unseen
from referee_screen.drawing.floor.labels import LABEL_REACH, SIGN_REACH, heading_of
from referee_screen.drawing.floor.paint import enter_plan, ground_steps, lettering_steps, margins_of, size_of_lettering
from referee_screen.drawing.floor.plan_index import index_of, widened
from referee_screen.floors.plan import OUTSIDE
from referee_screen.floors.scene import FloorScene, TokenLook

_MOST_PATCHES = 6  # beyond this, one repaint round them all is quicker

Contents = dict[Hashable, QRectF]
"""Each thing in view, as everything that it is painted from, with the squares that it may paint on."""


class PlanView(NamedTuple):
    """All that a layer's picture depends on."""

    scene: FloorScene
    style: MapStyle
    size: QSize
    ratio: float
    transform: QTransform  # from squares to logical pixels

    @property
    def to_pixels(self) -> QTransform:
        """From squares to the device's pixels, with the origin on a whole one so that a pan moves by whole pixels."""
        size, x, y = (one * self.ratio for one in (self.transform.m11(), self.transform.dx(), self.transform.dy()))
        return QTransform(size, 0, 0, size, round(x), round(y))

    @property
    def squares(self) -> QRectF:
        return self.to_pixels.inverted()[0].mapRect(QRectF(QPointF(), QSizeF(self.size) * self.ratio))


class PlanLayer(ABC):
    """The last finished picture of one layer, and the work on the next."""

    _format: QImage.Format

    def __init__(self) -> None:
        self.image = QImage()
        self.wanted: PlanView | None = None
        self._shown: PlanView | None = None
        self._listed: Contents | None = None  # the contents of what is shown, to spare listing them twice
        self._steps: Generator[None, None, None] | None = None

    @property
    def is_finished(self) -> bool:
        return self._steps is None

    def forget(self) -> None:
        """Drops the picture, so that it does not stand in for the next."""
        self.give_up()
        self.image, self._shown, self._listed = QImage(), None, None

    def give_up(self) -> None:
        """Drops the work on the next picture."""
        if self._steps:
            self._steps.close()
        self._steps = self.wanted = None

    def want(self, view: PlanView, *, is_moving: bool = False) -> None:
        """Makes this the next picture, for `work` to paint. One that is moving is not worth painting whole."""
        view, last = view._replace(scene=self._needed(view.scene)), self.wanted
        if is_moving and last and last._replace(transform=view.transform) == view and not self._can_patch(view):
            return
        if view != last:
            self.give_up()
            self._steps = None if view == self._shown else self._paint(view)
        self.wanted = view

    def work(self, *, seconds: float = math.inf, steps: float = math.inf) -> None:
        """Paints on until the picture is finished, or for so long, or for so many steps."""
        deadline = time.perf_counter() + seconds
        painting, self._steps = self._steps, None  # so that one that fails is not tried for ever
        for done, _ in zip(count(1), painting or ()):
            if done >= steps or time.perf_counter() >= deadline:
                self._steps = painting
                return

    def draw(self, painter: QPainter, view: PlanView) -> None:
        """Draws the last finished picture, moved and stretched to where this view has the plan."""
        if self._shown:
            painter.save()
            moved = self._shown.to_pixels.inverted()[0] * view.to_pixels
            if abs(moved.m11() - 1) < 1e-9:
                moved = QTransform.fromTranslate(round(moved.dx()), round(moved.dy()))
            then, now = self._shown.ratio, 1 / view.ratio
            painter.setTransform(QTransform.fromScale(then, then) * moved * QTransform.fromScale(now, now))
            painter.drawImage(0, 0, self.image)
            painter.restore()

    def covers(self, view: PlanView) -> bool:
        """True if the last finished picture leaves no part of this view bare."""
        old = self._shown
        return old is not None and (old.size, old.ratio, old.transform) == (view.size, view.ratio, view.transform)

    def _can_patch(self, view: PlanView) -> bool:
        old = self._shown
        return (
            old is not None
            and (old.style, old.size, old.ratio) == (view.style, view.size, view.ratio)
            and abs(view.transform.m11() / old.transform.m11() - 1) < 1e-9
            and (mode := self._mode(view)) is not None
            and mode == self._mode(old)
        )

    def _paint(self, view: PlanView) -> Generator[None, None, None]:
        image, listed = QImage(view.size * view.ratio, self._format), None
        if image.isNull():
            return
        stale = QRegion(image.rect())
        if self._shown and self._can_patch(view):
            stale = self._keep(image, (view.to_pixels.map(QPointF()) - self._shown.to_pixels.map(QPointF())).toPoint())
            if view.scene != self._shown.scene:
                listed = self._contents(view)
                yield
                is_listed = self._listed is not None and self._shown.transform == view.transform
                old = self._listed if is_listed else self._contents(view._replace(scene=self._shown.scene))
                stale += _changes(old or {}, listed, view.to_pixels, image.rect())
        with QPainter(image) as painter:
            for patch in _rectangles(stale, 1 if index_of(view.scene.plan).is_plain else _MOST_PATCHES):
                painter.save()
                painter.setClipRect(patch)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(patch, self._blank(view.style))
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                enter_plan(painter, view.to_pixels)
                try:
                    yield from self._paint_steps(painter, view)
                finally:
                    painter.restore()
        image.setDevicePixelRatio(view.ratio)
        self.image, self._shown, self._listed = image, view, listed

    def _keep(self, image: QImage, shift: QPoint) -> QRegion:
        """Copies the old picture into the new, and returns what that leaves bare."""
        kept = self.image.rect().translated(shift)
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(kept, self.image)
        return QRegion(image.rect()) - QRegion(kept)

    @abstractmethod
    def _needed(self, scene: FloorScene) -> FloorScene:
        """The scene without what this layer never shows, so that a change to that costs nothing."""

    @abstractmethod
    def _mode(self, view: PlanView) -> Hashable:
        """The settings whose change repaints the whole layer, or None if it can only ever be painted whole."""

    @abstractmethod
    def _contents(self, view: PlanView) -> Contents: ...

    @abstractmethod
    def _blank(self, style: MapStyle) -> QColor: ...

    @abstractmethod
    def _paint_steps(self, painter: QPainter, view: PlanView) -> Iterator[None]: ...


class ArtLayer(PlanLayer):
    """Rock, floors, furniture, walls and doors, or else the floor's own picture."""

    _format = QImage.Format.Format_RGB32

    def _needed(self, scene: FloorScene) -> FloorScene:
        tokens = scene.tokens if scene.picture and not (scene.seen or scene.brushed) else {}  # they bring on the fog
        return replace(scene, names={}, marks={}, tokens=tokens, token_looks=(), arena=None)

    def _mode(self, view: PlanView) -> Hashable:
        scene, index = view.scene, index_of(view.scene.plan)
        return None if scene.picture or index.is_plain else (scene.for_players, scene.plan.feet, index.is_large)

    def _contents(self, view: PlanView) -> Contents:
        scene, index, near = view.scene, index_of(view.scene.plan), widened(view.squares, SIGN_REACH)
        found: Contents = {}
        for number in (chamber.number for chamber in index.chambers_in(near)):
            ways = tuple((door.way, door.path, door.jambs) for door in index.doors_of(number))
            area = widened(index.chamber_area[number], REACH)
            found[index.steady_chamber(number), is_unseen(scene, number), ways] = area
        for door in index.doors_in(near):
            look = scene.door_looks.get(door.number)
            state = look and look._replace(words=""), is_unseen(scene, door.start, door.end)
            found[index.steady_door(door), state] = widened(index.door_area[door.number], SIGN_REACH)
        return found

    def _blank(self, style: MapStyle) -> QColor:
        return style.background

    def _paint_steps(self, painter: QPainter, view: PlanView) -> Iterator[None]:
        return ground_steps(painter, view.scene, view.style)


class LetteringLayer(PlanLayer):
    """Numbers, names, marks, signs, the title and the scale. A step is one room's."""

    _format = QImage.Format.Format_ARGB32_Premultiplied

    def _needed(self, scene: FloorScene) -> FloorScene:
        # It matters only whether there are any tokens to be drawn over it, and whether there is a fight.
        looks = (TokenLook(0, ""),) if scene.token_looks else ()
        return replace(scene, door_looks={}, token_looks=looks, arena=scene.arena and (0, 0, 0, 0))

    def _mode(self, view: PlanView) -> Hashable:
        scene, size = view.scene, size_of_lettering(view.scene, view.transform.m11())
        is_plain = index_of(scene.plan).is_plain
        return scene.for_players, scene.plan.feet, scene.arena, scene.token_looks, scene.picture, is_plain, size

    def _contents(self, view: PlanView) -> Contents:
        scene, index = view.scene, index_of(view.scene.plan)
        scale = size_of_lettering(scene, view.transform.m11())
        near = widened(view.squares, SIGN_REACH * scale)
        party = tuple(sorted(scene.tokens.values()))  # a token's letters depend on everybody's names
        found: Contents = {}
        for chamber in index.chambers_in(near):
            number = chamber.number
            key = None if scene.for_players else scene.keys.get(number) or number
            words = scene.names.get(number), key, tuple(one.kind for one in scene.marks.get(number, ()))
            tokens = scene.tokens.get(number) and (scene.tokens[number], party)
            area = widened(index.chamber_area[number], LABEL_REACH * scale)
            found[chamber.squares, chamber.is_corridor, is_unseen(scene, number), words, tokens] = area
        for door in index.doors_of(OUTSIDE):
            if (area := widened(index.door_area[door.number], SIGN_REACH * scale)).intersects(near):
                found[index.steady_door(door), scene.stairs_to.get(door.number)] = area
        outside = scene.tokens.get(OUTSIDE) and (scene.tokens[OUTSIDE], party, not index.chambers)
        return found | {(area.getRect(), heading_of(scene), outside): area for area in margins_of(scene)}

    def _blank(self, style: MapStyle) -> QColor:
        return QColor(Qt.GlobalColor.transparent)

    def _paint_steps(self, painter: QPainter, view: PlanView) -> Iterator[None]:
        return lettering_steps(painter, view.scene, view.style, view.transform.m11())


def _changes(old: Contents, new: Contents, to_pixels: QTransform, whole: QRect) -> QRegion:
    """The pixels in which two scenes differ."""
    patches: list[QRect] = []
    for key in old.keys() ^ new.keys():
        patch = to_pixels.mapRect(new.get(key) or old[key]).toAlignedRect() & whole
        for other in [other for other in patches if other.intersects(patch)]:
            patches.remove(other)
            patch |= other
        patches.append(patch)
    return sum(map(QRegion, patches), QRegion())


def _rectangles(region: QRegion, most: int) -> list[QRect]:
    rectangles = list(cast(Iterable[QRect], region))  # PySide's stubs do not say that it can be iterated
    return rectangles if len(rectangles) <= most else [region.boundingRect()]
