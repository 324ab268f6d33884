"""The floor plan on the players' screen: lit by what they carry, and on a flat television an inch to the square."""

import math
from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QHideEvent, QImage, QMoveEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.style import DARK, faded
from referee_screen.drawing.floor import light
from referee_screen.drawing.floor.buffer import PlanView
from referee_screen.drawing.floor.following import area_to_see
from referee_screen.drawing.floor.tokens import PlacedToken, paint_tokens
from referee_screen.players.view import PlayerView
from referee_screen.ui.canvas.floor_viewer import FloorViewer
from referee_screen.ui.players.tween import Tween

_MOVES_MS = 260
_TOKENS_IN_THE_DARK = 0.55  # opacity


class PlayersPlan(FloorViewer):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._is_dark, self._flat_inches = False, 0.0
        self._corner: QPointF | None = None  # on a flat screen, the point of the plan at the window's top left
        self._lit = QImage()  # the plan with its shade
        self._lit_from: tuple[object, ...] = ()  # what that was made from
        self._tokens: list[PlacedToken] = []  # as they were last painted, or where they were gliding to
        self._starts: dict[int, PlacedToken] = {}  # where each glides from
        self._old = QImage()  # the picture from before an act, which stays until the next can fade in over it
        self._glide, self._fade = Tween(self, _MOVES_MS), Tween(self, _MOVES_MS)
        self._fade.finished.connect(self._drop_old)

    @property
    def is_still(self) -> bool:
        return super().is_still and self._glide.is_still and self._fade.is_still

    def present(self, view: PlayerView, *, at_once: bool) -> None:
        """Shows the view's plan, if it has one. `at_once`, nothing of the last is seen again, even for a frame."""
        if view.floor is None:
            return
        # The heading names the room, so the names need not cover a picture.
        floor = replace(view.floor, title="", names={} if view.floor.picture else view.floor.names)
        if (floor, view.scene.dark, view.flat_inches or 0) == (self.scene, self._is_dark, self._flat_inches):
            return
        self._stop()
        if view.animated and self.isVisible() and not at_once and not self._lit.isNull():
            self._old, self._starts = self._lit, {one.look.who: one for one in self._tokens}
            self._glide.start()
        # The last art stands in for the next only if they still know all of it.
        if at_once or (floor.plan is not self.scene.plan and not self._owners.keys() <= floor.plan.owners().keys()):
            self._forget_picture()
        is_resized = (view.flat_inches or 0) != self._flat_inches
        self._is_dark, self._flat_inches = view.scene.dark, view.flat_inches or 0
        self.show_floor(floor, DARK)
        self._expect_work()
        if is_resized:
            self._corner = None
            self.find_party()

    def _stop(self) -> None:
        self._glide.stop()
        self._fade.stop()
        self._drop_old()

    def _drop_old(self) -> None:
        self._old = QImage()
        self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        self._forget_picture()
        self._lit, self._lit_from = QImage(), ()

    def moveEvent(self, event: QMoveEvent) -> None:
        if self._flat_inches:
            self.find_party()

    def _follow(self, room: int | None) -> None:
        """On a flat screen the grid stays put under the miniatures, until play reaches the edge of the screen."""
        if not self._flat_inches:
            super()._follow(room)
            return
        screen, target = self.screen().size(), self._target()
        inch = math.hypot(screen.width(), screen.height()) / self._flat_inches
        inset = (QPointF(self.mapTo(self.window(), QPoint())) + target.topLeft()) / inch
        view = QRectF((self._corner or QPointF()) + inset, QSizeF(target.size()) / inch)
        wanted = area_to_see(self.scene, room, view.size()) or QRectF(self._bounds.center(), QSizeF(1, 1))
        if self._corner is None or not view.contains(wanted):
            view.translate(QPointF((wanted.center() - view.center()).toPoint()))  # by whole squares
        self._corner, self._viewport = view.topLeft() - inset, view

    def _art_may_follow(self) -> bool:
        """False for a floor's own picture, which is painted in one step and whose fog may have closed in."""
        return self.scene.picture is None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._old.isNull() and self._old.size() != self.size() * self.devicePixelRatioF():
            self._stop()
        is_waiting = not self._old.isNull() and self._fade.is_still
        self._tokens = self.placed_tokens()
        if is_waiting:
            self._slice_timer.start(0)
        else:
            self._light_plan(self._begin_picture())
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._old if is_waiting else self._lit)
            if not self._fade.is_still:
                painter.setOpacity(1 - self._fade.share)
                painter.drawImage(0, 0, self._old)
            painter.setOpacity(_TOKENS_IN_THE_DARK if self._is_dark else 1)
            if self._glide.is_still:
                paint_tokens(painter, self._tokens)
            else:
                ways = [(self._starts.get(one.look.who, one), one) for one in self._tokens]
                sizes = {end.look.who: start.radius or end.radius for start, end in ways}
                paint_tokens(painter, [_between(*way, self._glide.share) for way in ways], sizes)

    def _finish(self) -> None:
        if not self._old.isNull() and self._fade.is_still:
            self._tokens = self.placed_tokens()
            self._light_plan(self._want_picture())
            if self._lit is self._old:
                self._drop_old()
            else:
                self._fade.start()
        super()._finish()

    def _light_plan(self, view: PlanView) -> None:
        scene, to_plan = view.scene, view.transform.inverted()[0]
        bearers = [(to_plan.map(QPointF(at.real, at.imag)), look.light) for look, at, _ in self._tokens if look.light]
        lights = [((at.x(), at.y()), reach) for at, reach in bearers]
        layers = self._art.image.cacheKey(), self._lettering.image.cacheKey()
        lighting = scene.plan, scene.door_looks, not scene.arena, lights, self._is_dark
        made_from = layers, lighting, view.transform, view.size, view.ratio
        if made_from == self._lit_from:
            return
        self._lit, self._lit_from = QImage(view.size * view.ratio, QImage.Format.Format_RGB32), made_from
        self._lit.setDevicePixelRatio(view.ratio)
        with QPainter(self._lit) as painter:
            self._draw_layers(painter, view)
            # On a bare picture the party has no place, so there is nowhere for a pool of light to be.
            has_pools = lights and (scene.plan.chambers or scene.arena)
            if self._is_dark or has_pools:
                shade = light.shade_of(scene, lights, view.transform, view.size, self._shade())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(QRectF(self.rect()), shade)

    def _shade(self) -> QColor:
        return faded(DARK.background, light.DARKNESS if self._is_dark else light.REMEMBERED)


def _between(start: PlacedToken, end: PlacedToken, share: float) -> PlacedToken:
    at, radius = start.at + (end.at - start.at) * share, start.radius + (end.radius - start.radius) * share
    return PlacedToken(end.look, at, radius)
