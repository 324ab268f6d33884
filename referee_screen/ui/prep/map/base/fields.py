"""Fields that show a record and turn whatever is typed or chosen into a change to it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pydantic import BaseModel, JsonValue
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from referee_screen.drawing.base.fonts import serif
from referee_screen.ui.core.autosave_text import AutosaveLineEdit, AutosaveTextEdit
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, label, literal, tooltip
from referee_screen.ui.widgets.popover import form_layout

Changed = Callable[[JsonValue], object]
Options = Iterable[tuple[str, JsonValue]]

VARIOUS = "Various"
LONGEST_NAME = 120
NARROW = 264


class Text(AutosaveLineEdit):
    def __init__(self, name: str, changed: Changed, hint: str = "", *, title: bool = False) -> None:
        super().__init__(name, changed, title=serif(21) if title else None)
        self._hint = hint
        self.setMaxLength(LONGEST_NAME)

    def show_json(self, value: JsonValue, various: bool = False) -> None:
        self.setPlaceholderText(VARIOUS if various else self._hint)
        self.show_value("" if various or value is None else str(value))

    def hint(self, hint: str) -> None:
        self._hint = hint


class NumberField(Text):
    """What is not a number goes on as it was typed, and the rule says why it will not do."""

    def __init__(self, name: str, changed: Changed) -> None:
        super().__init__(name, lambda text: changed(str(text).strip().replace("−", "-")))
        self.textEdited.disconnect()  # half of a number is not worth saving
        self.setMaxLength(6)
        self.setFixedWidth(56)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)


class Prose(AutosaveTextEdit):
    def __init__(self, name: str, changed: Changed, hint: str = "", *, aloud: bool = False) -> None:
        super().__init__(name, changed, hint, aloud=aloud)
        self._hint = hint

    def show_json(self, value: JsonValue, various: bool = False) -> None:
        self.setPlaceholderText(VARIOUS if various else self._hint)
        self.show_text("" if various or value is None else str(value))


class Choice(QComboBox):
    def __init__(self, name: str, changed: Changed, options: Options = ()) -> None:
        super().__init__()
        self._options: list[tuple[str, JsonValue]] = []
        self.setAccessibleName(name)
        self.setPlaceholderText(VARIOUS)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(18)
        self.offer(options)
        self.activated.connect(lambda: changed(self.value))

    @property
    def value(self) -> JsonValue:
        return self._options[self.currentIndex()][1] if self.currentIndex() >= 0 else None

    def offer(self, options: Options) -> None:
        if (options := list(options)) != self._options:
            value, self._options = self.value, options
            self.clear()
            self.addItems([words for words, _ in options])
            self.setCurrentIndex(next((n for n, (_, one) in enumerate(options) if one == value), 0))

    def show_json(self, value: JsonValue, various: bool = False) -> None:
        self.setPlaceholderText(VARIOUS if various else str(value))
        found = (number for number, (_, one) in enumerate(self._options) if one == value and not various)
        self.setCurrentIndex(next(found, -1))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sheet must not change the campaign


class Tick(QCheckBox):
    def __init__(self, words: str, changed: Changed = lambda value: None, tip: str = "", *, on: bool = False) -> None:
        super().__init__(literal(words))
        self.setChecked(on)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: changed(self.isChecked()))

    def show_json(self, value: JsonValue, various: bool = False) -> None:
        self.setChecked(bool(value) and not various)


Field = Text | Prose | Choice | Tick


class Fields:
    """Those of one kind of record, by the name of what each one shows."""

    def __init__(self, change: Callable[[str, JsonValue], object]) -> None:
        self._change = change
        self._fields: dict[str, Field] = {}

    def text(self, key: str, name: str, hint: str = "", *, title: bool = False) -> Text:
        field = self._fields[key] = Text(name, partial(self._change, key), hint, title=title)
        return field

    def number(self, key: str, name: str) -> NumberField:
        field = self._fields[key] = NumberField(name, partial(self._change, key))
        return field

    def prose(self, key: str, name: str, hint: str = "", *, aloud: bool = False) -> Prose:
        field = self._fields[key] = Prose(name, partial(self._change, key), hint, aloud=aloud)
        return field

    def choice(self, key: str, name: str, options: Options = ()) -> Choice:
        field = self._fields[key] = Choice(name, partial(self._change, key), options)
        return field

    def tick(self, key: str, words: str, tip: str = "") -> Tick:
        field = self._fields[key] = Tick(words, partial(self._change, key), tip)
        return field

    def show(self, records: Sequence[BaseModel]) -> None:
        for key, field in self._fields.items() if records else ():
            first = getattr(records[0], key, None)
            various = any(getattr(record, key, None) != first for record in records)
            field.show_json(first.model_dump(mode="json") if isinstance(first, BaseModel) else first, various)


def heading(text: str) -> QLabel:
    font = bold(11)
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.3)
    made = label(text, tone="muted", font=font)
    made.setContentsMargins(0, 6, 0, 0)
    return made


def named(*fields: QWidget) -> QFormLayout:
    """Each beside its own name."""
    form = form_layout((field.accessibleName(), field) for field in fields)
    form.setVerticalSpacing(5)
    return form


class Inspector(QScrollArea):
    """A column of fields. It writes what is half typed before it shows anything else."""

    def __init__(self, least_width: int = 310) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumWidth(least_width)

    def lay_out(self, layout: QLayout, top: int = 0) -> None:
        body = QFrame()
        body.setObjectName("panel")
        layout.setContentsMargins(theme.MARGIN, top, theme.MARGIN, theme.GAP)
        self.setWidget(body)  # first, since Qt styles every child again at each change of parent
        body.setLayout(layout)

    def finish_typing(self) -> None:
        for text in self.findChildren(Text):
            if text.isModified():
                text.commit()
        for prose in self.findChildren(Prose):
            prose.commit()
