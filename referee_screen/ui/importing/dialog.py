"""The base of the import dialogs: takes files, a drop or a paste, reads them on a thread, and shows a preview."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from string import Template
from threading import Thread
from typing import Any, ClassVar

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog, QStackedWidget, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.resources import resource
from referee_screen.common.text_encodings import ENCODING_NAMES, UNICODE, encoding_name
from referee_screen.drawing.base.fonts import serif
from referee_screen.importers.kinds import ImportKind, kind_of
from referee_screen.importers.parsing.source import Source, UnreadableText, from_file, from_paste
from referee_screen.rules.core.action import Action
from referee_screen.ui.core.controller import CampaignController, bug_message
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, Glyph, column, framed, label, row, say
from referee_screen.ui.widgets.file_dialogs import dropped_pack, local_files

log = logging.getLogger(__name__)

Load = Callable[[str], Source]
"""Loads one file or paste in the given encoding, which is detected if empty."""

_TICK_BOXES = """
QTreeView::indicator { width: 14px; height: 14px; border: 1px solid $muted; border-radius: 4px; }
QTreeView::indicator:checked { image: url("$tick"); }
"""


@dataclass
class _ImportResult:
    """What the reading thread hands back."""

    found: list[Any] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # For each input that is not in Unicode, by its index: the encoding used, or "" if it could not be decoded.
    encodings: dict[int, str] = field(default_factory=dict)
    elsewhere: dict[int, ImportKind] = field(default_factory=dict)  # the inputs that another dialog should have


def can_import(data: QMimeData | None) -> bool:
    """Whether a drop or the clipboard holds local files or plain text. A pack is left to the window."""
    if data is None or dropped_pack(data):
        return False
    return bool(local_files(data)) or (data.hasText() and not data.hasUrls())


class ImportDialog(QDialog):
    """A dialog that changes nothing until it is confirmed. A subclass supplies the reader, preview and action."""

    kind: ClassVar[ImportKind | None] = None
    _last_folder: ClassVar[str] = ""  # of the last file that any import was given
    misplaced = Signal(object, list, str)
    """Emitted with the kind, loads and title of inputs that hold something else. `opening.py` finds their dialog."""
    adding = Signal(bool)  # True before the act, and False once it is refused or what it added has been shown

    def __init__(
        self, controller: CampaignController, parent: QWidget | None, title: str, formats: str, preview: QWidget
    ) -> None:
        super().__init__(parent)
        self.controller = controller
        self._loads: Sequence[Load] = ()
        self._title = ""
        self.passes_on = False  # true once something listens to `misplaced`
        self._chosen_encodings: dict[int, str] = {}  # by index, for the inputs that are not in Unicode
        self._reading: Future[_ImportResult] | None = None
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._show_result_if_ready)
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
            label(formats, tone="muted", wrap=True),
        )
        for words in (self.invitation, about):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(STRETCH, Glyph("file-input", "accent", 40), STRETCH)
        self._pages = QStackedWidget()
        self._pages.addWidget(framed(column(STRETCH, picture, self.invitation, about, STRETCH), "card", (200, 20)))
        self._pages.addWidget(preview)
        self.confirm = Button("Import", self._confirm, look="primary")
        self.confirm.setEnabled(False)
        self.cancel = Button("Cancel", self.reject)
        self.foot = row(STRETCH, self.cancel, self.confirm)
        choose = Button("Choose a file…", self.choose_files, glyph="folder-open")
        paste = Button("Paste", lambda: self.take(QApplication.clipboard().mimeData()), glyph="clipboard-paste")
        self.encoding = QComboBox(maxVisibleItems=len(ENCODING_NAMES))
        self.encoding.setAccessibleName("Read as")
        self.encoding.setToolTip("The file does not say what its encoding is. If letters look wrong, choose another.")
        for encoding, name in ENCODING_NAMES.items():
            self.encoding.addItem(name, encoding)
        self.encoding.activated.connect(self._choose_encoding)
        self._read_as = framed(row(label("Read as", tone="muted"), self.encoding))
        self._read_as.hide()
        head = row(choose, paste, self.source, self._read_as)
        layout = column(head, self.problem, self._pages, self.foot, gap=theme.MARGIN)
        layout.setStretchFactor(self._pages, 1)
        layout.setContentsMargins(18, 16, 18, 16)
        self.setLayout(layout)

    def reader(self) -> Callable[[Source], Sequence[Any]]:
        """The function that finds things in a source. It is called on another thread, so must touch no widget."""
        raise NotImplementedError

    def preview(self, found: list[Any]) -> None:
        raise NotImplementedError

    def action(self) -> Action:
        raise NotImplementedError

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    def choose_files(self) -> None:
        chosen, _ = QFileDialog.getOpenFileNames(self, self.windowTitle(), ImportDialog._last_folder)
        if chosen:
            self.open_files([Path(name) for name in chosen])

    def load_of(self, path: Path) -> Load:
        return partial(from_file, path)

    def open_files(self, paths: Sequence[Path]) -> None:
        ImportDialog._last_folder = str(paths[0].parent) if paths else ""
        self.open_loads([self.load_of(path) for path in paths], ", ".join(path.name for path in paths))

    def take(self, data: QMimeData | None) -> None:
        """Imports the files or the text of a drop or of the clipboard."""
        if data is None or not can_import(data):
            say(self.problem, "There is no text or file on the clipboard.")
        elif paths := local_files(data):
            self.open_files(paths)
        else:
            text = data.text()
            self.open_loads([lambda _encoding: from_paste(text)], "Pasted text")

    def open_loads(self, loads: Sequence[Load], title: str) -> None:
        self._loads, self._title, self._chosen_encodings = loads, title, {}
        self.source.setText(title)
        self._read_as.hide()
        self.read_again(sort=self.passes_on)

    def _choose_encoding(self) -> None:
        self._chosen_encodings = dict.fromkeys(self._chosen_encodings, self.encoding.currentData())
        self.read_again()

    def _offer_encodings(self, used: dict[int, str]) -> None:
        """Shows the “Read as” drop-down if some file is not in Unicode. It then stays until other files are opened."""
        if not used or self._chosen_encodings:
            return
        self._chosen_encodings = dict.fromkeys(used, "")
        different = list(dict.fromkeys(used.values()))
        names = ", ".join(encoding_name(encoding) for encoding in different if encoding)
        self.encoding.setPlaceholderText(names or "Choose an encoding")
        self.encoding.setCurrentIndex(self.encoding.findData(different[0]) if len(different) == 1 else -1)
        # A drop-down is only as wide as its items, which would cut off the names of several encodings.
        self.encoding.setMinimumWidth(min(560, self.encoding.fontMetrics().horizontalAdvance(names) + 40))
        self._read_as.show()

    def read_again(self, *, sort: bool = False) -> None:
        """`sort` passes on any input that turns out to be for another kind of import."""
        self._reading = Future()
        # A daemon that touches no widget, so neither closing this nor quitting need wait for it.
        arguments = (self._reading, self.reader(), self._loads, self._chosen_encodings, self.kind if sort else None)
        Thread(target=_read, args=arguments, daemon=True).start()
        self.invitation.setText("Reading…")
        self._pages.setCurrentIndex(0)
        self.confirm.setEnabled(False)
        say(self.problem, "")
        self._timer.start()

    def _show_result_if_ready(self) -> None:
        if self._reading is None or not self._reading.done():
            return
        result, self._reading = self._reading.result(), None
        problems = result.problems
        self._timer.stop()
        self.invitation.setText("Drop a file here, or paste")
        more = [f"{len(problems) - 4} more files could not be read."] if len(problems) > 5 else problems[4:]
        say(self.problem, "\n".join(problems[:4] + more))
        if result.elsewhere:
            self._pass_on(result.elsewhere)
            return
        self._offer_encodings(result.encodings)
        if result.found:
            self._pages.setCurrentIndex(1)
            self.preview(result.found)
            if not self.encoding.hasFocus():  # the arrow keys may be stepping through the encodings
                self.confirm.setFocus()

    def refuse(self, why: str) -> None:
        """Puts away the preview, and says why what was read cannot be imported."""
        self._pages.setCurrentIndex(0)
        say(self.problem, why)

    def _pass_on(self, elsewhere: dict[int, ImportKind]) -> None:
        """Hands some inputs to other dialogs, and goes on with the rest, or closes if there are none."""
        loads, title = self._loads, self._title
        self._loads = [load for at, load in enumerate(loads) if at not in elsewhere]
        if self._loads:
            self.read_again()
        else:
            self.reject()
        for kind in dict.fromkeys(elsewhere.values()):
            self.misplaced.emit(kind, [loads[at] for at in elsewhere if elsewhere[at] is kind], title)

    def _confirm(self) -> None:
        self.confirm.setFocus()  # which keeps a name that is half typed
        self.adding.emit(True)
        try:
            do_or_raise(self.controller, self.action())
        except Problem as problem:
            say(self.problem, str(problem))
        else:
            self.accept()
        finally:
            self.adding.emit(False)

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
    outcome: Future[_ImportResult],
    read: Callable[[Source], Sequence[Any]],
    loads: Sequence[Load],
    chosen_encodings: dict[int, str],
    expected: ImportKind | None,
) -> None:
    result = _ImportResult()
    for index, load in enumerate(loads):
        try:
            source = load(chosen_encodings.get(index, ""))
            if expected and (kind := kind_of(source, expected)) is not expected:
                result.elsewhere[index] = kind
                continue
            if source.encoding not in UNICODE:
                result.encodings[index] = source.encoding
            result.found += read(replace(source, warnings=()))  # the drop-down names the encoding instead
        except Problem as problem:
            result.problems.append(str(problem))
            if isinstance(problem, UnreadableText):
                result.encodings[index] = ""
        except Exception as error:
            log.exception("An import failed")
            result.problems.append(bug_message(error))
    outcome.set_result(result)
