"""What was typed in forms that were closed before they were sent, kept for when each is next opened."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from referee_screen.ui.widgets.tab_order import parents_of

Control = QComboBox | QLineEdit | QPlainTextEdit | QSpinBox
Answers = dict[str, str]
"""The text of a form's controls, by their names."""


class UnfinishedForms(QObject):
    """The unfinished forms of the open campaign, by title. A form finds it as a child of the referee's window."""

    changed = Signal()

    def __init__(self, window: QWidget, answers: dict[str, Answers]) -> None:
        super().__init__(window)
        self.answers = answers

    @classmethod
    def above(cls, widget: QObject | None) -> "UnfinishedForms | None":
        while widget is not None:
            if found := widget.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly):
                return found
            widget = widget.parent()
        return None

    def keep(self, title: str, answers: Answers) -> None:
        """Keeps a form's answers. With none, it forgets the form."""
        if answers != self.answers.get(title, {}):
            if answers:
                self.answers[title] = answers
            else:
                del self.answers[title]
            self.changed.emit()


def controls_of(form: QWidget) -> dict[str, Control]:
    """A form's text fields and drop-down lists, each under a name of its own."""
    controls: dict[str, Control] = {}
    for widget in form.findChildren(QWidget):
        if isinstance(widget, Control) and not any(isinstance(parent, Control) for parent in parents_of(widget)):
            name = widget.accessibleName()
            controls[f"{name} {len(controls)}" if name in controls else name] = widget
    return controls


def text_of(control: Control) -> str:
    if isinstance(control, QSpinBox):
        return control.cleanText()
    if isinstance(control, QComboBox):
        return control.currentText()
    return control.toPlainText() if isinstance(control, QPlainTextEdit) else control.text()


def fill_in(control: Control, text: str) -> None:
    """Puts text back in a control. A choice that is no longer offered is left out."""
    if isinstance(control, QSpinBox):
        control.setValue(int(text) if text.isdecimal() and len(text) < 10 else control.value())
    elif isinstance(control, QComboBox):
        control.setCurrentText(text)
        if control.currentIndex() >= 0:
            control.activated.emit(control.currentIndex())
    elif isinstance(control, QPlainTextEdit):
        control.selectAll()
        control.insertPlainText(text)
    else:
        control.setText(text)
