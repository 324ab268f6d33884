"""What a long command says while it works: how large the job is, at once, and on a terminal how far it has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from referee_screen.common.formatting import duration
from referee_screen.common.progress import Progress

MANY_HEXES = 40_000  # about ten seconds' work
LARGE_FILE = 200 * 1000**2
REDRAW_SECONDS = 1.0
_WIDTH = 40


def announce(job: str) -> None:
    """Says what is about to be done. It goes to standard error, since standard output may be a program's input."""
    print(job, file=sys.stderr, flush=True)


def announce_if_large(path: Path) -> None:
    with suppress(OSError):  # whatever reads it will say what is wrong
        if (size := path.stat().st_size) > LARGE_FILE:
            announce(f"Reading {path.name}, which is {size / 1000**2:,.0f} MB.")


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """Gives a `Progress` that is shown on a terminal, once the job has run for a second, and wiped at the end."""
    progress, finished = Progress(), Event()
    drawing = Thread(target=_draw_until, args=(finished, progress), daemon=True)
    if sys.stderr and sys.stderr.isatty():
        drawing.start()
    try:
        yield progress
    finally:
        finished.set()
        if drawing.is_alive():
            drawing.join()


def _draw_until(finished: Event, progress: Progress) -> None:
    began, line = time.monotonic(), ""
    while not finished.wait(REDRAW_SECONDS):
        line = progress_line(progress.done, time.monotonic() - began)
        print(f"\r{line:<{_WIDTH}}", end="", file=sys.stderr, flush=True)
    if line:
        print(f"\r{'':<{_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def progress_line(done: float, seconds: float) -> str:
    if done < 0.01:
        return f"{seconds:.0f} s so far"
    left = seconds * (1 - done) / done
    return f"{int(done * 100)}%, about {duration(round(left / 60)) if left > 90 else f'{left:.0f} s'} left"
