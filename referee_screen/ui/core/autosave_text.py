"""Names and paragraphs that save themselves as they are typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.history import Act
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import set_look
from referee_screen.ui.widgets.inline_edit import InlineEdit

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
PAUSE = 600  # milliseconds
MAX_LINES = 20


class TextAutosaver(QTimer):
    """Saves a field soon after each key. All that is saved until the field is left is one step to undo."""

    def __init__(
        self, field: QWidget, typed: Callable[[], str | None], save: Callable[[str], object], *, afresh: bool = False
    ) -> None:
        """`typed` gives None while the field is untouched.

        With `afresh`, each save takes the place of the last, so that half a word leaves no mark on anything else.
        """
        super().__init__(field, singleShot=True, interval=PAUSE)
        self._field, self._typed, self._save, self._afresh = field, typed, save, afresh
        self._act: Act | None = None
        self.is_saving = False
        self.timeout.connect(self._paused)

    @property
    def _controller(self) -> CampaignController:
        """The field's own, or that of the page which it is on."""
        widget: QWidget | None = self._field
        while widget is not None:
            if isinstance(controller := getattr(widget, "controller", None), CampaignController):
                return controller
            widget = widget.parentWidget()
        raise LookupError(f"{self._field.accessibleName()} is on no page")

    def soon(self) -> None:
        """Not put off by the next key, or steady typing would never be saved."""
        if not self.isActive():
            self.start()

    def _paused(self) -> None:
        # A field that has just been emptied is more likely about to be filled.
        if (text := self._typed()) and text.strip():
            self.keep(text)

    def keep(self, text: str) -> None:
        engine = self._controller.engine
        self.is_saving = True
        try:
            if self._afresh:
                self._undo()
            before = engine.latest_act
            with engine.joining(None if self._afresh else self._act):
                self._save(text)
        finally:
            self.is_saving = False
        if engine.latest_act != before:
            self._act = engine.latest_act

    def finish(self, text: str | None = None) -> None:
        self.stop()
        if text is not None:
            self.keep(text)
        self._act = None

    def _undo(self) -> None:
        if self._act and self._act == self._controller.engine.latest_act:
            self._controller.attempt(self._controller.engine.undo)

    def take_back(self) -> None:
        self._undo()
        self.finish()


def is_for_the_window(event: QEvent, typing: bool) -> bool:
    """Until something is typed, undo and redo are the campaign's."""
    keys = QKeySequence.StandardKey
    return (
        not typing
        and isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )


def paint_cut_short(field: QLineEdit) -> bool:
    """Whether it was a title too long for its room, which ends in an ellipsis until it is clicked."""
    room = field.rect().adjusted(3, 0, -3, 0)
    shown = field.fontMetrics().elidedText(field.text(), Qt.TextElideMode.ElideRight, room.width())
    if field.hasFocus() or field.property("look") != "value" or shown == field.text():
        return False
    with QPainter(field) as painter:
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return True


class AutosaveLineEdit(InlineEdit):
    """One line. With a `title` font, it looks like print until it is pointed at."""

    def __init__(
        self, name: str, save: Callable[[str], object], *, title: QFont | None = None, afresh: bool = False
    ) -> None:
        super().__init__(name, lambda text: self.autosaver.keep(text), font=title or sans(theme.TEXT), snug=False)
        self.autosaver: TextAutosaver = TextAutosaver(
            self, lambda: self.text() if self.isModified() else None, save, afresh=afresh
        )
        self.textEdited.connect(lambda: self.autosaver.soon())
        if title:
            set_look(self, "look", "value")
        else:
            self.setToolTip("")

    def commit(self) -> None:
        if not self.autosaver.is_saving:
            super().commit()
            self.autosaver.finish()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (event.type(), event.key()) == (QEvent.Type.KeyPress, Qt.Key.Key_Escape):
            self.setModified(False)
            self.autosaver.take_back()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not paint_cut_short(self):
            super().paintEvent(event)


class AutosaveTextEdit(QPlainTextEdit):
    """Grows as it is written. Enter keeps it, Shift+Enter begins a new line, and Escape takes the typing back."""

    def __init__(self, name: str, save: Callable[[str], object], hint: str = "", *, aloud: bool = False) -> None:
        super().__init__()
        self._shown = ""
        self.autosaver = TextAutosaver(self, self._typed, save)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setFont(serif(16, italic=True) if aloud else sans(theme.TEXT))
        self.setTabChangesFocus(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.document().setModified(False)  # Qt takes the margin for an edit
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(lambda: self.autosaver.soon() if self.hasFocus() else None)

    def _typed(self) -> str | None:
        return self.toPlainText() if self.document().isModified() else None

    def show_text(self, text: str) -> None:
        self._shown = text
        if not self.document().isModified() and self.toPlainText() != text:
            self.setPlainText(text)
            self.document().setModified(False)
        self._fit()

    def commit(self) -> None:
        if not self.autosaver.is_saving:
            text = self._typed()
            self.document().setModified(False)
            self.autosaver.finish(None if text == self._shown else text)

    def take_back(self) -> None:
        self.document().setModified(False)
        self.autosaver.take_back()
        self.show_text(self._shown)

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
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        if is_for_the_window(event, self.document().isModified()):
            return False
        keeps = event.key() in ENTER and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not keeps and event.key() != Qt.Key.Key_Escape:
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.commit() if keeps else self.take_back()
            self.window().setFocus()
        event.accept()
        return True
