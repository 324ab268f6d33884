"""The players' map of known hexes (fog of war): its framing, its light, its exits, and the referee's pointer."""

import math
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from referee_screen.drawing.base.style import DARK, faded
from referee_screen.drawing.base.text import width_of
from referee_screen.drawing.hexes.annotations import paint_party, party_boxes
from referee_screen.drawing.hexes.stamp_cache import Stamper, around
from referee_screen.drawing.hexes.tiles import area_of
from referee_screen.hexes import layout
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.scene import Scene
from referee_screen.players.view import PlayerView
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from referee_screen.ui.players.boards import board
from referee_screen.ui.players.boards.board import CENTRED, LAMP, NIGHT, TEXT
from referee_screen.ui.players.maps.callouts import ROOM_FOR_A_CLUE, TO_THE_TIP, Callouts, lay_out, paint_callouts
from referee_screen.ui.players.maps.lamplight import LightPool, paint_dark
from referee_screen.ui.players.tween import Tween

# Units across a hex: when following the party, and the most when all that is known fits.
FOLLOWING, CLOSEST = 190, 300
_EXITS_FROM = 60  # exits are marked only on hexes at least this many units across
_FADE = 56
_WALK_MS, _LIGHT_MS = 380, 600
_BEYOND = 30  # map units kept clear round the known hexes, for the marks at their exits


