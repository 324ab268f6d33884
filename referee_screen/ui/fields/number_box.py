"""A box for a whole number that is not saved in the campaign, such as the size of an export."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QSpinBox

from referee_screen.common.errors import Problem
from referee_screen.model.validation import number_message
from referee_screen.ui.widgets.basics import set_look
from referee_screen.ui.widgets.parse_input import number_in
from referee_screen.ui.widgets.typing_keys import ENTER


class NumberBox(QSpinBox):
    """Takes any key, and keeps what will not do, to be corrected. Qt's own drops keys, and so reads "3.0" as 30.

    `value` is the last number that would do. Whatever acts on the box asks for `number` instead.
    """

    refused = Signal(str)  # with the reason, when Enter is pressed or the box is left
    corrected = Signal()

    def __init__(self, least: int, most: int, value: int, *, prefix: str = "", suffix: str = "") -> None:
        super().__init__(minimum=least, maximum=most, prefix=prefix, suffix=suffix)
        self.setValue(value)
        self._is_refused = False
        self.lineEdit().textChanged.connect(self._text_changed)

    def number(self) -> int:
        """The number in the box, or raises a `Problem` that says why it will not do. A hidden box is not in use."""
        return self.value() if self.isHidden() else self._read(self.text())

    @property
    def fault(self) -> str:
        """Why the text will not do, or nothing if it will."""
        try:
            self.number()
        except Problem as problem:
            return str(problem)
        return ""

    def _read(self, text: str) -> int:
        if text and text == self.specialValueText():
            return self.minimum()
        typed = text.removeprefix(self.prefix()).removesuffix(self.suffix())
        number = number_in(typed, whole=True)
        if isinstance(number, int) and self.minimum() <= number <= self.maximum():
            return number
        raise Problem(number_message(self.accessibleName(), typed, self.minimum(), self.maximum()))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        with suppress(Problem):
            self._read(text)
            return QValidator.State.Acceptable, text, position
        return QValidator.State.Intermediate, text, position

    def valueFromText(self, text: str) -> int:
        with suppress(Problem):
            return self._read(text)
        return self.value()

    def fixup(self, text: str) -> str:
        return text  # Qt would take out the commas

    def _refuse(self, fault: str) -> None:
        self._is_refused = True
        set_look(self, "tone", "danger")
        self.refused.emit(fault)

    def _text_changed(self) -> None:
        if self._is_refused and not self.fault:
            self._is_refused = False
            set_look(self, "tone", "")
            self.corrected.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and (fault := self.fault):
            self._refuse(fault)
            event.ignore()  # a form that holds the box then says why
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        typed, fault = self.text(), self.fault
        super().focusOutEvent(event)  # which puts back the last good number
        if fault:
            self.lineEdit().setText(typed)
            self._refuse(fault)
