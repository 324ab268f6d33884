"""Drives the real window with clicks and keys."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QMenu, QWidget

from referee_screen.rules.referee.house_rules import ChangeRule
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.rules.travel.departure import barring_site
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.shell.window import Window

LEFT = Qt.MouseButton.LeftButton


class Referee:
    def __init__(self, qtbot):
        self.qtbot, self.window, self.bugs_expected = qtbot, None, 0

    def start(self, path=None, size=(1366, 740), **options):
        settings = Settings.load()
        self.window = Window(settings)
        if not settings.window:
            self.window.setWindowState(Qt.WindowState.WindowNoState)
            self.window.setGeometry(0, 0, *size)
        self.window.start(path, **options)
        self.settle()
        return self

    def quit(self):
        if self.window:
            assert self.window.close()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # No window manager is there to hand the keyboard back.
        if self.window and not QApplication.activePopupWidget() and QApplication.activeWindow() is not self.window:
            self.window.activateWindow()
            QApplication.processEvents()

    @property
    def table(self):
        return self.window.play

    @property
    def workspaces(self):
        return self.window.workspaces

    @property
    def engine(self):
        return self.table.controller.engine

    @property
    def campaign(self):
        return self.engine.campaign

    @property
    def popup(self):
        return QApplication.activePopupWidget()

    def _focused(self):
        top = self.popup or self.window
        return top.focusWidget() or top

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self._focused(), QKeySequence(key))
            self.settle()

    def type(self, text):
        QTest.keyClicks(self._focused(), text)
        self.settle()

    def click(self, widget, point=None):
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=point or widget.rect().center())
        self.settle()

    def buttons(self, text, within=None):
        found = (within or self.popup or self.window).findChildren(QAbstractButton)
        return [button for button in found if button.isVisible() and button.text().strip().startswith(text)]

    def push(self, text, within=None):
        self.click(self.buttons(text, within)[0])

    def pick(self, *texts):
        """In the menu that is open, and then its submenus."""
        for text in texts:
            menu = self.popup
            assert isinstance(menu, QMenu)
            action = next(action for action in menu.actions() if action.text().startswith(text))
            if submenu := next((one for one in menu.findChildren(QMenu) if one.menuAction() is action), None):
                menu.setActiveAction(action)
                self.qtbot.waitUntil(submenu.isVisible)
            else:
                menu.setActiveAction(action)  # which scrolls a long menu to it
                self.click(menu, menu.actionGeometry(action).center())

    def command(self, words):
        self.press("Ctrl+K")
        self.type(words)
        self.press("Return")

    def set(self, field, text):
        self.click(field)
        self.type(text)
        self.press("Return")

    def field(self, name):
        return self.named(name, QLineEdit)

    def named(self, name, kind=QWidget, within=None):
        """The visible control with that accessible name."""
        found = (within or self.popup or self.window).findChildren(kind)
        return next(one for one in found if one.accessibleName() == name and one.isVisible())

    def choose(self, name, text):
        box = self.named(name, QComboBox)
        box.setFocus()
        self.press("Home")
        while not box.currentText().startswith(text):
            assert box.currentIndex() < box.count() - 1, f"{name} offers no {text}"
            self.press("Down")

    def tick(self, box):
        self.click(box, QPoint(7, box.height() // 2))

    def prepare(self, *actions):
        """Sets the scene, as if on an earlier evening."""
        for action in actions:
            self.engine.do(action)
        self.settle()

    def rule(self, section, **options):
        self.prepare(*(ChangeRule(section=section, option=key, value=value) for key, value in options.items()))

    def die_off(self):
        self.rule("hazard", every_turns=0)
        self.rule("time", hour_scale="never")

    def own_dice(self, *kinds):
        self.prepare(ChooseOwnDice(kinds=kinds))

    def roll(self, *totals):
        """Types what real dice show."""
        for total in totals:
            assert self.campaign.question
            has_field = self.table.now.total is not None
            self.type(str(total))
            if has_field:
                self.press("Return")

    def carry_on(self):
        """Takes the first choice in Now until nothing is under way, waving aside what is across the way."""
        campaign = self.campaign
        while campaign.question or campaign.agenda.activity or barring_site(campaign):
            self.press(
                "Shift+Return"
                if barring_site(campaign) and not (campaign.question or campaign.encounter or campaign.agenda.activity)
                else "Return"
            )

    def arrow(self, direction):
        self.qtbot.waitUntil(lambda: self.table.map.is_still)
        return next(arrow.centre.toPoint() for arrow in self.table.map.arrows() if arrow.direction == direction)

    def walk(self, direction):
        self.click(self.table.map, self.arrow(direction))

    def point_at(self, point: QPoint, held=Qt.MouseButton.NoButton):
        map_, none = self.table.map, Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(QEvent.Type.MouseMove, point, map_.mapToGlobal(point), Qt.MouseButton.NoButton, held, none)
        QApplication.sendEvent(map_, event)
        self.settle()

    def reads(self, widget):
        return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget))

    @property
    def now(self):
        return self.reads(self.table.now)