class PlayersMap(HexCanvas):
    def __init__(self, view: PlayerView) -> None:
        super().__init__(_without_party(view.scene), DARK, large_numbers=True)
        self._view, self._unit = view, 1.0
        self._framed: tuple[object, ...] = ()
        self._target = self.centre  # where the map is gliding to, or has come to rest
        self._walk, self._walked_from = Tween(self, _WALK_MS), QPointF()
        self._dimming, self._dimmed_from = Tween(self, _LIGHT_MS), LightPool.of(view)
        self._callouts: Callouts | None = None
        self._exits: dict[Place, list[Direction]] = {}  # the untaken ones of each hex that has been in view

    @property
    def is_still(self) -> bool:
        return super().is_still and self._walk.is_still and self._dimming.is_still

    def present(self, view: PlayerView, unit: float, *, animated: bool) -> None:
        old, was_at, was_lit = self._view, self._party_at(), self._pool()
        self._view, self._unit, pool = view, unit, LightPool.of(view)
        self.show_scene(_without_party(view.scene))
        if view.scene.hexes is not old.scene.hexes:
            self._exits = {}
        animated = animated and self._framed[-2:] == (self.size(), unit) and view.scene.level == old.scene.level
        if pool != LightPool.of(old) or not animated:
            self._dimmed_from = was_lit
            self._dimming.play(animated=animated)
        if pool != was_lit:
            self.update()
        notes = view.pins, view.clues, pool.is_pitch_dark, view.scene.dark, view.fight is None
        framed = view.scene.party, view.framing, view.pointed_at, notes, self.size(), unit
        if view.scene.hexes is old.scene.hexes and framed == self._framed and (animated or self._walk.is_still):
            return
        self._framed, self._callouts = framed, None
        centre, hex_px = self._framing()
        if centre != self._target or view.scene.party != old.scene.party or not animated:
            self._walked_from = self._party_at() if old.scene.party is None else was_at
            self._walk.play(animated=animated)
        if hex_px != self.hex_px or not animated:
            self.look_at(centre, hex_px)
        elif centre != self._target:
            self.glide_to(centre)
        self._target = centre
        self.update()

    def _party_at(self) -> QPointF:
        """Where the party's mark is on its way from hex to hex, in map units."""
        goal = QPointF(*layout.centre(self._view.scene.party or CENTRE))
        return goal + (self._walked_from - goal) * (1 - self._walk.share)

    def _pool(self) -> LightPool:
        pool = LightPool.of(self._view)
        return pool if self._dimming.is_still else self._dimmed_from.towards(pool, self._dimming.share)

    @property
    def callouts(self) -> Callouts:
        """The clues and pins, as they lie once the map has come to rest. In the dark or a fight there are none."""
        if self._callouts is None:
            view, unit, size = self._view, self._unit, QSizeF(self.size()) / self._unit
            origin = QRectF(QPointF(), size).center() - self._target * self.scale / unit
            view = view if self.hex_px >= _EXITS_FROM * unit else replace(view, clues=())
            is_bare = LightPool.of(view).is_pitch_dark or view.fight
            self._callouts = Callouts() if is_bare else lay_out(view, size, origin, self.hex_px / unit)
        return self._callouts

    def label_boxes(self) -> list[QRectF]:
        """What the clues, pins, exits and party cover, for the map's own lettering to keep clear of."""
        boxes = party_boxes(self._view.scene, self.hex_px / self._unit)
        for place, side in self._untaken_exits():
            middle = QPointF(*layout.centre(place)) + QPointF(*layout.towards(side, 72))
            boxes.append(QRectF(middle - QPointF(7, 7), QSizeF(14, 14)))
        callouts = [QRectF(box.topLeft() * self._unit, box.size() * self._unit) for box in self.callouts.boxes]
        return [*callouts, *map(self.transform().mapRect, boxes)]

    def _untaken_exits(self) -> list[tuple[Place, Direction]]:
        """Each exit in view that leads nowhere known, if the hexes are large enough for it to be marked."""
        if self.hex_px < _EXITS_FROM * self._unit:
            return []
        hexes, found = self._view.scene.hexes, []
        area = self.transform().inverted()[0].mapRect(QRectF(self.rect()).adjusted(-60, -60, 60, 60))
        for place in filter(hexes.__contains__, layout.places_in(area.left(), area.top(), area.right(), area.bottom())):
            if place not in self._exits:
                ways = (side for side in DIRECTIONS if hexes[place].sides[side].can_be_walked)
                self._exits[place] = [side for side in ways if place.beyond(side) not in hexes]
            found += [(place, side) for side in self._exits[place]]
        return found

    def _framing(self) -> tuple[QPointF, float]:
        """The centre and the hex size that the map should have: held, fitted to what is known, or following."""
        view, scene = self._view, self._view.scene
        pointed = [view.pointed_at] if view.pointed_at else []
        if isinstance(view.framing, tuple):
            x, y, width, height = view.framing
            area = QRectF(x - width / 2, y - height / 2, width, height)
            area = area.united(area_of(pointed).adjusted(0, -_BEYOND, 0, 0)) if pointed else area
            return area.center(), self._filling_px(area)
        known = area_of((*scene.hexes, *pointed)).adjusted(-_BEYOND, -_BEYOND, _BEYOND, _BEYOND)
        if scene.party and view.clues:
            for clue in view.clues:
                known |= _room_for_clue(scene.party, clue.side)
        fitted, following = min(self._filling_px(known), CLOSEST * self._unit), FOLLOWING * self._unit
        subject = view.pointed_at or scene.party
        if view.framing == "fit" or subject is None or fitted >= following:
            # The zoom goes in steps, so that most moves keep it and its cached tiles.
            return known.center(), following * 2 ** (math.floor(math.log2(fitted / following) * 5) / 5)
        reach = QSizeF(self.size()) * layout.ACROSS / following / 2
        x, y = layout.centre(subject)
        across = _within(x, known.left() + reach.width(), known.right() - reach.width())
        return QPointF(across, _within(y, known.top() + reach.height(), known.bottom() - reach.height())), following

    def _filling_px(self, area: QRectF) -> float:
        return max(1.0, layout.ACROSS * min(self.width() / area.width(), self.height() / area.height()))

    def paint_over(self, painter: QPainter) -> None:
        self._paint_exits(painter)
        self._paint_dark(painter)
        if party := self._view.scene.party:
            painter.save()
            painter.setTransform(self.transform())
            painter.translate(self._party_at() - QPointF(*layout.centre(party)))
            paint_party(painter, self._view.scene, DARK, self.hex_px / self._unit)
            painter.restore()
        # The words wait for the map to have all but stopped.
        if (opacity := (self._walk.share - 0.9) * 10) > 0:
            painter.save()
            painter.setOpacity(1 if self._walk.is_still else opacity)
            painter.scale(self._unit, self._unit)
            paint_callouts(painter, self.callouts)
            painter.restore()
        if self._view.pointed_at:
            self._paint_pointer(painter, self._view.pointed_at)

    def _paint_exits(self, painter: QPainter) -> None:
        """Paints an arrowhead beyond each exit that leads nowhere known. Those of the party's hex are labelled."""
        scene, scale = self._view.scene, self.scale
        with_clues = set() if self._view.fight else {clue.side for clue in self._view.clues}
        exits = self._untaken_exits()
        painter.save()
        painter.setTransform(self.transform())
        with Stamper(painter) as stamper:
            for place, side in exits:
                (x, y), (across, down) = layout.centre(place), layout.towards(side, 75)
                stamper.stamp((x + across, y + down), around(10), _paint_arrowhead, side, place == scene.party)
        painter.restore()
        for place, side in exits if self.hex_px >= FOLLOWING * self._unit / 1.5 else ():
            if place == scene.party and side not in with_clues:
                box = QRectF(0, 0, 40 * scale, 20 * scale)
                box.moveCenter(self.point_of(place) + QPointF(*layout.towards(side, 95 if side % 3 else 87)) * scale)
                board.write(painter, box, side.name, board.sans(round(16 * scale), bold=True), LAMP, CENTRED)

    def _paint_dark(self, painter: QPainter) -> None:
        """Darkens what the party's light does not reach, and fades the edges, so that the map does not look cut off."""
        ratio = self.devicePixelRatioF()
        wide, high, deep = (math.ceil(side * ratio) for side in (self.width(), self.height(), _FADE * self._unit))
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        at = self.transform().map(self._party_at()) * ratio
        paint_dark(painter, QRect(0, 0, wide, high), at, self.scale * ratio, self._pool())
        for x, y, image in _fades(wide, high, deep):
            painter.drawImage(x, y, image)
        painter.restore()

    def _paint_pointer(self, painter: QPainter, place: Place) -> None:
        unit, middle = self._unit, self.point_of(place)
        scale = max(self.scale, 0.5 * unit)
        outline = QPolygonF([middle + QPointF(*corner) * scale for corner in layout.CORNERS])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in ((faded(LAMP, 0.25), 26), (NIGHT, 12), (TEXT, 6)):
            painter.setPen(QPen(colour, width * unit, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolygon(outline)
        painter.translate(middle - QPointF(0, layout.ACROSS / 2 * scale - 14 * unit))
        painter.scale(unit, unit)
        font = board.sans(44, bold=True)
        wide = width_of(place.label, font) + 36
        flag, pin = QRectF(-wide / 2, -86, wide, 60), QPainterPath()
        pin.addRoundedRect(flag, 12, 12)
        spike = QPainterPath()
        spike.addPolygon(QPolygonF([QPointF(-22, -30), QPointF(), QPointF(22, -30)]))
        painter.setPen(QPen(NIGHT, 4, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(TEXT)
        painter.drawPath(pin.united(spike))
        board.write(painter, flag, place.label, font, NIGHT, CENTRED)


def _room_for_clue(place: Place, side: Direction) -> QRectF:
    """What must be in view, in map units, for a clue to stand beyond its exit while the map follows the party."""
    tip = QPointF(*layout.centre(place)) + QPointF(*layout.towards(side, TO_THE_TIP * layout.ACROSS))
    across, down = (one * layout.ACROSS / FOLLOWING for one in ROOM_FOR_A_CLUE)
    x, y = layout.towards(side, 1)
    wide = math.copysign(across, x) if side % 3 else 1
    return QRectF(tip, QSizeF(wide, math.copysign(down, y))).normalized()


def _paint_arrowhead(painter: QPainter, side: Direction, is_bright: bool) -> None:
    """Paints it in map units, with its tip at the origin."""
    colour, back = faded(LAMP, 1 if is_bright else 0.6), -QPointF(*layout.towards(side, 5))
    wing = QPointF(-back.y(), back.x()) * 1.3
    painter.setPen(QPen(colour, 2.6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline([back - wing, QPointF(), back + wing])


def _without_party(scene: Scene) -> Scene:
    """The scene with no party, whose mark is painted separately: above the dark, and perhaps between hexes."""
    return replace(scene, party=None)


def _within(value: float, low: float, high: float) -> float:
    return (low + high) / 2 if low > high else min(high, max(low, value))


@lru_cache(maxsize=1)
def _fades(wide: int, high: int, deep: int) -> list[tuple[int, int, QImage]]:
    fades = []
    for x, y, across, down, line in (
        (0, 0, wide, deep, (0, 0, 0, deep)),
        (0, high - deep, wide, deep, (0, deep, 0, 0)),
        (0, 0, deep, high, (0, 0, deep, 0)),
        (wide - deep, 0, deep, high, (deep, 0, 0, 0)),
    ):
        image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        gradient = QLinearGradient(*line)
        for stop, opacity in ((0, 1), (0.4, 0.5), (1, 0)):
            gradient.setColorAt(stop, faded(NIGHT, opacity))
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), gradient)
        fades.append((x, y, image))
    return fades
