"""Makes the campaigns that are measured, and times rolling ahead."""

import sys
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

from bench.referee import acts_done, clear_the_way, play_until
from bench.year import live_a_year
from referee_screen.engine.demo import play_demo
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.campaign import Counters
from referee_screen.model.change import Change
from referee_screen.model.world import Extent
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.rules.world.levels import ResizeLevel
from referee_screen.storage.history import MAX_ACTS
from referee_screen.storage.store import Store

SEED = 1
ENTRIES = 50_000
CHARACTERS = 20


def unrolled(columns: int, rows: int) -> Engine:
    names = [f"Delver {number}" for number in range(1, CHARACTERS + 1)]
    engine = Engine(Store.in_memory(new_records("Large", names, seed=SEED)))
    engine.do(ResizeLevel(level=1, extent=Extent(columns=columns, rows=rows)))
    return engine


def large() -> Engine:
    """Played until its history is full."""
    engine = unrolled(100, 100)
    engine.do(RollAhead(level=1))
    live_a_year(engine)
    play_until(engine, acts_done(engine) + MAX_ACTS)
    clear_the_way(engine)
    _fill_journal(engine)
    return engine


def _fill_journal(engine: Engine) -> None:
    """With copies of the entries that play wrote. One more act then leaves Now with only its own to show."""
    counters, played = engine.campaign.one(Counters), engine.store.entries()[::-1]
    numbers = range(counters.last_entry + 1, counters.last_entry + 1 + ENTRIES - len(played))
    changes = [Change(None, entry.replace(id=number)) for number, entry in zip(numbers, cycle(played), strict=False)]
    changes.append(Change(counters, counters.replace(last_entry=numbers[-1])))
    engine.store.write(changes)
    engine.campaign.apply(changes)
    engine.do(TakeTurns())


def time_rolling(path: Path, columns: int, rows: int) -> float:
    with closing(unrolled(columns, rows)) as engine:
        engine.store.copy_to(path)
    with closing(Engine.open(path)) as engine:
        began = time.perf_counter()
        engine.do(RollAhead(level=1))
        seconds = time.perf_counter() - began
        if engine.store.failure or len(list(engine.campaign.hexes(1))) != columns * rows:
            raise RuntimeError(f"The level was not rolled and saved. {engine.store.failure}")
    return seconds


if __name__ == "__main__":
    name, target, *size = sys.argv[1:]
    if name == "roll":
        print(time_rolling(Path(target), *map(int, size)))
    else:
        with closing(large() if name == "large" else play_demo()) as made:
            made.store.copy_to(Path(target))
