"""Starts the application: the log, the window, and the handler that reports uncaught exceptions."""

import atexit
import gc
import logging
import signal
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from referee_screen.common import platforms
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
    reader = reading_ahead(None if demo else campaign or left_open(settings))
    # Imported only now, while the file is being read.
    from PySide6.QtGui import QIcon

    from referee_screen.ui.core.controller import bug_message
    from referee_screen.ui.shell import text_size
    from referee_screen.ui.shell.window import FileOpenFilter, Window

    app, scale = text_size.start_qt(settings)
    app.setApplicationName("Referee Screen")
    app.setDesktopFileName("referee-screen")
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    # Every act is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(settings, scale)
    window.start(campaign, demo=demo, reader=reader)
    del reader
    if platforms.HERE.opens_files_by_event:
        app.installEventFilter(FileOpenFilter(window))
    gc.freeze()
    gc.enable()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log.error("Uncaught", exc_info=(kind, error, trace))
        if window.isVisible():
            window.show_error(str(error) if isinstance(error, Problem) else bug_message(error))

    def restart() -> None:
        if window.close():
            atexit.register(text_size.start_again)  # by then the closing backup's thread has finished
            app.quit()

    window.restart_needed.connect(restart)
    sys.excepthook = report
    # The window calls into Python hundreds of times a frame, and each time a busy thread may keep it waiting this long.
    sys.setswitchinterval(0.0002)
    return app.exec()
