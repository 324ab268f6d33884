"""The dark and light themes: colour and spacing tokens, and the Qt style sheet made from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from string import Template
from typing import Literal

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from referee_screen.common.resources import resource
from referee_screen.drawing.base.fonts import SANS, sans

GAP = 8
MARGIN = 12
TEXT = 14

ColourToken = Literal[
    "window",
    "panel",
    "raised",
    "field",
    "hover",
    "line",
    "text",
    "muted",
    "faint",
    "accent",
    "accent_hover",
    "accent_wash",
    "on_accent",
    "danger",
    "danger_wash",
]
"""The name of one of a theme's colours. Widgets keep a token, not a colour, so that they follow a change of theme."""


@dataclass(frozen=True)
class Theme:
    name: str
    map_style: str
    window: str
    panel: str
    raised: str
    field: str
    hover: str
    line: str
    text: str
    muted: str
    faint: str  # of a hint in an empty field, and of whatever is disabled
    accent: str
    accent_hover: str
    accent_wash: str
    on_accent: str
    danger: str
    danger_wash: str


DARK = Theme(
    name="dark",
    map_style="dark",
    window="#100d0b",
    panel="#1c1814",
    raised="#29231d",
    field="#100d0b",
    hover="#382f26",
    line="#40362b",
    text="#efe6d6",
    muted="#b0a28d",
    faint="#978b7a",
    accent="#e8a73e",
    accent_hover="#f5bd62",
    accent_wash="#352914",
    on_accent="#1b1206",
    danger="#f58c74",
    danger_wash="#3a1d17",
)
LIGHT = Theme(
    name="light",
    map_style="parchment",
    window="#ddd3bf",
    panel="#f5efe2",
    raised="#fffcf5",
    field="#fffefa",
    hover="#ebe1cb",
    line="#cbbea4",
    text="#2a2118",
    muted="#635644",
    faint="#766b5b",
    accent="#7f4a02",
    accent_hover="#633a00",
    accent_wash="#f8e5bd",
    on_accent="#fffaf0",
    danger="#a12d19",
    danger_wash="#f9ded5",
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}

_current = DARK


def current() -> Theme:
    return _current


def colour(token: ColourToken) -> QColor:
    return QColor(getattr(_current, token))


def apply_theme(app: QApplication, theme: Theme) -> None:
    global _current
    _current = theme
    sheet = Template(resource("theme.qss").read_text("utf-8"))
    styled = sheet.substitute(asdict(theme), icons=resource("icons").as_posix())
    if app.styleSheet() == styled:
        return
    if app.font().family() != SANS:
        app.setStyle("Fusion")
    app.setPalette(_palette())
    # Going straight from one sheet to another, Qt visits widgets that it has cached and since deleted, and crashes.
    app.setStyleSheet("")
    _use_sheet(app, styled)
    for widget in app.allWidgets():
        if retint := getattr(widget, "retint", None):  # of one that holds a picture in the old colours
            retint()


def _use_sheet(app: QApplication, sheet: str) -> None:
    app.setStyleSheet(sheet)
    # Each change of style brings back the desktop's own fonts for menus, tooltips and lists. This drops them.
    app.setFont(sans(TEXT))


@contextmanager
def styled_afterwards() -> Iterator[None]:
    """Turns the style sheet off while a window is built. With it on, each new parent restyles all its children."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = app.styleSheet()
    _use_sheet(app, "")
    try:
        yield
    finally:
        _use_sheet(app, sheet)


def _palette() -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(colour("raised"), colour("panel"))
    roles_of: dict[ColourToken, tuple[QPalette.ColorRole, ...]] = {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "raised": (role.Base, role.ToolTipBase),
        "panel": (role.AlternateBase,),
        "faint": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Link, role.Accent),
        "on_accent": (role.HighlightedText,),
    }
    for token, roles in roles_of.items():
        for one in roles:
            palette.setColor(one, colour(token))
    return palette
