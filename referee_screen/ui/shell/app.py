"""Starts the application: the log, the window, and the handler that reports uncaught exceptions."""

import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from referee_screen.common.errors import Problem
from referee_screen.common.resources import resource
from referee_screen.storage.folders import log_folder
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.shell.preload import left_open, reading_ahead

log = logging.getLogger("referee_screen")


def start_log() -> logging.Handler | None:
    with suppress(OSError):  # play does not need a log
        log_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_folder() / "referee-screen.log", "a", 1_000_000, 2, "utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        log.addHandler(handler)
        return handler
    return None


def run_window(campaign: Path | None, *, demo: bool) -> int:
    start_log()
    # Nearly all that start-up makes is kept for good, so looking through it for garbage is time wasted.
    gc.disable()
    settings = Settings.load()
    if settings.scale != 1:
        os.environ["QT_SCALE_FACTOR"] = str(settings.scale)
    reader = reading_ahead(None if demo else campaign or left_open(settings))
    # Imported only now, while the file is being read.
    from PySide6.QtCore import QTimer
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from referee_screen.ui.core.controller import bug_message
    from referee_screen.ui.shell.window import FileOpenFilter, Window

    app = QApplication(sys.argv[:1])
    app.setApplicationName("Referee Screen")
    app.setDesktopFileName("referee-screen")
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    # Every act is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(settings)
    window.start(campaign, demo=demo, reader=reader)
    del reader
    if sys.platform == "darwin":
        app.installEventFilter(FileOpenFilter(window))
    gc.freeze()
    gc.enable()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log.error("Uncaught", exc_info=(kind, error, trace))
        if window.isVisible():
            window.show_error(str(error) if isinstance(error, Problem) else bug_message(error))

    def restart() -> None:
        if window.close():
            environment = {name: value for name, value in os.environ.items() if name != "QT_SCALE_FACTOR"}
            module = () if getattr(sys, "frozen", False) else ("-m", "referee_screen")
            os.execve(sys.executable, [sys.executable, *module], environment)

    window.restart_needed.connect(restart)
    QTimer.singleShot(0, window, window.shrink_if_too_large)
    sys.excepthook = report
    return app.exec()
