from contextlib import closing

import pytest
from PySide6.QtWidgets import QFileDialog

from referee_screen.content.shipped import shipped_ruleset
from referee_screen.engine.engine import Engine
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.ruleset import Effect, Ruleset
from referee_screen.model.table import Row, Table
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.rules.outline import FIRST, SECTIONS
from referee_screen.ui.prep.rules.page import RulesPage
from tests.support.forms import choose, control, go_to, press, retype
from tests.support.game import state

OMENS = Table(
    id="omens", name="Omens", dice="d2", rows=(Row(low=1, high=1, text="A bell"), Row(low=2, high=2, text="Frost"))
)
FACES = "The hazard die, Faces"


@pytest.fixture
def page(open_page):
    page = open_page(RulesPage)
    page.show_section("hazard")
    return page


def test_a_house_rule_is_built_in_the_editor_and_played(referee, page, game):
    game.do(AddTables(tables=(OMENS,)))
    retype(referee, "The hazard die, Turns between rolls", "3")
    referee.push("d8")
    retype(referee, f"{FACES}, 7, Name", "omen")
    choose(referee, f"{FACES}, 7, Rolls on", "Omens")
    retype(referee, f"{FACES}, 8, Name", "nothing")

    game.hazards(7, 8).dice("Omens", 2).through(*[TakeTurns()] * 6)
    assert game.hazard_rolls == [30, 60]
    assert game.roll("Hazard die")[1].slot.dice == "d8"
    said = [(entry.title, entry.text) for entry in game.journal if entry.title.startswith("Hazard")]
    assert said == [("Hazard 7: omen", "Frost"), ("Hazard 8: nothing happens", "")]


def test_each_change_is_one_undo_and_the_page_follows(referee, page, game):
    before = state(game.engine)
    press(referee, f"{FACES}, 1, What happens, add", "light and spells wane")
    field = retype(referee, f"{FACES}, 1, Note", "Dust falls", then=None)
    page.finish_typing()
    assert game.campaign.rules.hazard.faces[0].effects == (Effect.ENCOUNTER, Effect.BURN)
    assert game.engine.undo_name == "change the rule for “The hazard die: Faces”"
    game.engine.undo()
    assert field.text() == ""
    game.engine.undo()
    assert state(game.engine) == before


def test_in_the_window_keys_are_typing_until_there_is_none_and_nothing_is_lost_on_leaving(playing, path):
    playing.workspaces.show_page(pages.RULES).show_section("hazard")
    playing.settle()
    field = retype(playing, f"{FACES}, 1, Note", "1 c n w", "Return")
    assert playing.engine.undo_name.startswith("change the rule") and not playing.campaign.hazard.face
    playing.press("Ctrl+Z")
    assert field.text() == playing.campaign.rules.hazard.faces[0].note == ""
    playing.type("Dust")
    playing.press("Ctrl+F")
    assert playing.campaign.rules.hazard.faces[0].note == "Dust"
    playing.type("tallow hog")
    playing.press("Return")
    retype(playing, "Notes", "Squeals", then=None)
    playing.quit()
    with closing(Engine.open(path)) as engine:
        assert engine.campaign.one(Creature, "Tallow hog").notes == "Squeals"


def test_a_hidden_page_waits_until_it_is_shown(referee, page, game):
    field = control(referee, "The hazard die, Turns between rolls")
    page.hide()
    game.rule("hazard", every_turns=9)
    assert field.text() == "2"
    page.show()
    assert field.text() == "9"


def test_what_differs_is_marked_found_and_reset(referee, page, game):
    game.do(UseRules(rules=shipped_ruleset()))
    assert "as shipped" in referee.reads(page)
    game.rule("light", low_hours=9).rule("hazard", every_turns=5, ignore_repeats=True)
    assert "with 3 house rules" in referee.reads(page)
    referee.click(page.only_changed, page.only_changed.rect().topLeft() + page.only_changed.rect().center() / 8)
    assert set(page.options) == {("hazard", "every_turns"), ("hazard", "ignore_repeats"), ("light", "low_hours")}
    go_to(referee, page.sections, "The hazard die")
    press(referee, "The hazard die, reset")
    assert game.campaign.rules.hazard == shipped_ruleset().hazard
    go_to(referee, page.sections, "Light")
    referee.push("Changed")
    assert game.campaign.rules == shipped_ruleset()
    assert not referee.buttons("Changed")


