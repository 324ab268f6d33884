"""Play in the real window, with the players' screen on: its speed, its memory, and its rest afterwards."""

import resource
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPointF, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from bench.driving import Paints, drive, one_pass, until
from bench.referee import acts_done, clear_the_way, play_until
from referee_screen.hexes import layout
from referee_screen.model.change import Change, net
from referee_screen.ui.play.map.exits import KEYS
from referee_screen.ui.shell.window import Window

SAMPLES = 40  # of turns, and of moves
ACTIONS = 5_000
IDLE_SECONDS = 5
HEX_PX = 120


class Sitting:
    def __init__(self, window: Window) -> None:
        if window.play is None or window.backup_scheduler is None:
            raise RuntimeError("The campaign did not open.")
        self.window, self.table, self.engine = window, window.play, window.play.controller.engine
        self._take_keyboard()
        self._press("F2")
        if (players := self.table.players.window) is None:
            raise RuntimeError("The players’ screen did not open.")
        self._take_keyboard()
        self.players = players
        self.paints = Paints(self.table.map, self.table.clock.time), Paints(players, *players.findChildren(QWidget))
        self.look(HEX_PX)
        # The backup of opening is made once, and is over before anybody has sat down.
        backup_scheduler = window.backup_scheduler
        until(lambda: not backup_scheduler.timer.isActive())
        backup_scheduler.backup_thread.wait()

    def _take_keyboard(self) -> None:
        self.window.activateWindow()
        until(self.window.isActiveWindow)

    def _press(self, key: str) -> None:
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))

    def look(self, hex_px: float) -> None:
        self.table.map.look_at(QPointF(*layout.centre(self.engine.campaign.party.place)), hex_px)
        self.settle()

    def settle(self) -> None:
        until(lambda: self.table.map.is_still and self.players.is_still)

    def key_for(self, act: str) -> str:
        side = clear_the_way(self.engine)
        return KEYS[side] if act == "move" else "Space"

    def act(self, key: str) -> None:
        """It has been saved when this returns."""
        done = acts_done(self.engine)
        self._press(key)
        if acts_done(self.engine) == done or self.engine.store.failure:
            raise RuntimeError(
                f"{key} was not played and saved. {self.table.controller.notice or self.engine.store.failure}"
            )

    def timed(self, act: str) -> tuple[float, float]:
        """To the first frame in both windows, and to both maps sharp and still."""
        key = self.key_for(act)
        self.settle()
        one_pass()
        for paints in self.paints:
            paints.count = 0
        began = time.perf_counter()
        self.act(key)
        ours, theirs = self.paints
        until(lambda: ours.count)
        if not theirs.count:  # it is painted only if the players have something new to see
            QApplication.sendPostedEvents(self.players, QEvent.Type.UpdateRequest)
        first = time.perf_counter() - began
        self.settle()
        return first, time.perf_counter() - began


def timing(window: Window) -> dict[str, list[float]]:
    sitting, found = Sitting(window), defaultdict(list)
    for act in ("turn", "move") * SAMPLES:
        first, sharp = sitting.timed(act)
        found[act].append(first)
        found[f"{act}, sharp"].append(sharp)
    return found


def resident_mb() -> float:
    if (figures := Path("/proc/self/statm")).exists():
        return int(figures.read_text().split()[1]) * resource.getpagesize() / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # macOS tells only the peak


def memory(window: Window, *, every: int) -> dict[str, object]:
    """The windows hear of every change, but only once in so many actions."""
    sitting, held = Sitting(window), list[Sequence[Change]]()
    engine, announce = sitting.engine, sitting.table.controller.announce

    def catch_up() -> None:
        announce(net(chain.from_iterable(held)))
        held.clear()
        one_pass()

    def hold(changes: Sequence[Change]) -> None:
        held.append(changes)
        if len(held) >= every:
            catch_up()

    for hex_px in (40, 300, HEX_PX):
        sitting.look(hex_px)
    engine.unsubscribe(announce)
    engine.subscribe(hold)
    resident, start = [resident_mb()], acts_done(engine)
    for goal in (ACTIONS // 2, ACTIONS):
        play_until(engine, start + goal)
        catch_up()
        sitting.settle()
        resident.append(resident_mb())
    return {"resident": resident, "actions": acts_done(engine) - start}


def _leave_alone(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def idle(window: Window) -> dict[str, float]:
    sitting = Sitting(window)
    for act in ("turn", "move"):
        sitting.timed(act)
    _leave_alone(3)  # the settings are saved two seconds after an act
    paints = Paints(*QApplication.allWidgets())
    began = time.process_time()
    _leave_alone(IDLE_SECONDS)
    return {"cpu": time.process_time() - began, "paints": paints.count, "seconds": IDLE_SECONDS}


if __name__ == "__main__":
    job, campaign, *options = sys.argv[1:]
    if job == "memory":
        drive(campaign, partial(memory, every=int(options[0])))
    drive(campaign, timing if job == "timing" else idle)
