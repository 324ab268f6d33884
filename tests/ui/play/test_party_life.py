"""Complications, tasks, resources, town and game sessions, from the window."""

import re

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from referee_screen.content.shipped import shipped_ruleset
from referee_screen.model.party import Light
from referee_screen.model.rolls import RollKind
from referee_screen.rules.party.characters import AddCharacters, EditCharacter, Recruit
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.referee.rulings import GiveOrders
from referee_screen.rules.town.town import GoToTown
from referee_screen.ui.play.docks import DockName
from tests.support.game import plain_records, plain_rules
from tests.support.prepared import prepared_file


def card(referee, number=0):
    return list(referee.table.party.cards.values())[number]


def all_words(referee):
    buttons = [one.text() for one in referee.window.findChildren(QAbstractButton) if one.isVisible()]
    commands = referee.window.commands
    menus = [
        one.words for one in commands.all.values() if commands.action(one.id).isVisible() and "rules-" not in one.id
    ]
    return "\n".join((referee.reads(referee.window), *buttons, *menus)).lower()


@pytest.mark.parametrize("size", [(1366, 740), (1920, 1050)])
def test_a_funnel_of_twenty_is_all_in_view(referee, path, size):
    referee.start(path, size)
    party, usual = referee.table.party, referee.table.party.height()
    referee.press("Ctrl+Shift+N")
    referee.type(", ".join(f"Peasant {number}" for number in range(16)))
    referee.press("Return")
    assert (len(party.cards), party.verticalScrollBar().maximum()) == (20, 0)
    assert [one.name.text() for one in party.cards.values()][-1] == "Peasant 15"
    referee.press("Ctrl+Z")
    assert party.height() <= usual


def test_an_act_applies_to_some(playing):
    before = [one.hp for one in playing.campaign.living]
    playing.press("Shift+K", "Tab")
    playing.type("2")
    playing.tick(playing.buttons("Ilse")[0])
    playing.press("Return")
    assert [was - one.hp for was, one in zip(before, playing.campaign.living, strict=True)] == [2, 0, 2, 2]


def test_a_climb_shows_its_odds_and_lands_on_the_climber(playing):
    brakka, *others = playing.campaign.living
    playing.prepare(
        SetScore(who=brakka.id, score="Constitution", value=10), EditCharacter(who=brakka.id, field="max_hp", value=14)
    )
    playing.own_dice(RollKind.CHECKS)
    playing.press("P")
    playing.choose("Complication", "Climb")
    form = playing.popup
    for one in others:
        playing.tick(form.facing[one.id])
    playing.tick(form.kit[brakka.id, "gear"])
    assert form.odds[brakka.id].text() == "gets there 25%, 10 ft 50%, half hp 25%"
    playing.press("Return")
    playing.roll(19, 18)
    assert (card(playing).hp.text(), card(playing).state.text()) == ("7", "cracked rib")


def test_the_task_board_comes_with_the_event_die_and_each_chooses_when_weary(playing):
    assert playing.table.docks["Tasks"].isHidden()
    playing.prepare(UseRules(rules=plain_rules(shipped_ruleset("event-die"))))
    playing.own_dice(RollKind.HAZARD, RollKind.CHECKS)
    board = playing.table.docks["Tasks"].widget()
    for name in ("Brakka", "Ilse"):
        playing.click(playing.named("Assign: Force a door"))
        playing.pick(name)
    assert ("75%" in playing.reads(board), board.watch.text()) == (True, "On watch: Odo and Maud.")
    playing.press("Space")
    playing.roll(2, 4, 2)
    assert "Force a door: success" in playing.now
    playing.press("1", "Return")
    assert [card(playing, number).state.text() for number in (0, 1)] == ["sitting out", "tired"]
    playing.press("4", "4")
    playing.push("Refill the lantern")
    assert [(one.lit, one.failing) for one in playing.campaign.all(Light)] == [(True, False)]
    assert playing.table.party.supplies.flasks.text() == "5"


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("light", {"setting": "ignored"}, ("lumen", "torch", "lantern", "light for", " lit")),
        ("food", {"setting": "ignored"}, ("hungry", "meal", "food", "eat a")),
        ("coin", "ignored", (" sp", "purse", "coin")),
        ("load", "ignored", ("audit", "slots")),
    ],
)
def test_an_ignored_resource_leaves_the_screen(playing, option, value, words):
    assert any(word in all_words(playing) for word in words)
    playing.rule("resources", **{option: value})
    playing.press("W", "3")
    assert [word for word in words if word in re.sub(r" sp[iel]", "", all_words(playing))] == []


def test_a_resource_of_the_referees_own_is_shown_and_spent(playing):
    playing.rule(
        "resources", others=[{"name": "Air", "setting": "counted", "starting": 2, "consequence": "All choke."}]
    )
    playing.push("Spend")
    playing.push("Spend")
    assert "Air runs out" in playing.now


