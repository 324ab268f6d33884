"""The figures behind the table, for whoever is tuning the game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from playtest.rows import commonest_share, first_repeat, idle_stops
from playtest.tally import Figures
from referee_screen.common.formatting import DAY

COSTS = ("food", "light", "upkeep", "arms", "wares")
COLUMNS: dict[str, Callable[[Figures], object]] = {
    "expeditions": lambda one: len(one.trips),
    "days below": lambda one: f"{one.minutes_below / DAY:.1f}",
    "deaths": lambda one: one.deaths,
    "wipes": lambda one: one.wipes,
    "encounters": lambda one: one.creatures.total(),
    "kinds of creature": lambda one: len(one.creatures),
    "six commonest": lambda one: f"{commonest_share(one):.0%}",
    "fights": lambda one: one.fights,
    "tries at flight": lambda one: one.flights,
    "rooms": lambda one: len(one.rooms),
    "first repeated room": lambda one: first_repeat(one.rooms) or "none",
    "hexes": lambda one: sum(map(len, one.hex_lines.values())),
    "deepest level": lambda one: max(one.hex_lines, default=1),
    "local effects": lambda one: len(one.effects),
    "first repeated effect": lambda one: first_repeat(one.effects) or "none",
    "stops with nothing to decide": idle_stops,
    "leads done": lambda one: one.leads_done,
    "leads dropped": lambda one: one.leads_dropped,
    "near a lead": lambda one: f"{one.minutes_near_a_lead / max(1, one.minutes_below):.0%}",
    "left something": lambda one: sum(trip.left_something for trip in one.trips),
    "treasure": lambda one: one.treasure,
    **{f"spent on {kind}": lambda one, kind=kind: one.costs[kind] for kind in COSTS},
    "expeditions to level 2": lambda one: one.second_level_after or "never",
    "enchanted things": lambda one: one.enchanted,
    "artifacts": lambda one: one.artifacts,
    "faction goals": lambda one: one.goals,
}


def markdown(heads: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield ""
    for cells in (heads, ["---"] * len(heads), *rows):
        yield f"| {' | '.join(map(str, cells))} |"


def _commonest(counts: Counter[str], most: int) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.most_common(most) if name)


def _stops(runs: Sequence[Figures]) -> Iterator[tuple[str, ...]]:
    days, kinds = max(1, sum(one.minutes_below for one in runs)) / DAY, dict[tuple[str, bool], Counter[str]]()
    for one in runs:
        for stop, count in one.stops.items():
            kinds.setdefault((stop.kind, stop.is_idle), Counter())[stop.name] += count
    for (kind, is_idle), names in sorted(kinds.items(), key=lambda pair: (not pair[0][1], -pair[1].total())):
        yield kind, "yes" if is_idle else "no", f"{names.total() / days:.2f}", _commonest(names, 8 if is_idle else 0)


def _repeated(runs: Sequence[Figures]) -> Iterator[tuple[object, ...]]:
    for one in runs:
        levels = {f"hex of level {level}": texts for level, texts in one.hex_lines.items()}
        for what, texts in {"room": one.rooms, **levels, "local effect": one.effects}.items():
            if place := first_repeat(texts):
                yield one.seed, what, place, texts[place - 1][:70]


def details(runs: Sequence[Figures]) -> Iterator[str]:
    yield from markdown(("stop", "counts", "a day below", "most often"), _stops(runs))
    by_seed = ((name, *map(column, runs)) for name, column in COLUMNS.items())
    yield from markdown(("seed", *(one.seed for one in runs)), by_seed)
    yield from markdown(("seed", "first repeat", "at", "of"), _repeated(runs))
    yield ""
    yield f"Why expeditions ended: {_commonest(Counter(trip.why_home for one in runs for trip in one.trips), 20)}."
    yield f"Met most: {_commonest(sum((one.creatures for one in runs), Counter()), 12)}."
