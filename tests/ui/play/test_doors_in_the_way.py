"""Walking into a door that will not open, and what stays where it is in the panels."""

from types import SimpleNamespace

from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.choices import Choice, DamageOutcome, TimeOutcome, XpOutcome
from referee_screen.model.rolls import RollKind
from referee_screen.rules.indoors.keys import TakeKey
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.door_edits import PlaceKey
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.ui.play.panels.clock import TimerRow
from tests.support.builders import HERE
from tests.support.doors import build, set_door, set_room
from tests.support.dungeon_imports import bring
from tests.support.game import N


def test_a_door_that_stops_a_walk_offers_its_acts_and_one_with_its_key_opens(playing_unpeopled):
    referee, campaign = playing_unpeopled, playing_unpeopled.campaign
    referee.die_off()
    builder = SimpleNamespace(do=lambda *actions: referee.prepare(*actions) or builder)
    build(builder, DoorKind.DOOR, DoorKind.LOCKED)
    climb = Choice(label="Climb", outcomes=[TimeOutcome(turns="1"), DamageOutcome(amount="1"), XpOutcome(amount="5")])
    referee.prepare(set_door(2, state=DoorState.STUCK), set_room(3, choices=[climb.stored_fields()]))
    referee.prepare(PlaceKey(**HERE, door=3, room=1), EnterSite(site=1, anyway=True), TakeKey(door=3))
    referee.own_dice(RollKind.CHECKS, RollKind.HAZARD)
    referee.press("D")
    assert "The east door is stuck" in referee.now
    referee.push("Force", referee.table.now)
    referee.roll(6, 6)
    referee.press("D")
    panel = referee.table.room
    assert "locked, Brakka has the key, to room 3" in referee.reads(panel)
    referee.press("D")
    assert campaign.party.room == 3

    doors_at = panel.ways.y()
    referee.rule("hazard", every_turns=1)
    referee.push("Climb")
    referee.roll(1)
    assert referee.now.index("takes 1 damage") < referee.now.index("Encounter")
    assert ("Done here: Climb." in referee.reads(panel), panel.ways.y()) == (True, doors_at)


def test_a_held_up_march_brings_the_hex_panel_back_and_an_effect_names_its_bearer(playing_unpeopled):
    referee, controller = playing_unpeopled, playing_unpeopled.table.controller
    referee.die_off()
    referee.press("W")
    odo = referee.campaign.living[2]
    referee.prepare(StartTimer(name="Bell", count=1), StartTimer(name="Drunk", count=9, is_effect=True, on=odo.id))
    controller.select(1, CENTRE)
    referee.press("X")
    assert controller.selection == (1, CENTRE.beyond(N))
    assert "Odo · Drunk" in referee.reads(referee.table.clock.findChildren(TimerRow)[-1])
    referee.press("Ctrl+K")
    referee.type("douse it")
    assert [one.title for one in referee.popup.lines].count("Douse it") == 1


def test_with_no_plan_the_keys_for_walls_point_to_the_rooms_and_the_doors_are_listed(playing_unpeopled):
    referee = playing_unpeopled
    referee.die_off()
    key = "## 1. Porch\nA door leads to room 3.\n\n## 2. Hall\nBare.\n\n## 3. Crypt\nBare.\n"
    bring(referee, key)
    referee.prepare(EnterSite(site=1, anyway=True))
    referee.press("W")
    assert "O goes to another room" in referee.now
    referee.press("Shift+E")
    assert [one.name for one in referee.popup.lines[:2]] == ["Door of 3 Crypt: Go through", "Door of 3 Crypt: Listen"]