def test_search_looks_inside_lists_and_across_sections(referee, page):
    retype(referee, "Search the rules", "TORCH", "Return")
    assert {("light", "torch_turns"), ("town", "wares")} <= page.options.keys()
    assert ("hazard", "faces") not in page.options
    retype(referee, "Search the rules", "zzz", "Return")
    assert "No option has those words." in referee.reads(page)


def test_the_hunger_section_says_when_its_stages_are_not_in_use(referee, page, game):
    game.do(UseRules(rules=shipped_ruleset("event-die")))
    go_to(referee, page.sections, "Hunger")
    assert "It leaves the screen and the journal." in referee.reads(page)
    assert ("hunger", "stages") not in page.options
    choose(referee, "Food is", "tracked loosely")
    assert ("hunger", "stages") in page.options
    assert game.campaign.rules.resources.food.setting == "abstract"
    assert "Hunger goes by the stages below." in referee.reads(page)


def test_a_section_that_is_off_shows_only_its_switch(referee, page, game):
    assert "9 sections off" in referee.reads(page)
    assert f"{FACES}, 1, Buttons" not in [button.accessibleName() for button in referee.buttons("")]
    go_to(referee, page.sections, "Load and caches")
    assert page.sections.currentItem().text(1) == "off"
    assert list(page.options) == [("load", "in_use")]
    retype(referee, "Search the rules", "Money in a slot", "Return")
    assert ("load", "in_use") in page.options and ("load", "coin_a_slot") not in page.options
    go_to(referee, page.sections, "Load and caches")
    press(referee, "Load and caches, Treasure is carried home")
    assert game.campaign.rules.load.in_use
    assert ("load", "coin_a_slot") in page.options
    game.engine.undo()
    assert list(page.options) == [("load", "in_use")]


def test_every_option_is_on_a_page(referee, page, game):
    game.do(UseRules(rules=shipped_ruleset()))
    shown = set()
    for section in SECTIONS.keys() - {FIRST}:
        page.show_section(section)
        page.show_unused()
        shown |= page.options.keys()
    sections = {name: part for name, part in game.campaign.rules if name != "name"}
    assert shown == {(name, option) for name, part in sections.items() for option in type(part).model_fields}


def test_what_goes_by_a_name_follows_its_rename(referee, page, game):
    go_to(referee, page.sections, "Characters")
    press(referee, "Characters, Sets of ability scores, 1")
    retype(referee, "Characters, Sets of ability scores, 1, Name", "the usual")
    assert game.campaign.rules.characters.scheme == "the usual"
    press(referee, "Characters, Sets of ability scores, 1, remove")
    assert "There is no set of scores called the usual." in referee.reads(page)
    page.form.set(("structures", "kinds", 2, "name"), "grotto")
    game.edit("Odo", ancestry="dwarf")
    page.form.set(("travel", "speeds", 2, "key"), "delver")
    rules = game.campaign.rules
    assert rules.structures.by_terrain["special"].kinds[-1] == "grotto"
    assert rules.structures.kind("grotto").layout == "cave"
    assert rules.exploring.always_trained == ("delver",)
    assert game.who("Odo").ancestry == "delver"


def test_starting_from_another_ruleset_and_going_by_way_of_a_file(referee, page, game, tmp_path, monkeypatch):
    file = tmp_path / "ours.toml"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "ours"), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    game.do(AddTables(tables=(OMENS,)))
    go_to(referee, page.sections, "What most referees change")
    choose(referee, "Way of keeping time", "Classic: 1-in-6 monsters, torches timed")
    referee.push("Reset all")
    assert game.campaign.rules == shipped_ruleset("classic")
    go_to(referee, page.sections, "The hazard die")
    choose(referee, f"{FACES}, 2, Rolls on", "Omens")
    retype(referee, "Name", "Ours")
    assert "Classic, with 1 house rule" in referee.reads(page)
    referee.push("Export")
    ours = game.campaign.one(Ruleset)
    for _ in range(5):
        game.engine.undo()
    before = state(game.engine)
    referee.push("Import")
    assert (game.campaign.rules, game.campaign.one(Table, "omens").rows) == (ours, OMENS.rows)
    game.engine.undo()
    file.write_text(file.read_text("utf-8").replace("every_turns = 2", "every_turns = -2"), "utf-8")
    referee.push("Import")
    why = "It should be a whole number from 0 to 999, not -2."
    assert page.message.text() == f"ours.toml cannot be used, at “hazard.every_turns”. {why}"
    assert state(game.engine) == before
