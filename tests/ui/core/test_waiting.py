"""Acts that prove long: each is held up on the worker thread while the test does something in the window."""

import threading
from contextlib import closing

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.world import Note
from referee_screen.rules.travel.waiting import TakeTurns, Wait
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.storage.store import Store
from referee_screen.ui.core.links.notes_editor import NotesEditor
from referee_screen.ui.core.waiting import worker
from referee_screen.ui.widgets.popover import PopoverForm, text_field

STOPPED = "You stopped it. Nothing has been changed."


@pytest.fixture
def during(monkeypatch):
    """Holds up the next call of a method until `meanwhile` has been given the progress box. Gives its result."""

    def during(owner, method, act, meanwhile):
        reached, go_on, found, real = threading.Event(), threading.Event(), [], getattr(owner, method)

        def held_up(*arguments):
            reached.set()
            assert go_on.wait(20)
            return real(*arguments)

        def look():
            if reached.is_set() and (box := QApplication.activeModalWidget()):
                timer.stop()
                try:
                    box.refresh()
                    found.append(meanwhile(box))
                finally:
                    go_on.set()

        timer = QTimer(interval=1, timeout=look)
        timer.start()
        with monkeypatch.context() as patched:
            patched.setattr(worker, "AT_ONCE", 0)
            patched.setattr(worker, "BOX_AFTER", 0)
            patched.setattr(owner, method, held_up)
            act()
        assert QApplication.activeModalWidget() is None
        assert QApplication.overrideCursor() is None
        return found[0]

    return during


def escape(box):
    QTest.keyClick(box, Qt.Key.Key_Escape)


def hexes_in_file(path):
    with closing(Store.open(path, to_write=False)) as store:
        return store.hex_counts()[1]


def test_an_act_is_saved_before_it_is_shown_and_nothing_interrupts_the_saving(playing, path, during):
    engine, controller, heard = playing.engine, playing.table.controller, []
    controller.changed.connect(lambda: heard.append((threading.current_thread().name, hexes_in_file(path))))

    def meddle(box):
        escape(box)
        with pytest.raises(Refusal, match="still being worked out"):
            engine.do(TakeTurns())
        engine.retry_saving()
        return box.stop.isEnabled(), playing.window.close(), len(engine.campaign.hexes(1)), list(heard)

    assert during(engine.store, "record", lambda: controller.do(RollAhead(level=1)), meddle) == (False, False, 1, [])
    whole = engine.campaign.levels[0].extent.size
    assert (heard, len(engine.campaign.hexes(1)), controller.notice) == ([("MainThread", whole)], whole, None)

    during(engine.store, "steps", lambda: controller.attempt(engine.undo), escape)
    assert (controller.notice.text, engine.acts_done, hexes_in_file(path), len(heard)) == (STOPPED, 1, whole, 1)
    during(engine.store, "steps", lambda: controller.attempt(engine.undo), lambda box: None)
    assert (engine.acts_done, len(engine.campaign.hexes(1)), heard[1:]) == (0, 1, [("MainThread", 1)])


def test_a_file_that_goes_in_the_middle_of_an_act_loses_nothing(playing, path, during):
    engine, away = playing.engine, path.with_name("away.delve")
    during(engine.store, "record", lambda: engine.do(RollAhead(level=1)), lambda box: path.rename(away))
    assert engine.save_failure == "The file has been moved or deleted."
    away.rename(path)
    engine.retry_saving()
    assert (engine.save_failure, hexes_in_file(path)) == ("", engine.campaign.levels[0].extent.size)


def test_a_form_stays_open_to_say_that_its_act_was_stopped(playing, during):
    controller = playing.table.controller
    wait = Wait(minutes=60)
    form = PopoverForm(playing.window, "Wait", [("Why", text_field())], "Go", lambda: controller.submit(wait))
    during(playing.engine, "prepare", form.submit, escape)
    assert (playing.popup, STOPPED in playing.reads(form), playing.engine.acts_done) == (form, True, 0)
    form.cancel()


def test_typing_goes_on_through_a_long_act_and_is_saved_afterwards(playing, during):
    engine, finished = playing.engine, []
    field, notes = QLineEdit(playing.window), NotesEditor(playing.table.controller)
    notes.setParent(playing.window)
    notes.show_note(1, CENTRE)
    notes.text.setPlainText("A draught")
    field.editingFinished.connect(lambda: finished.append(field.text()))
    field.show()
    field.setFocus()
    playing.type("cro")

    def type_on(box):
        QApplication.processEvents()  # in which the box takes the keyboard
        QTest.keyClicks(box, "wn")
        notes.save()  # as its timer would

    during(engine, "prepare", lambda: engine.do(RollAhead(level=1)), type_on)
    assert (finished, engine.campaign.keyed(Note)) == ([], {})
    playing.settle()
    notes.save()
    assert (field.text(), [note.text for note in engine.campaign.notes_in(1, CENTRE)]) == ("crown", ["A draught"])
