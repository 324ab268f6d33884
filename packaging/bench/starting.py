"""One start, of the program or of a bare window. Gives the moments at which it reached each stage."""

import sys
import time
from typing import TYPE_CHECKING, Any

if sys.argv[1:] != ["bare"]:
    import referee_screen.cli.main  # noqa: F401  (before Qt, as in a real start)

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMainWindow

from bench.driving import Paints, drive, finish, until

if TYPE_CHECKING:
    from referee_screen.ui.shell.window import Window

Moments = dict[str, float]
_reached: Moments = {}


def bare() -> Moments:
    app, window = QApplication([]), QMainWindow()
    paints = Paints(window)
    window.setGeometry(app.primaryScreen().availableGeometry())
    window.showMaximized()
    until(lambda: paints.count)
    return {"window": time.time()}


def note_the_first_painting() -> None:
    """The program turns the event loop itself until its window is up, which is before it reaches `drive`'s script."""
    process_events = QApplication.processEvents

    def noting(*flags: Any) -> None:
        paints = Paints(*QApplication.allWidgets())
        process_events(*flags)
        if paints.count:
            _reached["window"] = time.time()
            QApplication.processEvents = process_events  # type: ignore[method-assign]

    QApplication.processEvents = staticmethod(noting)  # type: ignore[method-assign, assignment]


def look(window: "Window") -> Moments:
    """Waits for the real map, and then for its last tile."""
    assert window.play is not None
    map_ = window.play.map
    paints = Paints(map_)
    until(lambda: paints.count)
    _reached["map"] = time.time()
    until(lambda: map_.is_still)
    return _reached | {"sharp": time.time()}


def close(window: "Window") -> str:
    """Closes as a referee would, with the party ready to move. Gives the key that moves it."""
    from bench.referee import clear_the_way
    from referee_screen.ui.play.map.exits import KEYS

    assert window.play is not None and window.backup_scheduler is not None
    key = KEYS[clear_the_way(window.play.controller.engine)]
    look(window)
    backups = window.backup_scheduler.backup_thread
    window.close()
    backups.wait()
    return key


def move(window: "Window") -> Moments:
    """The key has been waiting in the system's queue, so it is the first thing that the event loop meets."""
    from PySide6.QtTest import QTest

    assert window.play is not None
    engine, paints = window.play.controller.engine, Paints(window.play.map)
    before = engine.latest_act
    QTest.keyPress(window.windowHandle(), Qt.Key(ord(sys.argv[3])))
    if engine.latest_act == before or engine.save_failure:
        raise RuntimeError(f"The move was not played and saved. {window.play.controller.notice}")
    if not paints.count:  # QTest has turned the event loop once
        until(lambda: paints.count)
    return _reached | {"move": time.time()}


if __name__ == "__main__":
    if sys.argv[1] == "bare":
        finish(bare())
    note_the_first_painting()
    drive(sys.argv[2], {"look": look, "close": close, "move": move}[sys.argv[1]])
