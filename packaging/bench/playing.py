"""Play in the real window, with the players' screen on: its speed, its memory, and its rest afterwards."""

import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from bench.driving import Paints, drive, one_pass, until
from bench.referee import MAX_CHORES, acts_done, clear_the_way, come_to_a_door, play_until
from referee_screen.hexes import layout
from referee_screen.model.change import Change, net
from referee_screen.rules.travel.departure import Move
from referee_screen.ui.play.map.exits import KEYS
from referee_screen.ui.shell.window import Window

SAMPLES, TRIES = 40, 10  # of each kind of act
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
        self._paints = Paints(self.table.map, self.table.clock.time, self.table.journal.viewport())
        self._saves = 0
        self.engine.subscribe(self._count_save)
        self.look(HEX_PX)
        # The backup of opening is made once, and is over before anybody has sat down.
        backup_scheduler = window.backup_scheduler
        until(lambda: not backup_scheduler.timer.isActive())
        backup_scheduler.backup_thread.wait()

    def _count_save(self, changes: Sequence[Change]) -> None:
        self._saves += bool(changes)

    def _take_keyboard(self) -> None:
        self.window.activateWindow()
        until(self.window.isActiveWindow)

    def _press(self, key: str) -> None:
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))

    def look(self, hex_px: float) -> None:
        self.table.map.look_at(QPointF(*layout.centre(self.engine.campaign.party.place)), hex_px)
        self.settle()

    def settle(self) -> None:
        canvas = self.table.centre.plan or self.table.map
        until(lambda: (canvas.is_still or not canvas.isVisible()) and self.players.is_still)

    def prepared(self, act: str) -> Callable[[], object]:
        """Plays on until such an act is possible. Returns the press of the key or the button that does it."""
        if act == "door":
            return partial(self._press, KEYS[come_to_a_door(self.engine)])
        if act == "button":
            return partial(QTest.mouseClick, self._come_to_a_button(), Qt.MouseButton.LeftButton)
        side = clear_the_way(self.engine)
        return partial(self._press, KEYS[side] if act == "move" else "Space")

    def _come_to_a_button(self) -> QAbstractButton:
        """The first in Now that is not a roll's, and does not only open a menu or a form."""
        for _ in range(MAX_CHORES):
            self.engine.do(Move(direction=clear_the_way(self.engine)))
            self.settle()
            buttons = filter(QWidget.isVisible, self.table.now.findChildren(QAbstractButton))
            for button in sorted(buttons, key=lambda one: one.mapTo(self.window, QPoint()).toTuple()[::-1]):
                if button.isEnabled() and button.property("look") != "chip" and not button.text().endswith("…"):
                    return button
        raise RuntimeError("No card had a button.")

    def timed(self, act: str) -> tuple[float, float] | None:
        """To saved and the first frame in both windows, and to both sharp and still. None if it was refused."""
        press = self.prepared(act)
        self.settle()
        one_pass()
        self._paints.count = 0
        saved, began = self._saves, time.perf_counter()
        press()
        if self.engine.store.failure:
            raise RuntimeError(self.engine.store.failure)
        if self._saves == saved:
            if popup := QApplication.activePopupWidget():
                popup.close()
            return None
        until(lambda: self._paints.count)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for window in (self.window, self.players):  # whatever they have still to lay out and paint
            QApplication.sendPostedEvents(window, QEvent.Type.UpdateRequest)
        first = time.perf_counter() - began
        self.settle()
        return first, time.perf_counter() - began


def timing(window: Window) -> dict[str, list[float]]:
    """The bare pair acts after each of ours, in a process of its own, so that both meet the same load."""
    sitting, found = Sitting(window), defaultdict[str, list[float]](list)
    command = [sys.executable, "-m", "bench.bare_pair", f"{sitting.engine.path}.bare"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bare:

        def time_bare_pair() -> float:
            assert bare.stdin and bare.stdout
            print(file=bare.stdin, flush=True)
            return float(bare.stdout.readline())

        time_bare_pair()  # by which it has started
        for act in ("turn", "move") * SAMPLES + ("button",) * SAMPLES + ("door",) * SAMPLES:
            times = next(filter(None, (sitting.timed(act) for _ in range(TRIES))), None)
            if times is None:
                raise RuntimeError(f"No {act} could be played. {sitting.table.controller.notice}")
            found[act].append(times[0])
            found[f"{act}, sharp"].append(times[1])
            found["bare"].append(time_bare_pair())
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
