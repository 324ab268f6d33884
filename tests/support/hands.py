"""A mouse and a keyboard whose events enter Qt where the window system's do.

`Referee` hands its events straight to a widget. These go to a window, so Qt itself decides which widget gets them,
closes popups, moves the focus and runs shortcuts.
"""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QScrollArea

from referee_screen.ui.widgets.tab_order import parents_of

PLAIN = Qt.KeyboardModifier.NoModifier


class Hands:
    def __init__(self, referee):
        self.referee = referee

    def settle(self):
        """Lets Qt catch up, and does the window manager's job of giving the keyboard to the window in front."""
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        window = self.referee.window
        if window.isVisible() and not self.referee.popup and QGuiApplication.focusWindow() is not self.front_handle():
            self.front.activateWindow()
            QApplication.processEvents()

    def front_handle(self):
        self._held = self.front  # PySide disowns the handle when it drops its wrapper of the widget
        return self._held.windowHandle()

    @property
    def dialog(self):
        shown = [one for one in QApplication.topLevelWidgets() if isinstance(one, QDialog) and one.isVisible()]
        return min(shown, key=lambda one: (not one.isModal(), one.windowTitle()), default=None)

    @property
    def front(self):
        """The window that the referee is working in."""
        active, window = QApplication.activeWindow(), self.referee.window
        is_floating_dock = active is not None and active.inherits("QDockWidget") and active.isVisible()
        return self.referee.popup or self.dialog or (active if is_floating_dock else window)

    def click_at(self, window, point, button=Qt.MouseButton.LeftButton):
        if not self.referee.popup and not window.isActiveWindow():
            window.activateWindow()
            QApplication.processEvents()
        QTest.mouseClick(window.windowHandle(), button, PLAIN, point)
        self.settle()

    def click(self, widget, point=None, button=Qt.MouseButton.LeftButton):
        """Scrolls the widget into view, and clicks it."""
        for area in parents_of(widget):
            if isinstance(area, QScrollArea):
                area.ensureWidgetVisible(widget)
        if point is None:
            point = (widget.visibleRegion().boundingRect() or widget.rect()).center()
            if isinstance(widget, QCheckBox):
                point.setX(7)
        point = widget.mapTo(widget.window(), point)
        if widget.window().rect().contains(point):
            self.click_at(widget.window(), point, button)

    def press(self, *keys):
        for key in keys:
            pressed = QKeySequence(key.replace("Shift+Tab", "Shift+Backtab"))[0]
            QTest.keyClick(self.front_handle(), pressed.key(), pressed.keyboardModifiers())
            self.settle()

    def type(self, text):
        for letter in text:
            held = Qt.KeyboardModifier.ShiftModifier if letter.isupper() else PLAIN
            key = Qt.Key(ord(letter.upper()))
            QTest.sendKeyEvent(QTest.KeyAction.Click, self.front_handle(), key, letter, held)
        self.settle()
