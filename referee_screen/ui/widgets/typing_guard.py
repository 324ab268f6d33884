"""Keeps letters that were meant for a field from pressing buttons and running the one-key commands."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QKeySequenceEdit, QWidget
from shiboken6 import isValid

from referee_screen.ui.widgets.popover import Popover, close_popovers, is_prose
from referee_screen.ui.widgets.tab_order import focus_in_panels, focus_next, is_field, is_text_field, tab_skips_buttons
from referee_screen.ui.widgets.typing_keys import ENTER

PAUSE = 1_500  # milliseconds without a key, after which the referee has stopped typing

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_TABS = (_Key.Key_Tab, _Key.Key_Backtab)
_EDITING = (_Key.Key_A, _Key.Key_C, _Key.Key_V, _Key.Key_X, _Key.Key_Y, _Key.Key_Z)  # with Ctrl


def _is_command(event: QKeyEvent) -> bool:
    """True for a key that is never typing: one held with Ctrl or Alt, or a function key."""
    held = event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier)
    return bool(held) or _Key.Key_F1 <= event.key() <= _Key.Key_F35


def _is_typing(event: QKeyEvent) -> bool:
    deletes = event.key() in (_Key.Key_Backspace, _Key.Key_Delete)
    return deletes or (event.text() != "" and event.text().isprintable())


class TypingGuard(QObject):
    """Watches whichever widget has the keyboard, for as long as a campaign is open.

    The referee leaves a text field on purpose with Enter, Escape, a click or a command's key. If the field loses the
    keyboard in any other way, what is typed next is dropped, until there is a pause. The guard also steers Tab,
    F7 and F8, and lets the window's Ctrl and function keys out of a popover.
    """

    dropped = Signal()  # letters have been typed with no field to take them

    def __init__(self, parent: QWidget, panels: Callable[[], Sequence[QWidget]]) -> None:
        """`panels` gives those that the keyboard goes to first, in order. With none, the order is Qt's."""
        super().__init__(parent)
        self._owner, self._panels = parent, panels
        self._watched: QWidget | None = None
        self._tabbed_to: QWidget | None = None
        self._means_to_type = False
        self._is_dropping = False
        self._still_typing = QTimer(self, singleShot=True, interval=PAUSE)
        self._still_typing.timeout.connect(self._stop_typing)
        # A filter on the whole application would slow every repaint.
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._connection = app.focusChanged.connect(self._focus_changed)

    def close(self) -> None:
        QObject.disconnect(self._connection)
        self._watch(None)

    def _watch(self, widget: QWidget | None) -> None:
        if self._watched is not None and isValid(self._watched):
            self._watched.removeEventFilter(self)
        self._watched = widget
        if widget is not None:
            widget.installEventFilter(self)
            top = widget.window()  # held, since PySide forgets the handle along with a dialog that Qt made itself
            if window := top.windowHandle():
                window.installEventFilter(self)  # which sees a click on any of its widgets

    def _focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not QApplication.focusWidget():
            return  # the change has already led to another
        # One that was never watched was taken away in the very click that chose it.
        was_taken = is_text_field(old) and (self._means_to_type or old is not self._watched)
        self._watch(new or self._owner.window())
        if new is not None and self._has_just_gone(old) and new.window() is self._owner.window():
            new.window().setFocus()  # or Qt would pass the keyboard on, and the next key be typed into the notes
        elif is_text_field(new):
            self._means_to_type, self._is_dropping = True, False
        elif old is not None and was_taken:
            self._still_typing.start()
            is_gone = not (old.isVisible() and old.isEnabled())
            if is_gone and isinstance(new, QAbstractButton | QComboBox) and new.window() is old.window():
                new.window().setFocus()  # Qt has passed the keyboard to whatever came next

    def _has_just_gone(self, button: QWidget | None) -> bool:
        """True for a button of a panel that was hidden or disabled while it had the keyboard."""
        if not isinstance(button, QAbstractButton) or (button.isVisible() and button.isEnabled()):
            return False
        return any(panel.isVisible() and panel.isAncestorOf(button) for panel in self._panels())

    def _stop_typing(self) -> None:
        self._still_typing.stop()
        self._is_dropping = False

    def _leave_on_purpose(self) -> None:
        self._means_to_type = False
        self._stop_typing()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWindow):
            if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
                self._clicked(event)
        elif isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.MouseFocusReason:
            self._leave_on_purpose()
        elif isinstance(event, QKeyEvent) and isinstance(watched, QWidget):
            if event.type() == QEvent.Type.ShortcutOverride:
                return self._keeps_from_commands(watched, event)
            if event.type() == QEvent.Type.KeyPress:
                return any(take(watched, event) for take in (self._moves_focus, self._leaves_popover, self._drops))
        return False

    def _clicked(self, event: QMouseEvent) -> None:
        popup = QApplication.activePopupWidget()
        # A click that closes a popover may be a slip of the hand, in the middle of a word.
        if not isinstance(popup, Popover) or popup.geometry().contains(event.globalPosition().toPoint()):
            self._tabbed_to = None
            self._leave_on_purpose()

    def _keeps_from_commands(self, widget: QWidget, event: QKeyEvent) -> bool:
        if _is_command(event):
            self._leave_on_purpose()
            return False
        if event.key() == _Key.Key_Escape:
            self._leave_on_purpose()
            holds_keys = widget is self._tabbed_to or isinstance(widget, QAbstractButton)
            if holds_keys and not is_text_field(widget) and widget.window() is self._owner.window():
                widget.window().setFocus()
            return False
        if is_text_field(widget):
            return False
        is_kept = widget is self._tabbed_to or self._still_typing.isActive()
        if is_kept:
            event.accept()
        return is_kept

    def _moves_focus(self, widget: QWidget, event: QKeyEvent) -> bool:
        backwards = event.key() == _Key.Key_Backtab or bool(event.modifiers() & _Modifier.ShiftModifier)
        is_tab = event.key() in _TABS and not _is_command(event)
        moves_on = event.key() in (_Key.Key_F7, _Key.Key_F8) or (is_tab and not is_field(widget))
        if moves_on and widget.window() is self._owner.window() and (panels := self._panels()):
            focus_in_panels(widget, panels, backwards=backwards, by_panel=event.key() == _Key.Key_F8)
            reached = QApplication.focusWidget()
            self._tabbed_to = reached if is_field(reached) else None  # so that a list has its arrows, and a box Space
            return True
        if event.key() == _Key.Key_F7 and not isinstance(widget, QKeySequenceEdit):
            self._tabbed_to = None
            focus_next(widget, lambda one: True, backwards=backwards)
            return True
        if is_tab and tab_skips_buttons(widget):
            self._is_dropping = False
            self._tabbed_to = focus_next(widget, is_field, backwards=backwards)
            return True
        return False

    def _leaves_popover(self, widget: QWidget, event: QKeyEvent) -> bool:
        """Closes a popover for a key such as Ctrl+F, and runs its command, since Qt gives a popup every key."""
        is_a_fields = event.key() in _EDITING or event.modifiers() & _Modifier.AltModifier
        if not (_is_command(event) and isinstance(widget.window(), Popover)) or is_a_fields:
            return False
        window, keys = self._owner.window(), QKeySequence(event.keyCombination())
        action = next((one for one in window.actions() if one.isEnabled() and keys in one.shortcuts()), None)
        if action:
            close_popovers(window)
            action.trigger()
        return action is not None

    def _drops(self, widget: QWidget, event: QKeyEvent) -> bool:
        if _is_command(event):
            return False
        if is_text_field(widget):
            # In prose, Enter may have been meant to begin a new line.
            if event.key() == _Key.Key_Escape or (event.key() in ENTER and not is_prose(widget)):
                self._leave_on_purpose()
            else:
                self._means_to_type = True
            return False
        if isinstance(widget, QAbstractItemView | QComboBox | QKeySequenceEdit) or not _is_typing(event):
            return False  # these have their own use for letters
        if widget.property("keeps_typing"):
            return False
        if widget is self._tabbed_to:
            if event.key() == _Key.Key_Space and not self._is_dropping:
                return False  # it ticks the box
        elif not self._still_typing.isActive():
            return False
        self._still_typing.start()
        if not self._is_dropping:
            self._is_dropping = True
            self.dropped.emit()
        return True
