"""The commonest acts at a table, each found in the palette by a referee's word and done through the real window."""

from dataclasses import replace

from PySide6.QtWidgets import QMenu

from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.choices import Choice, HealingOutcome, Whom
from referee_screen.model.encounters.encounter import Aspect
from referee_screen.model.party import Light
from referee_screen.model.rolls import RollKind
from referee_screen.model.things.item import Item
from referee_screen.rules.core.references import party_place
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.indoors import doorways
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.structures.structure_edits import RedrawPlan
from referee_screen.rules.tables import bestiary
from referee_screen.ui.core.command import MENUS, Only, Scope
from referee_screen.ui.core.palette.other_words import OTHER_WORDS
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.prep import pages
from tests.support.playing import ONE, lay_out
from tests.support.things import TWO_ROOMS, VAULT, add, into_a_vault
from tests.support.window_fixtures import playing_unpeopled

__all__ = ["playing_unpeopled"]


def find(referee, words):
    """Types into the palette, and returns the lines that it lists."""
    referee.press("Ctrl+K")
    referee.popup.search.setText(words)
    return referee.popup.lines


def do(referee, words, *typed):
    """Takes the first line that the words find, and then types into its form, with Tab between the fields."""
    find(referee, words)
    referee.press("Return")
    for number, text in enumerate(typed):
        referee.press(*["Tab"] * bool(number))
        referee.type(text)
    referee.press(*["Return"] * bool(typed))
    assert (referee.popup, referee.table.controller.notice) == (None, None)


def named(referee, name):
    return next(one for one in referee.campaign.living if one.name == name)


def latest(referee):
    return referee.engine.entries(most=1)[0]


def into_a_locked_vault(referee):
    way_in, inner = TWO_ROOMS.doors
    plan = replace(TWO_ROOMS, doors=(way_in, replace(inner, way=DoorKind.LOCKED)))
    *keying, entering = into_a_vault(treasure="A silver ewer (200 sp)")
    referee.die_off()
    referee.prepare(*keying, RedrawPlan(**VAULT, plan=plan), entering)
    return referee


def test_the_acts_of_a_delve(playing_unpeopled):
    referee = into_a_locked_vault(playing_unpeopled)
    campaign, start = referee.campaign, referee.campaign.clock.now
    do(referee, "next turn")
    do(referee, "search")
    assert (campaign.clock.now - start, referee.engine.undo_name) == (20, "search the room")

    referee.table.docks[DockName.JOURNAL].bring_forward()  # the doors and the treasure do not need the Room panel
    assert [one.name for one in find(referee, "take") if one.title == "Take"] == []
    referee.press("Esc")
    do(referee, "listen")
    assert referee.engine.undo_name == "listen at the east door"
    assert find(referee, "lockpick")[0].name == "East door: Pick"
    referee.press("Esc")
    referee.own_dice(RollKind.CHECKS)
    do(referee, "kick in")
    while campaign.question:
        referee.roll(6)
    assert campaign.structure.state_of(campaign.structure.door(2)) is DoorState.OPEN
    referee.own_dice()

    do(referee, "loot")
    (ewer,) = (one for one in campaign.all(Item) if one.value == 200)
    assert ewer.bearer is not None
    do(referee, "stash ewer")
    assert campaign.one(Item, ewer.id).place == party_place(campaign)
    do(referee, "pick up")
    assert campaign.one(Item, ewer.id).bearer is not None

    do(referee, "marching", "o m")
    assert [one.name for one in campaign.living] == ["Odo", "Maud", "Brakka", "Ilse"]
    find(referee, "split")
    referee.press("Return")
    referee.choose("Which", "the east")
    referee.press("Tab", "Tab", "Space", "Return")
    assert {room: len(group) for room, group in doorways.groups(campaign).items()} == {1: 1, 2: 3}
    do(referee, "oops")
    assert list(doorways.groups(campaign)) == [1]


def test_the_acts_of_an_encounter(playing_in_full):
    referee, campaign = playing_in_full, playing_in_full.campaign
    referee.die_off()
    folk = next(one for one in bestiary.creatures(campaign) if one.thinking and one.morale < 12)
    referee.rule("combat", depth="a d20 against armour class")
    referee.prepare(StartEncounter(name=folk.name, number="2"))
    referee.own_dice(RollKind.ENCOUNTERS, RollKind.FIGHTS)
    do(referee, "reaction")
    referee.roll(12)
    assert campaign.encounter.parts[Aspect.REACTION].words == "friendly"
    do(referee, "reaction unsure")  # an item of the menu of a button on a card in Now
    assert campaign.encounter.parts[Aspect.REACTION].words == "unsure"
    referee.own_dice()
    do(referee, "parley")
    assert campaign.encounter.leader.name in referee.now

    do(referee, "initiative")
    assert campaign.encounter.round == 1
    hp = campaign.encounter.foes[0].hp
    do(referee, "attack", "1", campaign.encounter.foes[0].name[:4])
    assert campaign.encounter.foes[0].hp == hp - 1
    referee.own_dice(RollKind.FIGHTS)
    do(referee, "morale")
    referee.roll(12)
    assert not (campaign.encounter and campaign.encounter.standing)
    referee.own_dice()
    while not (campaign.encounter and campaign.encounter.standing and not campaign.question):
        referee.press("Ctrl+Z")
    do(referee, "run away", "")
    assert referee.engine.undo_name == "flee"


