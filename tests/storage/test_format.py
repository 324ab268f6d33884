"""What an earlier version stored is read rightly today. docs/file-format.md says what to do when this fails."""

import json
import shutil
from contextlib import closing

import pytest

from referee_screen.engine.engine import Engine
from referee_screen.model.encounters.hazard import HazardResult
from referee_screen.model.invariants import map_faults
from referee_screen.rules.running import read_action
from referee_screen.storage.check import check
from referee_screen.storage.dump import dump, read_dump
from referee_screen.storage.file.schema import FORMAT_VERSION
from referee_screen.storage.migrations import MIGRATIONS
from referee_screen.storage.store import Store, create_file
from tests.support.formats import SHAPE, census, kept, kept_dump
from tests.support.game import state
from tests.support.stored_shape import current_shape, differences, misreadings

VERSIONS = range(1, FORMAT_VERSION + 1)


def holds(version):
    return json.loads(kept(version, ".json").read_bytes())["holds"]


def open_kept(version, folder):
    shutil.copyfile(kept(version, ".delve"), folder / "kept.delve")
    return closing(Engine.open(folder / "kept.delve"))


def restored(dumped, folder):
    """The dump of a campaign that was restored from this one."""
    (folder / "d.json").write_text(json.dumps(dumped))
    create_file(folder / "restored.delve", *read_dump(folder / "d.json"), replace=True)
    with closing(Store.open(folder / "restored.delve")) as store:
        return dump(store)


def test_no_change_to_the_code_would_misread_a_file_of_this_version():
    assert misreadings(json.loads(SHAPE.read_bytes()), current_shape()) == []
    assert sorted(MIGRATIONS) == list(range(1, FORMAT_VERSION))


@pytest.mark.parametrize("version", VERSIONS)
def test_a_campaign_of_each_version_opens_whole_and_undoes(version, tmp_path):
    with open_kept(version, tmp_path) as engine:
        check(engine.store)
        assert census(engine) == holds(version)
        actions = [
            step.action for step in engine.store.steps(1, 10**6) if step.action and "left-out" not in step.action
        ]
        assert len({type(read_action(action)) for action in actions}) > 30
        whole, done = dump(engine.store), engine.acts_done
        engine.go_to(0)
        assert (engine.undo_name, [*map_faults(engine.campaign)]) == ("", [])
        assert len(engine.entries()) < holds(version)["entries"] / 4
        engine.go_to(done)
        assert dump(engine.store) == whole
    assert restored(whole, tmp_path) == whole


@pytest.mark.parametrize("version", VERSIONS)
def test_a_dump_keeps_every_field_that_it_had_with_its_value(version, tmp_path):
    then = kept_dump(version)
    with open_kept(version, tmp_path) as engine:
        now = dump(engine.store)
    assert list(differences({**then, "version": FORMAT_VERSION}, now)) == []
    assert restored(then, tmp_path) == now


def test_the_latest_roll_of_format_1_is_overruled_twice_and_undone(tmp_path):
    with open_kept(1, tmp_path) as engine:
        before, [miss] = state(engine), engine.entries(most=1)
        assert (miss.title, miss.rolls[0].slot.id) == ("Pony misses Lost surveyor 7", "")
        for total, outcome in ((19, "Pony hits Lost surveyor 7"), (2, "Pony misses Lost surveyor 7")):
            *_, entry = [entry for entry in engine.entries(since=miss.id) if entry.rolls]
            engine.overrule(entry, entry.rolls[0], total)
            *_, entry = [entry for entry in engine.entries(since=miss.id) if entry.rolls]
            assert (entry.title.startswith(outcome), entry.rolls[0].total) == (True, total)
        engine.go_to(engine.acts_done - 2)
        assert state(engine) == before


def test_what_format_1_told_by_its_wording_is_read_into_fields(tmp_path):
    then = kept_dump(1)
    turn = {"doing": "turn", "scale": "turns", "minutes": 10, "paused": True}
    then["agenda"]["spans"] = [{**turn, "name": "work in hand"}, {**turn, "name": "walk"}]
    then["hazard"]["outcome"] = "repeat, ignored"
    now = restored(then, tmp_path)
    assert [one["between_rooms"] for one in now["agenda"]["spans"]] == [False, True]
    assert now["hazard"]["result"] == HazardResult.REPEAT
    named = {(roll["slot"]["label"], roll["slot"]["id"]) for entry in now["journal"] for roll in entry["rolls"]}
    assert {pair for pair in named if pair[1]} == {("The referee’s roll", "referees-roll")}


def test_a_question_that_format_1_left_waiting_keeps_the_dice_already_typed(tmp_path):
    then = kept_dump(1)
    now = then["clock"]["now"]
    then["campaign"]["own_dice"] = ["characters"]
    typed = {"slot": {"label": "Hild’s hit points", "dice": "1d6", "at": str(now)}, "value": 5}
    then["ruleset"]["characters"]["hit_point_dice"] = "1d6"
    then["question"] = [
        {
            "slot": {"label": "Cade’s hit points", "dice": "1d6", "at": str(now)},
            "act": "add 2 characters",
            "action": json.dumps(
                {"do": "AddCharacters", "recruits": [{"name": "Hild", "calling": "thief"}, {"name": "Cade"}]}
            ),
            "answers": [typed],
        }
    ]
    restored(then, tmp_path)
    with closing(Engine.open(tmp_path / "restored.delve")) as engine:
        engine.answer(3)
        joined = [(one.name, one.character_class, one.hp) for one in engine.campaign.living[-2:]]
        assert (joined, engine.campaign.question) == ([("Hild", "thief", 5), ("Cade", "", 3)], None)
