"""The colours of the map."""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True, eq=False)
class MapStyle:
    name: str
    background: QColor
    ink: QColor
    accent: QColor


DARK = MapStyle("dark", QColor("#14110e"), QColor("#eadfc8"), QColor("#e8a73e"))
PARCHMENT = MapStyle("parchment", QColor("#e2d2ae"), QColor("#33261a"), QColor("#b3401f"))
INK = MapStyle("ink", QColor("#ffffff"), QColor("#000000"), QColor("#000000"))
STYLES: dict[str, MapStyle] = {style.name: style for style in (DARK, PARCHMENT, INK)}
