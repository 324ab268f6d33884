"""What stands in Now, and that it stands nowhere else."""

import time
from datetime import date

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from referee_screen.model.journal import Session
from referee_screen.model.story.leads import Lead
from referee_screen.rules.dealings.errands import FinishLead
from referee_screen.rules.dealings.promises import MakePromise
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.referee.rulings import RollDice, SetSupply
from referee_screen.rules.referee.sessions import EndSession, WriteEntry
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure
from referee_screen.ui.play.panels.cards.parts import Card
from tests.support.cards import cards_in

WEEK = 7 * 86_400


def journal(referee):
    model = referee.table.journal.journal
    return [one.title for one in model.entries]


def card_with(referee, words):
    return next(card for card in cards_in(referee.table.now) if words in card.text())


def test_a_hexs_words_are_in_now_and_then_in_the_hex_panel(playing):
    playing.die_off()
    playing.press("W")
    here, table = playing.campaign.here, playing.table
    title = f"{here.place.label} {here.title}"
    assert (here.read_aloud in playing.now, here.read_aloud in playing.reads(table.hex)) == (True, False)
    assert title not in journal(playing)
    playing.press("Space")
    assert (here.read_aloud in playing.now, here.read_aloud in playing.reads(table.hex)) == (False, True)
    assert title in journal(playing)


def test_with_now_closed_the_other_panels_say_it(playing):
    playing.die_off()
    playing.press("W")
    playing.table.docks["Now"].close()
    playing.settle()
    assert playing.campaign.here.read_aloud in playing.reads(playing.table.hex)
    assert journal(playing)[0] == playing.engine.entries(most=1)[0].title


def test_a_rooms_words_go_to_the_room_panel_when_an_encounter_pushes_them_out_of_sight(playing):
    here = {"level": 1, "place": playing.campaign.party.place}
    playing.die_off()
    playing.prepare(AddSite(**here, kind="tomb"), MakeStructure(**here, site=1))
    playing.prepare(EditRoom(**here, site=1, room=1, changes={"read_aloud": "Cold ash.", "occupants": None}))
    playing.prepare(EnterSite(site=1, anyway=True))
    assert ("Cold ash" in playing.now, "Cold ash" in playing.reads(playing.table.room)) == (True, False)
    playing.prepare(StartEncounter(name="Salvager"))
    assert "Cold ash" in playing.reads(playing.table.room)


def test_an_entry_is_put_right_from_now_as_from_the_journal(playing):
    playing.prepare(WriteEntry(text="The mayor lies"))
    card = card_with(playing, "The mayor lies")
    QApplication.sendEvent(
        card, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9), card.mapToGlobal(QPoint(9, 9)))
    )
    playing.settle()
    playing.pick("Amend the words")
    playing.type("The mayor is honest")
    playing.press("Ctrl+Return")
    assert "The mayor is honest" in playing.now and "The mayor lies" not in playing.now


def test_only_the_latest_roll_has_a_card_and_it_is_above_a_tall_prompt(playing):
    playing.prepare(StartEncounter(name="Salvager"), RollDice(notation="1d4"), RollDice(notation="1d20"))
    latest, prompt, older = (card_with(playing, words) for words in ("1d20", "Encounter: ", "1d4 "))
    assert latest.y() < prompt.y() < older.y()
    assert (isinstance(latest.block, Card), isinstance(older.block, Card)) == (True, False)


def test_the_first_steps_are_at_the_top_of_now(playing):
    assert min(cards_in(playing.table.now), key=lambda card: card.y()).text().startswith("Click an arrow")


def reopened(referee, monkeypatch, seconds_later):
    path, later = referee.engine.path, time.time() + seconds_later
    referee.quit()
    monkeypatch.setattr(time, "time", lambda: later)
    return referee.start(path)


@pytest.mark.parametrize("key", ["Return", "Space"])
def test_a_week_later_the_recap_is_there_unasked_and_play_is_in_a_new_game_session(playing, monkeypatch, key):
    playing.die_off()
    playing.press("W", "Space")
    played, undo_name = date.today().isoformat(), playing.engine.undo_name
    reopened(playing, monkeypatch, WEEK)
    assert "Last time" in playing.now and playing.engine.undo_name == undo_name
    playing.prepare(SetSupply(supply="purse", value=7))  # prep, on the same day
    assert "Last time" in reopened(playing, monkeypatch, 60).now
    playing.press(key)
    first, second = playing.campaign.all(Session)
    assert (first.date, first.ended, second.ended) == (played, second.began, None)
    assert "Last time" not in playing.now


def test_after_a_restart_the_game_session_goes_on_unless_the_recap_is_asked_for(playing, monkeypatch):
    playing.die_off()
    playing.press("Space")
    assert "A new evening?" not in playing.now
    assert "A new evening?" in reopened(playing, monkeypatch, 60).now
    playing.press("Space")
    assert "A new evening?" not in playing.now and len(playing.campaign.all(Session)) == 1
    reopened(playing, monkeypatch, 60).push("Read the recap")
    assert "Last time" in playing.now


def test_a_promise_broken_on_the_way_to_an_encounter_stands_above_its_card(playing_in_full):
    playing = playing_in_full
    playing.prepare(StartEncounter(name="Salvager"), MakePromise(line="a cask of oil tomorrow"))
    promise = next(one for one in playing.campaign.all(Lead) if one.sort == "promise")
    playing.prepare(FinishLead(lead=promise.id, how="failed"))
    assert card_with(playing, "Promise broken").y() < card_with(playing, "Encounter: ").y()


def test_a_hexs_words_are_in_its_panel_too_while_a_prompt_stands_above_them(playing_in_full):
    playing = playing_in_full
    playing.die_off()
    playing.press("W")
    playing.prepare(EndSession())
    assert "Last time" in playing.now and playing.campaign.here.read_aloud in playing.reads(playing.table.hex)


def test_what_is_done_under_the_recap_stands_above_it(playing, monkeypatch):
    playing.die_off()
    playing.press("W", "Space")
    reopened(playing, monkeypatch, WEEK).command("bring up to date")
    recap, report = card_with(playing, "Last time"), card_with(playing, "up to date")
    assert report.y() < recap.y() < card_with(playing, "A turn passes").y()
