"""Tab never leads from a field to a button, and letters that were meant for a field never run a command."""

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QPushButton, QTabBar, QWidget

from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Structure
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import initiative
from referee_screen.rules.indoors import rooms
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.rules.structures.structure_edits import AddSite, MakeStructure
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.ui.fields.table_rows.item_model import Column
from referee_screen.ui.forms.character.sheet import CharacterSheet
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.rules.outline import SECTIONS
from referee_screen.ui.widgets import typing_guard
from referee_screen.ui.widgets.tab_order import is_text_field
from tests.support.hands import Hands
from tests.support.playing import meet

FORMS = ("Shift+N", "Ctrl+Shift+T", "M", "T", "Shift+T", "Z", "R", "P", "Shift+K", "Ctrl+Shift+N", "Ctrl+K")


@pytest.fixture
def hands(referee, path, monkeypatch):
    monkeypatch.setattr(typing_guard, "PAUSE", 3_600_000)
    return Hands(referee.start(path))


def open_a_plan(referee):
    referee.prepare(AddSite(level=1, place=CENTRE, kind="vault"), MakeStructure(level=1, place=CENTRE, site=1))
    page = referee.workspaces.show_page(pages.MAP)
    page.show_structure(1, CENTRE, 1, 1)
    referee.settle()
    return page.keying.inside


def screens(referee, hands):
    """Shows every page, panel, popover and dialog that has a text field."""
    referee.die_off()
    for name, dock in referee.table.docks.items():
        dock.bring_forward()
        yield name
    for key in FORMS:
        referee.window.setFocus()
        hands.press("F5", key)
        assert referee.popup, key
        yield key
        referee.popup.close()
    hands.click(next(iter(referee.table.party.cards.values())).name)
    for page in range(referee.popup.pages.count()):
        referee.popup.pages.setCurrentIndex(page)
        yield f"page {page} of a sheet"
    referee.popup.close()
    for command in ("keys", "export", "gazetteer"):
        referee.window.commands.run(command)
        yield command
        hands.dialog.close()
    open_a_plan(referee)
    yield "a plan"
    editor = referee.workspaces.show_page(pages.MAP)
    editor.show_hex(1, CENTRE)
    for name, dock in editor.docks.items():
        dock.bring_forward()
        yield f"the map editor's {name}"
    for page in pages.ALL:
        referee.workspaces.show_page(page)
        yield page.title
    for section in SECTIONS:
        referee.workspaces.show_page(pages.RULES).show_section(section)
        yield section
    odds = referee.workspaces.show_page(pages.ODDS).findChild(QTabBar)
    for tab in range(odds.count()):
        odds.setCurrentIndex(tab)
        yield odds.tabText(tab)
    referee.workspaces.show_play()
    for action in (rooms.EnterSite(site=1), meetings.StartEncounter(name="Rats"), initiative.NextGo()):
        referee.prepare(action)
        yield type(action).__name__


def test_tab_never_leads_from_a_text_field_to_a_button(playing):
    hands, walked, faults = Hands(playing), 0, []
    for screen in screens(playing, hands):
        hands.settle()
        front = hands.front
        fields = [one for one in front.findChildren(QWidget) if is_text_field(one) and one.window() is front]
        for field in fields:
            for key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) if field.isVisible() and field.isEnabled() else ():
                field.setFocus()
                QTest.keyClick(front.windowHandle(), key)
                walked += 1
                if isinstance(reached := QApplication.focusWidget(), QPushButton):
                    faults.append(f"{screen}: {key.name} from {field.accessibleName()} to {reached.accessibleName()}")
    assert faults == []
    assert walked > 500


def test_tab_from_a_rooms_name_goes_to_its_next_field_and_f7_to_its_bin(referee, hands):
    inside = open_a_plan(referee)
    before = inside.rooms
    hands.click(referee.named("Name of the room"))
    hands.press("Tab")
    hands.type("A damp cell")
    hands.press("Shift+Tab")
    assert (inside.rooms, "A damp cell" in inside.structure.room(1).read_aloud) == (before, True)
    hands.press("F7")
    assert QApplication.focusWidget().accessibleName() == "Remove this room"
    hands.press("Space")
    referee.push("Do it anyway")  # since the room now holds the referee's own words
    assert inside.rooms == before[1:]


def test_f7_reaches_every_button_of_a_sheet(referee, hands):
    hands.click(next(iter(referee.table.party.cards.values())).name)
    reached = set()
    for _ in range(40):
        hands.press("F7")
        reached.add(QApplication.focusWidget())
    buttons = {one for one in referee.buttons("") if one.focusPolicy() != Qt.FocusPolicy.NoFocus}
    assert buttons <= reached and {"Retire", "Remove from the party"} <= set(map(QAbstractButton.text, buttons))


def test_words_typed_after_tab_to_a_tick_box_neither_tick_it_nor_choose_a_tool(referee, hands):
    inside = open_a_plan(referee)
    hands.click(referee.named("Your notes"))
    hands.press("Shift+Tab")
    assert isinstance(QApplication.focusWidget(), QCheckBox)
    hands.type("a mace")  # M is the key that goes back to the map
    assert (inside.structure.room(1).seen, referee.workspaces.prep.widget_of(pages.MAP).is_keying) == (False, True)
    assert "ignored" in referee.table.controller.notice.text
    hands.press("Tab", "Shift+Tab", "Space")
    assert inside.structure.room(1).seen


