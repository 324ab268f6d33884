"""A floor plan as a widget, which pans, zooms and follows the party.

In play, a frame has the tokens and the lettering right at once. New art is painted in slices between events.
"""

from dataclasses import replace

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.base.shapes import point
from referee_screen.drawing.base.style import DARK, MapStyle
from referee_screen.drawing.floor.buffer import ArtLayer, LetteringLayer, PlanView
from referee_screen.drawing.floor.following import (
    framing_the_fight,
    keeping_in_view,
    last_to_move,
    readable_size,
    room_of,
)
from referee_screen.drawing.floor.outlines import SQUARE, heart
from referee_screen.drawing.floor.paint import fitting, floor_bounds, token_spots
from referee_screen.drawing.floor.plan_index import index_of
from referee_screen.drawing.floor.tokens import PlacedToken, Token, paint_tokens, placed, portrait, unread_pictures
from referee_screen.floors.editing import EMPTY
from referee_screen.floors.plan import Square
from referee_screen.floors.scene import FloorScene
from referee_screen.ui.canvas.gestures import follow_gesture

_MARGIN = 8
_FEWEST_SQUARES = 6  # across the view, zoomed right in
_SETTLES_MS = 120
_LABELS_AT_ONCE = 40  # rooms whose lettering is painted before a frame is shown
_SLICE, _SLICE_OF_A_DRAG = 0.003, 0.025  # seconds of painting art, between which the window answers
_UNPAINTED_MS = 50  # after this, a widget that has not been painted must be covered, and works on regardless


def _without_overlays(scene: FloorScene) -> tuple[object, ...]:
    """The parts of a scene that the plan's own picture is made from."""
    return replace(scene, token_looks=(), arena=None), scene.arena is None, not scene.token_looks


