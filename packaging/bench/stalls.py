"""Opens every page, dialog and form in the real window, and searches: how long does each keep it from answering?

Words after the campaign choose some of the `TOURS`. The map editor is left to the long acts.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QTabBar, QTreeView, QWidget
from shiboken6 import isValid

from bench.driving import drive
from bench.heartbeat import Heartbeat
from bench.playing import Sitting
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import to_creature, to_faction, to_lead, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.world import Faction
from referee_screen.ui.play.docks import EXTRA_DOCKS
from referee_screen.ui.prep import pages
from referee_screen.ui.shell.window import Window

Tour = Iterator[tuple[str, Callable[[], object]]]
"""Things to do, each with its name. The window has settled after one before the next is asked for."""

WORDS = {"one letter": "e", "a common word": "the", "a rare word": "xylophone"}
FORMS = (
    "wait",
    "timer",
    "effect",
    "write",
    "roll",
    "several",
    "complication",
    "add-character",
    "treasure",
    "encounter",
)
SOON_MS = 250  # a timer as short as this is part of answering


class Visitor:
    def __init__(self, window: Window) -> None:
        self.sitting = Sitting(window)
        self._awaited: QTimer | None = None
        assert window.workspaces
        self.window, self.workspaces, self.controller = window, window.workspaces, window.workspaces.controller

    def has_settled(self) -> bool:
        if not (self._awaited and isValid(self._awaited) and self._awaited.isActive()):  # looking for one is slow
            timers = self.window.findChildren(QTimer)
            self._awaited = next((one for one in timers if one.isActive() and one.interval() <= SOON_MS), None)
        return self._awaited is None

    def command(self, command_id: str) -> Callable[[], object]:
        return partial(self.workspaces.commands.run, command_id)

    def opened(self) -> QWidget:
        dialogs = filter(QWidget.isVisible, self.window.findChildren(QDialog))
        if (found := QApplication.activePopupWidget() or next(dialogs, None)) is None:
            raise RuntimeError(f"Nothing opened. {self.controller.notice}")
        return found

    def close(self) -> None:
        self.opened().close()
        self.window.activateWindow()

    def page(self, page: pages.PrepPage[pages.W]) -> pages.W:
        assert self.workspaces.prep
        return self.workspaces.prep.widget_of(page)

    def open_page(self, page: pages.PrepPage[QWidget]) -> Tour:
        for when in ("first", "again"):
            yield "the Table", self.command("table")
            if when == "again":
                self.sitting.timed("move")  # which leaves most pages with some catching up to do
            yield f"{page.title}, {when}", partial(QTest.keySequence, self.window, QKeySequence(self._key(page)))
            if not self.page(page).isVisible():
                raise RuntimeError(f"{page.title} did not open.")

    def _key(self, page: pages.PrepPage[QWidget]) -> str:
        return self.workspaces.commands.all[page.id].keys[0]


def _searches(name: str, box: QLineEdit) -> Tour:
    """The last letter of each word is typed by itself, since no referee types a whole word within one frame."""
    for kind, word in WORDS.items():
        box.setFocus()
        yield f"{name}: {kind}, begun", partial(box.setText, word[:-1])
        yield f"{name}: {kind}", partial(QTest.keyClicks, box, word[-1])
    yield f"{name}: search cleared", box.clear


def _last_row(name: str, view: QTreeView) -> Tour:
    view.setFocus()
    yield f"{name}: the last in the list", partial(QTest.keyClick, view, Qt.Key.Key_End)


def _tabs(name: str, bar: QTabBar) -> Tour:
    for number in range(1, bar.count()):
        yield f"{name}: {bar.tabText(number)}", partial(bar.setCurrentIndex, number)


def tables(visitor: Visitor) -> Tour:
    yield from visitor.open_page(pages.TABLES)
    page = visitor.page(pages.TABLES)
    longest = max(visitor.controller.campaign.keyed(Table).values(), key=lambda table: len(table.rows))
    yield "Tables: the longest", partial(page.show_table, longest.id)
    yield from _last_row("Tables", page.tree)
    yield from _searches("Tables", page.search)


def library(visitor: Visitor) -> Tour:
    for page in (pages.BESTIARY, pages.ARTIFACTS):
        yield from visitor.open_page(page)
        widget: Any = visitor.page(page)
        yield from _last_row(page.title, widget.list)
        yield from _searches(page.title, widget.search)


def rules(visitor: Visitor) -> Tour:
    from referee_screen.ui.prep.rules.outline import SECTIONS

    yield from visitor.open_page(pages.RULES)
    for section in SECTIONS.values():
        yield f"Rules: {section.title}", visitor.command(f"rules-{section.id}")
    yield from _searches("Rules", visitor.page(pages.RULES).search)


def odds(visitor: Visitor) -> Tour:
    yield from visitor.open_page(pages.ODDS)
    yield from _tabs("Odds", visitor.page(pages.ODDS).bar)


def journal(visitor: Visitor) -> Tour:
    yield from visitor.open_page(pages.JOURNAL)
    page = visitor.page(pages.JOURNAL)
    yield from _searches("Search everything", page.search)
    page.sessions.setFocus()
    yield "Journal: expeditions", partial(QTest.keyClick, page.sessions, Qt.Key.Key_Down)
    yield from _last_row("Journal", page.sessions)


def notes(visitor: Visitor) -> Tour:
    yield from visitor.open_page(pages.NOTES)
    page = visitor.page(pages.NOTES)
    yield from _last_row("Notes", page.index.tree)
    yield from _searches("Notes", page.search)


def factions(visitor: Visitor) -> Tour:
    yield from visitor.open_page(pages.FACTIONS)
    page = visitor.page(pages.FACTIONS)
    yield "Factions: another", list(page.board.cards.values())[1].click
    yield from _searches("Factions", page.search)


def links(visitor: Visitor) -> Tour:
    campaign = visitor.controller.campaign
    creature = to_creature(max(one.name for one in campaign.keyed(Creature).values()))
    person, lead, faction = (campaign.all(kind)[-1].id for kind in (Person, Lead, Faction))
    for to in (to_person(person), to_lead(lead), to_faction(faction), creature):
        yield f"a link to a {to.kind}", partial(visitor.controller.open_link, to)
        yield f"back from a {to.kind}", visitor.command("back")


def table(visitor: Visitor) -> Tour:
    from referee_screen.ui.play.panels.party.character_menu import open_sheet

    yield "the Table", visitor.command("table")
    for when in ("first", "again"):
        yield f"Things, {when}", visitor.command("things")
        yield "Things, closed", visitor.command("things")
        who = visitor.controller.campaign.living[0].id
        yield f"a character’s sheet, {when}", partial(open_sheet, visitor.controller, who, visitor.window)
        yield from _tabs("a character’s sheet", visitor.opened().findChildren(QTabBar)[0])
        yield "closing", visitor.close
    for name in EXTRA_DOCKS:
        yield f"the dock {name}", visitor.workspaces.play.docks[name].bring_forward
    for form in FORMS:
        yield f"the form {form}", visitor.command(form)
        yield "closing", visitor.close


def dialogs(visitor: Visitor) -> Tour:
    for when in ("first", "again"):
        for name in ("palette", "history", "backups", "manual", "keys"):
            yield f"{name}, {when}", visitor.command(name)
            if when == "first" and name in ("palette", "keys"):
                yield from _searches(name, visitor.opened().findChildren(QLineEdit)[0])
            if when == "first" and name == "manual":
                from referee_screen.ui.core import manual

                for page in manual.pages():
                    yield f"manual: {page}", partial(manual.show_manual, visitor.window, page)
            yield "closing", visitor.close


TOURS = {one.__name__: one for one in (tables, library, rules, odds, journal, notes, factions, links, table, dialogs)}


def stalls(window: Window, names: list[str]) -> dict[str, float]:
    visitor, heartbeat, found = Visitor(window), Heartbeat(), dict[str, float]()
    for name in names or TOURS:
        for what, do in TOURS[name](visitor):
            found[what] = max(found.get(what, 0), heartbeat.longest(do, visitor.has_settled))
    return found


if __name__ == "__main__":
    drive(sys.argv[1], partial(stalls, names=sys.argv[2:]))
