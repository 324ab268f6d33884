"""The bound fields that are typed into: lines, numbers and paragraphs. Most autosave as you type."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.ui.core.autosave_text import Autosave, TextAutosaver
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.binding import VARIOUS, Binding
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import set_look, tooltip
from referee_screen.ui.widgets.typing_keys import ENTER, is_undo_shortcut

MAX_LINES = 20
_ENDING_KEYS = (*ENTER, Qt.Key.Key_Escape)
_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class TextField:
    """What all text fields share. It is mixed into one of Qt's two text widgets."""

    def _bind(
        self, widget: QWidget, controller: CampaignController, binding: Binding[str], hint: str, autosave: Autosave
    ) -> None:
        self.binding, self.hint, self._shown = binding, hint, ""
        self.autosaver = TextAutosaver(controller, widget, self.typed_text, binding.set, autosave)
        widget.setAccessibleName(binding.name)
        widget.setToolTip(tooltip(binding.tip))

    def typed_text(self) -> str | None:
        """The field's text, or None if nothing has been typed since it was last committed."""
        raise NotImplementedError

    def mark_untouched(self) -> None:
        """Stops the text from counting as typed, so that it will not be saved."""
        raise NotImplementedError

    def _display(self, text: str) -> None:
        """Shows the text, unless the referee is typing."""
        raise NotImplementedError

    def _placeholder(self) -> str:
        return VARIOUS if self.binding.is_various() else self.hint

    def _is_change(self, text: str) -> bool:
        return text != self._shown or self.binding.is_refused()

    def refresh(self) -> None:
        self._shown = "" if self.binding.is_various() else self.binding.get()
        self._display(self._shown)

    def commit(self) -> None:
        """Saves what has been typed."""
        if not self.autosaver.is_saving:
            text = self.typed_text()
            self.mark_untouched()
            self.autosaver.finish(text if text is not None and self._is_change(text) else None)

    def cancel(self) -> None:
        """Takes back what has been typed, even the part that was autosaved."""
        self.mark_untouched()
        self.autosaver.cancel()
        self.binding.drop_refused()
        self._display(self._shown)


