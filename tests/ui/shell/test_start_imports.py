"""What the start waits for, and the settings that it reads before anything else."""

import json
import os
import subprocess
import sys
import textwrap

import pytest

from referee_screen.storage.folders import settings_folder
from referee_screen.ui.core.settings import MapView, Recent, Settings

START_AND_MOVE = """
    import builtins, json, os, sys

    pythons_own = builtins.__import__
    from referee_screen.cli.main import main
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    seen, process_events = {}, QApplication.processEvents

    def paint(*flags):
        seen.setdefault("picture", list(sys.modules))
        process_events(*flags)

    def move():
        [window] = [one for one in QApplication.topLevelWidgets() if hasattr(one, "workspaces")]
        process_events()
        QTest.keyPress(window.windowHandle(), Qt.Key(ord(sys.argv[2])))
        process_events()
        seen.update(move=list(sys.modules), act=window.play.controller.engine.undo_name)
        print(json.dumps(seen | {"hooked": builtins.__import__ is not pythons_own}), flush=True)
        os._exit(0)

    QApplication.processEvents, QApplication.exec = staticmethod(paint), staticmethod(move)
    main(sys.argv[1:2])
"""


def within(modules, *packages):
    return [name for name in modules if name.removeprefix("referee_screen.").startswith(packages)]


def test_the_first_picture_and_the_first_move_import_only_what_they_need(path):
    command = [sys.executable, "-c", textwrap.dedent(START_AND_MOVE), path, "W"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    seen = json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
    assert within(seen["picture"], "ui.shell.opening.cover")
    assert within(seen["picture"], "pydantic", "model", "rules", "engine") == []
    assert seen["act"] == "move to 5049"
    assert {name.split(".")[-1] for name in within(seen["move"], "ui.forms.")} <= {"shared_widgets", "choosing"}
    assert within(seen["move"], "ui.fields", "model.packs.contents", "rules.registry", "rules.fights.attacks") == []
    assert not seen["hooked"]


def load(stored):
    settings_folder().mkdir(parents=True, exist_ok=True)
    (settings_folder() / "settings.json").write_text(json.dumps(stored))
    return Settings.load()


def test_settings_come_back_as_they_were_saved_and_unknown_ones_are_passed_over():
    recent = [Recent("a.delve", "A", MapView(2, -1.5, 3.0, 80.0), "closed"), Recent("b.delve", "B")]
    settings = Settings(scale=1.3, recent=recent, unfinished={"a": {"Roll": {"Dice": "2d6"}}}, players_monitor="")
    settings.save()
    assert Settings.load() == settings
    assert load({"theme": "light", "scale": 2, "of_a_later_version": 1}) == Settings(theme="light", scale=2.0)


@pytest.mark.parametrize(
    "wrong",
    [
        {"scale": 9},
        {"scale": 10**400},
        {"window": None},
        {"keys": {"turn": 4}},
        {"recent": {}},
        {"recent": [4]},
        {"recent": [{"path": "a.delve"}]},
        {"recent": [{"path": "a", "name": "A", "view": {"level": 1, "x": float("nan"), "y": 0, "hex_px": 9}}]},
    ],
)
def test_settings_with_a_wrong_value_give_way_to_the_usual_ones(wrong):
    assert load({"theme": "light"} | wrong) == Settings()
