"""The Lucide icons, tinted with the theme's colours."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from referee_screen.common.resources import resource
from referee_screen.ui.widgets import theme


def icon(name: str, token: theme.ColourToken = "text") -> QIcon:
    return _tinted(name, getattr(theme.current(), token), theme.current().faint)


@cache
def _folder() -> Path:
    return resource("icons")


@cache
def icon_drawing(name: str, colour: str) -> QSvgRenderer:
    """An icon in any colour, to be painted at any size."""
    drawing = (_folder() / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(drawing.replace(b"currentColor", colour.encode())))


@cache
def _tinted(name: str, colour: str, when_disabled: str) -> QIcon:
    tinted, grey = QIcon(), QColor(when_disabled)
    grey.setAlphaF(0.7)
    for side in (16, 32, 64):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            icon_drawing(name, colour).render(painter)
        tinted.addPixmap(pixmap)
        # Qt's own greying keeps a colour's lightness, which loses the icon of a primary button.
        greyed = pixmap.copy()
        with QPainter(greyed) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(greyed.rect(), grey)
        tinted.addPixmap(greyed, QIcon.Mode.Disabled)
    return tinted
