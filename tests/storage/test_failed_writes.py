"""Each write to the file and to a backup fails in turn. What is left is always the old campaign or the new one."""

import shutil
from contextlib import closing, suppress
from itertools import count

import pytest

from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world import Faction, Note, StockPlan
from referee_screen.rules.referee.house_rules import UseRules
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.rules.travel.departure import Move
from referee_screen.storage.backups.catalogue import BackupReason, backups_of
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.file.schema import journal_of
from referee_screen.storage.store import Store, create_file
from tests.support.campaign_files import everything, on_disk, picture
from tests.support.failing_disk import failing_disk
from tests.support.game import N, unpeopled_records

ACTS = {
    "a move": lambda engine: engine.do(Move(direction=N)),
    "an undo": lambda engine: engine.undo(),
    "a note": lambda engine: engine.write_note(Note(level=1, place=(0, 0), text="The mayor lies.")),
    "a picture": lambda engine: engine.add_picture(picture(2)),
}
once_or_for_good = pytest.mark.parametrize("dies", [False, True], ids=["once", "for good"])


def few_records():
    """A campaign with only the content that it needs. Every page of a file is another write to be failed."""
    campaign = Campaign(unpeopled_records("Test", ["Brakka"], seed=1))
    needed = campaign.rules.table_ids() | {one.encounters for one in (*campaign.levels, *campaign.all(Faction))}
    needed |= {level.local_effects for level in campaign.levels}
    tables = [one.replace(rows=one.rows[:1]) for one in campaign.keyed(Table).values() if one.id in needed]
    return [*tables, *(one for one in campaign.records() if not isinstance(one, Table | Creature | StockPlan))]


@pytest.fixture
def start(path):
    """The bytes of a small campaign with an act and a picture."""
    path.unlink()
    create_file(path, few_records())
    with closing(Engine.open(path)) as engine:
        engine.do(SetSupply(supply="purse", value=5))
        engine.add_picture(picture(1))
    yield path.read_bytes()  # which keeps `engine` in memory, so that its content is not parsed again at each opening


@pytest.fixture
def read_once():
    """Like `on_disk`, but a file with no journal, whose very bytes were read before, is not read again."""
    seen = {}

    def read(path):
        if journal_of(path).exists():
            return on_disk(path)
        if (contents := path.read_bytes()) not in seen:
            seen[contents] = on_disk(path)
        return seen[contents]

    return read


def each_write(path, start, home, data=None):
    """Numbers from 0, each with the file and this computer's folders as they were at first, or as in `data`."""
    for number in count():
        shutil.rmtree(home / "data", ignore_errors=True)
        if data:
            shutil.copytree(data, home / "data")
        journal_of(path).unlink(missing_ok=True)
        path.write_bytes(start)
        yield number


def crash(path, act, at):
    """Does the act on a disk that dies at that write. Returns the campaign after it, or None if all was written."""
    with closing(Engine.open(path)) as engine, failing_disk(at, dies=True) as disk:
        act(engine)
        after = everything(engine)
        engine.close()
    return after if disk.has_failed else None


@pytest.mark.parametrize("at", [0, 1, 4])
def test_a_large_act_on_a_disk_that_fills_up_is_kept_until_it_can_be_saved(full_path, at):
    with closing(Engine.open(full_path)) as engine:
        tables = [one.replace(notes="Changed.") for one in engine.campaign.keyed(Table).values()]
        with failing_disk(at, dies=True):
            engine.do(UseRules(rules=engine.campaign.rules, tables=tables))
            assert engine.save_failure and engine.undo_name
        engine.retry_saving()
        assert (engine.save_failure, on_disk(full_path)) == ("", everything(engine))
        assert {one.notes for one in engine.campaign.keyed(Table).values()} == {"Changed."}


@pytest.mark.parametrize("act", ACTS.values(), ids=ACTS)
def test_after_a_crash_at_any_write_readers_and_writers_find_the_same_whole_campaign(path, start, home, act):
    old, outcomes = on_disk(path), set()
    for number in each_write(path, start, home):
        if not (new := crash(path, act, number)):
            break
        files = {file: file.read_bytes() for file in path.parent.glob("*.delve*")}
        read = on_disk(path)
        assert {file: file.read_bytes() for file in path.parent.glob("*.delve*")} == files
        assert read in (old, new)
        with closing(Engine.open(path)) as engine:
            assert everything(engine) == read
            engine.do(SetSupply(supply="purse", value=77))
            assert (engine.save_failure, on_disk(path)) == ("", everything(engine))
        outcomes.add((read == new, len(files) == 2 and files[path] != start))
    assert (False, True) in outcomes  # a half-written file was put back
    assert number > 15


