"""What people, leads and factions cost, through the engine and a real file: a year of turns, and a move."""

import json
import sys
import time
from contextlib import closing
from pathlib import Path

from bench.referee import clear_the_way
from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.world import City
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.departure import Move
from referee_screen.storage.store import create_file

SEED, MOVES = 1, 60
PARTY = ("Brakka", "Ilse", "Odo", "Maud")


def time_a_year(path: Path) -> float:
    create_file(path, new_records("Year", PARTY, seed=SEED, with_leads=True))
    with closing(Engine.open(path)) as engine:
        engine.do(GoToTown())
        began = time.perf_counter()
        engine.do(PassDays(days=365))
        seconds = time.perf_counter() - began
        if engine.store.failure or engine.campaign.one(City).faction_turns != 53:  # the first is on day 2
            raise RuntimeError(f"The year was not played and saved. {engine.store.failure}")
    return seconds


def time_moves(path: Path, radius: int) -> list[float]:
    create_file(path, new_records("Moves", PARTY, seed=SEED, radius=radius, stock=True))
    times = []
    with closing(Engine.open(path)) as engine:
        for _ in range(MOVES):
            move, began = Move(direction=clear_the_way(engine)), time.perf_counter()
            engine.do(move)
            times.append(time.perf_counter() - began)
    return times


if __name__ == "__main__":
    name, target, *size = sys.argv[1:]
    print(json.dumps(time_a_year(Path(target)) if name == "year" else time_moves(Path(target), int(size[0]))))
