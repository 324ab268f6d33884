"""Hex numbers, names and the referee's labels. Text is set in whole pixels, so the painter is scaled back to them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from referee_screen.drawing.art.brushwork import pen
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.drawing.base.style import MapStyle, Tone, faded, mix
from referee_screen.drawing.hexes.stamp_cache import Box, Stamper
from referee_screen.hexes.grid import Place
from referee_screen.hexes.layout import Point, centre
from referee_screen.hexes.terms import Known

NUMBERS_FROM = 40
NAMES_FROM = 88
NAME_BOX = (-50.0, 8.0, 50.0, 46.0)

_LABEL_RISE = 24.0  # above the middle of a hex, where the party stands
_LONGEST = 200  # characters; more could never be shown, and would only be slow to measure


def paint_known(painter: QPainter, at: QPointF, radius: float, known: Known, colour: QColor) -> None:
    """Marks how well a hex is known: nothing if it is only rolled, a ring if seen, and a full disc if explored."""
    if known is not Known.ROLLED:
        painter.setPen(pen(colour, max(0.99, radius * 0.4)))
        painter.setBrush(colour if known is Known.EXPLORED else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, radius, radius)


class Numberer:
    """Numbers hexes of one size, in the north-west corner, beside the way north."""

    def __init__(self, style: MapStyle, hex_px: float, *, large: bool = False) -> None:
        self._style, self._large = style, large
        self._unit = hex_px / 100
        self._size = round(max(8, 5.6 + hex_px * 0.04, hex_px * (0.16 if large else 0.055)))

    def number(self, stamper: Stamper, place: Place, known: Known | None) -> None:
        """Paints a hex's number. `known` is None for a hex that has not been rolled."""
        style, size, unit, large, label = self._style, self._size, self._unit, self._large, place.label
        # A map has few columns and rows, and so needs few stamps of each.
        cut = label.find(".") + 1 or 2
        parts = (label[:cut], label[cut:]) if stamper.uses_cache else (label,)
        widths = [_advance(part, size, large) for part in parts]
        mark = round(size * (0.55 if large else 0.72)) if known in (Known.SEEN, Known.EXPLORED) else 0
        width = sum(widths) + mark
        x, y = centre(place)
        # A number too long for the corner runs on across the way, rather than into the next hex.
        x, y = x + max(-8.5 - width / unit, -50 if large else -46), y - 48.6
        if known:
            box = (-size * 0.2 / unit, 0.0, (width + size * 0.2) / unit, size / unit)
            stamper.stamp((x, y), box, _paint_plate, width, size, mark, unit, style, known)
        for part, advance in zip(parts, widths, strict=True):
            box = (mark / unit, 0.0, (mark + advance) / unit, size / unit)
            stamper.stamp((x, y), box, _paint_digits, part, mark, size, large, unit, style, known)
            mark += advance


def _number_font(size: int, large: bool) -> QFont:
    return sans(size, QFont.Weight.Bold if large else QFont.Weight.DemiBold)


@lru_cache(maxsize=2048)
def _advance(digits: str, size: int, large: bool) -> int:
    return round(QFontMetricsF(_number_font(size, large)).horizontalAdvance(digits))


def _paint_digits(
    painter: QPainter, digits: str, left: int, size: int, large: bool, unit: float, style: MapStyle, known: Known | None
) -> None:
    painter.scale(1 / unit, 1 / unit)
    painter.setFont(_number_font(size, large))
    if known is None:
        painter.setPen(mix(style.grid, style.ink, 0.16))
    else:
        painter.setPen(style.ink if large else style.palettes[known][Tone.LABEL])
    painter.drawText(left, round(size * 0.82), digits)


def _paint_plate(
    painter: QPainter, width: int, size: int, mark: float, unit: float, style: MapStyle, known: Known
) -> None:
    painter.scale(1 / unit, 1 / unit)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(style.rock, 0.92))
    painter.drawRoundedRect(QRectF(-size * 0.14, 0, width + size * 0.28, size * 0.98), size * 0.3, size * 0.3)
    paint_known(painter, QPointF(mark * 0.42, size * 0.5), mark * 0.28, known, style.palettes[known][Tone.LABEL])


