"""The keys that every text field treats alike: Enter, and undo and redo."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_undo_shortcut(event: QEvent) -> bool:
    """True if Qt is offering a field the undo or redo key. An untouched field leaves these to the campaign."""
    keys = QKeySequence.StandardKey
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )
