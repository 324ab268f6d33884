"""`Sheet`, the page or picture that every writer takes, and the helpers that render one in pieces."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.export.request import PAPERS

DPI = 300  # a sheet of paper is measured in these dots
MM = DPI / 25.4
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing

_BAND_PIXELS = 9_000_000
_LONGEST_PIECE = 16_000  # QPainter's coordinates end at twice this


class Sheet(Protocol):
    """Anything of a fixed size that can paint any part of itself."""

    @property
    def size(self) -> QSize: ...

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        """Paints at least the given area of the sheet."""


def paper_size(paper: str) -> QSize:
    width, height = PAPERS[paper]
    return QSize(round(width * MM), round(height * MM))


@contextmanager
def saved_state(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def blank(size: QSize, image_format: QImage.Format = QImage.Format.Format_RGB32) -> QImage:
    image = QImage(size, image_format)
    if image.isNull():
        raise Problem("There is not enough memory for a picture of that size. Choose a smaller hex size.")
    # Qt would take these from the monitor.
    image.setDotsPerMeterX(3780)
    image.setDotsPerMeterY(3780)
    return image


def bands(whole: QRect) -> list[list[QRect]]:
    """Cuts a rectangle into rows of pieces, each small enough to hold in memory and to paint."""
    tall = max(16, min(_LONGEST_PIECE, _BAND_PIXELS // max(1, whole.width())))
    lefts = range(whole.left(), whole.right() + 1, _LONGEST_PIECE)
    return [
        [QRect(left, top, _LONGEST_PIECE, tall) & whole for left in lefts]
        for top in range(whole.top(), whole.bottom() + 1, tall)
    ]


def piece_of(sheet: Sheet, piece: QRect, progress: Progress, zoom: float = 1.0) -> QImage:
    """Renders one part of the sheet. `piece` is in pixels, after zooming."""
    image = blank(piece.size())
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(-piece.topLeft())
        painter.scale(zoom, zoom)
        sheet.paint(
            painter, QRectF(piece.x() / zoom, piece.y() / zoom, piece.width() / zoom, piece.height() / zoom), progress
        )
    return image
