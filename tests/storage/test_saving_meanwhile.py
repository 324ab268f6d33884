"""An act's file is written while the listeners work, and is waited for before the act returns."""

import threading

import pytest

from referee_screen.model.world import Note
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.storage.file.live_file import LiveFile
from tests.support.campaign_files import everything, on_disk


def test_the_listeners_need_not_wait_for_the_disk_but_the_act_does(engine, path, monkeypatch):
    has_heard, write, order = threading.Event(), LiveFile.write, []

    def slow_write(*args, **options):
        has_heard.wait(5)
        write(*args, **options)
        order.append("written")

    monkeypatch.setattr(LiveFile, "write", slow_write)
    engine.subscribe(lambda changes: (order.append("heard"), has_heard.set()))
    engine.do(SetSupply(supply="purse", value=5))
    assert (order[0], order[-1]) == ("heard", "written")
    assert on_disk(path) == everything(engine)


def test_a_failure_is_announced_before_the_act_returns(engine, path):
    heard = []
    engine.subscribe(lambda changes: heard.append(engine.save_failure))
    path.unlink()
    engine.do(SetSupply(supply="purse", value=5))
    assert heard[-1] == "The file has been moved or deleted."
    assert engine.campaign.party.purse == 5


def test_a_listener_may_save_something_itself(engine, path):
    note = Note(level=1, place=(0, 0), text="The mayor lies.")
    engine.subscribe(lambda changes: engine.write_note(note))
    engine.do(SetSupply(supply="purse", value=5))
    assert engine.campaign.get(Note, note.key).text == note.text
    assert not engine.save_failure and on_disk(path) == everything(engine)


def test_an_act_is_saved_even_if_a_listener_fails(engine, path):
    engine.subscribe(lambda changes: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        engine.do(SetSupply(supply="purse", value=5))
    assert engine.campaign.party.purse == 5 and on_disk(path) == everything(engine)
