"""Pauses Python's garbage collector, and keeps its collections short. Nothing else in the program tunes it."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

MANY_OBJECTS = 10_000
SLOW_SECONDS = 0.008
_OLDEST = 2  # of the collector's generations

_has_frozen = False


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
def uncollected_then_frozen() -> Iterator[None]:
    """As `uncollected`, and if very many objects are made meanwhile, the collector never looks at them.

    Looking at a new level's records stops every thread for a quarter of a second, three times over. They hold no
    cycles, so they are freed all the same when they are no longer used.
    """
    with uncollected():
        before = gc.get_count()[0]
        yield
        if gc.get_count()[0] - before > MANY_OBJECTS:
            _freeze()


def pause_for_start_up() -> None:
    """Turns the collector off. Nearly all that start-up makes is kept for good, so looking through it is wasted."""
    gc.disable()


def resume_after_start_up() -> None:
    keep_for_good()
    gc.enable()
    keep_collections_short()


def keep_for_good() -> None:
    """Has the collector pass over every object that there is now."""
    gc.freeze()


def is_collector_paused() -> bool:
    return not gc.isenabled()


def collect_while_idle() -> None:
    """Collects the young garbage, or all of it if that is nearly due, so that it does not fall in an act."""
    gc.collect(_OLDEST if gc.get_count()[_OLDEST] >= gc.get_threshold()[_OLDEST] else 1)


def keep_collections_short() -> None:
    """Makes full collections more frequent, and after a slow one freezes the objects that are left.

    A collection stops every thread, for about a millisecond a thousand objects, and a map or an export makes 100,000.
    """
    began = 0.0

    def watch(phase: str, collection: dict[str, int]) -> None:
        nonlocal began
        if phase == "start":
            began = time.thread_time()
        elif collection["generation"] == _OLDEST and time.thread_time() - began > SLOW_SECONDS:
            _freeze()

    youngest, middle, _ = gc.get_threshold()
    gc.set_threshold(youngest, middle, 2)
    gc.callbacks.append(watch)


def _freeze() -> None:
    global _has_frozen
    _has_frozen = True
    gc.freeze()


def unfreeze_objects() -> None:
    """Undoes the freezing when a campaign is closed, since its widgets, which hold it, do have cycles."""
    global _has_frozen
    if _has_frozen:
        _has_frozen = False
        gc.unfreeze()
