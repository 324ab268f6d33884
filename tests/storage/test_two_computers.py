"""A campaign in a synced folder: an older copy, one played apart, a later one, and a conflicted copy."""

import shutil
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from referee_screen.cli.main import main
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.rules.referee.rulings import SetSupply
from referee_screen.storage.backups import making
from referee_screen.storage.backups.catalogue import BackupReason, backups_of
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.folders import HOME
from referee_screen.storage.store import create_file
from referee_screen.storage.versions import keep_this_version, switch_to
from tests.support.campaign_files import DAY, backup_of_format_1, evening, on_disk
from tests.support.formats import kept

FRIDAY = datetime(2030, 6, 14, 21, tzinfo=UTC)


@pytest.fixture
def on_the_laptop(tmp_path, monkeypatch):
    @contextmanager
    def another_computer():
        with monkeypatch.context() as patch:
            patch.setenv(HOME, str(tmp_path / "laptop"))
            yield

    return another_computer


def compared(path):
    with closing(Engine.open(path)) as engine:
        return engine.compare_versions()


def days(comparison):
    return [one.minute // DAY + 1 for one in (comparison.here, *(other.summary for other in comparison.others))]


def is_quiet(comparison):
    return not (comparison.others or comparison.remarks)


def test_taking_turns_on_two_computers_raises_no_alarm(path, on_the_laptop):
    for day in (2, 4, 6):
        assert is_quiet(compared(path))
        evening(path, until_day=day)
        with on_the_laptop():
            assert is_quiet(compared(path))
            evening(path, until_day=day + 1)
            with closing(Engine.open(path)) as engine:
                engine.go_to(0)  # undoing is play too, and no loss


@pytest.mark.parametrize("laptop_plays_to", [None, 10, 30])
def test_a_file_that_lacks_friday_is_noticed_and_either_version_can_be_chosen(path, on_the_laptop, laptop_plays_to):
    older = evening(path, until_day=9)
    evening(path, until_day=12)
    friday = on_disk(path)
    path.write_bytes(older)
    if laptop_plays_to:
        with on_the_laptop():
            evening(path, until_day=laptop_plays_to)
    laptops, comparison = on_disk(path), compared(path)
    assert days(comparison) == days(compared(path)) == [laptop_plays_to or 9, 12]
    assert comparison.gist.startswith(f"This file ends on day {laptop_plays_to or 9}, 10:00; a backup from today at")
    assert comparison.gist.endswith("reaches day 12, 10:00.")
    switch_to(comparison.others[0], comparison)
    assert (on_disk(path), is_quiet(compared(path))) == (friday, True)
    replaced = backups_of(path)[0]
    restore(replaced, path.with_name("laptop's.delve"))
    assert (replaced.why, on_disk(path.with_name("laptop's.delve"))) == (BackupReason.REPLACED, laptops)


def test_thinning_never_takes_the_last_backup_of_a_line_of_play(path, monkeypatch):
    def play(day, when):
        monkeypatch.setattr(making, "_now", lambda: when)
        return evening(path, until_day=day)

    play(2, FRIDAY - timedelta(days=60))
    older = play(9, FRIDAY - timedelta(days=7))
    play(11, FRIDAY - timedelta(minutes=20))
    play(12, FRIDAY)
    path.write_bytes(older)
    keep_this_version(compared(path))
    assert is_quiet(compared(path))
    for week in range(20):
        play(13 + week, FRIDAY + timedelta(weeks=week, minutes=10))
    kept_days = [one.summary.minute // DAY + 1 for one in backups_of(path)]
    assert 12 in kept_days and not {9, 11, 13, 14} & set(kept_days)


def test_play_that_a_crash_kept_out_of_the_backups_is_still_missed(path):
    older = evening(path, until_day=9)
    evening(path, until_day=12, back_up=False)
    path.write_bytes(older)
    comparison = compared(path)
    assert comparison.others == []
    assert "lacks play that this computer saved today at" in comparison.remarks[0]


def test_replacing_a_campaign_on_purpose_raises_no_alarm(path):
    evening(path, until_day=12)
    assert main(["new", str(path), "--force"]) == 0
    assert is_quiet(compared(path))
    evening(path, until_day=3)
    path.unlink()
    create_file(path, new_records("Afresh"))
    assert is_quiet(compared(path))


@pytest.mark.parametrize(("backup_reaches", "is_ahead"), [(400 * DAY, True), (0, False)])
def test_the_backups_of_format_1_are_compared_by_the_games_clock(tmp_path, backup_reaches, is_ahead):
    path = shutil.copy(kept(1, ".delve"), tmp_path / "old.delve")
    backup_of_format_1(path, kept(1, ".delve"), FRIDAY.replace(year=2020), backup_reaches, "0123456789abcdef")
    assert days(compared(path))[1:] == ([401] if is_ahead else [])


def test_two_computers_that_each_upgrade_the_file_have_not_played_apart(tmp_path, on_the_laptop):
    path = shutil.copy(kept(1, ".delve"), tmp_path / "old.delve")
    keep_this_version(compared(path))
    shutil.copyfile(kept(1, ".delve"), path)
    with on_the_laptop():
        evening(path, until_day=400)
    assert is_quiet(compared(path))


@pytest.mark.parametrize(
    "ending",
    [
        " (LAPTOP's conflicted copy 2030-06-14)",
        ".sync-conflict-20300614-210000-ABCDEFG",
        " (In Konflikt stehende Kopie 2030-06-14)",
        "-LAPTOP",
        " (1)",
        " 2",
    ],
)
@pytest.mark.parametrize("choice", ["this file", "the copy"])
def test_a_conflicted_copy_is_offered_once_and_both_are_kept(path, on_the_laptop, ending, choice):
    copy = shutil.copy(path, path.with_stem(path.stem + ending))
    evening(path, until_day=9)
    with on_the_laptop():
        theirs = evening(copy, until_day=12)
    both, comparison = [on_disk(path), on_disk(copy)], compared(path)
    assert (days(comparison), comparison.others[0].title) == ([9, 12], copy.name)
    if choice == "this file":
        keep_this_version(comparison)
    else:
        switch_to(comparison.others[0], comparison)
        both.reverse()
    restore(backups_of(path)[0], path.with_name("other.delve"))
    assert ([on_disk(path), on_disk(path.with_name("other.delve"))], copy.read_bytes()) == (both, theirs)
    after = compared(path)
    assert (after.others, ["you can delete it" in one for one in after.remarks]) == ([], [True][: "onfli" in ending])


def test_other_campaigns_and_the_referees_own_copies_are_not_conflicts(path, on_the_laptop):
    with on_the_laptop():
        create_file(path.with_stem(path.stem + " 2"), new_records("Another", seed=1))
    evening(shutil.copy(path, path.with_stem(path.stem + " for Tuesdays")), until_day=20)
    path.with_stem(path.stem + " notes").write_text("not a campaign")
    assert is_quiet(compared(path))
    path.with_stem(path.stem + " (conflicted copy)").write_bytes(path.read_bytes()[:9000])
    assert "It cannot be read" in compared(path).remarks[0]


def test_friday_is_offered_once_when_it_is_both_a_backup_and_a_conflicted_copy(path):
    older = evening(path, until_day=9)
    evening(path, until_day=12)
    path.rename(path.with_stem(path.stem + " (conflicted copy)"))
    path.write_bytes(older)
    assert days(compared(path)) == [9, 12]


def test_check_warns_of_missing_play_and_changes_nothing(path, capsys):
    older = evening(path, until_day=9)
    evening(path, until_day=12)
    path.write_bytes(older)
    assert main(["check", str(path)]) == 0
    out, error = capsys.readouterr()
    assert ("is sound" in out, "ends on day 9, 10:00; a backup" in error, days(compared(path))) == (True, True, [9, 12])


def test_an_open_file_is_overtaken_only_by_one_that_has_all_its_play(engine, path, tmp_path, on_the_laptop):
    engine.do(SetSupply(supply="purse", value=5))
    with on_the_laptop():
        later = evening(shutil.copy(path, tmp_path / "laptop.delve"), until_day=12)
    path.write_bytes(later)
    engine.retry_saving()
    assert (engine.file_is_overtaken, engine.has_unsaved_play) == (True, False)
    engine.do(SetSupply(supply="purse", value=6))
    assert (engine.file_is_overtaken, engine.has_unsaved_play, path.read_bytes()) == (False, True, later)
