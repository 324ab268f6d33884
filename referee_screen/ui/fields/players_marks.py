"""How a field says that the players will see it: an eye in its corner, or a tick beside a name that can be secret."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.named import Named
from referee_screen.ui.widgets.basics import ElidedLabel, Glyph, row, tooltip

if TYPE_CHECKING:
    from referee_screen.ui.fields.record_fields import RecordFields

F = TypeVar("F", bound=QLineEdit | QPlainTextEdit | QTextEdit)
N = TypeVar("N", bound=Named)

ONCE_SHOWN = "once you show them the encounter"

_SIDE, _INSET = 14, 6  # pixels


class _Eye(Glyph):
    """The eye, which keeps to the top right corner of its field."""

    def __init__(self, field: QWidget, words: str) -> None:
        super().__init__("eye", "muted", _SIDE)
        self.setParent(field)
        self.setToolTip(tooltip(words))
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            top = (watched.height() - _SIDE) // 2 if isinstance(watched, QLineEdit) else _INSET + 3
            self.move(watched.width() - _SIDE - _INSET, top)
        return False


def seen_by_players(field: F, when: str = "") -> F:
    """Marks a field whose text the players will see, and returns it. `when` is any condition, such as `ONCE_SHOWN`."""
    words = f"The players see this {when}." if when else "The players see this."
    _Eye(field, words)
    field.setAccessibleDescription(words)
    field.setToolTip(field.toolTip() + tooltip(words))
    if isinstance(field, QLineEdit):
        field.setTextMargins(0, 0, _SIDE + 2, 0)
    else:
        field.setViewportMargins(0, 0, _SIDE + 2, 0)
    return field


def paragraph_seen_by_players(page: QWidget, name: str, when: str = "") -> None:
    """Marks the paragraph with this accessible name, on a page that makes its own fields."""
    seen_by_players(next(one for one in page.findChildren(QPlainTextEdit) if one.accessibleName() == name), when)


class ShowName(QWidget):
    """The tick that gives a name to the players and, while it is off, what they call the thing instead."""

    def __init__(self, fields: "RecordFields[N]", players_title: Callable[[N], str], what: str) -> None:
        """`what` is the kind of thing, such as "room"."""
        super().__init__()
        self.tick = fields.tick("name_shown", "Players see the name", "What you type is secret until you tick this.")
        self.tick.setAccessibleName(f"Show the players the name of the {what}")
        self.tick.setFont(sans(12))
        self.instead = ElidedLabel(tone="muted", font=sans(12))
        self._name_is_various = fields.bind("name", "Name").is_various
        fields.on_show(lambda thing: self._show(thing.name_shown, players_title(thing)))
        self.setLayout(row(self.tick, self.instead))

    def _show(self, is_shown: bool, title: str) -> None:
        if is_shown or self._name_is_various() or self.tick.binding.is_various():
            self.instead.setText("")
        else:
            self.instead.setText(f"They see “{title}”" if title else "They see no name")
