"""Paints tokens. A friend's is round and blue, and a foe's is red with eight sides."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QPainter, QTransform

from referee_screen.drawing.art.brushwork import inked, pen
from referee_screen.drawing.base.fonts import sans
from referee_screen.drawing.base.images import face_square
from referee_screen.drawing.base.label_font import EM, LabelFont, one_line
from referee_screen.drawing.base.shapes import Disc, Shape, arc, path_of, point, polar
from referee_screen.drawing.base.style import MapStyle, Tone, faded, mix
from referee_screen.floors.plan import Square
from referee_screen.floors.scene import TokenLook
from referee_screen.hexes.terms import Known

_FRIEND, _FOE, _OUT = QColor("#17485f"), QColor("#8f2317"), QColor("#4a443d")
_FRIENDS_RIM, _FOES_RIM, _UP = QColor("#f7e8c2"), QColor("#ff8a70"), QColor("#ffd158")
_DARK, _PALE = QColor("#120d08"), QColor("#fff6df")
_IN_A_SQUARE = 0.45  # a token's radius, in squares
_PORTRAIT = 192  # pixels
_MOST_PORTRAITS = 64
_LARGEST_STAMP = 72  # a radius in pixels. Few tokens so large are in view, and their stamps would waste memory.
_SMALLEST_WORDS = 11  # pixels
_SMALL = 13  # a radius in pixels, below which words would cover a token, and a number on its picture cannot be read
_NUMBER = re.compile(r"\d{1,3}$")


class Token(NamedTuple):
    """Where one character's token was painted, in squares."""

    room: int
    order: int  # among the scene's tokens for that room
    at: complex
    radius: float  # 0 for one of a crowd that is only counted


class PlacedToken(NamedTuple):
    """A token, and where it goes on a widget, in pixels."""

    look: TokenLook
    at: complex
    radius: float


def placed(looks: Sequence[TokenLook], spots: Sequence[Token], transform: QTransform) -> list[PlacedToken]:
    """Puts each token on its square in a fight, and otherwise on its spot in its room. Several may share a square."""
    by_order, found = {(one.room, one.order): one for one in spots}, []
    orders: Counter[int] = Counter()
    sharing, done = Counter(one.square for one in looks if not one.is_out), Counter[Square]()
    for look in looks:
        if look.square:
            at, radius = complex(*look.square) + 0.5 + 0.5j, _IN_A_SQUARE
            if not look.is_out and (crowd := sharing[look.square]) > 1:
                at, radius = at + polar(0.24, 225 + 360 * done[look.square] / crowd), radius * 0.66
                done[look.square] += 1
        elif spot := by_order.get((look.room, orders[look.room])):
            at, radius = spot.at, spot.radius
            orders[look.room] += 1
        else:
            continue
        middle = transform.map(point(at))
        found.append(PlacedToken(look, complex(middle.x(), middle.y()), radius * transform.m11()))
    return found


def initials(names: Sequence[str]) -> dict[str, str]:
    """Each name's first letter, or its first two if another begins with the same."""
    firsts = Counter(one_line(name)[:1].upper() for name in names)
    return {name: one_line(name)[: 2 if firsts[one_line(name)[:1].upper()] > 1 else 1].title() for name in names}


def _font() -> LabelFont:
    return LabelFont(sans(EM, QFont.Weight.Bold))


def _write_letters(painter: QPainter, letters: str, at: complex, radius: float, ink: QColor) -> None:
    _font().write(painter, letters, at, radius * (1.25, 1.25, 0.95, 0.7)[min(len(letters), 3)], ink)


def paint_counter(painter: QPainter, letters: str, at: complex, radius: float, style: MapStyle) -> None:
    """Paints a character's token in the map's own colours, as an export has it."""
    lit = style.palettes[Known.EXPLORED]
    inked(painter, [Disc(at, radius)], lit[Tone.PALE], lit[Tone.WALL], 0.6)
    inked(painter, [Disc(at, radius * 0.8)], _FRIEND if style.washes else style.background, lit[Tone.WALL], 0.4)
    _write_letters(painter, letters, at, radius, lit[Tone.PALE] if style.washes else style.ink)