def test_town_shares_shops_takes_an_heir_and_goes_down_again(playing):
    playing.command("treasure found")
    playing.type("1000")
    playing.press("Return")
    playing.push("Town")
    town = playing.table.centre.views["town"]
    assert "Treasure: 1,000 sp" in town.report.text()
    playing.click(town.business["share"].button)
    playing.press("Return")
    playing.click(town.wares["Rope, 50 ft"].button)
    playing.click(card(playing).rolls)
    playing.pick("Mark as dead")
    playing.click(town.business["heir"].button)
    playing.type("Brakka the Younger")
    playing.press("Return")
    heir = playing.campaign.living[-1]
    assert (heir.name, heir.coin, heir.items, playing.campaign.living[0].xp) == (
        "Brakka the Younger",
        250,
        ("Rope, 50 ft",),
        250,
    )
    playing.click(town.hire)
    playing.choose("What", "A pony")
    playing.press("Return")
    playing.click(card(playing).name)
    playing.popup.pages.setCurrentIndex(2)
    playing.choose("Rides", "Pony")
    playing.press("Esc")
    assert card(playing).state.text() == "level 1, 250 XP, on Pony"
    playing.push("Go down again")
    assert ("Expedition 2 begins" in playing.now, playing.table.centre.currentWidget()) == (True, playing.table.map)


def test_a_form_offers_to_do_it_anyway(playing):
    playing.click(card(playing).rolls)
    playing.pick("Mark as dead")
    playing.command("take on an heir")
    playing.type("Wen")
    playing.press("Return")
    assert "An heir is taken on in town" in playing.reads(playing.popup)
    playing.push("Do it anyway")
    assert playing.campaign.living[-1].name == "Wen"


def test_the_next_game_session_begins_with_a_recap(referee, path):
    referee.start(path).prepare(AddCharacters(recruits=(Recruit(name="Wen"),)))
    referee.click(card(referee, 4).rolls)
    referee.pick("Mark as dead")
    referee.command("end the game session")
    referee.quit()
    referee.start()
    assert ("Last time" in referee.now, "Wen died" in referee.now) == (True, True)
    referee.press("Return")
    assert ("Last time" in referee.now, referee.engine.undo_name) == (False, "begin game session 2")


def test_enter_in_an_open_list_only_chooses(playing):
    playing.press("P")
    form = playing.popup
    form.kind.showPopup()
    QTest.keyClick(form.kind.view(), Qt.Key.Key_Down)
    # As a window system sends it: the first event closes the list, and the second goes to the field.
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        target = form.kind.view() if form.kind.view().isVisible() else form.kind
        QApplication.sendEvent(target, QKeyEvent(kind, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier))
    assert (form.isVisible(), form.kind.currentText(), playing.engine.undo_name) == (True, "Climb", "")
    form.close()


def test_a_funnel_is_rolled_up_in_one_act(playing):
    before = playing.campaign.living
    playing.own_dice(RollKind.CHARACTERS)
    playing.command("roll up a funnel")
    playing.type("0")
    playing.press("Return")
    assert "How many should be a whole number from 1 to 200, not 0." in playing.reads(playing.popup)
    playing.press("Backspace")
    playing.type("16")
    playing.press("Return")
    crowd = playing.campaign.living[len(before) :]
    assert len({one.name for one in crowd if one.name.isalpha()}) == 16
    assert all(one.level == 0 and 1 <= one.hp <= 4 and len(one.scores) == 6 and one.career for one in crowd)
    playing.press("Ctrl+Z")
    assert playing.campaign.living == before


@pytest.mark.parametrize("command", ["Hire a henchman", "Shop"])
@pytest.mark.parametrize("coin", ["counted", "ignored"])
def test_the_forms_of_town_show_prices_only_if_coin_is_counted(playing, command, coin):
    playing.rule("resources", coin=coin)
    playing.prepare(GoToTown())
    playing.command(command)
    assert playing.named("What", QComboBox).currentText().endswith(" sp") == (coin == "counted")
    playing.press("Esc")


def test_who_is_ticked_to_rest_stays_ticked_through_an_edit(playing):
    playing.prepare(UseRules(rules=shipped_ruleset("event-die")), GiveOrders(when_weary="ask"))
    playing.press("2", "3")
    playing.set(card(playing).hp, "9")
    playing.push("As ticked")
    assert [one.exhaustion for one in playing.campaign.living] == [1, 1, 0, 1]


def test_the_sheet_makes_way_for_a_roll_of_real_dice(playing):
    playing.own_dice(*RollKind)
    playing.click(card(playing).name)
    playing.push("Roll the blank ones now")
    assert (QApplication.activePopupWidget(), "Roll 3d6" in playing.now) == (None, True)


def test_a_large_party_takes_its_room_from_the_clock_and_not_from_the_die(referee, tmp_path):
    names = tuple(f"Delver {number}" for number in range(20))
    table = referee.start(prepared_file(tmp_path / "many.delve", plain_records, "Many", names, seed=1)).table
    assert table.docks[DockName.HAZARD].height() == pytest.approx(244, abs=5)
