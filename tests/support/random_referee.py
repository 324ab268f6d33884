"""A referee who clicks, presses and types at random in the real window, and checks that no typing is lost."""

import random
import string
from collections import Counter
from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.referee.house_rules import ChangeRule
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.odds.job_runner import JobRunner
from referee_screen.ui.widgets.popover import Popover
from referee_screen.ui.widgets.tab_order import is_text_field, parents_of
from tests.support.hands import Hands
from tests.support.typed_words import TypedWords, text_in

FORM_KEYS = ("Shift+N", "Ctrl+Shift+T", "M", "T", "Shift+T", "Z", "R", "P", "Shift+K", "Ctrl+Shift+N", "Y", "Shift+R")
EDITING_KEYS = ("Return", "Shift+Return", "Escape", "Tab", "Shift+Tab", "F7", "Space", "Up", "Down", "Delete", "Ctrl+Z")
NEVER = 3_600_000  # milliseconds
CLICKABLE = (QAbstractButton, QAbstractItemView, QComboBox, QTabBar)


def describe(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} “{widget.accessibleName() or text.strip()}”" if widget else "nothing"


class RandomReferee:
    def __init__(self, referee, seed, paths, commands_run):
        """`paths` are two campaigns. `commands_run` is a list that grows whenever the window runs a command."""
        self.referee, self.hands, self.random = referee, Hands(referee), random.Random(seed)
        self.paths, self.commands_run = paths, commands_run
        self.words = TypedWords(referee)
        self.steps, self.counts = [], Counter()

    def step(self):
        if not self.referee.window.isVisible():
            self.start_again()  # Quit was chosen
        moves = {
            self.type_and_be_interrupted: 22,
            self.click_a_control: 22,
            self.click_anywhere: 6,
            self.press_an_editing_key: 6,
            self.press_a_commands_key: 6,
            self.open_a_form: 10,
            self.open_a_sheet: 4,
            self.open_a_plan: 2,
            self.choose_from_a_menu: 4,
            self.switch_page: 7,
            self.pause: 3,
        }
        if self.hands.dialog and self.random.random() < 0.3:
            self.run(self.close_the_dialog)
        elif not self.referee.workspaces and self.random.random() < 0.5:
            self.run(self.open_another_campaign)
        elif isinstance(self.referee.popup, QMenu) and self.random.random() < 0.8:
            self.run(self.click_in_the_menu)
        else:
            self.run(*self.random.choices(list(moves), list(moves.values())))

    def run(self, move):
        self.steps.append(move.__name__.replace("_", " "))
        self.counts[move.__name__] += 1
        self.words.listen()
        move()
        self.hold_timers()
        self.hands.settle()
        if isinstance(self.hands.dialog, QFileDialog):
            self.hands.dialog.reject()
            self.hands.settle()
        self.words.check()

    def hold_timers(self):
        """Leaves the program's delays to `pause`, so that a seed goes the same way on a slow computer."""
        for timer in self.referee.window.findChildren(QTimer):
            if 100 <= timer.interval() < NEVER:
                timer.setInterval(NEVER)

    def note(self, detail):
        self.steps[-1] += f": {detail}"

    def on_screen(self, wanted, window=None):
        window = window or self.hands.front
        return [
            one
            for one in window.findChildren(QWidget)
            if wanted(one) and one.isVisible() and one.isEnabled() and one.window() is window
            if one.mapTo(window, one.rect().center()).x() > 0  # not in a dock behind another's tab
        ]

    # Typing

    def type_and_be_interrupted(self):
        if not self.reach_a_text_field():
            return
        self.type_a_word()
        self.words.check()
        # Whoever does not notice one of these types on.
        unnoticed = [self.tab, self.tab, self.autosave, self.refresh]
        if isinstance(self.referee.popup, Popover):
            unnoticed += [self.stray_click] * 3
        noticed = [self.stray_click, self.switch_page, self.enter, self.click_a_control, self.escape] * 2
        closing = [self.close_and_come_back] * (3 if self.referee.popup else 1)
        move = self.random.choice([*unnoticed, *noticed, *closing])
        self.run(move)
        if move in unnoticed and (move != self.stray_click or self.closed_a_popover):
            self.run(self.type_on)

    def reach_a_text_field(self):
        front = self.hands.front
        fields = self.on_screen(lambda one: is_text_field(one) or one.accessibleName() in ("Your notes", "Rows"))
        if not fields:
            return False
        field = self.random.choice(fields)
        self.note(describe(field))
        if isinstance(field, QAbstractItemView):
            self.click(field, QPoint(field.width() * 2 // 3, 40))
            if isValid(field) and field.hasFocus():
                self.hands.press("Return")
        elif not field.hasFocus():
            self.click(field)
        return self.hands.front is front and is_text_field(QApplication.focusWidget())

    @contextmanager
    def only_typing(self):
        """Fails if what is typed meanwhile runs a command or presses a button."""
        pressed, before, focus = [], len(self.commands_run), QApplication.focusWidget()
        if isinstance(focus, QAbstractButton):
            focus.clicked.connect(lambda: pressed.append(name))
        name = describe(focus)
        yield
        assert self.commands_run[before:] == [], f"typing in {name} ran commands"
        assert pressed == [], "typing pressed a button"

    def type_a_word(self):
        field = QApplication.focusWidget()
        word = "zq" + "".join(self.random.choices(string.ascii_lowercase, k=5))
        self.note(word)
        self.hands.press("End")  # or it might be typed over a word that is selected
        with self.only_typing():
            self.hands.type(f" A {word}")
        assert isValid(field) and field.hasFocus(), "the field lost the keyboard while it was typed in"
        if word in text_in(field):  # a field for a number takes no letters
            self.words.add(word, field)
            self.counts["words"] += 1

    def type_on(self):
        focus = QApplication.focusWidget()
        self.note(describe(focus))
        if is_text_field(focus):
            self.type_a_word()
        else:  # a drop-down list takes letters as a choice
            with self.only_typing(), self.words.may_be_deleted(), self.words.may_be_sent(self.referee.popup):
                self.hands.type("A Man")

    def tab(self):
        self.hands.press(self.random.choice(("Tab", "Tab", "Shift+Tab")))

    def enter(self):
        self.press("Return")

    def escape(self):
        self.press("Escape")

    def autosave(self):
        if (autosaver := getattr(QApplication.focusWidget(), "autosaver", None)) and autosaver.isActive():
            autosaver.stop()
            autosaver.timeout.emit()

    def refresh(self):
        """Changes the ruleset, on which every panel redraws, without touching the keyboard or the mouse."""
        if self.referee.workspaces:
            controller: CampaignController = self.referee.workspaces.controller
            turns = 2 if controller.campaign.rules.hazard.every_turns == 1 else 1
            controller.do(ChangeRule(section="hazard", option="every_turns", value=turns))

    def stray_click(self):
        """Clicks the edge of the toolbar, where there is nothing to press."""
        self.closed_a_popover = isinstance(self.referee.popup, Popover)
        if self.referee.workspaces:
            self.hands.click(self.referee.workspaces.bar, QPoint(2, 2))

    # Everything else

    def pause(self):
        """Lets every timer that is waiting run out."""
        for timer in self.referee.window.findChildren(QTimer):
            if isValid(timer) and timer.isActive():
                if timer.isSingleShot():
                    timer.stop()
                timer.timeout.emit()

    def click(self, widget, point=None, button=Qt.MouseButton.LeftButton):
        window = widget.window()
        under = window.childAt(widget.mapTo(window, point or widget.rect().center()))
        if any(isinstance(parent, JobRunner) for one in (widget, under or widget) for parent in parents_of(one)):
            return  # a forecast takes every core
        is_in_popup = window is self.referee.popup
        with self.words.may_be_deleted(), self.words.may_be_sent(window if is_in_popup else None):
            if isinstance(under, QAbstractButton) and isinstance(under.parent(), QLineEdit):
                self.words.discard_in(under.parent())  # its button that clears it
            self.hands.click(widget, point, button)

    def point_in(self, widget):
        return QPoint(self.random.randrange(max(1, widget.width())), self.random.randrange(max(1, widget.height())))

    def click_a_control(self):
        is_outside = self.referee.popup and self.random.random() < 0.3
        if controls := self.on_screen(lambda one: isinstance(one, CLICKABLE), is_outside and self.referee.window):
            control = self.random.choice(controls)
            self.note(describe(control))
            self.click(control, self.point_in(control) if isinstance(control, QAbstractItemView | QTabBar) else None)

    def click_anywhere(self):
        window = self.hands.dialog or self.referee.window
        point, button = self.point_in(window), self.random.choice((Qt.LeftButton, Qt.LeftButton, Qt.RightButton))
        self.note(f"{button.name} at {point.x()}, {point.y()} on {describe(window.childAt(point))}")
        if not (self.referee.popup and self.referee.popup.geometry().contains(window.mapToGlobal(point))):
            self.click(window, point, button)

    def press(self, key):
        self.note(key)
        popup, focus = self.referee.popup, QApplication.focusWidget()
        takes_back = key in ("Escape", "Ctrl+Z", "Up", "Down") or (len(key.removeprefix("Shift+")) == 1)
        if is_text_field(focus) and (takes_back or key in ("Space", "Delete", "Shift+Return")):
            self.words.discard_in(focus, by_escape=key == "Escape")
        with self.words.may_be_deleted(), self.words.may_be_sent(popup):
            self.hands.press(key)

    def press_an_editing_key(self):
        self.press(self.random.choice(EDITING_KEYS))

    def press_a_commands_key(self):
        keys = [key for command in self.referee.window.commands.all.values() for key in command.keys]
        self.leave_field()
        self.press(self.random.choice(keys or ["F1"]))

    def leave_field(self):
        if self.referee.popup or is_text_field(QApplication.focusWidget()):
            self.stray_click()
        self.pause()

    def at_the_table(self):
        if not self.referee.workspaces or self.hands.dialog:
            return False
        self.leave_field()
        self.hands.press("F5")
        return True

    def open_a_form(self):
        if self.referee.workspaces and self.referee.workspaces.in_prep and self.random.random() < 0.7:
            return  # or little time would be spent in Prep
        if self.at_the_table():
            self.press(self.random.choice(FORM_KEYS))
            self.perhaps_type()

    def open_a_sheet(self):
        if self.at_the_table() and (cards := list(self.referee.table.party.cards.values())):
            self.click(self.random.choice(cards).name)
            self.perhaps_type()

    def open_a_plan(self):
        if self.referee.workspaces and not self.hands.dialog:
            self.leave_field()
            self.referee.workspaces.show_page(pages.MAP).show_structure(1, CENTRE, 1, 1)
            self.hands.settle()
            self.perhaps_type()

    def perhaps_type(self):
        if self.random.random() < 0.7:
            self.words.check()
            self.run(self.type_and_be_interrupted)

    def switch_page(self):
        if self.referee.workspaces and not self.hands.dialog:
            key = self.random.choice(("F5", "F5", *(f"Ctrl+{number + 1}" for number in range(len(pages.ALL)))))
            self.note(key)
            if self.referee.popup:
                self.stray_click()
            self.hands.press(key)

    def choose_from_a_menu(self):
        bar = self.referee.window.menuBar()
        if not self.hands.dialog:
            self.click(bar, bar.actionGeometry(self.random.choice(bar.actions())).center())

    def click_in_the_menu(self):
        menu = self.referee.popup
        if actions := [one for one in menu.actions() if one.isVisible() and one.isEnabled() and one.text()]:
            action = self.random.choice(actions)
            self.note(action.text())
            if isinstance(field := menu.parentWidget(), QWidget):
                self.words.discard_in(field)  # a text field's own menu can cut and undo
                self.words.discard_in(field.parentWidget())
            self.click(menu, menu.actionGeometry(action).center())
        else:
            self.hands.press("Escape")

    def close_the_dialog(self):
        self.hands.dialog.windowHandle().close()

    # Closing

    def close_and_come_back(self):
        with self.words.all_come_back():
            self.run(self.random.choice((self.close_from_the_taskbar, self.open_another_campaign)))

    def close_from_the_taskbar(self):
        assert self.referee.window.windowHandle().close()
        self.hands.settle()
        self.start_again()

    def start_again(self):
        self.referee.quit()
        self.referee.start()

    def open_another_campaign(self):
        """As when its file is double-clicked, which needs no click in the window."""
        now = self.referee.engine.path if self.referee.workspaces else None
        self.referee.window.open(next(path for path in self.paths if path != now))
