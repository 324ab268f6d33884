"""A number or a name that is edited where it is shown."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from referee_screen.ui.widgets.basics import bold, keep_keys, set_look, tooltip

_ENDS_TYPING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class InlineEdit(QLineEdit):
    """Looks like a label until it is clicked. Once it is left, it always shows what the campaign says.

    If `typed` returns False when Enter is pressed, the text was refused, and stays to be corrected.
    """

    def __init__(
        self, name: str, typed: Callable[[str], object], *, font: QFont | None = None, snug: bool = True
    ) -> None:
        super().__init__()
        self._shown, self._typed, self._snug = "", typed, snug
        self._fitted = QSize()
        self.setAccessibleName(name)
        self.setToolTip(tooltip(f"{name}. Click to change."))
        self.setFont(font or bold(16))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        if snug:
            set_look(self, "look", "value")
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            self.textChanged.connect(self._fit)

    def show_value(self, text: str, tone: str = "") -> None:
        self._shown = text
        set_look(self, "tone", tone)
        if not self.isModified() and self.text() != text:
            self.setText(text)
            self.setCursorPosition(0)

    def begin_with(self, text: str) -> None:
        self.setFocus()
        self.setText(text)
        self.setModified(True)

    def _fit(self) -> None:
        """Most changes of a number leave it as wide as it was, and so need no layout."""
        if (size := self.sizeHint()) != self._fitted:
            self._fitted = size
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        if not self._snug:
            return super().sizeHint()
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.text() or self.placeholderText() or "0")
        return QSize(min(width, 240) + 9, metrics.capHeight() * 3 // 2 + 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self._snug else super().minimumSizeHint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        keep_keys(self, *_ENDS_TYPING)
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select_if_untouched)  # after the click has placed its cursor

    def _select_if_untouched(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()

    def commit(self) -> bool:
        """Hands over what was typed. Returns False if it was refused."""
        text, changed = self.text(), self.isModified()
        self.setText(self._shown)
        self.setModified(False)
        # At -1, typing "-1" takes one more.
        if changed and text != "-" and (text != self._shown or text.startswith("-")):
            return self._typed(text) is not False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ENDS_TYPING:
            super().keyPressEvent(event)
            return
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        text = self.text()
        if self.commit():
            self.window().setFocus()
        else:
            self.begin_with(text)
            self.selectAll()