class _OneLine(TextField, QLineEdit):
    def __init__(self, controller: CampaignController, binding: Binding[str], hint: str, autosave: Autosave) -> None:
        QLineEdit.__init__(self)
        self._bind(self, controller, binding, hint, autosave)
        self.textEdited.connect(lambda: self.autosaver.schedule())

    def typed_text(self) -> str | None:
        return self.text() if self.isModified() else None

    def mark_untouched(self) -> None:
        self.setModified(False)

    def _display(self, text: str) -> None:
        self.setPlaceholderText(self._placeholder())
        set_look(self, "tone", "danger" if self.binding.is_refused() else "")
        if not self.isModified() and self.text() != text:
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def _end_typing(self, key: int) -> None:
        if key in ENTER:
            self.commit()
        else:
            self.cancel()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _ENDING_KEYS:
            if event.type() == QEvent.Type.KeyPress:
                self._end_typing(event.key())
            event.accept()
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A title that is too long for its room ends in an ellipsis until it is clicked."""
        room = self.rect().adjusted(3, 0, -3, 0)
        elided = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        if self.hasFocus() or self.property("look") != "value" or elided == self.text():
            super().paintEvent(event)
        else:
            with QPainter(self) as painter:
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, elided)


class LineField(_OneLine):
    """One line of a form. Enter saves it and stays in it. A `snug` one looks like print, and is as wide as its text."""

    def __init__(
        self,
        controller: CampaignController,
        binding: Binding[str],
        hint: str = "",
        autosave: Autosave = Autosave.JOIN,
        *,
        snug: bool = False,
    ) -> None:
        super().__init__(controller, binding, hint, autosave)
        self._snug = snug
        self.setMaxLength(1_000_000)
        if snug:
            set_look(self, "look", "value")
            self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        width = min(420, max(20, self.fontMetrics().horizontalAdvance(self.text()) + 10))
        return QSize(width, super().sizeHint().height()) if self._snug else super().sizeHint()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        return False if is_undo_shortcut(event) and not self.isModified() else super().event(event)


class NumberField(LineField):
    """A number in a form. Up and Down change it by one, if `read` can make a number of its text."""

    def __init__(
        self,
        controller: CampaignController,
        binding: Binding[str],
        read: Callable[[str], object],
        *,
        snug: bool = False,
    ) -> None:
        super().__init__(controller, binding, autosave=Autosave.OFF, snug=snug)
        self._read = read

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and isinstance(number := self._read(self.text()), int | float):
            self.setText(f"{number + _STEPS[event.key()]:.12g}")
            self.setModified(True)
        else:
            super().keyPressEvent(event)


class InlineField(_OneLine):
    """One line that is typed over: focus selects it, and Enter leaves it, unless the text is refused.

    With a `title` font, it looks like print until it is pointed at.
    """

    def __init__(
        self,
        controller: CampaignController,
        binding: Binding[str],
        hint: str = "",
        autosave: Autosave = Autosave.JOIN,
        *,
        title: QFont | None = None,
    ) -> None:
        super().__init__(controller, binding, hint, autosave)
        self._controller = controller
        self.setFont(title or sans(theme.TEXT))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        if title:
            set_look(self, "look", "value")
            self.setToolTip(tooltip(f"{binding.name}. Click to change."))

    def mark_untouched(self) -> None:
        self.setText(self._shown)

    def _display(self, text: str) -> None:
        before = self.text()
        super()._display(text)
        if self.text() != before:
            self.setCursorPosition(0)

    def _is_change(self, text: str) -> bool:
        # At -1, typing "-1" takes one more.
        return text != "-" and (text != self._shown or text.startswith("-"))

    def _end_typing(self, key: int) -> None:
        typed = self.typed_text()
        was_changed = key in ENTER and typed is not None and self._is_change(typed)
        super()._end_typing(key)
        if was_changed and self._controller.notice:
            self.setText(typed)
            self.setModified(True)
            self.selectAll()
        else:
            self.window().setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select_if_untouched)  # after the click has placed its cursor

    def _select_if_untouched(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()


class _ManyLines(TextField, QPlainTextEdit):
    def __init__(
        self, controller: CampaignController, binding: Binding[str], hint: str = "", autosave: Autosave = Autosave.JOIN
    ) -> None:
        QPlainTextEdit.__init__(self)
        self._bind(self, controller, binding, hint, autosave)
        self.setTabChangesFocus(True)
        self.textChanged.connect(lambda: self.autosaver.schedule() if self.hasFocus() else None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.moveCursor(QTextCursor.MoveOperation.End)

    def typed_text(self) -> str | None:
        return self.toPlainText() if self.document().isModified() else None

    def mark_untouched(self) -> None:
        self.document().setModified(False)

    def _display(self, text: str) -> None:
        self.setPlaceholderText(self._placeholder())
        if not self._is_being_edited() and self.toPlainText() != text:
            self.setPlainText(text)
            self.mark_untouched()

    def _is_being_edited(self) -> bool:
        return self.document().isModified()


class TextBoxField(_ManyLines):
    """A box that scrolls, in which Enter begins a new line."""

    def _is_being_edited(self) -> bool:
        return self.hasFocus() or self.autosaver.is_saving

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit()
        super().focusOutEvent(event)


class ParagraphField(_ManyLines):
    """Grows as it is written. Enter saves it, Shift+Enter begins a new line, and Escape saves and leaves it."""

    def __init__(
        self, controller: CampaignController, binding: Binding[str], hint: str = "", *, aloud: bool = False
    ) -> None:
        """With `aloud`, it is in the italics of words to read aloud."""
        super().__init__(controller, binding, hint)
        self.setFont(serif(16, italic=True) if aloud else sans(theme.TEXT))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.mark_untouched()  # Qt takes the margin for an edit
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def refresh(self) -> None:
        super().refresh()
        self._fit()

    def _fit(self) -> None:
        document, block, height = self.document(), self.document().firstBlock(), 0.0
        most = MAX_LINES * self.fontMetrics().lineSpacing()
        while block.isValid() and height < most:
            height += document.documentLayout().blockBoundingRect(block).height()
            block = block.next()
        self.setFixedHeight(round(min(height, most)) + 15)
        bar = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOn if height >= most else bar.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()

    def event(self, event: QEvent) -> bool:
        if is_undo_shortcut(event) and not self.document().isModified():
            return False
        if not isinstance(event, QKeyEvent) or event.key() not in _ENDING_KEYS:
            return super().event(event)
        if event.key() in ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self._end_typing(event.key())
        event.accept()
        return True

    def _end_typing(self, key: int) -> None:
        """Enter keeps the keyboard here, since whoever expected a new line will type on."""
        if key in ENTER:
            self.commit()
        else:
            self.cancel() if self.binding.is_refused() else self.commit()
            self.window().setFocus()


def text_fields_in(parent: QWidget) -> list[TextField]:
    return [*parent.findChildren(_OneLine), *parent.findChildren(_ManyLines)]
