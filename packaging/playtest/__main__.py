"""Plays the seeds that are asked for, and prints what they came to as a Markdown table."""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

# It is run as a script, and packaging/ must never be a package.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from playtest import arena, details, playing, rows

PROCESSES = 2


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="playtest", description="Plays with a scripted party, and measures the play.")
    parser.add_argument("--seeds", type=int, default=10, metavar="N", help="play the seeds from 1 to N (default: 10)")
    parser.add_argument("--days", type=int, default=30, metavar="N", help="the days of each campaign (default: 30)")
    parser.add_argument("--details", action="store_true", help="also print the figures behind the table")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the campaigns in this folder")
    parser.add_argument("--fights", action="store_true", help="instead, fight each creature with a party of its depth")
    arguments = parser.parse_args()
    if min(arguments.seeds, arguments.days) < 1:
        parser.error("--seeds and --days are at least 1.")
    if arguments.keep:
        try:
            arguments.keep.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"cannot make the folder {arguments.keep}: {error.strerror}.")
    return arguments


def main() -> int:
    arguments, began = _arguments(), time.monotonic()
    with ProcessPoolExecutor(PROCESSES) as pool:
        if arguments.fights:
            print(f"Each creature is fought {arena.FIGHTS} times, to the finish.")
            print(*arena.report(list(pool.map(arena.fight, arena.bouts())), in_full=arguments.details), sep="\n")
        else:
            play = partial(playing.play, days=arguments.days, keep=arguments.keep)
            runs = list(pool.map(play, range(1, arguments.seeds + 1)))
            print(f"Seeds 1 to {arguments.seeds}, to the end of day {arguments.days}.\n")
            print("| row | result | baseline | target | verdict |", "|---" * 5 + "|", sep="\n")
            print(*rows.lines(runs, arguments.days), *(details.details(runs) if arguments.details else ()), sep="\n")
            if snags := [(one.seed, snag, count) for one in runs for snag, count in one.snags.items()]:
                print(*details.markdown(("seed", "snag", "times"), snags), sep="\n")
    print(f"\nThe run took {time.monotonic() - began:.0f} s.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
