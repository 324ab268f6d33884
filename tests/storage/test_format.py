import json
import shutil
from contextlib import closing

import pytest

from referee_screen.engine.engine import Engine
from referee_screen.model.invariants import map_faults
from referee_screen.rules.registry import read_action
from referee_screen.storage.check import check
from referee_screen.storage.dump import dump, read_dump
from referee_screen.storage.migrations import MIGRATIONS
from referee_screen.storage.schema import FORMAT_VERSION
from referee_screen.storage.store import Store, create_file
from tests.support.formats import KEPT, census, fingerprint


def about(version):
    return json.loads((KEPT / f"format-{version}.json").read_bytes())


def test_the_stored_schema_does_not_change_without_a_new_version():
    changed = sorted({name for name, _ in about(FORMAT_VERSION)["schema"].items() ^ fingerprint().items()})
    assert not changed, "docs/file-format.md says how to change the format"
    assert sorted(MIGRATIONS) == list(range(1, FORMAT_VERSION))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_campaign_of_each_version_opens_whole_and_undoes(version, tmp_path):
    path = tmp_path / "kept.delve"
    shutil.copyfile(KEPT / f"format-{version}.delve", path)
    with closing(Engine.open(path)) as engine:
        check(engine.store)
        assert census(engine) == about(version)["holds"]
        assert len({type(read_action(step.action)) for step in engine.store.steps(1, 10**6) if step.action}) > 30
        whole, done = dump(engine.store), engine.store.history.done
        engine.go_to(0)
        assert (engine.undo_name, [*map_faults(engine.campaign)]) == ("", [])
        assert len(engine.store.entries()) < about(version)["holds"]["entries"] / 4
        engine.go_to(done)
        # A migration drops a waiting question, and redoing its act asks it again.
        assert {**dump(engine.store), "question": []} == {**whole, "question": []}
    (tmp_path / "d.json").write_text(json.dumps(whole))
    create_file(tmp_path / "restored.delve", *read_dump(tmp_path / "d.json"))
    with closing(Store.open(tmp_path / "restored.delve")) as restored:
        assert dump(restored) == whole