class FloorViewer(QWidget):
    scene_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("is_map", True)  # see `Popover.mousePressEvent`
        self.scene = FloorScene("", EMPTY, {}, frozenset(), {})
        self.map_style = DARK
        self._bounds = floor_bounds(self.scene)
        self._owners: dict[Square, int] = {}
        self._art, self._lettering = ArtLayer(), LetteringLayer()
        self._spots: tuple[FloorScene, float, list[Token]] | None = None  # for that scene and size of square
        self._unread: set[bytes] = set()  # portraits that follow with the art
        self._has_new_scene = False  # the scene has changed since the last slice
        self._viewport: QRectF | None = None  # the squares in view, once it has been zoomed or panned
        self._is_view_set = False  # the referee has set the zoom
        self._followed = ""  # the character who is kept in view
        self._headroom = 0
        self._slice_timer = QTimer(self, singleShot=True)
        self._slice_timer.timeout.connect(self._paint_a_slice)
        self._redraw_timer = QTimer(self, singleShot=True, interval=_SETTLES_MS)
        self._redraw_timer.timeout.connect(self.update)
        self.setAccessibleName("Floor plan")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def is_still(self) -> bool:
        """True once all of the art has been painted."""
        return not (self._slice_timer.isActive() or self._redraw_timer.isActive())

    def show_floor(self, scene: FloorScene, style: MapStyle) -> None:
        before = self.scene
        if scene == before and style is self.map_style:
            return
        self._unread, self._has_new_scene = unread_pictures(scene.token_looks), True
        self._expect_work()
        if style is self.map_style and _without_overlays(scene) == _without_overlays(before):
            self.scene = scene  # only what is drawn over the plan has changed
            if scene.arena and not self._is_view_set:
                self._follow(None)
            self.update()
        else:
            is_elsewhere = (scene.title, scene.floor) != (before.title, before.floor)
            if is_elsewhere or (scene.arena is None) != (before.arena is None):
                self._viewport, self._is_view_set = None, False
            if is_elsewhere or style is not self.map_style or (not self.isVisible() and scene.plan != before.plan):
                self._forget_picture()
            if scene.plan is not before.plan:
                self._owners = scene.plan.owners()
            self.scene, self.map_style = scene, style
            self._followed = last_to_move(scene, before, self._followed)
            self._invalidate()
            if scene.tokens != before.tokens or not self._is_view_set:
                self._follow(room_of(self.scene, self._followed))
            self.scene_changed.emit()

    def _follow(self, room: int | None) -> None:
        """Keeps a room in view, having zoomed in on it if the plan is too large to read whole."""
        target = self._target()
        if self.scene.arena:
            if not self._is_view_set:
                self._viewport = framing_the_fight(self.scene.arena, self._viewport)
            return
        if not self._is_view_set:
            size = None if room is None else readable_size(self.scene, self._bounds, target.size())
            if size is None:
                self._viewport = None
            elif self._viewport is None or self._viewport.size() != size:
                self._viewport = QRectF(self._bounds.bottomRight(), size)  # off the plan, so it is centred afresh
        if self._viewport and room is not None:
            view = self.transform().inverted()[0].mapRect(target)
            self._viewport.translate(keeping_in_view(self.scene, room, view, self._bounds).center() - view.center())

    def showEvent(self, event: QShowEvent) -> None:
        self._expect_work()

    def hideEvent(self, event: QHideEvent) -> None:
        self._art.give_up()
        self._lettering.give_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._expect_work()
        if not self._is_view_set:
            self._follow(room_of(self.scene, self._followed))

    def fit(self) -> None:
        self._viewport, self._is_view_set = None, True
        self._invalidate()

    def find_party(self) -> None:
        """Goes back to the view that it opened with, which follows the party."""
        self._viewport, self._is_view_set = None, False
        self._follow(room_of(self.scene, self._followed))
        self._invalidate()

    def pan(self, pixels: QPointF) -> None:
        self._look_at((self._viewport or self._bounds).translated(pixels / self.transform().m11()))

    def hold_still(self) -> None:
        """Keeps the present view, which then stops refitting itself when the plan changes."""
        self._viewport, self._is_view_set = self._viewport or QRectF(self._bounds), True

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zooms by a factor, keeping still the point `about`, or else the middle."""
        old = self._viewport or self._bounds
        still = old.center() if about is None else self.transform().inverted()[0].map(about)
        widest = 3 * max(self._bounds.width(), old.width() / 3)
        scale = min(max(1 / factor, _FEWEST_SQUARES / old.width()), widest / old.width())
        self._look_at(QRectF(still + (old.topLeft() - still) * scale, old.size() * scale))

    def _look_at(self, viewport: QRectF) -> None:
        """Shows these squares, shifted if need be so that the plan is never out of sight."""
        middle, plan = viewport.center(), self._bounds
        x, y = min(max(middle.x(), plan.left()), plan.right()), min(max(middle.y(), plan.top()), plan.bottom())
        self._viewport, self._is_view_set = viewport.translated(QPointF(x, y) - middle), True
        self._redraw_timer.start()
        self.update()

    def event(self, event: QEvent) -> bool:
        is_moved = event.isPointerEvent() and not self.scene.for_players and follow_gesture(self, event)
        return is_moved or super().event(event)

    def _invalidate(self) -> None:
        spare = self._spare_squares()
        self._bounds = floor_bounds(self.scene) + QMarginsF(spare, spare / 2, spare, spare / 2)
        self._expect_work()
        self.update()

    def _spare_squares(self) -> int:
        """How much empty grid is shown on each side of the plan."""
        return 0

    def _target(self) -> QRectF:
        margin = _MARGIN if min(self.width(), self.height() - self._headroom) > 4 * _MARGIN else 0
        return QRectF(self.rect()) - QMarginsF(margin, margin + self._headroom if margin else 0, margin, margin)

    def leave_headroom(self, pixels: int) -> None:
        """Keeps the top of the widget clear of the plan's title, for buttons that float there."""
        if pixels != self._headroom:
            self._headroom = pixels
            self._invalidate()

    def transform(self) -> QTransform:
        """The transform from the plan's squares to the widget's pixels."""
        return fitting(self._viewport or self._bounds, self._target())

    def point_of(self, room: int) -> QPointF:
        """Where a room is on the widget, or the widget's middle if the room is not on the plan."""
        chamber = index_of(self.scene.plan).chamber.get(room)
        return self.transform().map(point(heart(chamber.squares) / SQUARE)) if chamber else self._target().center()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_plan(painter)
            paint_tokens(painter, self.placed_tokens())

    def placed_tokens(self) -> list[PlacedToken]:
        """Where each token goes on the widget. One whose portrait has still to be read has its letters."""
        looks = [replace(one, picture=None) if one.picture in self._unread else one for one in self.scene.token_looks]
        return placed(looks, self._token_spots(), self.transform())

    def _token_spots(self) -> list[Token]:
        """Where tokens stand in their rooms. Like the lettering, they keep their size until a zoom is over."""
        lettered = self._lettering.wanted if self._redraw_timer.isActive() else None
        square = (lettered.transform if lettered else self.transform()).m11()
        if self._spots is None or self._spots[0] is not self.scene or self._spots[1] != square:
            self._spots = self.scene, square, token_spots(self.scene, square) if square else []
        return self._spots[2]

    def _art_may_follow(self) -> bool:
        """True if a frame need not wait for the art. A small plan that is being edited is painted at once."""
        return bool(self.scene.token_looks) or index_of(self.scene.plan).is_large

    def _forget_picture(self) -> None:
        self._art.forget()
        self._lettering.forget()

    def _expect_work(self) -> None:
        self._slice_timer.start(_UNPAINTED_MS)

    def _want_picture(self) -> PlanView:
        view = PlanView(self.scene, self.map_style, self.size(), self.devicePixelRatioF(), self.transform())
        self._art.want(view, is_moving=self._redraw_timer.isActive())
        if self.scene.arena and not self.scene.tokens:  # a fight has no lettering of its own
            self._lettering.forget()
        else:
            self._lettering.want(view, is_moving=self._redraw_timer.isActive())
        return view

    @property
    def _is_finished(self) -> bool:
        return self._art.is_finished and self._lettering.is_finished and not self._unread

    def _paint_plan(self, painter: QPainter) -> None:
        self._draw_layers(painter, self._begin_picture())

    def _begin_picture(self) -> PlanView:
        """Paints as much as this frame must have, and leaves the rest to slices."""
        view = self._want_picture()
        self._lettering.work(steps=_LABELS_AT_ONCE)
        if not self._art_may_follow():
            self._art.work()
            self._lettering.work()
        elif self._redraw_timer.isActive():  # or what a drag uncovers would be bare
            self._art.work(seconds=_SLICE_OF_A_DRAG)
        if self._is_finished:
            self._slice_timer.stop()
        else:
            self._slice_timer.start(0)
        return view

    def _draw_layers(self, painter: QPainter, view: PlanView) -> None:
        if not self._art.covers(view):
            painter.fillRect(self.rect(), self.map_style.background)
        self._art.draw(painter, view)
        self._lettering.draw(painter, view)

    def _paint_a_slice(self) -> None:
        if not self.isVisible():
            return
        self._want_picture()
        if self._has_new_scene:  # whatever else the act has changed is painted first, in both windows
            self._has_new_scene = False
            self._slice_timer.start(0)
            return
        if not self._lettering.is_finished:
            self._lettering.work(seconds=_SLICE)
        elif not self._art.is_finished:
            self._art.work(seconds=_SLICE)
            if self._art.is_finished:
                self.update()
        elif self._unread:
            portrait(self._unread.pop())
        if self._is_finished:
            self._finish()
        else:
            self._slice_timer.start(0)

    def _finish(self) -> None:
        """Shows the picture, now that all of it has been painted."""
        self.update()
