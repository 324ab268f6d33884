"""Pauses Python's garbage collector, for speed."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

MANY_OBJECTS = 10_000

_has_frozen = Event()


@contextmanager
def uncollected() -> Iterator[None]:
    """Turns the garbage collector off inside a `with`. It would double the time to make ten thousand records."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def uncollected_for_good() -> Iterator[None]:
    """As `uncollected`, and if very many objects are made meanwhile, the collector never looks at them.

    Looking at a new level's records stops every thread for a quarter of a second, three times over. They hold no
    cycles, so they are freed all the same when they are no longer used.
    """
    with uncollected():
        before = gc.get_count()[0]
        yield
        if gc.get_count()[0] - before > MANY_OBJECTS:
            gc.freeze()
            _has_frozen.set()


def collect_everything_again() -> None:
    """Undoes `uncollected_for_good` when a campaign is closed, since its widgets, which hold it, do have cycles."""
    if _has_frozen.is_set():
        _has_frozen.clear()
        gc.unfreeze()
