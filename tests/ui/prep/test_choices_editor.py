"""The editor for choices, as it is opened from a table's row, a room, a hex and the rules."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QWidget

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model import choices as kinds
from referee_screen.model.choices import OUTCOME_KINDS, Choice, Choices, Outcome
from referee_screen.model.options import about
from referee_screen.model.record import Frozen
from referee_screen.model.table import Setting, Table
from referee_screen.model.things.item import Item
from referee_screen.model.world import Part, Structure
from referee_screen.rules.items.carrying import AddItem
from referee_screen.rules.party.scores import score_for
from referee_screen.rules.structures.structure_edits import EditRoom, MakeStructure
from referee_screen.rules.tables import row_edits
from referee_screen.rules.tables.bestiary import creatures
from referee_screen.rules.tables.library import AddTables, PutTable
from referee_screen.rules.world.map_edits import PaintTerrain
from referee_screen.rules.world.territories import NewLand
from referee_screen.ui.fields.record_forms.choices.editor import ChoicesEditor, edit_item_choices
from referee_screen.ui.fields.record_forms.form_editors import OptionGroup
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.table_rows.item_model import Column
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.rules.page import RulesPage
from referee_screen.ui.prep.tables.page import TablesPage
from referee_screen.ui.prep.tables.row_choices import row_lines
from referee_screen.ui.widgets.popover import close_popovers
from tests.support.builders import table
from tests.support.forms import choose, control, go_to, press, retype
from tests.support.referee import LEFT

NORTH = Place(0, -1)


@pytest.fixture
def game(full_game):
    return full_game


def open_row(referee, page, at=0):
    view = page.editor.view
    referee.click(view.viewport(), view.visualRect(view.rows.index(at, Column.CHOICES)).center())
    assert isinstance(referee.popup, ChoicesEditor)


def on_show(referee):
    return {one.accessibleName() for one in (referee.popup or referee.window).findChildren(QWidget) if one.isVisible()}


def effect(referee):
    return referee.named("What the button will do", QLabel).text()


def offered(referee, name):
    box = referee.named(name, QComboBox)
    box.setFocus()
    return [box.itemText(at) for at in range(box.count())]


def click_outside(referee):
    QTest.mouseClick(referee.popup, LEFT, pos=QPoint(-2_000, -2_000))
    referee.settle()


def test_all_save_or_take_1d6_is_written_in_six_clicks_and_played(playing_in_full):
    referee = playing_in_full
    referee.prepare(AddTables(tables=(table("Omens", "The roof comes down"),)))
    page = referee.workspaces.show_page(pages.TABLES)
    page.show_table("omens")
    referee.settle()

    def choices():
        return referee.campaign.one(Table, "omens").rows[0].choices

    open_row(referee, page)  # one click
    assert referee.window.geometry().contains(referee.popup.geometry())
    assert not on_show(referee) & {"On a failure, add", "It tests", "The chance in 6", "Tell"}
    referee.type("Dive clear")
    referee.click(control(referee, "Roll"))
    referee.press("Down", "Down", "Return")  # two
    press(referee, "On a failure, add", "Damage")  # two
    assert QApplication.focusWidget() is control(referee, "Damage, Hit points lost")
    assert effect(referee) == "Save, or 1d6 damage."
    referee.push("Done")  # one
    assert choices() == (Choice(label="Dive clear", trial="a save", failure=(kinds.DamageOutcome(),)),)
    assert page.editor.view.rows.index(0, Column.CHOICES).data() == "1 choice"

    # What will not do is pointed out on closing, and kept. What will do is saved, however the editor is closed.
    open_row(referee, page)
    retype(referee, "Damage, Hit points lost", "2d", then=None)
    click_outside(referee)
    assert "Hit points lost should be dice or a number." in referee.reads(referee.popup)
    retype(referee, "Words for a failure", "Buried", then=None)
    click_outside(referee)
    assert referee.popup is None
    assert (choices()[0].failure[0].amount, choices()[0].failure_text) == ("1d6", "Buried")
    open_row(referee, page)
    assert control(referee, "Damage, Hit points lost").text() == "2d"
    retype(referee, "Damage, Hit points lost", "2d6", then="Escape")
    assert control(referee, "Damage, Hit points lost").text() == "1d6"
    retype(referee, "Damage, Hit points lost", "2d6", then="Return")
    retype(referee, "Button", "Dive", then="Escape")
    assert referee.popup is None
    assert (choices()[0].label, choices()[0].failure[0].amount) == ("Dive", "2d6")

    referee.click(page.editor.roll)
    assert "on offer in Now" in page.editor.result.text()
    referee.workspaces.show_play()
    referee.settle()
    assert "Save, or 2d6 damage." in referee.now
    referee.push("Dive", referee.table.now)
    assert "the save" in referee.now


def test_choices_are_ordered_nested_and_undone(referee, open_page, game):
    game.do(AddTables(tables=(table("Omens", "A shrine"),)), NewLand(sort="faction", name="Wicks"))
    page = open_page(TablesPage)

    def row():
        return game.campaign.one(Table, "omens").rows[0]

    open_row(referee, page)
    referee.press("Ctrl+Z")
    assert game.engine.undo_name == "add a faction"
    referee.type("Pray")
    press(referee, "What happens, add", "A faction’s attitude")
    choose(referee, "A faction’s attitude, Faction", "Wicks")
    press(referee, "What happens, add", "An item gained")
    referee.type("Holy water")
    press(referee, "An item gained, Counts as this kit, add", "tools")
    press(referee, "An item gained, What can be done with it")
    referee.type("Drink")
    press(referee, "What happens, add", "Healing")
    referee.press("Escape")
    assert "Drink: 1d6 hp back." in referee.reads(referee.popup)
    choose(referee, "Roll", "a check")
    assert offered(referee, "It tests")[:2] == ["Lifting and forcing (Strength)", "Endurance (Constitution)"]
    choose(referee, "It tests", "Nerve and resolve (Wisdom)")
    press(referee, "Move “An item gained”", "Move to “On a success”")
    choose(referee, "Suits", "indoors")
    drink = Choice(label="Drink", outcomes=(kinds.HealingOutcome(),))
    [pray] = row().choices
    assert pray.outcomes == (kinds.AttitudeOutcome(faction="Wicks"),)
    assert pray.success == (kinds.ItemOutcome(name="Holy water", counts_as=("tools",), choices=(drink,)),)
    assert (score_for(game.campaign, pray.ability), row().suits) == ("Wisdom", Setting.INDOORS)

    referee.push("Add a choice")
    referee.type("Rob it")
    press(referee, "What happens, add", "An encounter")
    creature = creatures(game.campaign)[0].name
    press(referee, "Creature: choose one", creature)
    retype(referee, "An encounter, How many", "lots")
    press(referee, "Move this choice up")
    assert [one.label for one in row().choices] == ["Rob it", "Pray"]
    assert (effect(referee), control(referee, "An encounter, How many").text()) == (
        f"An encounter ({creature}).",
        "lots",
    )
    press(referee, "Remove this choice")
    assert row().choices == (pray,)
    referee.press("Ctrl+Z")
    assert referee.buttons("Rob it") and len(row().choices) == 2
    referee.press("Ctrl+Shift+Z", "Escape")
    assert (referee.popup, row().choices) == (None, (pray,))

    referee.push("Export")
    referee.pick("Copy this table")
    assert "Markdown holds only the words." in page.message.text()
    QApplication.clipboard().clear()
    game.rule("choices", in_use=False)
    assert page.editor.view.isColumnHidden(Column.CHOICES)
    assert page.editor.view.editing.describe(row()) == []


def test_a_trap_has_a_tell_and_a_treasure_outlasts_half_typed_words(referee, open_page, game):
    drum = kinds.ItemOutcome(name="Drum", slots=3)
    hoard = row_edits.with_row(table("Hoard", "A drum: 300 sp"), 0, treasure=[drum])
    traps = game.campaign.one(Table, game.campaign.rules.structures.traps)
    game.do(AddTables(tables=(hoard,)), PutTable(table=row_edits.with_row(traps, 0, tell="")))
    page = open_page(TablesPage)
    view = page.editor.view
    view.setFocus()
    view.go_to(0)
    referee.press("Return")
    referee.type("A big")
    view.focusWidget().autosaver.timeout.emit()
    assert game.campaign.one(Table, "hoard").rows[0].text == "A big"
    referee.type(" drum: 450 sp")
    referee.press("Return")
    assert view.editing.describe(view.rows.table.rows[0]) == ["Treasure: Drum (3 slots, 450 sp)"]
    open_row(referee, page)
    press(referee, "Change the treasure")
    retype(referee, "An item gained, Slots that each fills", "4")
    referee.press("Escape", "Escape")
    assert game.campaign.one(Table, "hoard").rows[0].treasure == (drum.replace(slots=4),)

    page.show_table(traps.id)
    open_row(referee, page)
    retype(referee, "Tell", "A draught", then="Escape")
    assert game.campaign.one(Table, traps.id).rows[0] == traps.rows[0].replace(tell="A draught")


def test_a_room_and_a_hex_take_choices_and_a_count_of_dice(playing_in_full):
    referee, site = playing_in_full, {"level": 1, "place": NORTH, "site": 1}
    referee.prepare(
        PaintTerrain(level=1, places=(NORTH,), terrain=Terrain.CAVERN),
        MakeStructure(**site),
        EditRoom(**site, room=1, changes={"choices": [], "trap": None, "occupants": {"name": "Ghouls"}}),
    )
    page = referee.workspaces.show_page(pages.MAP)
    page.show_hex(1, NORTH)
    referee.settle()

    def room():
        return referee.campaign.one(Structure, (1, NORTH, 1)).room(1)

    def add_a_choice(label):
        press(referee, "Choices")
        referee.type(label)
        press(referee, "What happens, add", "Noise")
        referee.press("Escape")
        assert f"{label}: Noise." in referee.reads(page)

    add_a_choice("Shout")
    assert Part.CHOICES in referee.campaign.hex(1, NORTH).own
    page.show_structure(1, NORTH, 1, 1)
    referee.settle()
    add_a_choice("Ring the bell")
    assert [one.label for one in room().choices] == ["Ring the bell"]
    retype(referee, "Treasure", "200 gp and 120 sp, and a silver cup worth 50 gp", "Return")
    assert "Read as: 2,120 sp, and A silver cup (1 slot, 500 sp)." in referee.reads(page)
    retype(referee, "How many", "1d6", "Return")
    assert room().occupants.dice == "1d6"
    assert retype(referee, "How many", "1d", "Return").text() == "1d"
    assert "How many should be dice or a number." in referee.table.controller.notice.text
    retype(referee, "How many", "4", "Return")
    assert (room().occupants.count, room().occupants.dice) == (4, "")
    referee.rule("choices", in_use=False)
    referee.rule("load", in_use=False)
    assert "Choices" not in on_show(referee) and "Read as" not in referee.reads(page)


def test_hazard_faces_and_complications_take_choices(referee, open_page, game):
    page = open_page(RulesPage)
    go_to(referee, page.sections, "The hazard die")
    press(referee, "The hazard die, Faces, 6, Buttons")
    press(referee, "What happens, add", "A number in the rules")
    choose(referee, "A number in the rules, Option", "Load and caches: Money in a slot")
    referee.press("Escape")
    assert game.campaign.rules.hazard.faces[5].choices[0].outcomes == (kinds.RuleOutcome(option="load.coin_a_slot"),)
    assert control(referee, "The hazard die, Faces, 6, Buttons").text().strip() == "1 choice"
    go_to(referee, page.sections, "Complications")
    press(referee, "Complications, Complications, 1")
    press(referee, "Complications, Complications, 1, Buttons")
    press(referee, "What happens, add", "A supply")
    choose(referee, "A supply, Supply", "torches")
    referee.press("Escape")
    assert game.campaign.rules.complications.kinds[0].choices[-1].outcomes[-1] == kinds.SupplyOutcome(supply="torches")


def test_an_item_that_is_carried_takes_choices_in_play(playing_in_full):
    referee = playing_in_full
    referee.prepare(AddItem(item=kinds.ItemOutcome(name="Horn")))
    horn = referee.campaign.all(Item)[-1]
    edit_item_choices(referee.table.controller, referee.window, horn.id)
    referee.type("Blow")
    press(referee, "What happens, add", "Noise")
    retype(referee, "Words for a success", "It carries", then=None)
    close_popovers(referee.window)  # as when the window is closed
    blow = Choice(label="Blow", outcomes=(kinds.NoiseOutcome(),), success_text="It carries")
    assert referee.campaign.one(Item, horn.id) == horn.replace(choices=(blow,))


class Shrine(Frozen):
    """No widget has heard of this."""

    rites: Choices = about("Rites", default=())
    curse: Choice | None = about("Curse", default=None)
    gifts: tuple[Outcome, ...] = about("Gifts", default=())


def test_any_model_with_choices_gets_the_editor_and_every_outcome_a_form(referee, open_page):
    saved = [Shrine(gifts=[kind() for kind in OUTCOME_KINDS])]

    def make(controller):
        form = RecordForm(controller, Shrine, lambda shrine, path: (saved.append(shrine), form.load(shrine)))
        form.setParent(page := OptionGroup(form, ()))
        form.changed.connect(page.refresh)
        form.load(saved[0])
        return page

    open_page(make)
    for name in ("Rites", "Curse"):
        press(referee, name)
        retype(referee, "Button", f"{name}!", then="Escape")
    assert (saved[-1].rites, saved[-1].curse) == ((Choice(label="Rites!"),), Choice(label="Curse!"))
    press(referee, "Gifts")
    fields = {
        f"{kind.heading}, {info.title}" for kind in OUTCOME_KINDS for info in kind.model_fields.values() if info.title
    }
    hidden_or_chips = {"An item gained, As kit, it serves only one person", "An item gained, Counts as this kit"}
    hidden_or_chips.add("An item gained, Bonus to hit")  # until it has a weapon die
    assert fields - on_show(referee) == hidden_or_chips
    assert "Missing" not in referee.reads(referee.popup)
    referee.press("Escape")


def test_a_row_says_what_it_makes_and_a_button_can_give_a_lead_from_it(playing_in_full):
    referee = playing_in_full
    page = referee.workspaces.show_page(pages.TABLES)
    page.show_table("leads-rumours")
    referee.settle()
    rumour = page.editor.table.rows[0]
    assert row_lines(referee.campaign, rumour) == [f"Makes a lead: a rumour, to {rumour.lead.errand}"]
    referee.push("Export")
    referee.pick("Copy this table")
    assert "The leads, goals and secrets that rows make are left out." in page.message.text()

    referee.prepare(AddTables(tables=(table("Omens", "A letter"),)))
    page.show_table("omens")
    referee.settle()
    open_row(referee, page)
    referee.type("Read it")
    press(referee, "What happens, add", "A lead")
    retype(referee, "A lead, The row named", "Atlantis", then="Return")
    assert "has no row named “Atlantis”" in referee.reads(referee.popup)
    press(referee, "The row named: choose one", rumour.name)
    referee.push("Done")
    assert referee.campaign.one(Table, "omens").rows[0].choices[0].outcomes == (kinds.LeadOutcome(row=rumour.name),)


def test_a_room_is_given_to_a_landmark_in_its_rows_details(playing_in_full):
    referee = playing_in_full
    page = referee.workspaces.show_page(pages.TABLES)
    page.show_table("rooms-landmark")
    referee.settle()
    open_row(referee, page)
    retype(referee, "Goes with", " Fort Arrears ;temple;", then="Return")
    assert referee.campaign.one(Table, "rooms-landmark").rows[0].goes_with == ("Fort Arrears", "temple")