def test_the_acts_of_a_day_and_the_way_home(playing_unpeopled):
    referee, campaign = playing_unpeopled, playing_unpeopled.campaign
    lay_out(referee, Terrain.PASSAGES)
    do(referee, "move")
    referee.carry_on()
    assert campaign.here.place == ONE

    hp = named(referee, "Odo").hp
    do(referee, "damage", "3", "O")
    do(referee, "heal", "+1", "O")
    assert named(referee, "Odo").hp == hp - 2
    do(referee, "saving throw", "I", "Save")
    assert latest(referee).title.startswith("Ilse")
    do(referee, "odo save")  # an item of the menu on a character's card
    assert referee.engine.undo_name == "Odo’s save"
    do(referee, "xp", "150")
    assert [one.xp for one in campaign.living] == [150] * 4

    torches = campaign.party.torches
    do(referee, "light")
    assert campaign.party.torches == torches - 1
    do(referee, "extinguish lantern")
    assert [one.source for one in campaign.all(Light) if one.lit] == ["torch"]
    find(referee, "eat")
    referee.press("Return", "Shift+Return")  # nobody is here to sell one, so it is done anyway
    assert referee.engine.undo_name == "buy a meal"
    start = campaign.clock.now
    do(referee, "sleep")
    referee.carry_on()
    assert campaign.clock.now - start == 8 * 60

    do(referee, "note", "Odo owes a favour")
    assert latest(referee).title == "Odo owes a favour"
    do(referee, "show the players")
    assert referee.table.players.is_on
    do(referee, "go home")
    referee.carry_on()
    assert campaign.here.place == CENTRE
    referee.prepare(add("Ewer", value="200"))
    do(referee, "return to town")
    purse = campaign.party.purse + campaign.party.haul
    do(referee, "sell")
    assert campaign.party.purse + campaign.party.haul > purse


def test_the_palette_never_comes_up_empty_and_every_menu_fits_a_laptop(playing_unpeopled):
    referee, commands = playing_unpeopled, playing_unpeopled.window.commands
    first, before = find(referee, "listen")[0], referee.engine.undo_name
    assert (first.command.id, first.aside) == ("doors", "Only inside a structure.")
    referee.press("Return")
    assert referee.engine.undo_name == before
    referee.popup.search.setText("save vs doom")
    assert [one.name for one in referee.popup.lines[:2]] == [
        "Search the campaign for “save vs doom”",
        "Roll a check or a save…",
    ]
    referee.press("Esc")

    referee.prepare(EditCharacter(who=named(referee, "Maud").id, field="name", value="Ida"))
    find(referee, "formation")
    referee.press("Return")
    for typed, why in (("i", "“i” could be Ilse or Ida."), ("odo, zed", "Nobody’s name begins with “zed”.")):
        referee.field("From the front").setText(typed)
        referee.press("Return")
        assert why in referee.reads(referee.popup)
    referee.press("Esc")

    odo = named(referee, "Odo")
    drink = Choice(label="Drink", whom=Whom.ONE, outcomes=[HealingOutcome(amount="2")])
    referee.prepare(add("Salt & gin", to=odo.id, choices=[drink]), EditCharacter(who=odo.id, field="hp", value=1))
    referee.press("Shift+U")
    referee.type("gin give")
    referee.press("Return")
    assert referee.popup.lines[0].name == "Salt & gin (Odo): Give to: Brakka"
    referee.press("Return")
    assert [one.bearer for one in referee.campaign.all(Item) if "gin" in one.name] == [named(referee, "Brakka").id]
    do(referee, "drink gin odo")
    assert named(referee, "Odo").hp == 3

    assert [one for one in OTHER_WORDS if one.islower() and one not in commands.all] == []
    unexplained = [one.id for one in commands.all.values() if one.enabled and not isinstance(one.enabled, Only)]
    assert [one for one in unexplained if commands.all[one].scope is Scope.PLAY] == []
    for name in MENUS:
        commands.menu(name).aboutToShow.emit()
    menus = referee.window.menuBar().findChildren(QMenu)
    assert len(menus) > len(MENUS)
    assert [one.title() for one in menus if one.sizeHint().height() > 700] == []

    do(referee, "zanzibar")
    assert referee.workspaces.prep.widget_of(pages.JOURNAL).search.text() == "zanzibar"
