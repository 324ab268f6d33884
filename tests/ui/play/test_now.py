from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.party import Light
from referee_screen.rules.supplies import light
from referee_screen.rules.travel import arrival
from referee_screen.storage.folders import log_folder
from referee_screen.ui.shell import app
from tests.support.game import state


def test_keys_one_to_six_are_the_referees_hazard_die(playing):
    playing.press("3")
    assert "Hazard 3: lights burn down" in playing.now
    assert (playing.table.party.supplies.lumens.text(), playing.table.hazard.outcome.text()) == ("23", "Burn")
    playing.click(playing.table.hazard.faces[4])
    assert "Stalking them" in playing.reads(playing.table.hazard)


def test_weariness_is_asked_in_now_even_when_now_was_closed(playing):
    playing.table.docks["Now"].close()
    playing.press("2")
    assert playing.table.now.isVisible()
    assert "Rest a turn, or push on (everyone would reach exhaustion 1)." in playing.now
    playing.press("Space")
    assert "Answer it first" in playing.now
    playing.press("Shift+Return")
    assert [one.exhaustion for one in playing.campaign.living] == [1] * 4
    playing.press("2")
    playing.push("Always")
    playing.pick("Always rest")
    playing.press("2")
    assert (playing.campaign.question, playing.campaign.clock.now >= 8 * 60 + 20) == (None, True)


def test_real_dice_are_typed_in_the_middle_of_a_journey(playing):
    playing.command("myself hazard")
    playing.command("myself terrain")
    playing.press("W")
    assert "Roll d6: Terrain of 5049" in playing.now
    playing.press("7")
    assert "d6 cannot come to 7" in playing.now
    playing.press("2", "Return", "Return")  # its exits, and its structures
    assert playing.campaign.here.terrain is Terrain.NEIGHBORHOOD
    playing.press("X")
    assert ("Roll d6: Hazard die" in playing.now, playing.table.clock.time.text()) == (True, "09:00")
    playing.press("1")
    assert "Exploration of 5049: 1 h to go" in playing.now
    playing.press("Space")
    assert "Encounter: " in playing.now
    playing.push("Move on")
    playing.click(playing.table.hazard.faces[2])
    assert ("is explored" in playing.now, playing.table.clock.time.text()) == (True, "10:10")


def test_a_total_of_two_digits_is_typed_and_undo_still_works(playing):
    playing.command("myself checks")
    card = next(iter(playing.table.party.cards.values()))
    playing.click(card.rolls)
    playing.pick("Save (15")
    playing.press("1")
    assert playing.table.now.total.text() == "1"
    playing.press("Ctrl+Z")
    assert playing.campaign.question is None
    playing.press("Ctrl+Y", "1", "5", "Return")
    assert "Brakka passes the save" in playing.now
    playing.press("Space")
    assert playing.table.clock.time.text() == "08:10"


def test_a_roll_is_overruled_or_rolled_again_from_its_chip(playing):
    playing.press("W")
    playing.push("Terrain d6")
    playing.pick("Type my own")
    playing.type("9")
    playing.press("Return")
    assert "cannot come to 9" in playing.reads(playing.popup)
    playing.press("Backspace", "1", "Return")
    assert (
        playing.campaign.here.terrain
        is playing.table.map.scene.hexes[playing.campaign.here.place].terrain
        is Terrain.CAVERN
    )
    playing.push("Terrain d6: 1 (yours)")
    playing.pick("Roll again")
    assert playing.workspaces.bar.undo.text().strip() == "Undo: roll again: Terrain of 5049"


def test_the_dark_offers_a_torch_and_then_the_rest_of_the_wait(playing):
    playing.command("hazard die never")
    playing.set(playing.table.party.supplies.lumens, "0")
    playing.press("Z")
    playing.type("3")
    playing.press("Return")
    assert "The last light goes out" in playing.now
    assert playing.table.party.supplies.lit.text().strip() == "In the dark"
    playing.push("And keep one lit")
    assert "The last light goes out" not in playing.now
    playing.press("Return")
    assert (playing.table.clock.time.text(), playing.table.party.supplies.torches.text()) == ("11:00", "3")
    assert [one.source for one in light.lit_lights(playing.campaign)] == ["torch"]
    assert len(playing.campaign.all(Light)) == 2


def test_a_bug_shows_a_message_logs_its_traceback_and_changes_nothing(playing, monkeypatch):
    handler, playing.bugs_expected = app.start_log(), 1
    before = state(playing.engine)
    with monkeypatch.context() as patch:
        patch.setattr(arrival, "enter", lambda *args: 1 / 0)
        playing.press("W")
    app.log.removeHandler(handler)
    handler.close()
    assert "The campaign is as it was" in playing.now
    assert state(playing.engine) == before
    assert "ZeroDivisionError" in (log_folder() / "referee-screen.log").read_text()
    playing.press("W")
    assert playing.campaign.party.place != CENTRE
    assert "went wrong" not in playing.now
