"""The playtest plays, measures what it has played, and leaves a campaign that opens."""

import importlib
from pathlib import Path

import pytest

from referee_screen.engine.engine import Engine
from referee_screen.model.party import Expedition
from referee_screen.model.world import Structure

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    arena, playing, rows = (importlib.import_module(f"playtest.{name}") for name in ("arena", "playing", "rows"))


def test_the_figures_are_those_of_the_campaign_that_it_leaves(tmp_path):
    figures = playing.play(1, 2, tmp_path)
    engine = Engine.open(tmp_path / "Playtest 1.delve")
    campaign, titles = engine.campaign, [entry.title for entry in engine.entries()]
    engine.close()

    assert not figures.snags
    assert campaign.party.in_town
    assert "Expedition 1 is over" in titles
    assert figures.minutes_below == sum(one.ended - one.began for one in campaign.all(Expedition)) > 0
    entered = [room for one in campaign.keyed(Structure).values() for room in one.rooms if room.visited is not None]
    assert sorted(figures.rooms) == sorted(room.read_aloud for room in entered) != []
    assert len(list(rows.lines([figures], 2))) == 11


def test_a_new_number_or_tail_does_not_make_a_text_new():
    opening = "bronze baths stand in a row, each with a family name on its rim."
    assert rows.first_repeat([f"3 {opening}", "A well.", f"5 {opening} It drips."]) == 3
    assert rows.first_repeat([opening, "A well."]) is None


def test_a_crowd_is_deadlier_than_one():
    one, crowd = (arena.fight(arena.Bout(1, "Tallow hog", number), times=2) for number in ("1", "30"))
    assert one.wins == 1
    assert crowd.wounds > one.wounds
