"""Offers what can be had in place of a damaged campaign: a copy without the damaged parts, or a backup."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.real_time import real_time
from referee_screen.engine.new import stand_in_records
from referee_screen.storage.backups.restoring import newest_good
from referee_screen.storage.file.revisions import Revision, includes
from referee_screen.storage.salvage.rebuilding import Salvaged, salvage
from referee_screen.ui.shell.recovery.copies import path_for_copy, restore_as_copy
from referee_screen.ui.shell.recovery.versions_dialog import VersionsDialog
from referee_screen.ui.widgets.basics import say

_ADVICE = "What you choose opens as a new file beside the damaged one."


class DamagedFileDialog(VersionsDialog):
    chosen = Signal(Path, str)  # the new file, and anything to say about it
    _salvaged = Signal()

    def __init__(self, parent: QWidget, path: Path, trouble: str) -> None:
        super().__init__(parent, "This campaign is damaged", trouble, _ADVICE)
        self._path = path
        self.copy = self.add_card("A copy without the damaged parts", "Open this copy", partial(self._open, self._save))
        self.copy.reaches.setText("Reading what is sound…")
        self.copy.button.setEnabled(False)
        self._backup = backup = newest_good(path)
        if backup:
            restore = partial(self._open, partial(restore_as_copy, backup))
            card = self.add_card(f"The backup from {real_time(backup.made)}", "Open this backup", restore)
            card.describe(backup.summary)
        self.fit()
        self._salvaged.connect(self._show_salvaged, Qt.ConnectionType.QueuedConnection)
        pool = ThreadPoolExecutor(1)
        self._salvage = pool.submit(salvage, path, stand_in_records)
        self._salvage.add_done_callback(self._announce)
        pool.shutdown(wait=False)
        self.finished.connect(lambda: self._salvage.add_done_callback(_close))

    def _announce(self, _: object) -> None:
        with suppress(RuntimeError):  # the dialog has been closed and deleted meanwhile
            self._salvaged.emit()

    def _show_salvaged(self) -> None:
        if not self.isVisible():
            return
        try:
            salvaged = self._salvage.result()
        except Problem as problem:
            self.copy.reaches.setText(str(problem))
        else:
            differences = [*(salvaged.missing or ["Nothing is missing."]), *salvaged.mended]
            self.copy.describe(salvaged.summary(), differences)
            self.copy.button.setEnabled(True)
            self._compare_backup(salvaged.reached)
        self.fit()

    def _compare_backup(self, reached: Revision) -> None:
        if self._backup and includes(self._backup.summary.lineage, reached):
            say(self.cards[1].details, "It has all the play that the damaged file does.")
            self.cards[1].recommend()
        elif self._backup:
            say(self.cards[1].details, "It lacks what was played after that.")

    def _save(self) -> tuple[Path, str]:
        path = path_for_copy(self._path, "salvaged")
        self._salvage.result().save(path)
        return path, ""

    def _open(self, make: Callable[[], tuple[Path, str]]) -> None:
        try:
            made = make()
        except Problem as problem:
            say(self.trouble, str(problem))
        else:
            self.accept()
            self.chosen.emit(*made)


def _close(salvage: Future[Salvaged]) -> None:
    if salvage.exception() is None:
        salvage.result().close()
