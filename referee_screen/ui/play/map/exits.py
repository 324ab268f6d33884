"""The arrows at the exits of the party's hex, and the cost of travel that shows while the mouse is over one."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from referee_screen.common.formatting import capitalised
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.hexes.stamp_cache import Stamper, around
from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign
from referee_screen.rules.travel import costs
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, shortened
from referee_screen.ui.widgets.theme import colour

# The movement keys lie on the keyboard as the sides lie on a hex. These are their names on a US keyboard.
KEYS = {Direction.NW: "Q", Direction.N: "W", Direction.NE: "E", Direction.SW: "A", Direction.S: "S", Direction.SE: "D"}
RADIUS, LINE = 14.0, 22
_UPWARDS = (Direction.NW, Direction.N, Direction.NE)
_POINTER = [QLineF(0, 6.5, 0, -6.5), QLineF(-5.5, -1, 0, -6.5), QLineF(5.5, -1, 0, -6.5)]
_CROSS = [QLineF(-4.5, -4.5, 4.5, 4.5), QLineF(-4.5, 4.5, 4.5, -4.5)]


def move_command(direction: Direction) -> str:
    return f"go-{direction.name.lower()}"


class Arrow(NamedTuple):
    direction: Direction
    centre: QPointF
    is_open: bool

    def contains(self, point: QPointF) -> bool:
        offset = point - self.centre
        return offset.x() ** 2 + offset.y() ** 2 <= (RADIUS + 7) ** 2


def arrows(campaign: Campaign, party: QPointF, hex_px: float) -> list[Arrow]:
    here, ways = campaign.here, costs.ways_out(campaign)
    blocked = [side for side in DIRECTIONS if here.sides[side] is Side.BLOCKED and not here.is_unmapped_maze]
    reach = max(38.0, hex_px / 2 + RADIUS * 0.7)
    return [
        Arrow(direction, party + QPointF(*layout.towards(direction, reach)), direction in ways)
        for direction in (sorted((*ways, *blocked)) if campaign.party.inside is None else ())
    ]


def paint_arrow(stamper: Stamper, arrow: Arrow, key: str, *, hovered: bool, progress: float = 0) -> None:
    """Paints one exit. `progress` is the share already walked of an interrupted journey that way, shown as a ring."""
    look = arrow.direction, arrow.is_open, key, hovered, progress, theme.current()
    reach = RADIUS + 12 + 12 * max(1, len(key))  # to the far end of its key cap
    stamper.stamp((arrow.centre.x(), arrow.centre.y()), around(reach), _paint_arrow, *look)


def _paint_arrow(
    painter: QPainter, direction: Direction, is_open: bool, key: str, hovered: bool, progress: float, _: theme.Theme
) -> None:
    """The theme is passed only so that each has stamps of its own."""
    radius = RADIUS * (1.15 if hovered else 1)
    painter.setPen(QPen(colour("panel" if is_open else "danger"), 2))
    painter.setBrush(colour(("accent_hover" if hovered else "accent") if is_open else "raised"))
    painter.drawEllipse(QPointF(), radius, radius)
    if progress:
        ring = QRectF(-radius, -radius, 2 * radius, 2 * radius).adjusted(-4, -4, 4, 4)
        for ink, width, share in ((colour("panel"), 7, 1.0), (colour("text"), 3, progress)):
            painter.setPen(QPen(ink, width))
            painter.drawArc(ring, 90 * 16, int(-360 * 16 * share))
    if is_open and key:
        _paint_key(painter, direction, key)
    painter.rotate(60 * direction if is_open else 0)
    pen = QPen(colour("on_accent" if is_open else "danger"), 2.6)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawLines(_POINTER if is_open else _CROSS)


def _paint_key(painter: QPainter, direction: Direction, key: str) -> None:
    """Paints the arrow's key as a key cap, since a bare W on the north arrow would read as west."""
    font = bold(11 if key[-1].isalnum() else 16)  # or Dvorak's comma could not be told from its full stop
    cap = QRectF(0, 0, max(16, QFontMetricsF(font).horizontalAdvance(key) + 6), 16)
    x, y = layout.towards(direction, RADIUS + 10)
    outwards = 0 if direction in (Direction.N, Direction.S) else math.copysign(cap.width() / 2 - 8, x)
    cap.moveCenter(QPointF(x + outwards, y))
    painter.setPen(QPen(colour("muted"), 1))
    painter.setBrush(colour("raised"))
    painter.drawRoundedRect(cap, 3, 3)
    painter.setPen(colour("text"))
    painter.setFont(font)
    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, key)


def destination(campaign: Campaign, direction: Direction) -> str:
    here = campaign.here
    place = here.place.beyond(direction)
    beyond = campaign.hex(here.level, place)
    return f"{place.label} {beyond.title}" if beyond and beyond.known is not Known.ROLLED else place.label


def price_lines(campaign: Campaign, direction: Direction) -> tuple[str, ...]:
    """The lines shown over an exit: where it leads, what it costs, and then any warnings."""
    here = campaign.here
    title = shortened(f"{capitalised(direction.words)} to {destination(campaign, direction)}", 60)
    if not here.sides[direction].can_be_walked:
        blockage = here.blockage(direction)
        return (title, "Blocked", blockage.name) if blockage else (title, "Blocked")
    fare = costs.travel_cost(campaign, direction)
    return title, capitalised(fare.words), *fare.risks


def paint_price(painter: QPainter, arrow: Arrow, lines: tuple[str, ...], room: QRectF, clue: str = "") -> None:
    title, price, *warnings = lines
    rows = [(title, sans(14), colour("muted")), (price, bold(17), colour("text"))]
    rows += [(shortened(clue, 80), serif(16, italic=True), colour("text"))] if clue else []
    rows += [(one, sans(14), colour("danger")) for one in warnings]
    width = max(QFontMetricsF(font).horizontalAdvance(text) for text, font, _ in rows)
    box = QRectF(0, 0, width + 24, len(rows) * LINE + 12)
    away = box.height() / 2 + RADIUS + 22
    box.moveCenter(arrow.centre + QPointF(0, -away if arrow.direction in _UPWARDS else away))
    box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height())))
    painter.setPen(QPen(colour("danger" if warnings else "accent"), 1))
    painter.setBrush(colour("panel"))
    painter.drawRoundedRect(box, 8, 8)
    for number, (text, font, ink) in enumerate(rows):
        painter.setPen(ink)
        painter.setFont(font)
        line = QRectF(box.left(), box.top() + 6 + number * LINE, box.width(), LINE)
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
