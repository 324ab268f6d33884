"""Starts the application: the log, the window, and the handler that reports uncaught exceptions."""

import atexit
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtGui import QIcon

from referee_screen.common import platforms
from referee_screen.common.errors import Problem
from referee_screen.common.gc_pause import (
    keep_for_good,
    pause_for_start_up,
    resume_after_start_up,
)
from referee_screen.common.resources import resource
from referee_screen.storage.folders import demo_file, log_folder
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.shell import text_size
from referee_screen.ui.shell.opening.cover import let_the_window_settle
from referee_screen.ui.shell.opening.file_events import FileOpenFilter
from referee_screen.ui.shell.window import Window

log = logging.getLogger("referee_screen")


def start_log() -> logging.Handler | None:
    from logging.handlers import RotatingFileHandler

    with suppress(OSError):  # play does not need a log
        log_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_folder() / "referee-screen.log", "a", 1_000_000, 2, "utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        log.addHandler(handler)
        return handler
    return None


def _start_idle_work(window: Window) -> None:
    if window.play:
        from referee_screen.ui.shell.opening.idle_work import IdleWork

        IdleWork(window.play)


def run_window(campaign: Path | None, *, demo: bool) -> int:
    pause_for_start_up()
    # Every act is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = Settings.load()
    app, scale = text_size.start_qt(settings)
    app.setApplicationName("Referee Screen")
    app.setDesktopFileName("referee-screen")
    window = Window(settings, scale)
    double_clicked = FileOpenFilter(window)
    if platforms.HERE.opens_files_by_event:
        app.installEventFilter(double_clicked)
    path = demo_file() if demo else campaign or settings.left_open()
    window.show_last_picture(path)

    # All else is loaded behind the picture.
    from referee_screen.ui.shell.opening.preload import reading_ahead

    makes_the_demo = demo and not demo_file().exists()
    reader = reading_ahead(None if makes_the_demo else path)
    start_log()
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    from referee_screen.ui.core.controller import bug_message

    let_the_window_settle()
    if not window.isVisible():
        return 0  # closed already
    window.start(path, demo=makes_the_demo, reader=reader)
    del reader
    double_clicked.open = window.open
    if double_clicked.path:
        window.open(double_clicked.path)
    resume_after_start_up()
    _start_idle_work(window)
    window.opened.connect(lambda: _start_idle_work(window))
    if window.workspaces:
        window.workspaces.parsed.connect(keep_for_good)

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
