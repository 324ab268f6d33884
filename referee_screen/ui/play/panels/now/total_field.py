"""The fields in Now that take a number."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from referee_screen.ui.widgets.basics import bold
from referee_screen.ui.widgets.keyboard import position_pressed
from referee_screen.ui.widgets.typing_keys import ENTER


class TotalField(QLineEdit):
    """Takes a total from real dice. It has no undo of its own, so Ctrl+Z still takes back the act that asked."""

    def __init__(self, hint: str, entered: Callable[[str], None]) -> None:
        super().__init__()
        self._entered = entered
        self.setPlaceholderText(hint)
        self.setAccessibleName("What your dice show")
        self.setFixedWidth(86)
        self.setFont(bold(15))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() == Qt.Key.Key_Z:
                return False
            if event.key() in ENTER and self.text().strip():
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self.selectAll()
                    self._entered(self.text())
                return True
        return super().event(event)


class RollField(TotalField):
    """The first digit of a roll is taken by its key's position, so the rest are too: AZERTY's would need Shift."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (digit := position_pressed(event)).isdigit() and not event.modifiers():
            self.insert(digit)
        else:
            super().keyPressEvent(event)
