"""The arrows round the party's hex, and the price that shows over one."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from referee_screen.drawing.fonts import sans
from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Direction
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign
from referee_screen.rules import travel
from referee_screen.ui.theme import colour
from referee_screen.ui.widgets.basics import bold, shortened
from referee_screen.words import capitalised

# They lie on the keyboard as the sides lie on a hex.
KEYS = {Direction.NW: "Q", Direction.N: "W", Direction.NE: "E", Direction.SW: "A", Direction.S: "S", Direction.SE: "D"}
RADIUS = 14.0
_POINTER = [QLineF(0, 6.5, 0, -6.5), QLineF(-5.5, -1, 0, -6.5), QLineF(5.5, -1, 0, -6.5)]
_CROSS = [QLineF(-4.5, -4.5, 4.5, 4.5), QLineF(-4.5, 4.5, 4.5, -4.5)]


class Arrow(NamedTuple):
    direction: Direction
    centre: QPointF
    is_open: bool

    def holds(self, point: QPointF) -> bool:
        offset = point - self.centre
        return offset.x() ** 2 + offset.y() ** 2 <= (RADIUS + 7) ** 2


def arrows(sides: tuple[Side, ...], party: QPointF, hex_px: float) -> list[Arrow]:
    reach = max(38.0, hex_px / 2 + RADIUS * 0.7)
    return [
        Arrow(direction, party + QPointF(*layout.towards(direction, reach)), sides[direction].can_be_walked)
        for direction in DIRECTIONS
        if sides[direction].can_be_walked or sides[direction] is Side.BLOCKED
    ]


def paint_arrow(painter: QPainter, arrow: Arrow, *, hovered: bool, gone: float = 0) -> None:
    """`gone` is the share of an interrupted journey that way which is behind the party."""
    radius = RADIUS * (1.15 if hovered else 1)
    painter.save()
    painter.translate(arrow.centre)
    painter.setPen(QPen(colour("panel" if arrow.is_open else "danger"), 2))
    painter.setBrush(colour(("accent_hover" if hovered else "accent") if arrow.is_open else "raised"))
    painter.drawEllipse(QPointF(), radius, radius)
    if gone:
        ring = QRectF(-radius, -radius, 2 * radius, 2 * radius).adjusted(-4, -4, 4, 4)
        for token, width, share in (("panel", 7, 1.0), ("text", 3, gone)):
            painter.setPen(QPen(colour(token), width))
            painter.drawArc(ring, 90 * 16, int(-360 * 16 * share))
    if arrow.is_open:
        _paint_key(painter, arrow.direction)
    painter.rotate(60 * arrow.direction if arrow.is_open else 0)
    pen = QPen(colour("on_accent" if arrow.is_open else "danger"), 2.6)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawLines(_POINTER if arrow.is_open else _CROSS)
    painter.restore()


def _paint_key(painter: QPainter, direction: Direction) -> None:
    """As a key cap, or W on the north arrow would read as west."""
    cap = QRectF(0, 0, 16, 16)
    cap.moveCenter(QPointF(*layout.towards(direction, RADIUS + 10)))
    painter.setPen(QPen(colour("muted"), 1))
    painter.setBrush(colour("raised"))
    painter.drawRoundedRect(cap, 3, 3)
    painter.setPen(colour("text"))
    painter.setFont(bold(11))
    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, KEYS[direction])


def destination(campaign: Campaign, direction: Direction) -> str:
    here = campaign.here
    place = here.place.beyond(direction)
    beyond = campaign.hex(here.level, place)
    return f"{place.label} {beyond.title}" if beyond and beyond.known is not Known.ROLLED else place.label


def price_lines(campaign: Campaign, direction: Direction) -> tuple[str, str, bool]:
    """Where it leads, what it costs, and whether that is a warning."""
    here = campaign.here
    title = shortened(f"{capitalised(direction.words)} to {destination(campaign, direction)}", 60)
    if not here.sides[direction].can_be_walked:
        blockage = here.blockage(direction)
        return title, f"Blocked: {blockage.name.lower()}" if blockage else "Blocked", True
    fare = travel.fare(campaign, direction)
    return title, capitalised(fare.words), fare.forced


def paint_price(painter: QPainter, arrow: Arrow, lines: tuple[str, str, bool], room: QRectF) -> None:
    title, price, warns = lines
    width = max(QFontMetricsF(sans(14)).horizontalAdvance(title), QFontMetricsF(bold(17)).horizontalAdvance(price))
    box = QRectF(0, 0, width + 24, 56)
    upwards = arrow.direction in (Direction.NW, Direction.N, Direction.NE)
    box.moveCenter(arrow.centre + QPointF(0, -64 if upwards else 64))
    box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height())))
    painter.setPen(QPen(colour("danger" if warns else "accent"), 1))
    painter.setBrush(colour("panel"))
    painter.drawRoundedRect(box, 8, 8)
    painter.setPen(colour("muted"))
    painter.setFont(sans(14))
    painter.drawText(box.adjusted(0, 5, 0, 0), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop, title)
    painter.setPen(colour("danger" if warns else "text"))
    painter.setFont(bold(17))
    painter.drawText(box.adjusted(0, 0, 0, -6), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, price)
