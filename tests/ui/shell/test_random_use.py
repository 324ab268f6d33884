"""Random clicks, keys, typing and closing in the real window log no error, lose no text and run no stray command.

`RANDOM_USE_SEEDS=200` tries more seeds, `RANDOM_USE_STEPS=500` goes on longer with each, and `RANDOM_USE_FROM=17`
begins at that seed.
"""

import logging
import os
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.engine.new import new_records
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.rolls import RollKind
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import initiative
from referee_screen.rules.indoors import rooms
from referee_screen.rules.referee.rulings import ChooseOwnDice
from referee_screen.rules.structures.structure_edits import AddSite, MakeStructure
from referee_screen.rules.town import town
from referee_screen.storage.store import create_file
from referee_screen.ui.core import autosave_text
from referee_screen.ui.core.command import Commands
from referee_screen.ui.widgets import popover, typing_guard
from tests.support.random_referee import NEVER, RandomReferee

FIRST = int(os.environ.get("RANDOM_USE_FROM", "0"))
SEEDS = int(os.environ.get("RANDOM_USE_SEEDS", "4"))
STEPS = int(os.environ.get("RANDOM_USE_STEPS", "40"))
RULESETS = ("megadungeon", "event-die", "classic")
SCENES = (
    (),
    (rooms.EnterSite(site=1),),
    (meetings.StartEncounter(name="Rats", number="3"), initiative.NextGo()),
    (town.GoToTown(),),
    (ChooseOwnDice(kinds=tuple(RollKind)),),
)


@pytest.fixture
def sealed(monkeypatch, tmp_path):
    """Answers every file dialog inside the test's folder, opens no link, and leaves pauses to the random referee."""

    def save_as(parent, title, offered, *rest):
        return str(tmp_path / f"{len(list(tmp_path.iterdir()))} {Path(offered).name}"), ""

    def to_open(parent, title, *rest):
        return str(tmp_path / "b.delve"), ""  # whatever is wanted, so it is often the wrong kind of file

    monkeypatch.setattr(QFileDialog, "getSaveFileName", save_as)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", to_open)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *asked: ([to_open(*asked)[0]], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *asked: str(tmp_path))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(autosave_text, "PAUSE", NEVER)
    monkeypatch.setattr(typing_guard, "PAUSE", NEVER)
    monkeypatch.setattr(popover, "KEEP_EVERY", NEVER)
    yield
    QApplication.clipboard().clear()


@pytest.fixture
def commands_run(monkeypatch):
    ids, run = [], Commands.run
    monkeypatch.setattr(Commands, "run", lambda self, command_id: (ids.append(command_id), run(self, command_id)))
    return ids


@pytest.mark.parametrize("seed", range(FIRST, FIRST + SEEDS))
def test_random_use(seed, referee, sealed, commands_run, tmp_path, monkeypatch, caplog, qtlog, record_property):
    paths = tmp_path / "a.delve", tmp_path / "b.delve"
    for path in paths:
        ruleset = RULESETS[seed % len(RULESETS)]
        create_file(path, new_records(path.stem, ["Brakka", "Ilse", "Odo"], seed=seed, radius=3, ruleset=ruleset))
    referee.start(paths[0]).die_off()
    referee.prepare(AddSite(level=1, place=CENTRE, kind="vault"), MakeStructure(level=1, place=CENTRE, site=1))
    referee.prepare(*SCENES[seed % len(SCENES)])
    monkeypatch.setattr(sys, "excepthook", lambda *error: logging.getLogger().error("Uncaught", exc_info=error))
    player = RandomReferee(referee, seed, paths, commands_run)
    try:
        for _ in range(STEPS):
            player.step()
            assert not [one for one in caplog.records if one.levelno >= logging.ERROR], "an error was logged"
            assert not [one.message for one in qtlog.records if not one.ignored], "Qt gave a warning"
        player.run(player.close_and_come_back)
    except Exception as error:
        steps = "\n".join(f"{number:4} {step}" for number, step in enumerate(player.steps, 1))
        error.add_note(f"With RANDOM_USE_FROM={seed} RANDOM_USE_SEEDS=1 RANDOM_USE_STEPS={STEPS}, after:\n{steps}")
        raise
    record_property("steps", len(player.steps))
    record_property("words", player.counts["words"])