_portraits: dict[bytes, QImage] = {}  # the most recently used is last


def portrait(picture: bytes) -> QImage:
    """A small square of the picture. Of a tall one it is near the top, where the face is."""
    if (image := _portraits.pop(picture, None)) is None:
        image = QImage.fromData(picture)
        if not image.isNull():
            image = face_square(image, 8).scaled(_PORTRAIT, _PORTRAIT, mode=Qt.TransformationMode.SmoothTransformation)
    _portraits[picture] = image
    if len(_portraits) > _MOST_PORTRAITS:
        del _portraits[next(iter(_portraits))]
    return image


def unread_pictures(looks: Sequence[TokenLook]) -> set[bytes]:
    """The pictures whose `portrait` has still to be made, which takes some milliseconds each."""
    return {one.picture for one in looks if one.picture and one.picture not in _portraits}


def paint_tokens(painter: QPainter, tokens: Sequence[PlacedToken], sizes: Mapping[int, float] | None = None) -> None:
    """The fallen lie underneath, and conditions are written over all.

    A token that is changing size is stretched from the radius that `sizes` has for its id.
    """
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    friends, ratio = (
        initials([one.look.name for one in tokens if one.look.who > 0]),
        painter.device().devicePixelRatioF(),
    )
    shown = sorted((one for one in tokens if one.radius), key=lambda one: (not one.look.is_out, one.look.is_up))
    for look, at, radius in shown:
        if not look.is_out:
            size = (sizes or {}).get(look.who) or radius
            _stamp(painter, _shadow(min(size, _LARGEST_STAMP), ratio), at, radius / min(size, _LARGEST_STAMP))
    for one in shown:
        look, size = one.look, (sizes or {}).get(one.look.who) or one.radius
        letters = friends[look.name] if look.who > 0 else _foes_letters(look.name)
        if size * ratio > _LARGEST_STAMP:
            _paint_token(painter, one, letters)
        else:
            anywhere = replace(look, room=0, square=None, light=0, conditions=())
            _stamp(painter, _face(anywhere, letters, size, ratio), one.at, one.radius / size)
    for one in shown:
        if one.look.conditions and not one.look.is_out:
            _paint_conditions(painter, one)


def _blank_stamp(radius: float, ratio: float) -> tuple[QImage, complex]:
    """A clear image with room for a token, and its middle."""
    half = math.ceil((1.35 * radius + 1) * ratio)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image, complex(half, half) / ratio