def test_a_click_on_another_name_opens_that_sheet(referee, hands):
    first, *_, last = referee.table.party.cards.values()
    hands.click(last.name)
    hands.click(first.name)
    assert isinstance(referee.popup, CharacterSheet)
    assert referee.field("Name").text() == "Brakka"


def test_a_click_that_closes_a_popover_reaches_a_field_but_not_the_map(referee, hands):
    direction = referee.table.map.arrows()[0].direction
    arrow = referee.arrow(direction)
    hands.click(next(iter(referee.table.party.cards.values())).name)
    assert not referee.popup.geometry().contains(referee.table.clock.day.mapToGlobal(QPoint()))
    hands.click(referee.table.clock.day)
    assert (referee.popup, referee.table.clock.day.hasFocus()) == (None, True)
    hands.press("Escape", "R")
    referee.popup.move(0, 0)
    hands.click(referee.table.map, arrow)
    assert (referee.popup, referee.engine.undo_name) == (None, "")


@pytest.mark.parametrize("ending", ["a pause", "Escape", "a click"])
def test_typing_on_after_a_stray_click_runs_nothing_until(referee, hands, ending):
    hands.press("Shift+N")
    hands.type("The cult ")
    hands.click(referee.workspaces.bar, QPoint(2, 2))
    hands.type("has Maud ")
    assert (referee.popup, referee.engine.undo_name) == (None, "")
    if ending == "a pause":
        referee.workspaces.findChild(typing_guard.TypingGuard).children()[0].timeout.emit()
    elif ending == "a click":
        hands.click(referee.workspaces.bar, QPoint(2, 2))
    else:
        hands.press(ending)
    before = referee.campaign.clock.now
    hands.press("Space")
    assert referee.campaign.clock.now > before


def test_typing_on_after_enter_in_a_passage_runs_nothing(referee, hands):
    hands.press("Ctrl+Shift+T")
    hands.type("It is dark.")
    hands.press("Return")
    done = referee.engine.store.history.done
    hands.type("Maud hears water")
    assert (referee.popup, referee.engine.store.history.done, done) == (None, 1, 1)


def test_enter_in_a_paragraph_saves_it_and_keeps_the_keyboard(referee, hands):
    inside = open_a_plan(referee)
    hands.click(referee.named("Contents"))
    hands.press("Ctrl+A")
    hands.type("A pit.")
    hands.press("Return")
    assert inside.structure.room(1).contents == "A pit."
    hands.type(" More")
    hands.press("Escape")
    assert inside.structure.room(1).contents == "A pit. More"


def test_digits_typed_as_the_cards_are_rebuilt_roll_no_hazard_die(referee, hands):
    hands.click(next(iter(referee.table.party.cards.values())).hp)
    hands.type("1")
    referee.prepare(AddCharacters(recruits=(Recruit(name="Wat"),)))
    done = referee.engine.store.history.done
    hands.type("2")
    assert (referee.campaign.hazard.face, referee.engine.store.history.done) == (None, done)


def test_half_a_total_outlives_a_refresh_of_now(referee, hands):
    referee.own_dice(*RollKind)
    meet(referee, "Rats", "2d10")
    hands.type("1")
    referee.table.now.refresh()
    hands.type("2")
    assert referee.table.now.total.text() == "12"


def test_typing_straight_after_a_click_on_a_selected_cell_goes_into_it_and_tab_goes_down(referee, hands):
    editor = referee.workspaces.show_page(pages.TABLES).editor
    view = editor.view
    hands.settle()
    for _ in range(2):
        hands.click(view.viewport(), view.visualRect(view.rows.index(0, Column.RESULT)).center())
    hands.type("A rat")
    hands.press("Tab")
    hands.type("A bat")
    hands.press("Return")
    assert [row.text for row in editor.table.rows[:2]] == ["A rat", "A bat"]


def test_a_file_dialog_that_qt_makes_itself_comes_and_goes_quietly(hands, referee):
    focused = []

    def dismiss_once_focused():  # without keeping hold of the dialog, which would hide the fault
        if QApplication.focusWidget() and QApplication.focusWidget().window().isModal():
            focused.append(True)
            QApplication.activeModalWidget().reject()
        else:
            QApplication.activeModalWidget().activateWindow()
            QTimer.singleShot(10, dismiss_once_focused)

    QTimer.singleShot(10, dismiss_once_focused)
    referee.press("Ctrl+O")
    assert (focused, referee.table.controller.notice, QApplication.activeModalWidget()) == ([True], None, None)


@pytest.mark.parametrize("word", ["Spider", "Ghoul", "Rats"])
def test_a_word_that_misses_its_field_in_a_plan_does_nothing_to_the_map(hands, referee, word):
    referee.prepare(PaintTerrain(level=1, places=(Place(0, -1),), terrain="neighborhood"))
    page = referee.workspaces.show_page(pages.MAP)
    page.show_structure(1, Place(0, -1), 1)
    referee.settle()
    acts = len(referee.engine.acts)
    referee.press(*word.upper(), "Return")
    assert (page.is_keying, len(referee.engine.acts)) == (True, acts)


def test_tab_leads_to_the_end_of_a_paragraph(hands, referee):
    inside = open_a_plan(referee)
    before = referee.named("Line to read aloud in the room").toPlainText()
    referee.named("Name of the room").setFocus()
    referee.press("Tab")
    referee.type(" More.")
    referee.press("Return")
    assert referee.campaign.one(Structure, inside.key).room(1).read_aloud == f"{before} More."
