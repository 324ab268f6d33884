"""The rules editor's first section, its search, and entering a game by hand."""

from PySide6.QtGui import QGuiApplication

from referee_screen.content.shipped import shipped_ruleset
from referee_screen.model.rolls import USUAL_OWN_DICE
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.rules.page import RulesPage
from tests.support.forms import choose, control, go_to, press, retype
from tests.support.game import state

FIRST_CLASS = "Your game, Classes, 1"


def click_cell(referee, row, level):
    cells = control(referee, f"{FIRST_CLASS}, by level")
    cells.setFocus()
    referee.click(cells.viewport(), cells.visualItemRect(cells.item(row, level - 1)).center())
    return cells


def paste(referee, row, level, text):
    click_cell(referee, row, level)
    QGuiApplication.clipboard().setText(text)
    referee.press("Ctrl+V")


def test_a_referee_chooses_their_game_and_finds_its_options_by_their_own_words(referee, open_page, game):
    game.do(UseRules(rules=shipped_ruleset())).rule("camp", hours=6)
    page, before = open_page(RulesPage), state(game.engine)
    assert len(page.options) == 11
    choose(referee, "Which game?", "B/X and its clones")
    assert "for B/X and its clones, with 1 house rule" in referee.reads(page)
    game.engine.undo()
    assert state(game.engine) == before
    assert control(referee, "Which game?").currentText() == "Referee Screen’s own"
    game.engine.redo()
    referee.settle()

    choose(referee, "Your game, Armour class is", "descending, with THAC0")
    assert game.campaign.rules.game.armour_class == "falling"
    press(referee, "Your game, Armour class is, reset")
    assert game.campaign.rules.game == shipped_ruleset(game="bx").game
    choose(referee, "Rolls that you make with real dice", "the hazard die, encounters, saves and fights")
    assert game.campaign.setup.own_dice == USUAL_OWN_DICE

    go_to(referee, page.sections, "Armour")
    assert ("game", "armour_bonus") in page.options and ("combat", "armour_dice") not in page.options
    game.rule("combat", depth="target numbers")
    assert ("game", "armour_bonus") not in page.options and ("combat", "armour_dice") in page.options
    retype(referee, "Search the rules", "ascending armor class", "Return")
    assert "Not in use. It matters when attacks are against armour class." in referee.reads(page)
    retype(referee, "Search the rules", "hiring retainers", "Return")
    assert list(page.options) == [("town", "hiring")]
    assert "Price of hiring a henchman (gp)" in referee.reads(page)


def test_a_class_is_typed_and_pasted_into_its_grid(playing):
    playing.rule("game", armour_class="falling", saves=[{"name": "Doom"}, {"name": "Hex"}])
    page = playing.workspaces.show_page(pages.RULES)
    page.show_section("classes")
    playing.settle()
    playing.push("Add a class")
    playing.type("Witch")
    retype(playing, f"{FIRST_CLASS}, Spells and other uses a day, add", "Curses", "Return")
    paste(playing, 0, 1, "XP\n0\n2,500\n5,000\n")
    paste(playing, 1, 1, "19 [0]\t13\t15\n19 [0]\t13\t15\n17 [+2]\t11\t12\n17 [+2]\t11\t12")
    click_cell(playing, 4, 2)
    for uses in ("1", "12"):
        playing.type(uses[0])
        playing.type(uses[1:])
        playing.press("Return")
    (witch,) = playing.campaign.rules.game.classes
    assert (witch.name, witch.xp, witch.attack) == ("Witch", (0, 2500, 5000), (0, 0, 2, 2))
    assert (witch.saves, witch.daily) == ({"Doom": (13, 13, 11, 11), "Hex": (15, 15, 12, 12)}, {"Curses": (0, 1, 12)})

    for text, why in (("1 two 3", "“two” is not a whole number."), ("-5", "from 0 to 999,999,999, not -5.")):
        paste(playing, 0, 1, text)
        assert f"{why} Not saved." in playing.reads(page)
        assert playing.campaign.rules.game.classes == (witch,)
    cells = click_cell(playing, 0, 3)
    playing.press("Delete")
    assert playing.campaign.rules.game.classes[0].xp == (0, 2500)
    playing.press("Ctrl+Z")
    assert cells.item(0, 2).text() == "5,000"
    click_cell(playing, 0, 4)
    playing.type("9")
    playing.press("F5")  # leaving the page saves what was being typed
    assert playing.campaign.rules.game.classes[0].xp == (0, 2500, 5000, 9)


def test_renames_follow_through_the_game_and_onto_the_sheets(open_page, game):
    witch = {"name": "Witch", "prime_score": "Dexterity", "saves": {"Doom": [13]}, "skills": {"Brew": [2]}}
    game.rule("game", saves=[{"name": "Doom"}], skills=[{"name": "Brew"}], morale_save="Doom", usual_class="Witch")
    game.rule("game", classes=[witch | {"daily": {"Curses": [2]}}])
    game.edit("Odo", character_class="witch", saves={"Doom": 9}, skills={"Brew": 4})
    game.do(SetScore(who=game.who("Odo").id, score="Dexterity", value=15))
    game.edit("Odo", daily={"Curses": 3}, used_today={"Curses": 1})
    form = open_page(RulesPage).form
    assert [name for name, _ in form.options(("game", "morale_save"))] == ["none", "Doom"]
    form.set(("game", "saves", 0, "name"), "Fate")
    form.set(("game", "skills", 0, "name"), "Distil")
    form.set(("game", "classes", 0, "daily", 0, "key"), "Hexes")
    form.set(("game", "classes", 0, "name"), "Crone")
    for ability in (2, 3):  # Dexterity is tested for two things
        form.set(("characters", "schemes", 0, "answers", ability, "value"), "Agility")
    rules, odo = game.campaign.rules.game, game.who("Odo")
    (crone,) = rules.classes
    assert (rules.morale_save, rules.usual_class, crone.prime_score) == ("Fate", "Crone", "Agility")
    assert (crone.saves, crone.skills) == ({"Fate": (13,)}, {"Distil": (2,)})
    assert (odo.character_class, odo.saves, odo.skills) == ("Crone", {"Fate": 9}, {"Distil": 4})
    assert (odo.daily, odo.used_today, odo.scores["Agility"]) == ({"Hexes": 3}, {"Hexes": 1}, 15)
