"""The referee's map in play, with pan and zoom. A click selects; an arrow, a double click or a key moves the party."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPen, QPolygonF, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from referee_screen.drawing.base.style import STYLES
from referee_screen.drawing.hexes.annotations import party_boxes
from referee_screen.drawing.hexes.pins import clear_of, paint_pins, pin_box
from referee_screen.drawing.hexes.stamp_cache import Stamper
from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Side
from referee_screen.model.reference import to_side
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.world import Level
from referee_screen.rules.dealings.loose_ends import pins_on
from referee_screen.rules.people.exit_clues import clues_at
from referee_screen.rules.supplies.light import is_dark
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.pathfinding import TravelTo
from referee_screen.scenes.level import Overlay
from referee_screen.scenes.live_scene import MOST_AT_ONCE, LiveScene
from referee_screen.ui.canvas.gestures import follow_gesture
from referee_screen.ui.canvas.hex_canvas import LARGEST_HEX, SMALLEST_HEX, HexCanvas
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.play.map import exits
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.slices import Slices

CLOSEST_FIT = 170.0
LEADS_WIDTH = 280  # of the list that floats at the top left
_PIN_REACH = 400  # pixels from the middle of its hex, at the closest zoom and with many numbers


class PlayMap(HexCanvas):
    takes_dungeons = True
    scene_changed = Signal()

    def __init__(self, controller: CampaignController, overlays: Overlay) -> None:
        live = LiveScene(controller.campaign, controller.level, overlays, dark=is_dark(controller.campaign))
        scene = live.scene
        super().__init__(scene, STYLES[theme.current().map_style], veils_unseen=True)
        self._live, self._catching_up, self._put_off = live, Slices(self), Slices(self)
        self._show_live_scene()
        self._overlays = overlays
        self._controller = controller
        self.keys: dict[Direction, str] = {}  # for the arrows
        self._hovered: Direction | None = None
        self._pressed_at: QPointF | None = None
        self._centre_at_press = QPointF()
        self._covered = 0
        self.floating: QWidget | None = None  # something at the top left that the party is kept clear of
        self.is_about_to_hide: Callable[[], bool] = lambda: False
        self._pins = pins_on(controller.campaign, scene.level)
        self._shown: object = None
        self._dragging = self._took_arrow = False
        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setMinimumSize(320, 220)
        controller.changed.connect(self._changed)
        controller.selected.connect(self._selected)

    def _changed(self, update: ChangeSet) -> None:
        is_resized = update.touches(Level) and len(self.scene.extent) > MOST_AT_ONCE
        if (is_resized or len(update.changes) > MOST_AT_ONCE) and not self.isVisible():
            self._put_off.run(iter(()), lambda: self._follow(None))  # the frame is for the page that is on show
        else:
            self._follow(update)

    def _follow(self, update: ChangeSet | None) -> None:
        """With no update, anything may have changed."""
        old, campaign, changes = self.scene, self._controller.campaign, update.changes if update else None
        self._live.follow(self._controller.level, changes, self._overlays, dark=is_dark(campaign))
        self._show_live_scene()
        if self.scene.level != old.level or update is None or update.touches(Lead, Person, Ruleset):
            self._pins = pins_on(campaign, self.scene.level)
        if self.scene.level != old.level:
            self.fit()
        elif self.scene.party is not None and self.scene.party != old.party:
            self._hovered = None
            self.keep_party_in_view()
        if not self.is_about_to_hide():
            self._refresh()

    def _refresh(self) -> None:
        """Brings what lies over the map up to date. A hidden map waits until it is shown."""
        if not self.isVisible():
            return
        self.scene_changed.emit()
        if (shown := self._marks()) != self._shown:  # most turns change nothing on the map
            self._shown = shown
            self.update()

    def _marks(self) -> object:
        """What an act can change of all that `paint_over` paints. It does not change as the map is dragged."""
        progress = self._journey_progress()
        arrows = [(arrow.direction, arrow.is_open, progress.get(arrow.direction)) for arrow in self.arrows()]
        return arrows, self._route_stops(), self.price_shown(), self._pins

    def showEvent(self, event: QShowEvent) -> None:
        self._put_off.finish()
        self._refresh()

    def _journey_progress(self) -> dict[Direction | None, float]:
        """The share that has passed of each unfinished activity, by the side that it leads through."""
        return {
            activity.side: activity.passed / activity.minutes
            for activity in self._controller.campaign.agenda.activities
            if activity.minutes
        }

    def _selected(self) -> None:
        if self._controller.level != self.scene.level:
            self._changed(ChangeSet(()))
        elif not self._controller.is_following:
            self._shown = self._marks()
        self.update()

    def show_overlays(self, overlays: Overlay) -> None:
        self._overlays = overlays
        self._live.follow(self._controller.level, (), overlays, dark=self.scene.dark)
        self._caught_up()

    def _show_live_scene(self) -> None:
        self.show_scene(self._live.scene)
        if self._live.is_behind:
            self._catching_up.run(self._live.catch_up(), self._caught_up)

    def _caught_up(self) -> None:
        self._show_live_scene()
        self.scene_changed.emit()

    @property
    def is_still(self) -> bool:
        return super().is_still and not self.is_behind

    @property
    def is_behind(self) -> bool:
        """True while the far hexes of a large level are still to come."""
        return self._live.is_behind

    def show_keys(self, keys: dict[Direction, str]) -> None:
        self.keys = keys
        self.update()

    def restyle(self) -> None:
        self.show_scene(self.scene, STYLES[theme.current().map_style])
        self.scene_changed.emit()

    def fit(self) -> None:
        # The list of leads is at the top left, and a map leaves its corners empty, so it may overlap a little.
        left = LEADS_WIDTH * 3 // 4 if self._pins else 0
        centre, hex_px = self.fitting(self._controller.campaign.rolled_places(self.scene.level), left + self._covered)
        hex_px = min(CLOSEST_FIT, hex_px * 0.92)
        self.look_at(centre + QPointF((self._covered - left) / 2 * layout.ACROSS / hex_px, 0), hex_px)

    def set_covered_width(self, pixels: int) -> None:
        """Says how many pixels the legend hides on the right, so that the party is kept clear of it."""
        self._covered = pixels
        self.keep_party_in_view()

    def show_hex(self, level: int, place: Place) -> None:
        self._controller.select(level, place)
        self.glide_to(QPointF(*layout.centre(place)))

    def keep_party_in_view(self) -> None:
        place = self.scene.party
        if place is None or not self.isVisible():
            return
        margin = int(self.hex_px * 0.5 + 45)
        point, clear = (
            self.point_of(place).toPoint(),
            self.rect().adjusted(margin, margin, -margin - self._covered, -margin),
        )
        is_covered = (
            self.floating
            and not self.floating.isHidden()
            and self.floating.geometry().adjusted(0, 0, margin, margin).contains(point)
        )
        if is_covered or not clear.contains(point):
            self.glide_to(QPointF(*layout.centre(place)) + QPointF(self._covered / 2 / self.scale, 0))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zooms by a factor, keeping still the point `about`, or else the middle."""
        offset = QPointF() if about is None else about - QRectF(self.rect()).center()
        hex_px = min(LARGEST_HEX, max(SMALLEST_HEX, self.hex_px * factor))
        self.look_at(self.centre + offset / self.scale - offset * layout.ACROSS / hex_px, hex_px)

    def pan(self, pixels: QPointF, start: QPointF | None = None) -> None:
        centre = (self.centre if start is None else start) + pixels / self.scale
        # The level can never be dragged out of sight.
        reach = self._controller.campaign.one(Level, self.scene.level).extent.reach * layout.ACROSS
        self.look_at(QPointF(min(reach, max(-reach, centre.x())), min(reach, max(-reach, centre.y()))))

    def arrows(self) -> list[exits.Arrow]:
        party = self.scene.party
        return [] if party is None else exits.arrows(self._controller.campaign, self.point_of(party), self.hex_px)

    def price_shown(self) -> tuple[str, ...] | None:
        return None if self._hovered is None else exits.price_lines(self._controller.campaign, self._hovered)

    def _arrow_at(self, point: QPointF) -> Direction | None:
        return next((arrow.direction for arrow in self.arrows() if arrow.contains(point)), None)

    def _arrow_boxes(self) -> list[QRectF]:
        """Each arrow, with the key cap beyond it."""
        middles = (arrow.centre + QPointF(*layout.towards(arrow.direction, 9)) for arrow in self.arrows())
        return [QRectF(at.x() - 23, at.y() - 23, 46, 46) for at in middles]

    def _placed_pins(self) -> list[tuple[QPointF, str]]:
        """The middle of each pinned hex, shifted if an arrow would hide its pin, with the pin's numbers."""
        to_pixels = self.transform()
        boxes = [*self._arrow_boxes(), *map(to_pixels.mapRect, party_boxes(self.scene, self.hex_px))]
        middles = ((to_pixels.map(QPointF(*layout.centre(place))), text) for place, text in self._pins.items())
        return [(clear_of(boxes, middle, text, self.hex_px), text) for middle, text in middles]

    def label_boxes(self) -> list[QRectF]:
        return [pin_box(middle, text, self.hex_px) for middle, text in self._placed_pins()] + self._arrow_boxes()

    def paint_under_names(self, painter: QPainter) -> None:
        outline = QPolygonF([QPointF(*corner) * self.scale for corner in layout.CORNERS])
        painter.save()
        self.keep_off_number(painter, selected := self._controller.selection[1])
        painter.setPen(QPen(theme.colour("accent"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(outline.translated(self.point_of(selected)))
        painter.restore()

    def paint_over(self, painter: QPainter) -> None:
        self._paint_route(painter)
        near = QRectF(self.rect()).adjusted(-_PIN_REACH, -_PIN_REACH, _PIN_REACH, _PIN_REACH)
        paint_pins(painter, [pin for pin in self._placed_pins() if near.contains(pin[0])], self.map_style, self.hex_px)
        arrows = self.arrows()
        progress = self._journey_progress()
        with Stamper(painter) as stamper:
            for arrow in arrows:
                key, is_hovered = self.keys.get(arrow.direction, ""), arrow.direction == self._hovered
                exits.paint_arrow(stamper, arrow, key, hovered=is_hovered, progress=progress.get(arrow.direction, 0))
        for arrow in arrows:
            if arrow.direction == self._hovered and (lines := self.price_shown()):
                clue = clues_at(self._controller.campaign, self._controller.campaign.here).get(arrow.direction, "")
                exits.paint_price(painter, arrow, lines, QRectF(self.rect()).adjusted(6, 6, -6, -6), clue)

    def _route_stops(self) -> list[tuple[int, Place]]:
        route = self._controller.route
        return [self._controller.campaign.here.key, *(leg.to for leg in route.legs)] if route else []

    def _paint_route(self, painter: QPainter) -> None:
        lines = [
            QLineF(self.point_of(start), self.point_of(end))
            for (level, start), (other, end) in pairwise(self._route_stops())
            if level == other == self.scene.level
        ]
        painter.setPen(QPen(theme.colour("window"), 7, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawLines(lines)
        painter.setPen(QPen(theme.colour("accent"), 4, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
        painter.drawLines(lines)

    def _hover(self, direction: Direction | None) -> None:
        self.setCursor(Qt.CursorShape.ArrowCursor if direction is None else Qt.CursorShape.PointingHandCursor)
        if direction != self._hovered:
            self._hovered = direction
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed_at, self._centre_at_press, self._dragging = event.position(), self.centre, False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            self._hover(self._arrow_at(event.position()))
            return
        dragged = self._pressed_at - event.position()
        self._dragging |= dragged.manhattanLength() > QApplication.startDragDistance()
        if self._dragging:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(dragged, self._centre_at_press)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and not self._dragging and event.button() == Qt.MouseButton.LeftButton
        self._pressed_at = None
        self.unsetCursor()
        if not clicked:
            return
        direction, place = self._arrow_at(event.position()), self.place_at(event.position())
        self._took_arrow = direction is not None
        if direction is not None and self._offers_ways_through(direction):
            from referee_screen.ui.forms.blockage_menu import show_ways_through

            show_ways_through(self._controller, direction, self, event.globalPosition().toPoint())
        elif direction is not None:
            self._controller.do(Move(direction=direction))
        elif place in self.scene.extent:
            self._controller.select(self.scene.level, place)

    def _offers_ways_through(self, direction: Direction) -> bool:
        campaign = self._controller.campaign
        if not campaign.rules.people.in_use or campaign.here.sides[direction] is not Side.BLOCKED:
            return False
        from referee_screen.ui.forms.blockage_menu import has_ways_through

        return has_ways_through(campaign, to_side(*campaign.here.key, direction))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        party, place = self.scene.party, self.place_at(event.position())
        # A double click on an arrow has already moved the party once.
        if party is not None and not self._took_arrow and event.button() == Qt.MouseButton.LeftButton:
            direction = next((one for one in DIRECTIONS if party.beyond(one) == place), None)
            if direction is not None and (
                self._controller.route is None or direction in self._controller.campaign.here.known_exits
            ):
                self._controller.do(Move(direction=direction))
            elif self._controller.route and self._controller.selection[1] == place:
                self._controller.do(TravelTo(level=self.scene.level, place=place))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def event(self, event: QEvent) -> bool:
        return follow_gesture(self, event) or super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from referee_screen.ui.play.map.hex_menu import fill_hex_menu

        if event.reason() == QContextMenuEvent.Reason.Mouse:
            place = self.place_at(QPointF(event.pos()))
            if place not in self.scene.extent:
                return
            self._controller.select(self.scene.level, place)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_hex_menu(menu, self._controller)
        menu.popup(event.globalPos())
