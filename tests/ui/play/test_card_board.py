"""Now and the journal keep widgets and wrapped text between acts. None of that may show."""

import random
from contextlib import suppress

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import Direction
from referee_screen.model.story.pages import Page
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.referee.sessions import WriteEntry
from referee_screen.rules.time.activities import ResumeActivity
from referee_screen.rules.travel.departure import Move
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.journal import JournalPanel
from referee_screen.ui.play.panels.now.panel import NowPanel
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import row
from tests.support.cards import cards_in, words_in


class Pair(QWidget):
    """Now beside the journal, without the rest of the window."""

    def __init__(self, engine):
        super().__init__()
        self.controller = CampaignController(engine)
        self.now = NowPanel(self.controller, Commands(self, []))
        self.journal = JournalPanel(self.controller, lambda level, place: None, self.now.said_entries)
        for panel in (self.now, self.journal):
            panel.setFixedSize(330, 260)
        self.setLayout(row(self.now, self.journal))
        self.setGeometry(0, 0, 668, 260)
        self.show()
        settle()

    def closeEvent(self, event):
        self.controller.engine.unsubscribe(self.controller.announce)

    @property
    def buttons(self):
        return [one for one in self.now.findChildren(QAbstractButton) if one.isVisible()]

    def button(self, text):
        return next(one for one in self.buttons if one.text().strip() == text)

    def shown(self):
        settle()
        controls = [(one.text(), one.toolTip(), one.accessibleName(), one.geometry()) for one in self.buttons]
        pictures = [part.grab().toImage() for part in (self.now.widget(), self.journal.viewport())]
        return [card.text() for card in cards_in(self.now)], controls, pictures


def settle():
    for _ in range(2):
        QApplication.processEvents()


@pytest.fixture
def open_pair(qapp, qtbot, new_game):
    engine = new_game(scripted=False, full=True).engine
    theme.apply_theme(qapp, theme.DARK)

    def make():
        qtbot.addWidget(pair := Pair(engine))
        return pair

    yield make
    theme.apply_theme(qapp, theme.DARK)


def test_after_play_undo_and_a_new_theme_they_look_as_if_just_opened(qapp, open_pair):
    pair, rng = open_pair(), random.Random(3)
    engine, seen = pair.controller.engine, set()
    for step in range(24):
        move = Move(direction=Direction(rng.choice(engine.campaign.here.exits)))
        actions = [move, move, TakeTurns(), ResumeActivity(), StartEncounter(name="Bailiff"), RollDice(notation="2d6")]
        with suppress(Refusal):
            engine.undo() if step % 5 == 4 else engine.do(rng.choice(actions))
        settle()
        if step == 14:
            theme.apply_theme(qapp, theme.LIGHT)
        if step % 3 == 2:
            fresh = open_pair()
            assert pair.shown() == fresh.shown(), step
            seen.add(tuple(fresh.shown()[0]))
            fresh.close()
    assert len(seen) > 5


def test_a_card_like_one_before_makes_no_widget_and_its_buttons_are_its_own(open_pair):
    pair = open_pair()
    engine = pair.controller.engine
    engine.do(StartEncounter(name="Bailiff", number="2"))
    QTest.mouseClick(pair.button("Show"), Qt.MouseButton.LeftButton)
    assert engine.campaign.encounter.shown
    widgets = set(pair.now.findChildren(QWidget))
    engine.undo()
    engine.undo()
    assert not pair.buttons
    engine.do(StartEncounter(name="Bailiff", number="3"))
    QTest.mouseClick(pair.button("Move on"), Qt.MouseButton.LeftButton)
    assert engine.campaign.encounter is None
    assert set(pair.now.findChildren(QWidget)) == widgets


def test_tab_and_a_screen_reader_go_in_reading_order_and_an_act_frees_the_keyboard(qtbot, open_pair):
    pair = open_pair()
    pair.controller.do(RollDice(notation="2d6"))  # whose chip is then used again, further down
    pair.controller.do(StartEncounter(name="Bailiff", number="2"))
    pair.activateWindow()
    qtbot.waitUntil(pair.isActiveWindow)
    in_order = sorted(pair.buttons, key=lambda one: (one.y(), one.x()))
    assert pair.buttons == in_order
    in_order[0].setFocus()
    for following in in_order[1:]:
        QTest.keyClick(pair.focusWidget(), Qt.Key.Key_Tab)
        assert following.hasFocus()
    said = QAccessible.queryAccessibleInterface(cards_in(pair.now)[0]).text(QAccessible.Text.Name)
    assert said.startswith("Encounter: Bailiffs\n") and "\nReaction\n" in said

    pair.button("Show").setFocus()
    QTest.keyClick(pair.focusWidget(), Qt.Key.Key_Space)
    assert pair.controller.campaign.encounter.shown and pair.hasFocus()


def test_a_link_follows_the_renaming_of_a_thing_that_now_does_not_watch(open_pair):
    pair = open_pair()
    engine, page = pair.controller.engine, Page(id=1, name="Old Lore")
    engine.write_pages([page])
    engine.do(WriteEntry(text="See [[Old Lore]]"))
    before = pair.shown()
    engine.write_pages([page.replace(name="New Lore")])
    assert "See New Lore" in [one.text for one in words_in(pair.now)]
    assert before != pair.shown() == open_pair().shown()
