"""The controls for single values. None of them heeds the wheel, which is for scrolling the page."""

import re
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QSizePolicy, QWidget

from referee_screen.common.formatting import amount
from referee_screen.ui.core.autosave_text import (
    ENTER,
    AutosaveTextEdit,
    TextAutosaver,
    is_for_the_window,
    paint_cut_short,
)
from referee_screen.ui.fields.field_spec import Kind, Path, Spec, has
from referee_screen.ui.fields.record_form import RecordForm
from referee_screen.ui.widgets.basics import label, say, set_look, tooltip

_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_FAINT = "QComboBox:!on { color: palette(placeholder-text); }"
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Refreshes(Protocol):
    def refresh(self) -> None: ...


def read(spec: Spec, text: str) -> Any:
    """What is not a number stays as typed, for the model to refuse."""
    if spec.nullable and not text.strip():
        return None
    if spec.kind is not Kind.NUMBER:
        return text.strip() if spec.kind is Kind.DICE else text
    number = text.strip().replace("−", "-")
    number = number.replace(",", "" if _THOUSANDS.fullmatch(number) else ".")
    if re.fullmatch(r"[-+]?\d{1,15}", number):
        return int(number)
    if not spec.whole and re.fullmatch(r"[-+]?\d{0,15}\.\d+", number):
        return float(number)
    return f"{text}\N{ZERO WIDTH SPACE}" if "." in number else text  # or pydantic would read 1.000 as 1


def _introduce(widget: QWidget, form: RecordForm, path: Path) -> None:
    spec = form.spec.at(path)
    widget.setAccessibleName(form.name_of(path))
    ranged = spec.kind is Kind.NUMBER and spec.low is not None and spec.high is not None and not form.is_chosen(path)
    limits = f"From {amount(spec.low or 0)} to {amount(spec.high or 0)}." * ranged
    dice = "Dice such as 2d6+1, or a number." * (spec.kind is Kind.DICE)
    widget.setToolTip(tooltip("\n".join(filter(None, (spec.title, spec.tip, limits, dice)))))


class Flag(QCheckBox):
    def __init__(self, form: RecordForm, path: Path) -> None:
        super().__init__()
        self._form, self.path = form, path
        _introduce(self, form, path)
        self.setMinimumHeight(30)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._clicked)

    def _clicked(self, checked: bool) -> None:
        self._form.set(self.path, checked)

    def refresh(self) -> None:
        self.setChecked(self._form.value(self.path))


