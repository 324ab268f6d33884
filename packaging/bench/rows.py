"""Each row: what is run, what it is set beside, and its target."""

import math
import shutil
import struct
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.lab import Lab

STARTS, ROLLS = 3, 2
FLAT = 0.05  # of memory, over the second half of the actions
NO_CPU = 0.001  # of one core


class Line(NamedTuple):
    row: str
    result: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {' | '.join((*self[:4], verdict))} |"


def p95(seconds: Sequence[float]) -> float:
    return sorted(seconds)[math.ceil(len(seconds) * 0.95) - 1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def spread(seconds: Sequence[float]) -> str:
    return f"p95 {ms(p95(seconds))}, median {ms(median(seconds))}"


def start(lab: Lab) -> Iterator[Line]:
    def timed(*arguments: object, home: Path | None = None) -> dict[str, float]:
        ran = lab.job("starting", *arguments, home=home)
        return {stage: moment - ran.began for stage, moment in ran.found.items()}

    bare: list[float] = []
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    campaigns = {name: lab.campaign(name) for name in ("demo", "large")}
    for _ in range(STARTS):
        for name, path in campaigns.items():
            key = lab.job("starting", "close", path, home=path.parent).found
            for stages in (("look", path), ("move", path, key)):
                bare.append(timed("bare")["window"])
                for stage, seconds in timed(*stages, home=path.parent).items():
                    times[name, stage].append(seconds)
            times[name, "unknown"].append(timed("look", path)["map"])
    baseline = median(bare)

    def line(row: str, seconds: float, most: float | None = None) -> Line:
        result = f"{ms(seconds)} ({seconds / baseline:.1f}x)"
        if most is None:
            return Line(row, result)
        return Line(row, result, f"bare window {ms(baseline)}", f"{most}x", seconds <= most * baseline)

    for name, most in (("demo", 4), ("large", 5)):
        yield line(f"start, {name}: the campaign’s picture", median(times[name, "window"]), 2.5)
        yield line(f"start, {name}: a first move saved and painted", median(times[name, "move"]), most)
        yield line(f"start, {name}: the real map is sharp", median(times[name, "sharp"]))
        yield line(f"start, {name}: to the map, of a file last saved elsewhere", median(times[name, "unknown"]))
    yield line("the very first start, which makes the demo", timed("look", "--demo")["map"])


def play(lab: Lab) -> Iterator[Line]:
    demo, large = (lab.job("playing", "timing", lab.campaign(name)).found for name in ("demo", "large"))
    for act in ("turn", "move", "door", "button"):
        times = [p95(found[act]) / p95(found["bare"]) for found in (demo, large)]
        result, baseline = f"{spread(demo[act])} ({times[0]:.1f}x)", f"bare pair {spread(demo['bare'])}"
        yield Line(f"{act}, demo", result, baseline, "4x", times[0] <= 4)
        result, baseline = f"{spread(large[act])} ({times[1]:.1f}x)", f"bare pair {spread(large['bare'])}"
        yield Line(f"{act}, large", result, baseline, "4x", times[1] <= 4)
        ratio = p95(large[act]) / p95(demo[act])
        yield Line(f"{act}, large against the demo", f"{ratio:.2f}x", "", "1.25x", ratio <= 1.25)
    for name, found in (("demo", demo), ("large", large)):
        yield Line(f"move, {name}: sharp and still", spread(found["move, sharp"]))


def pan_and_zoom(lab: Lab) -> Iterator[Line]:
    found = lab.job("viewing", lab.campaign("large")).found
    ours, items = median(found["near fit"]), median(found["items"])
    result = f"median {ms(ours)} ({items / ours:.0f}x faster)"
    yield Line("zoom near fit", result, f"an item a hex {ms(items)}", "10x faster", items >= 10 * ours)
    for name, most in (("pan", 17), ("zoom", 33)):
        yield Line(name, spread(found[name]), "", f"p95 under {most} ms", p95(found[name]) < most / 1000)
        waits = found[f"{name}, sharp"]
        yield Line(f"{name}: sharp after letting go", f"median {ms(median(waits))}, longest {ms(max(waits))}")
    longest, result = max(found["all"]), f"{ms(max(found['all']))} of {len(found['all']):,} frames"
    yield Line("longest frame, cold cache included", result, "", "100 ms", longest <= 0.1)


def floor_plan(lab: Lab) -> Iterator[Line]:
    found = lab.job("floor_plans").found
    for who in ("referee", "players"):
        (first,), moves = found[f"open, {who}"], found[f"move, {who}"]
        yield Line(f"plan of 500 rooms, {who}: open", ms(first), "", "under 500 ms", first < 0.5)
        yield Line(f"plan of 500 rooms, {who}: move", spread(moves), "", "median under 50 ms", median(moves) < 0.05)
    yield Line("plan of 500 rooms: pan", spread(found["pan"]))
    yield Line("plan of 500 rooms: the whole, for the first time", ms(found["fit, sharp"][0]))
    yield Line("plan of 500 rooms: sharp after opening", ms(found["open, referee, sharp"][0]))
    (longest,) = found["passes"]
    yield Line("plan of 500 rooms: longest frame", ms(longest), "", "100 ms", longest < 0.1)


def stalls(lab: Lab) -> Iterator[Line]:
    found = lab.job("stalls", lab.campaign("large")).found
    worst, over = sorted(found, key=found.get, reverse=True), sum(seconds > 0.1 for seconds in found.values())
    result = f"{ms(found[worst[0]])}; {over} of {len(found)} are over"
    yield Line("longest stall in a page, form or search, large", result, "", "100 ms", not over)
    for what in worst[:5]:
        yield Line(f"stall: {what}", ms(found[what]))


def _png_size(path: Path) -> tuple[int, ...]:
    with path.open("rb") as file:
        return struct.unpack(">16xII", file.read(24))


def export(lab: Lab) -> Iterator[Line]:
    campaign, folder = lab.campaign("large"), lab.new_home()
    picture, their_picture = folder / "ours.png", folder / "tiled.png"
    ours = lab.run(sys.executable, "-m", "referee_screen", "export", campaign, picture, "--hex-size", 100)
    row, seconds, peak = "PNG of {}x{}".format(*_png_size(picture)), f"{ours.seconds:.1f} s", f"{ours.peak_mb:.0f} MB"
    if not (tiled := shutil.which("tmxrasterizer")):
        yield Line(row, f"{seconds}, {peak}", "skipped: Tiled’s tmxrasterizer is not installed")
        return
    lab.job("tiled", campaign, folder, *_png_size(picture))
    theirs = lab.run(tiled, folder / "map.tmx", their_picture, QT_QPA_PLATFORM="offscreen")
    ratio = ours.seconds / theirs.seconds
    baseline = "Tiled {:.1f} s for {}x{}".format(theirs.seconds, *_png_size(their_picture))
    yield Line(f"{row}: time", f"{seconds} ({ratio:.2f}x)", baseline, "1.25x", ratio <= 1.25)
    yield Line(f"{row}: peak memory", peak, f"Tiled {theirs.peak_mb:.0f} MB", "less", ours.peak_mb < theirs.peak_mb)


def roll(lab: Lab) -> Iterator[Line]:
    rounds = [
        [lab.job("campaigns", "roll", lab.new_home() / "Roll.delve", *size).found for size in ((40, 25), (100, 100))]
        for _ in range(ROLLS)
    ]
    few, many = (min(times) for times in zip(*rounds, strict=True))
    result, met = f"{ms(many)} ({many / few:.1f}x)", many < 2 and many <= 12 * few
    yield Line("roll 10,000 hexes ahead", result, f"1,000 hexes {ms(few)}", "under 2 s; 12x", met)


def factions(lab: Lab) -> Iterator[Line]:
    year = min(lab.job("story", "year", lab.new_home() / "Year.delve").found for _ in range(ROLLS))
    yield Line("a year of faction turns", ms(year), "", "under 1 s", year < 1)
    small, large = (
        median(lab.job("story", "moves", lab.new_home() / "Moves.delve", radius).found) for radius in (5, 15)
    )
    result = f"median {ms(large)} ({large / small:.1f}x)"
    yield Line(
        "move, 721 stocked hexes, no window", result, f"91 stocked hexes {ms(small)}", "1.5x", large <= 1.5 * small
    )


def long_acts(lab: Lab) -> Iterator[Line]:
    for what, longest in lab.job("long_acts", lab.campaign("large")).found.items():
        yield Line(f"longest stall: {what}", ms(longest), "", "100 ms", longest <= 0.1)


def memory(lab: Lab, every: int = 20) -> Iterator[Line]:
    ran = lab.job("playing", "memory", lab.campaign("large"), every)
    found = ran.found
    before, halfway, after = found["resident"]
    yield Line("memory, large: peak", f"{ran.peak_mb:.0f} MB", "", "391 MB", ran.peak_mb <= 391)
    yield Line(
        f"memory over {found['actions']:,} actions, shown {'one by one' if every == 1 else f'{every} at a time'}",
        f"{halfway:.0f} MB halfway, {after:.0f} MB at the end",
        f"{before:.0f} MB before",
        f"flat: under {FLAT:.0%} more in the second half",
        after < halfway * (1 + FLAT),
    )


def idle(lab: Lab) -> Iterator[Line]:
    found = lab.job("playing", "idle", lab.campaign("large")).found
    result = f"{ms(found['cpu'])} of CPU and {found['paints']} paints in {found['seconds']:.0f} s"
    met = found["cpu"] < NO_CPU * found["seconds"] and not found["paints"]
    yield Line("idle, large", result, "", f"none: under {NO_CPU:.1%} of a core", met)


ROWS: dict[str, Callable[[Lab], Iterator[Line]]] = {
    "start": start,
    "play": play,
    "map": pan_and_zoom,
    "plan": floor_plan,
    "stalls": stalls,
    "export": export,
    "roll": roll,
    "factions": factions,
    "long-acts": long_acts,
    "memory": memory,
    "idle": idle,
    "memory-slow": partial(memory, every=1),
}
ONLY_BY_NAME = {"memory-slow"}
