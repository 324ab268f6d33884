"""The bundled typefaces, so that text looks the same on every machine and in every export."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from referee_screen.common.resources import resource

SANS = "Source Sans 3"
SERIF = "Alegreya"


@cache
def load_fonts() -> None:
    for path in sorted(resource("fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def _font(family: str, pixels: int) -> QFont:
    load_fonts()
    font = QFont(family)
    font.setPixelSize(pixels)
    # Left to itself, Qt hints by the monitor's scale, and that would show in exports.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


def sans(pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """The font for numbers and controls. It comes in Normal, DemiBold and Bold."""
    font = _font(SANS, pixels)
    font.setWeight(weight)
    return font


def serif(pixels: int, *, italic: bool = False) -> QFont:
    """The serif font: bold for titles, or italic for place names and words to read aloud."""
    font = _font(SERIF, pixels)
    font.setItalic(italic)
    font.setWeight(QFont.Weight.Medium if italic else QFont.Weight.Bold)
    font.setFeature(QFont.Tag("lnum"), 1)
    return font