class Typed(QLineEdit):
    """Words, dice or a number."""

    def __init__(self, form: RecordForm, path: Path, *, snug: bool = False) -> None:
        super().__init__()
        self._snug, self._form, self.path, self._spec = snug, form, path, form.spec.at(path)
        _introduce(self, form, path)
        self.setMaxLength(1_000_000)
        self.controller = form.controller
        self.autosaver = TextAutosaver(self, self._typed, lambda text: form.set(path, read(self._spec, text)))
        if self._spec.kind not in (Kind.NUMBER, Kind.DICE):  # half of a number would be a rule that nobody meant
            self.textEdited.connect(lambda: self.autosaver.soon())
        if self._spec.kind is Kind.DICE and self._spec.may_be_blank:
            self.setPlaceholderText("none")
        if snug:
            set_look(self, "look", "value")
            self.textChanged.connect(self.updateGeometry)

    def refresh(self) -> None:
        value = self._form.value(self.path)
        text = "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))
        text = text.removesuffix("\N{ZERO WIDTH SPACE}")
        set_look(self, "tone", "danger" * (self.path in self._form.unsaved))
        if not self.isModified() and self.text() != text:
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def _typed(self) -> str | None:
        return self.text() if self.isModified() else None

    def commit(self) -> None:
        if not self.autosaver.is_saving:
            text = self._typed()
            self.setModified(False)
            self.autosaver.finish(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not paint_cut_short(self):
            super().paintEvent(event)

    def sizeHint(self) -> QSize:
        width = min(420, max(20, self.fontMetrics().horizontalAdvance(self.text()) + 10))
        return QSize(width, super().sizeHint().height()) if self._snug else super().sizeHint()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        if is_for_the_window(event, self.isModified()):
            return False
        if isinstance(event, QKeyEvent) and event.key() in (*ENTER, Qt.Key.Key_Escape):
            if event.type() == QEvent.Type.KeyPress and event.key() in ENTER:
                self.commit()
            elif event.type() == QEvent.Type.KeyPress:
                self.setModified(False)
                self.autosaver.take_back()
                self._form.forget(self.path)
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and isinstance(number := read(self._spec, self.text()), int | float):
            self.setText(f"{number + _STEPS[event.key()]:.12g}")
            self.setModified(True)
        else:
            super().keyPressEvent(event)


class Prose(AutosaveTextEdit):
    """It looks like print until it is pointed at."""

    def __init__(self, form: RecordForm, path: Path, hint: str = "") -> None:
        super().__init__("", partial(form.set, path), hint)
        self._form, self.controller, self.path = form, form.controller, path
        _introduce(self, form, path)
        self.setStyleSheet("QPlainTextEdit:!focus:!hover { background: transparent; border-color: transparent; }")

    def refresh(self) -> None:
        self.show_text(self._form.value(self.path))

    def take_back(self) -> None:
        super().take_back()
        self._form.forget(self.path)


class Chooser(QComboBox):
    """Its list is filled when it is wanted, since a page may have dozens, each with hundreds of tables."""

    def __init__(self, form: RecordForm, path: Path) -> None:
        super().__init__()
        self._form, self.path = form, path
        self._choices: list[tuple[Any, str]] = []
        _introduce(self, form, path)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(18)
        self.activated.connect(self._chosen)

    def refresh(self, *, in_full: bool = False) -> None:
        value = self._form.value(self.path)
        choices = self._form.choices(self.path) if in_full or self.hasFocus() else []
        if value not in (values := [one for one, _ in choices]):
            choices, values = [(value, self._form.words(self.path, value)), *choices], [value, *values]
        if choices != self._choices:
            self._choices = choices
            self.clear()
            self.addItems([words for _, words in choices])
        self.setCurrentIndex(values.index(value))
        if (sheet := _FAINT * (value in ("", None))) != self.styleSheet():
            self.setStyleSheet(sheet)

    def _chosen(self, index: int) -> None:
        self._form.set(self.path, self._choices[index][0])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason and has(self._form.shown, self.path):
            self.refresh(in_full=True)
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self.refresh(in_full=True)
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def leaf(form: RecordForm, path: Path) -> Flag | Typed | Chooser:
    if form.is_chosen(path):
        return Chooser(form, path)
    return Flag(form, path) if form.spec.at(path).kind is Kind.FLAG else Typed(form, path)


def width_for(form: RecordForm, path: Path) -> int:
    """0 for those that take what room there is."""
    spec = form.spec.at(path)
    if spec.kind is Kind.CHOICE:
        return max(len(str(choice)) for choice in spec.choices) * 7 + 46
    return 0 if form.is_chosen(path) else {Kind.FLAG: 24, Kind.NUMBER: 76, Kind.DICE: 96}.get(spec.kind, 0)


class FaultLabel:
    """Says what is wrong at these paths and, if `deep`, below them."""

    def __init__(self, form: RecordForm, *paths: Path, deep: bool = True) -> None:
        self._form, self._paths, self._deep = form, paths, deep
        self.label: QLabel = label(tone="danger", wrap=True)
        self.label.hide()

    def refresh(self) -> None:
        said = []
        for path, fault in self._form.faults.items():
            if any(one == (path[: len(one)] if self._deep else path) for one in self._paths):
                title = self._form.spec.at(path).title if self._paths != (path,) else ""
                said.append(f"{f'{title}: ' * bool(title)}{fault}{' Not saved.' * (path in self._form.unsaved)}")
        say(self.label, "\n".join(said))
