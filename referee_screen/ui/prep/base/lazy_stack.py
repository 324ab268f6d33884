"""A stack of pages, in which one that is slow to build is got ready behind a blank panel."""

from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work

Building = Generator[Any, None, QWidget]
"""Work that returns a page, which it has added to the stack."""


class _Cover(QWidget):
    typed_at = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so that what is under it is not painted
        self.setAccessibleName("Opening")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("panel"))

    def event(self, event: QEvent) -> bool:
        # This comes before each key. If the page takes the keyboard now, the key goes to the page.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_a_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if event.text() and not is_a_command:
                self.typed_at.emit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Passes on a key that was addressed before the page took the keyboard."""
        if (focused := self.window().focusWidget()) and focused is not self:
            QApplication.sendEvent(focused, event)
            event.accept()


class LazyStack(QWidget):
    """Its focus proxy is the page on show. No typing is lost: a letter waits for the page that is being built."""

    def __init__(self) -> None:
        super().__init__()
        self._slices, self._cover, self._stack = Slices(self), _Cover(self), QStackedLayout(self)
        self._then: Callable[[], object] | None = None
        self._no_page = QWidget()
        self._stack.addWidget(self._no_page)
        self._cover.typed_at.connect(self.finish)

    def add(self, page: QWidget) -> None:
        self._stack.addWidget(page)

    def show_now(self, page: QWidget) -> None:
        self._slices.cancel()
        self._then = None
        self._stack.setCurrentWidget(page)
        self._pass_keyboard_to(page)
        self._cover.hide()

    def show_when_built(self, building: Building) -> None:
        self._then = None
        self._cover.show()
        self._pass_keyboard_to(self._cover)
        self._put_under_cover(self._no_page)
        self._slices.start(self._bringing_up(building))

    def when_shown(self, then: Callable[[], object]) -> None:
        """Calls `then` as soon as the page is laid out, unless the referee has gone elsewhere by then."""
        if self.focusProxy() is self._cover:
            self._then = then
        else:
            then()

    def finish(self) -> None:
        self._slices.finish()

    def _pass_keyboard_to(self, widget: QWidget) -> None:
        has_keyboard = self.hasFocus()
        self.setFocusProxy(widget)
        if has_keyboard:
            widget.setFocus()

    def _put_under_cover(self, page: QWidget) -> None:
        self._stack.setCurrentWidget(page)
        self._cover.raise_()

    def _bringing_up(self, building: Building) -> Work:
        """Styling, laying out and painting a page each take a while, so each has a turn of its own."""
        yield NEXT_FRAME
        page = yield from building
        yield
        page.ensurePolished()
        yield
        self._put_under_cover(page)
        yield
        self._pass_keyboard_to(page)
        then, self._then = self._then, None
        if then:
            then()
        yield NEXT_FRAME
        self._cover.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cover.resize(self.size())

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._then = None