@pytest.mark.parametrize("act", ACTS.values(), ids=ACTS)
def test_a_write_that_fails_once_is_made_again(path, start, home, read_once, act):
    old = read_once(path)
    for number in each_write(path, start, home):
        with closing(Engine.open(path)) as engine:
            with failing_disk(number, dies=False) as disk:
                act(engine)
            assert read_once(path) == (old if engine.save_failure else everything(engine))
            engine.retry_saving()
            assert (engine.save_failure, read_once(path)) == ("", everything(engine))
        if not disk.has_failed:
            break
    assert number > 15


@pytest.mark.parametrize("later_acts", [1, 3])
def test_a_crashs_journal_is_never_played_into_a_version_from_elsewhere(path, start, home, later_acts):
    """With one act, the other computer's file is as many writes on as the crashed one."""
    with closing(Engine.open(path)) as laptop:
        for value in range(later_acts):
            laptop.do(SetSupply(supply="purse", value=value))
        theirs, journals = everything(laptop), 0
    their_bytes = path.read_bytes()
    for number in each_write(path, start, home):
        if not crash(path, ACTS["a move"], number):
            break
        journals += journal_of(path).exists()
        path.write_bytes(their_bytes)
        assert on_disk(path) == theirs
        with closing(Engine.open(path)) as engine:
            assert (everything(engine), path.read_bytes()) == (theirs, their_bytes)
    assert journals > 15


@once_or_for_good
def test_a_backup_that_fails_at_any_write_harms_nothing_and_the_next_is_whole(
    path, start, home, tmp_path, read_once, dies
):
    with closing(Engine.open(path)) as engine:
        old = everything(engine)
        engine.store.back_up(BackupReason.OPENED)
        engine.add_picture(picture(2))
        new, file = everything(engine), path.read_bytes()
    for number in each_write(path, file, home, shutil.copytree(home / "data", tmp_path / "backed up once")):
        with closing(Store.open(path)) as store:
            made = False
            with failing_disk(number, dies=dies) as disk, suppress(Problem):
                store.back_up(BackupReason.PLAY)
                made = True
            assert (restored(path, tmp_path, read_once), path.read_bytes()) == ([new, old] if made else [old], file)
            store.back_up(BackupReason.PLAY)
            assert restored(path, tmp_path, read_once) == [new, old]
        if not disk.has_failed:
            break
    assert number > 15


def restored(path, folder, read):
    found = []
    for backup in backups_of(path):
        assert restore(backup, folder / "restored.delve", replace=True) == 0
        found.append(read(folder / "restored.delve"))
    return found


def replace_with_other(path, other):
    with closing(Store.open(other, to_write=False)) as store:
        store.copy_to(path, replace=True)


@once_or_for_good
def test_a_file_is_replaced_whole_and_only_once_it_is_backed_up(path, start, home, tmp_path, dies):
    old, other = on_disk(path), tmp_path / "other.delve"
    shutil.copyfile(path, other)
    with closing(Engine.open(other)) as engine:
        engine.do(Move(direction=N))
    new = on_disk(other)
    for number in each_write(path, start, home):
        with failing_disk(number, dies=dies) as disk, suppress(Problem):
            replace_with_other(path, other)
        assert path.read_bytes() == start or (on_disk(path), restored(path, tmp_path, on_disk)) == (new, [old])
        if not disk.has_failed:
            break
    assert (number > 30, on_disk(path)) == (True, new)


def test_a_new_file_is_there_whole_or_not_at_all(tmp_path):
    records = few_records()
    folder, whole = tmp_path / "new", {(one.kind, one.key): one for one in records}
    folder.mkdir()
    for number in count():
        with failing_disk(number, dies=False), suppress(Problem):
            create_file(folder / "c.delve", records)
        if list(folder.iterdir()):
            break
    assert (number > 15, on_disk(folder / "c.delve")[0], len(list(folder.iterdir()))) == (True, whole, 1)
