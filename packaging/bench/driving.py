"""Starts the real program and takes over its event loop. It imports little, since start-up is timed through it."""

import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

if TYPE_CHECKING:
    from referee_screen.ui.shell.window import Window

PATIENCE = 60  # seconds


def drive(argument: str, script: "Callable[[Window], object]") -> NoReturn:
    """As `referee-screen ARGUMENT`, with the script in place of the event loop. Prints what the script gives."""
    from referee_screen.cli.main import main

    def instead() -> NoReturn:
        from referee_screen.ui.shell.window import Window

        sys.excepthook = _give_up  # the program's own would carry on, and a broken act would be timed
        finish(script(next(one for one in QApplication.topLevelWidgets() if isinstance(one, Window))))

    QApplication.exec = staticmethod(instead)  # type: ignore[method-assign]
    sys.exit(main([argument]) or "The program ended without reaching its event loop.")


def _give_up(kind: type[BaseException], error: BaseException, trace: object) -> NoReturn:
    sys.__excepthook__(kind, error, error.__traceback__)
    os._exit(1)


def finish(found: object) -> NoReturn:
    import json

    print(json.dumps(found), flush=True)
    os._exit(0)  # closing would make a backup, which no row measures


class Paints(QObject):
    """Counts the times that these widgets are painted."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self.count = 0
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def one_pass() -> None:
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until(done: Callable[[], object], step: Callable[[], object] = one_pass) -> None:
    """Whole passes of the event loop, so that a frame which has begun is also finished."""
    deadline = time.monotonic() + PATIENCE
    step()
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The window had not got there after {PATIENCE} s.")
        time.sleep(0.0002)
        step()