def paint_name(painter: QPainter, name: str, known: Known, style: MapStyle, hex_px: float) -> None:
    """Paints a hex's name on a plate near its foot, clear of the ways."""
    if not (text := _tidied(name)):
        return
    unit, size = hex_px / 100, round(max(11, 7 + hex_px * 0.042, hex_px * 0.062))
    font = serif(size, italic=True)
    lines = _wrapped(text, QFontMetricsF(font), (84 if hex_px < 110 else 76) * unit, 1 if hex_px < 98 else 2)
    plate = _plate(lines, font)
    colour = style.palettes[known][Tone.LABEL]
    painter.scale(1 / unit, 1 / unit)
    painter.translate(0, 43 * unit - plate.bottom())
    edge, ground = mix(style.background, colour, 0.45), faded(style.background, 0.94)
    _paint_lines(painter, lines, font, edge, ground, mix(colour, style.ink, 0.5))


class Label(NamedTuple):
    at: Point
    box: Box  # about `at`, in map units
    text: str


@lru_cache(maxsize=8)
def lay_out_labels(texts: tuple[tuple[Place, str], ...], hex_px: float) -> list[Label]:
    """Places the referee's labels. They keep their size as the map shrinks, so one that would overlap is left out."""
    labels, unit = [], hex_px / 100
    taken: dict[tuple[int, int], list[QRectF]] = {}
    for place, text in texts:
        plate = _label_plate(text, *_label_size(hex_px))
        x, y = centre(place)
        y -= _LABEL_RISE if hex_px >= NUMBERS_FROM else 0
        room = plate.translated(x * unit, y * unit)
        # Only those in the squares round about can be in the way.
        side = _label_size(hex_px)[1] * 1.3
        i, j = int(x * unit // side), int(y * unit // side)
        near = (other for di in (-1, 0, 1) for dj in (-1, 0, 1) for other in taken.get((i + di, j + dj), ()))
        if not any(map(room.intersects, near)):
            taken.setdefault((i, j), []).append(room)
            right, bottom = plate.right() / unit, plate.bottom() / unit
            labels.append(Label((x, y), (-right, -bottom, right, bottom), text))
    return labels


def _label_size(hex_px: float) -> tuple[int, int]:
    """The size of the letters and the longest line, in pixels."""
    size = round(max(13, 9 + hex_px * 0.045, hex_px * 0.075))
    return size, round(size * 7.5)


@lru_cache(maxsize=2048)
def _label_lines(text: str, size: int, width: int) -> list[str]:
    return _wrapped(_tidied(text), QFontMetricsF(serif(size)), width, 2)


@lru_cache(maxsize=2048)
def _label_plate(text: str, size: int, width: int) -> QRectF:
    return _plate(_label_lines(text, size, width), serif(size))


def paint_label(painter: QPainter, text: str, style: MapStyle, hex_px: float) -> None:
    """Paints one of the referee's labels, in the inverse colours of a hex's name so that it stands out."""
    size, width = _label_size(hex_px)
    painter.scale(100 / hex_px, 100 / hex_px)
    _paint_lines(painter, _label_lines(text, size, width), serif(size), style.background, style.ink, style.background)


def _tidied(text: str) -> str:
    return " ".join(text[:_LONGEST].split())


def _plate(lines: list[str], font: QFont) -> QRectF:
    width = max(map(QFontMetricsF(font).horizontalAdvance, lines)) + font.pixelSize() * 0.8
    height = font.pixelSize() * (1.05 * len(lines) + 0.2)
    return QRectF(-width / 2, -height / 2, width, height)


def _paint_lines(painter: QPainter, lines: list[str], font: QFont, edge: QColor, ground: QColor, ink: QColor) -> None:
    size, plate, metrics = font.pixelSize(), _plate(lines, font), QFontMetricsF(font)
    painter.setPen(pen(edge, max(0.99, size / 20)))
    painter.setBrush(ground)
    painter.drawRoundedRect(plate, size * 0.25, size * 0.25)
    # Some scripts can stack marks to any height.
    painter.setClipRect(plate.adjusted(0, -size * 0.3, 0, size * 0.2), Qt.ClipOperation.IntersectClip)
    painter.setFont(font)
    painter.setPen(ink)
    for n, line in enumerate(lines):
        painter.drawText(QPointF(-metrics.horizontalAdvance(line) / 2, plate.top() + size * (0.9 + 1.05 * n)), line)


def _wrapped(text: str, metrics: QFontMetricsF, width: float, most: int) -> list[str]:
    lines = [text]
    if most > 1 and metrics.horizontalAdvance(text) > width:
        spaces = [n for n, letter in enumerate(text) if letter == " " and metrics.horizontalAdvance(text[:n]) <= width]
        if spaces:
            cut = min(spaces, key=lambda n: abs(n - len(text) / 2))
            lines = [text[:cut], text[cut + 1 :]]
    return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]
