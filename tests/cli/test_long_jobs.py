"""A long command says how large its job is, shows progress on a terminal, and holds one level at a time."""

import gc
import io
import re
import sys
from contextlib import closing

import pytest

from referee_screen.cli import long_jobs, new
from referee_screen.cli.main import main
from referee_screen.common.progress import Progress
from referee_screen.content.shipped import shipped_content, shipped_ruleset
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.world import Extent, Hex
from referee_screen.rules.new_campaign import create_campaign_records
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.storage.store import Store


class Terminal(io.StringIO):
    def isatty(self):
        return True


def live_hexes():
    return sum(type(one) is Hex for one in gc.get_objects())


def test_levels_are_let_go_as_they_are_written():
    progress, size, done, held = Progress(), Extent(radius=12).size, [], []
    gc.collect()
    before = live_hexes()
    records = create_campaign_records(
        "Deep",
        (),
        shipped_ruleset(),
        shipped_content(),
        seed=1,
        radius=12,
        levels=6,
        roll_ahead=True,
        progress=progress,
    )
    for number, _ in enumerate(records):
        done.append(progress.done)
        if number % size == size // 2:
            held.append(live_hexes() - before)
    assert len(held) >= 6 and max(held) < 1.5 * size
    assert (done == sorted(done), 0.1 < done[0] < 0.17, done[-1]) == (True, True, 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_level_at_a_time_rolls_the_same_city_as_the_editor_does(tmp_path, seed):
    path = tmp_path / "a.delve"
    assert main(["new", str(path), "--seed", str(seed), "--radius", "7", "--levels", "4", "--roll-ahead"]) == 0
    with closing(Engine(Store.in_memory(new_records("a", seed=seed, radius=7, levels=4)))) as editor:
        for level in range(1, 5):
            editor.do(RollAhead(level=level))
        with closing(Engine.open(path)) as engine:
            assert engine.campaign.keyed(Hex) == editor.campaign.keyed(Hex)
            assert any(hex_.stairs for hex_ in engine.campaign.keyed(Hex).values())


def test_the_size_is_said_before_any_work_and_a_refusal_is_still_one_line(tmp_path, monkeypatch, capsys):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(new, "create_file", interrupted)
    command = ["new", str(tmp_path / "a.delve"), "--roll-ahead", "--levels", "100", "--radius"]
    assert main([*command, "114"]) == 130
    assert re.fullmatch(
        r"Rolling 3,933,100 hexes on 100 levels, for a file of about .* MB\.\n", capsys.readouterr().err
    )
    assert (main([*command, "115"]), capsys.readouterr().err.count("\n")) == (2, 1)


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_progress_is_shown_only_on_a_terminal_and_wiped_afterwards(tmp_path, monkeypatch, stream):
    monkeypatch.setattr(long_jobs, "REDRAW_SECONDS", 0.001)
    monkeypatch.setattr(sys, "stderr", stream())
    assert main(["new", str(tmp_path / "a.delve"), "--roll-ahead", "--levels", "3", "--radius", "15"]) == 0
    shown = sys.stderr.getvalue()
    assert bool(re.search(r"\r\d+%, about \d+ s left.*\r +\r$", shown)) == (stream is Terminal) == bool(shown)
    assert long_jobs.progress_line(0.25, 600) == "25%, about 30 min left"


def test_a_large_file_is_announced_by_each_command_that_reads_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["new", "a.delve"])
    monkeypatch.setattr(long_jobs, "LARGE_FILE", 1_000)
    for command in (["check"], ["export", "m.json"], ["salvage", "b.delve"], ["dump"]):
        assert main([command[0], "a.delve", *command[1:]]) == 0
        out, error = capsys.readouterr()
        assert error.startswith("Reading a.delve, which is ")
    (tmp_path / "d.json").write_text(out)
    assert (main(["restore", "d.json", "c.delve"]), capsys.readouterr().err[:14]) == (0, "Reading d.json")
