"""The bound fields that are clicked: check boxes and drop-down lists. Each also has an unbound form."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy

from referee_screen.ui.fields.binding import VARIOUS, Binding
from referee_screen.ui.widgets.basics import literal, tooltip

T = TypeVar("T")
Options = Iterable[tuple[str, T]]
"""Each value of a drop-down list, after the words that stand for it."""

_FAINT = "QComboBox:!on { color: palette(placeholder-text); }"


class TickBox(QCheckBox):
    """A check box. Unless it `takes_focus`, a click on it leaves the keyboard where it was."""

    def __init__(self, words: str, tip: str = "", *, on: bool = False, takes_focus: bool = False) -> None:
        super().__init__(literal(words))
        self.setChecked(on)
        self.setToolTip(tooltip(tip))
        if not takes_focus:
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class TickField(TickBox):
    def __init__(self, binding: Binding[bool], *, labelled: bool = True, takes_focus: bool = False) -> None:
        super().__init__(binding.name if labelled else "", binding.tip, takes_focus=takes_focus)
        self.binding = binding
        self.setAccessibleName(binding.name)
        self.clicked.connect(lambda: binding.set(self.isChecked()))

    def refresh(self) -> None:
        self.setChecked(self.binding.get() and not self.binding.is_various())


class Dropdown(QComboBox, Generic[T]):
    """A list of typed values. A `compact` one is for a page that scrolls: it can be narrow, and ignores the wheel."""

    widest_popup = 420

    def __init__(self, name: str, options: Options[T] = (), *, compact: bool = True) -> None:
        super().__init__()
        self._options: list[tuple[str, T]] = []
        self._compact = compact
        self.setAccessibleName(name)
        if compact:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self.setMinimumContentsLength(4)
            self.setMaxVisibleItems(18)
        self.offer(options)

    @property
    def value(self) -> T:
        return self._options[self.currentIndex()][1]

    def offer(self, options: Options[T]) -> None:
        """Replaces the list. The chosen value stays chosen if it is still there, and otherwise the first is."""
        if (options := list(options)) != self._options:
            kept = [n for n, (_, one) in enumerate(options) if self.currentIndex() >= 0 and one == self.value]
            self._options = options
            self.clear()
            self.addItems([words for words, _ in options])
            self.setCurrentIndex(kept[0] if kept else 0)

    def show_value(self, value: T) -> None:
        """Chooses the value. One that is not in the list is shown faintly, with nothing chosen."""
        index = next((n for n, (_, one) in enumerate(self._options) if one == value), -1)
        self.setPlaceholderText(str(value) if index < 0 else "")
        self.setCurrentIndex(index)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.widest_popup, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._compact:
            event.ignore()
        else:
            super().wheelEvent(event)


class ChoiceField(Dropdown[T]):
    """A bound drop-down list, which asks for its `options` at each refresh."""

    def __init__(self, binding: Binding[T], options: Callable[[], Options[T]], *, compact: bool = True) -> None:
        super().__init__(binding.name, compact=compact)
        self.binding, self._get_options = binding, options
        self.setToolTip(tooltip(binding.tip))
        self.activated.connect(lambda: binding.set(self.value))

    def refresh(self) -> None:
        self.offer(self._get_options())
        if self.binding.is_various():
            self.setPlaceholderText(VARIOUS)
            self.setCurrentIndex(-1)
        else:
            self.show_value(self.binding.get())


class LazyChoiceField(ChoiceField[T]):
    """Lists only its own value until it is used, since a page may have dozens, each with hundreds of tables."""

    widest_popup = 480

    def __init__(self, binding: Binding[T], options: Callable[[], Options[T]], words: Callable[[T], str]) -> None:
        super().__init__(binding, options)
        self._words = words
        self.setMinimumContentsLength(6)

    def refresh(self) -> None:
        self._fill(in_full=self.hasFocus())

    def _fill(self, *, in_full: bool) -> None:
        value = self.binding.get()
        options = list(self._get_options()) if in_full else []
        if all(one != value for _, one in options):
            options.insert(0, (self._words(value), value))
        self.offer(options)
        self.show_value(value)
        if (sheet := _FAINT if value in ("", None) else "") != self.styleSheet():
            self.setStyleSheet(sheet)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            with suppress(LookupError):  # its row has just been removed from the list
                self._fill(in_full=True)
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._fill(in_full=True)
        super().showPopup()