@lru_cache(maxsize=16)
def _shadow(radius: float, ratio: float) -> QImage:
    image, at = _blank_stamp(radius, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(path_of([Disc(at + radius * (0.07 + 0.14j), radius * 1.06)]), faded(_DARK, 0.4))
    return image


@lru_cache(maxsize=96)
def _face(look: TokenLook, letters: str, radius: float, ratio: float) -> QImage:
    image, at = _blank_stamp(radius, ratio)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        _paint_token(painter, PlacedToken(look, at, radius), letters)
    return image


def _stamp(painter: QPainter, image: QImage, at: complex, stretch: float) -> None:
    ratio = image.devicePixelRatio()
    half = image.width() / 2 / ratio * stretch
    left, top = at.real - half, at.imag - half
    if stretch == 1:  # on whole pixels, to stay sharp
        painter.drawImage(QPointF(round(left * ratio) / ratio, round(top * ratio) / ratio), image)
    else:
        painter.drawImage(QRectF(left, top, 2 * half, 2 * half), image)


def _foes_letters(name: str) -> str:
    """Such as "G3" for Goblin 3."""
    number = _NUMBER.search(name := one_line(name).removeprefix("The "))
    return name[:1].upper() + number[0] if number else name[:2].title()


def _outline(look: TokenLook, at: complex, radius: float) -> Shape:
    return Disc(at, radius) if look.who > 0 else [at + polar(radius * 1.06, 22.5 + 45 * n) for n in range(8)]


def _paint_token(painter: QPainter, token: PlacedToken, letters: str) -> None:
    look, at, radius = token
    radius *= 0.82 if look.is_out else 1
    fill, rim = (_FRIEND, _FRIENDS_RIM) if look.who > 0 else (_FOE, _FOES_RIM)
    if look.is_up and not look.is_out:
        inked(painter, [_outline(look, at, radius * 1.2)], _UP, _DARK, radius * 0.09)
    inked(painter, [_outline(look, at, radius)], _OUT if look.is_out else _DARK, _DARK, radius * 0.07)
    if not look.is_out:
        _paint_health(painter, token, rim)
    face = path_of([_outline(look, at, radius * 0.76)])
    painter.fillPath(face, mix(fill, _OUT, 0.7) if look.is_out else fill)
    number = _NUMBER.search(look.name) if look.who < 0 else None
    if look.picture and not (number and token.radius < _SMALL) and not (image := portrait(look.picture)).isNull():
        brush, scale = QBrush(image), radius * 1.62 / image.width()
        brush.setTransform(QTransform(scale, 0, 0, scale, at.real - radius * 0.81, at.imag - radius * 0.81))
        painter.fillPath(face, brush)
        if look.is_out:
            painter.fillPath(face, faded(_OUT, 0.7))
        if number:
            inked(painter, [Disc(corner := at + radius * (0.62 - 0.62j), radius * 0.42)], fill, _DARK, radius * 0.06)
            _write_letters(painter, number[0], corner, radius * 0.52, _PALE)
    else:
        _write_letters(painter, letters, at, radius * 0.92, faded(_PALE, 0.5) if look.is_out else _PALE)
    if look.is_out:
        cross = [[at + way * radius * 0.72, at - way * radius * 0.72] for way in (1 + 1j, 1 - 1j)]
        painter.strokePath(path_of(cross, closed=False), pen(_DARK, radius * 0.16))


def _paint_health(painter: QPainter, token: PlacedToken, rim: QColor) -> None:
    """The rim goes dark, from the top round, as hit points are lost."""
    look, at, radius = token
    share = 1 if look.health is None else min(1, max(0, look.health))
    ring = path_of([_outline(look, at, radius * 0.95)])
    if share < 1:
        ring = ring.intersected(path_of([[at, *arc(at, 2 * radius, 2 * radius, -90, -90 + 360 * share)]]))
    painter.fillPath(ring, rim)
    painter.fillPath(path_of([_outline(look, at, radius * 0.8)]), _DARK)


def _paint_conditions(painter: QPainter, token: PlacedToken) -> None:
    """A tag across the token's foot, with the latest condition and a count of any others. A small one has a dot."""
    (look, at, radius), font = token, _font()
    if radius < _SMALL:
        inked(painter, [Disc(at + radius * (0.7 + 0.7j), max(3, radius * 0.42))], _PALE, _DARK, 1)
        return
    size = max(_SMALLEST_WORDS, radius * 0.56)
    name, left = re.split(r"(?=(?: \d+)?$)", one_line(look.conditions[-1]), maxsplit=1)
    left += f" +{len(look.conditions) - 1}" if look.conditions[1:] else ""
    words = font.fitted(name, size, max(size * 2.9, radius * 2.3 - font.width(left, size))) + left
    tag = QRectF(0, 0, math.ceil(font.width(words, size) + size * 0.5), size * 1.2)
    middle = at + radius * 0.82j
    tag.translate(middle.real - tag.center().x(), middle.imag - tag.center().y())
    painter.setPen(pen(_DARK, max(1, radius * 0.05)))
    painter.setBrush(_PALE)
    painter.drawRoundedRect(tag, size * 0.3, size * 0.3)
    font.write(painter, words, middle - size * 0.04j, size, _DARK)
