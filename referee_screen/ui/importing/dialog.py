"""What the imports share: a file, a drop or a paste, read away from the window, and then a preview."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict
from functools import partial
from pathlib import Path
from string import Template
from threading import Thread
from typing import Any

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QStackedWidget, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.resources import resource
from referee_screen.drawing.base.fonts import serif
from referee_screen.importers.parsing.source import Source, from_file, from_paste
from referee_screen.rules.core.action import Action
from referee_screen.ui.core.controller import CampaignController, bug_message
from referee_screen.ui.core.page_helpers import act
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, Glyph, column, framed, label, row, say

log = logging.getLogger(__name__)

Load = Callable[[], Source]

_TICK_BOXES = """
QTreeView::indicator { width: 14px; height: 14px; border: 1px solid $muted; border-radius: 4px; }
QTreeView::indicator:checked { image: url("$tick"); }
"""


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def can_import(data: QMimeData | None) -> bool:
    return data is not None and (bool(_files(data)) or (data.hasText() and not data.hasUrls()))


class ImportDialog(QDialog):
    """Nothing changes until its last button is pressed. A subclass reads a source, and previews what it found."""

    def __init__(
        self, controller: CampaignController, parent: QWidget | None, title: str, forms: str, preview: QWidget
    ) -> None:
        super().__init__(parent)
        self.controller = controller
        self._loads: Sequence[Load] = ()
        self._reading: Future[tuple[list[Any], list[str]]] | None = None
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._look_in)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.resize(1000, 620)
        tick = resource("icons", "control-tick.svg").as_posix()
        self.setStyleSheet(Template(_TICK_BOXES).substitute(asdict(theme.current()), tick=tick))
        self.source, self.problem = ElidedLabel(tone="muted"), label(tone="danger", wrap=True)
        self.problem.hide()
        self.invitation, about = (
            label("Drop a file here, or paste", font=serif(22)),
            label(forms, tone="muted", wrap=True),
        )
        for words in (self.invitation, about):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(STRETCH, Glyph("file-input", "accent", 40), STRETCH)
        self._pages = QStackedWidget()
        self._pages.addWidget(framed(column(STRETCH, picture, self.invitation, about, STRETCH), "card", (200, 20)))
        self._pages.addWidget(preview)
        self.confirm = Button("Import", self._confirm, look="primary")
        self.confirm.setEnabled(False)
        self.foot = row(STRETCH, Button("Cancel", self.reject), self.confirm)
        choose = Button("Choose a file…", self._choose, glyph="folder-open")
        paste = Button("Paste", lambda: self.take(QApplication.clipboard().mimeData()), glyph="clipboard-paste")
        layout = column(row(choose, paste, self.source), self.problem, self._pages, self.foot, gap=theme.MARGIN)
        layout.setStretchFactor(self._pages, 1)
        layout.setContentsMargins(18, 16, 18, 16)
        self.setLayout(layout)

    def reader(self) -> Callable[[Source], Sequence[Any]]:
        """A function that is safe to call on another thread."""
        raise NotImplementedError

    def preview(self, found: list[Any]) -> None:
        raise NotImplementedError

    def action(self) -> Action:
        raise NotImplementedError

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    def _choose(self) -> None:
        chosen, _ = QFileDialog.getOpenFileNames(self, self.windowTitle())
        if chosen:
            self.open_files([Path(name) for name in chosen])

    def open_files(self, paths: Sequence[Path]) -> None:
        self._loads = [partial(from_file, path) for path in paths]
        self.source.setText(", ".join(path.name for path in paths))
        self.read_again()

    def take(self, data: QMimeData | None) -> None:
        if data is None or not can_import(data):
            say(self.problem, "There is no text or file on the clipboard.")
        elif paths := _files(data):
            self.open_files(paths)
        else:
            self._loads = [partial(from_paste, data.text())]
            self.source.setText("Pasted text")
            self.read_again()

    def read_again(self) -> None:
        self._reading = Future()
        # A daemon that touches no widget, so neither closing this nor quitting need wait for it.
        Thread(target=_read, args=(self._reading, self.reader(), self._loads), daemon=True).start()
        self.invitation.setText("Reading…")
        self._pages.setCurrentIndex(0)
        self.confirm.setEnabled(False)
        say(self.problem, "")
        self._timer.start()

    def _look_in(self) -> None:
        if self._reading is None or not self._reading.done():
            return
        (found, problems), self._reading = self._reading.result(), None
        self._timer.stop()
        self.invitation.setText("Drop a file here, or paste")
        more = [f"{len(problems) - 4} more files could not be read."] if len(problems) > 5 else problems[4:]
        say(self.problem, "\n".join(problems[:4] + more))
        if found:
            self._pages.setCurrentIndex(1)
            self.preview(found)
            self.confirm.setFocus()

    def _confirm(self) -> None:
        self.confirm.setFocus()  # which keeps a name that is half typed
        try:
            act(self.controller, self.action())
        except Problem as problem:
            say(self.problem, str(problem))
        else:
            self.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_import(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.take(QApplication.clipboard().mimeData())
        else:
            super().keyPressEvent(event)


def _read(
    outcome: Future[tuple[list[Any], list[str]]], read: Callable[[Source], Sequence[Any]], loads: Sequence[Load]
) -> None:
    found: list[Any] = []
    problems = []
    for load in loads:
        try:
            found += read(load())
        except Problem as problem:
            problems.append(str(problem))
        except Exception as error:
            log.exception("An import failed")
            problems.append(bug_message(error))
    outcome.set_result((found, problems))
