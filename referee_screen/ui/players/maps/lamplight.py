"""The dark that lies over the players' map, and the pool of light that the party carries through it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient, QRegion, QTransform

from referee_screen.drawing.base.style import faded, mix
from referee_screen.players.view import PlayerView
from referee_screen.ui.players.boards.board import NIGHT

_FULL_RADIUS, _LEAST_RADIUS = 235.0, 22.0  # in map units: into the next hexes but one, and the party's own mark
_REMEMBERED, _GUTTERING, _DARK = 0.56, 0.8, 0.93  # how much of the map beyond the pool is hidden
_CONSULTED = 0.25  # the most that is hidden of a map that is pointed at or held
_FLAME, _EMBER = QColor("#ffc45e"), QColor("#e0561a")
_LARGEST_POOL = 900  # pixels in radius; a larger one is enlarged from this


class LightPool(NamedTuple):
    """How the map is lit."""

    reach: float  # from 0 to 1
    gloom: float  # the opacity of the dark beyond it

    @classmethod
    def of(cls, view: PlayerView) -> "LightPool":
        reach = view.lamplight
        if reach is None or view.scene.party is None:
            return cls(1, 0)
        gloom = _DARK if reach == 0 else min(_GUTTERING, _REMEMBERED + (_GUTTERING - _REMEMBERED) * (1 - reach) / 0.6)
        is_consulted = view.pointed_at is not None or isinstance(view.framing, tuple)
        return cls(reach, _CONSULTED if is_consulted else gloom)

    def towards(self, other: "LightPool", share: float) -> "LightPool":
        return LightPool(*(start + (end - start) * share for start, end in zip(self, other, strict=True)))

    @property
    def is_pitch_dark(self) -> bool:
        return self.gloom == _DARK


def paint_dark(painter: QPainter, area: QRect, at: QPointF, scale: float, pool: LightPool) -> None:
    """Darkens the area, except round `at`. All is in the device's own pixels, `scale` of them to a map unit."""
    if not pool.gloom:
        return
    radius = round(scale * (_LEAST_RADIUS + (_FULL_RADIUS - _LEAST_RADIUS) * pool.reach**1.15))
    square = QRect(round(at.x()) - radius, round(at.y()) - radius, 2 * radius, 2 * radius)
    # A flat fill and a cached picture take a fraction of the time of one gradient over the whole map.
    painter.save()
    painter.setClipRegion(QRegion(area).subtracted(QRegion(square)))
    painter.fillRect(area, faded(NIGHT, pool.gloom))
    painter.restore()
    quarters = _quarters_of_pool(max(1, min(radius, _LARGEST_POOL)), pool)
    for (column, row), image in quarters.items():
        painter.drawImage(QRect(square.left() + column * radius, square.top() + row * radius, radius, radius), image)


@lru_cache(maxsize=2)
def _quarters_of_pool(radius: int, pool: LightPool) -> dict[tuple[int, int], QImage]:
    """By column and row. One is drawn and the rest mirrored, since a changing light needs new ones for each frame."""
    image = QImage(radius, radius, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    middle, lit = QPointF(), min(1.0, pool.reach * 4)
    dark, warmth = QRadialGradient(middle, radius), QRadialGradient(middle, radius)
    for stop, share in ((0, 0), (0.36, 0), (0.55, 0.2), (0.72, 0.6), (0.87, 0.9), (1, 1)):
        dark.setColorAt(stop, faded(NIGHT, pool.gloom * (1 - lit * (1 - share))))
    colour = mix(_EMBER, _FLAME, pool.reach**2)
    for stop, opacity in ((0, 0.24), (0.3, 0.17), (0.6, 0.08), (0.85, 0.015), (1, 0)):
        warmth.setColorAt(stop, faded(colour, opacity * lit * (1.4 - 0.5 * pool.reach) * min(1, pool.gloom * 2)))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), dark)
        painter.fillRect(image.rect(), warmth)
    return {(x, y): image.transformed(QTransform.fromScale(2 * x - 1, 2 * y - 1)) for x in (0, 1) for y in (0, 1)}
