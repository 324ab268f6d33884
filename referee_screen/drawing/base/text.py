"""Measuring and wrapping text."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption


def qt_length(text: str) -> int:
    """The length of a text as Qt counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def wrap(text: str, font: QFont, width: float, most: int) -> tuple[str, ...]:
    """The text broken into lines of that width. If there are more than `most`, the last is cut short."""
    text = " ".join(text.split())
    lines, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    lines.setTextOption(option)
    lines.beginLayout()
    starts: list[int] = []
    while len(starts) < most and (line := lines.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(line.textStart())
    lines.endLayout()
    pairs = text.encode("utf-16-le", "surrogatepass")  # Qt counts an emoji as two characters
    cut = [pairs[2 * start : 2 * end] for start, end in pairwise((*starts, len(pairs)))]
    words = (one.decode("utf-16-le", "replace").strip() for one in cut)
    return tuple(QFontMetricsF(font).elidedText(one, Qt.TextElideMode.ElideRight, width + 1) for one in words if one)
