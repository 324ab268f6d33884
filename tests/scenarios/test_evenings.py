"""Whole evenings, from the first page onwards, by clicks and keys."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QTabBar

from referee_screen.engine import new
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.rolls import RollKind
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import Item
from referee_screen.rules.artifacts.tinkering import PutArtifact
from referee_screen.rules.party.characters import EditCharacter
from referee_screen.rules.party.scores import SetScore
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, EditSite, MakeStructure
from tests.support.forms import choose
from tests.support.game import N
from tests.support.playing import ONE, begin, cards, fight, lay_out, meet, strike
from tests.support.referee import Referee

LONG_NAME = "Sir Bartholomew Featherstonehaugh-Cholmondeley the Younger"
FUNNEL = ["Aldo", "Bree", "Cade", "Dagný", "Éowulf", "Фёдор", "李小龍", "محمد", "Γιώργος", "Hob", "Ivy", "Jo", "Kit"]
FUNNEL += ["Lark", "<b>Nim</b>", LONG_NAME]


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(new.secrets, "randbelow", lambda _: 1)


def clock(referee):
    return f"Day {referee.table.clock.day.text()}, {referee.table.clock.time.text()}"


def players_see(referee):
    return referee.table.players.window.view


def bring_forward(referee, panel):
    for bar in referee.table.findChildren(QTabBar):
        for tab in range(bar.count()):
            if bar.isVisible() and bar.tabText(tab) == panel:
                referee.click(bar, bar.tabRect(tab).center())


def key_a_counting_house(referee):
    at = {"level": 1, "place": ONE, "site": 1}
    referee.prepare(
        AddSite(level=1, place=ONE, kind="home"),
        EditSite(**at, changes={"name": "The Counting House"}),
        MakeStructure(**at),
        EditRoom(**at, room=1, changes={"occupants": None, "choices": [], "treasure": "A ewer, worth 1,250 sp."}),
    )


def test_the_first_evening(referee):
    # Three clicks explore the first hex: Begin, an arrow, and Explore.
    begin(referee, "Under Karak", ["Brakka", "Ilse", "Odo", "Þórunn"])
    assert (clock(referee), "Click an arrow on the map" in referee.now) == ("Day 1, 08:00", True)
    lay_out(referee, Terrain.CAVERN, Terrain.MAZE, Terrain.CAVERN)
    key_a_counting_house(referee)
    referee.prepare(SetScore(who=referee.campaign.living[0].id, score="Intelligence", value=10))
    referee.walk(N)
    referee.push("Explore here")
    table, supplies = referee.table, referee.table.party.supplies
    assert ("is explored" in referee.now, "The Counting House" in referee.now) == (True, True)
    assert (clock(referee), supplies.lumens.text(), supplies.points.text()) == ("Day 1, 09:00", "23", "27.5")
    referee.push("Players: off")
    assert set(players_see(referee).scene.hexes) == {CENTRE, ONE}

    # A structure, with treasure and a fight in it.
    referee.click(table.hex.sites[1].button)
    referee.push("Take")
    assert (supplies.purse.text(), players_see(referee).floor is not None) == ("1,600", True)
    assert [one.value for one in referee.campaign.all(Item) if "ewer" in one.name] == [1250]
    meet(referee, "Tallow hogs", "1")
    assert "Encounter: Tallow hog" in referee.now
    assert players_see(referee).fight is None
    referee.push("Fight")
    assert "Tallow hog" in repr(players_see(referee).fight.foes)

    # The wrong one is wounded, and it is taken back.
    ilse, unhurt = referee.campaign.living[1], cards(referee)[1].hp.text()
    strike(referee, ilse.id, 1)
    assert cards(referee)[1].hp.text() == str(ilse.hp - 1)
    referee.press("Ctrl+Z")
    assert cards(referee)[1].hp.text() == unhurt
    strike(referee, -1, 99)
    referee.press("Shift+I")

    # A meal.
    assert ("A meal: Tallow hog" in referee.now, supplies.hours.text()) == (True, "70")
    referee.push("Eat", table.now)
    assert supplies.hours.text() == "72"
    referee.push("Leave")
    assert (table.centre.currentWidget(), players_see(referee).floor) == (table.map, None)

    # A maze on real dice: lost once, and then through.
    referee.own_dice(RollKind.CHECKS, RollKind.MAP, RollKind.HAZARD)
    referee.press("W")
    assert "No exit can be seen" in referee.now
    referee.push("New route")
    referee.roll(4, 2)
    assert ("Lost in 5048" in referee.now, table.map.arrows()) == (True, [])
    referee.press("X")
    referee.roll(9, 1)
    assert table.hex.title.text().startswith("5047")
    assert "Home: a new route through 5048 first" in referee.reads(table.overlays.home)

    # Camp, and on the second day the way back is mapped.
    referee.press(*["Shift+Space"] * 3)
    referee.push("Camp")
    referee.roll(3)  # a quiet night
    assert ("breaks camp" in referee.now, clock(referee)[:5], supplies.points.text()) == (True, "Day 2", "30")
    referee.press("S", "X")
    referee.roll(9)
    assert table.hex.title.text().startswith("5049")
    referee.press("B")
    assert "At the borehole" in referee.reads(table.overlays.home)
    referee.push("Town")
    report = table.centre.views["town"].report.text()
    assert ("Treasure: 1,250 sp" in report, "Nobody died" in report) == (True, True)
    assert players_see(referee).town is not None


def on_screen_in_a_fight(referee):
    page, fighters = fight(referee), [*referee.campaign.present, *referee.campaign.encounter.foes]
    for _ in fighters:  # the rows that are out of sight are made a few at a time
        referee.settle()
    assert len(page.rows) == len(fighters)
    return [
        referee.reads(page),
        [row.hp.text() for row in page.rows.values()],
        [card.hp.text() for card in cards(referee)],
        referee.workspaces.bar.undo.text(),
        clock(referee),
    ]


def fight_until_killed():
    """Runs in a process of its own, and prints what is on its screen."""
    app = QApplication([])
    referee = Referee(None).start()
    meet(referee, "Rust eel", "3", "HD 9, ML 12")
    referee.press("I", "I")
    strike(referee, -2, 4)
    print(json.dumps(on_screen_in_a_fight(referee)), flush=True)
    app.exec()


def test_a_desperate_evening_under_the_event_die(referee):
    # A funnel of sixteen, all in view on a small laptop.
    begin(referee, "The Long Dark", FUNNEL, "Event die")
    table, supplies = referee.table, referee.table.party.supplies
    assert [one.name for one in referee.campaign.living] == FUNNEL
    assert (len(cards(referee)), table.party.verticalScrollBar().maximum()) == (16, 0)
    aldo, _, cade, *_ = referee.campaign.living
    lay_out(referee, Terrain.CAVERN)
    snout = Artifact(
        id=1, name="Rivet gun", vague_name="A brass snout", true="It fires rivets.", complexity=0, found=True
    )
    referee.prepare(
        *(EditCharacter(who=one.id, field=field, value=8) for one in (aldo, cade) for field in ("max_hp", "hp")),
        *(SetScore(who=one.id, score="Constitution", value=10) for one in (aldo, cade)),
        SetScore(who=aldo.id, score="Intelligence", value=12),
        EditCharacter(who=aldo.id, field="artifact_bonus", value=2),
    )
    referee.press("F2", "W")

    # The light fails.
    referee.set(supplies.flasks, "0")
    referee.press("4")
    assert ("lantern dims" in referee.now, supplies.lit.text().strip()) == (True, "1 lit, dim")
    referee.press("4")
    assert supplies.lit.text().strip() == "In the dark"
    referee.press("L")
    assert (supplies.lit.text().strip(), supplies.torches.text()) == ("1 lit", "5")

    # Hunger is turned on, at Starving.
    assert not supplies.stage.isVisible()
    referee.push("Prep")
    referee.push("Rules")
    referee.choose("What is tracked, Food, How it is tracked", "tracked loosely")
    referee.press("F5")
    referee.click(supplies.stage)
    referee.pick("Set to the start of Starving")
    assert (supplies.stage.text().strip(), "Starving" in repr(players_see(referee).hunger)) == ("Starving", True)

    # Cold for everybody, then a climb for one, on real dice.
    referee.press("P")
    referee.choose("Complication", "Cold")
    referee.press("Return")
    assert ("Cold, degree 3" in referee.now, {len(one.fatigue) for one in referee.campaign.living}) == (
        True,
        {2},
    )  # below ground is shelter
    referee.own_dice(RollKind.CHECKS)
    referee.press("P")
    choose(referee, "Complication", "Climb")
    everyone = referee.named("Everyone faces it")
    while any(box.isChecked() for box in referee.popup.facing.values()):
        referee.tick(everyone)
    referee.tick(referee.popup.facing[cade.id])
    referee.push("Resolve")
    referee.roll(20, 20, 20, 24)
    assert ("whole way" in referee.now, int(cards(referee)[2].hp.text()) < 0) == (True, True)

    # A death, and an heir who cannot wait for town.
    referee.click(table.party.cards[cade.id].rolls)
    referee.pick("Mark as dead")
    assert "Cade dies" in referee.now
    referee.command("take on an heir")
    referee.type("Wen")
    referee.press("Return")
    referee.push("Do it anyway")
    assert [one.name for one in players_see(referee).party] == [*FUNNEL[:2], *FUNNEL[3:], "Wen"]

    # An artifact gives up its secret.
    referee.prepare(PutArtifact(artifact=snout, is_new=True))
    bring_forward(referee, "Artifacts")
    panel = table.docks["Artifacts"].widget()
    assert "It fires rivets." not in referee.reads(panel)
    referee.push("Study")
    referee.press("Return")
    referee.roll(10)
    assert "It fires rivets." in referee.reads(panel)

    # The program is killed in mid-fight, and comes back as it was.
    referee.own_dice()
    referee.press("F2")
    referee.quit()
    code = "from tests.scenarios.test_evenings import fight_until_killed; fight_until_killed()"
    with subprocess.Popen([sys.executable, "-c", code], cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as other:
        try:
            seen = json.loads(other.stdout.readline())
        finally:
            other.kill()
    referee.start()
    assert on_screen_in_a_fight(referee) == seen
    foes = referee.campaign.encounter.foes
    assert ("Round 2" in seen[0], [foe.max_hp - foe.hp for foe in foes]) == (True, [0, 4, 0])
    referee.press("Ctrl+Z")
    assert fight(referee).rows[-2].hp.text() == str(foes[1].max_hp)
