"""The box that shows how far a long job has got, with a way to stop it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from referee_screen.common.progress import Progress
from referee_screen.ui.widgets.basics import Button, Glyph, bold, column, label, row
from referee_screen.ui.widgets.gauges import ProgressBar
from referee_screen.ui.widgets.tab_order import is_text_field

_Type = Qt.WindowType
_DELETING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class ProgressBox(QDialog):
    """A modal box, since the campaign must not change while the thread uses it. Only `dismiss` closes it."""

    def __init__(self, words: str, progress: Progress) -> None:
        # Any other kind of window would close the form that the act came from, which may have a refusal to show.
        popup = QApplication.activePopupWidget()
        super().__init__(
            popup or QApplication.activeWindow(), (_Type.Popup if popup else _Type.Dialog) | _Type.FramelessWindowHint
        )
        self._progress, self._interrupted = progress, QApplication.focusWidget()
        self._typed: list[QKeyEvent] = []
        self.setObjectName("popover")
        self.setWindowTitle(words)
        self.setModal(True)
        self.setProperty("keeps_typing", True)  # or the typing guard would drop it
        self.bar = ProgressBar()
        self.stop = Button("Stop", self.reject, tip="Stop, and change nothing (Esc)")
        title = row(Glyph("hourglass", "accent", 20), label(words, font=bold(16)), self.stop, gap=12)
        layout = column(title, self.bar)
        layout.setContentsMargins(20, 14, 20, 18)
        self.setLayout(layout)
        self.setFocus()  # not on Stop, where a stray Space would throw the work away
        if self._interrupted:
            self._interrupted.installEventFilter(self)

    def refresh(self) -> None:
        self.bar.setValue(round(100 * self._progress.done))
        self.stop.setEnabled(self._progress.can_be_cancelled)

    def reject(self) -> None:
        self._progress.cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.windowType() != _Type.Popup:  # which any click outside it would close
            self.reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field that loses the keyboard saves what it holds, but this one will have it back."""
        return watched is self._interrupted and event.type() == QEvent.Type.FocusOut

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keeps what is typed for the field that was interrupted, since text is saved as you type."""
        if event.key() in _DELETING or (event.text() and event.text().isprintable()):
            self._typed.append(QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))
        else:
            super().keyPressEvent(event)

    def dismiss(self) -> None:
        self.hide()
        self.deleteLater()
        if (field := self._interrupted) and isValid(field):
            field.removeEventFilter(self)
            for key in self._typed if is_text_field(field) else ():
                QApplication.postEvent(field, key)
