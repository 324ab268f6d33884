"""What the window does about a file that is damaged, missing, unsaved or overtaken, and its list of backups."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from referee_screen.common.errors import Problem
from referee_screen.engine.engine import Engine
from referee_screen.storage.backups.restoring import newest_good
from referee_screen.storage.file.schema import Damaged, Unusable
from referee_screen.storage.versions import Comparison, OtherVersion, keep_this_version, switch_to
from referee_screen.ui.shell.recovery.backup_scheduler import BackupScheduler

if TYPE_CHECKING:
    from referee_screen.ui.shell.recovery.backups_dialog import BackupsDialog


class Recovery(QObject):
    """Shows one dialog at a time. It is given the window's own ways to open a campaign, close one, and say a thing."""

    def __init__(
        self, window: QWidget, open: Callable[[Path], None], close: Callable[[], bool], say: Callable[[str], None]
    ) -> None:
        super().__init__(window)
        self._window, self._open, self._close, self._say = window, open, close, say
        self._dialog: QDialog | None = None

    def dismiss(self) -> None:
        if self._dialog:
            self._dialog.close()

    def show_backups(self, campaign: Path | None, scheduler: BackupScheduler | None = None) -> "BackupsDialog":
        from referee_screen.ui.shell.recovery.backups_dialog import BackupsDialog

        dialog = BackupsDialog(self._window, campaign, scheduler)
        dialog.restored.connect(self._open_and_say)
        self._adopt(dialog).show()
        return dialog

    def would_not_open(self, path: Path, problem: Problem) -> None:
        if isinstance(problem, Unusable):
            self._once_shown(partial(self._offer_instead, path, str(problem), isinstance(problem, Damaged)))

    def opened(self, comparison: Comparison) -> None:
        """Asks about any play that the file lacks."""
        if comparison.others:
            self._once_shown(partial(self._offer_versions, comparison))
            return
        keep_this_version(comparison)
        if comparison.remarks:
            self._say(" ".join(comparison.remarks))

    def reopen_overtaken(self, path: Path) -> None:
        """Goes on from the later version that a sync tool has put in the open file's place."""
        if self._close():
            self._open_and_say(
                path, f"{path.name} has been played further on another computer. You now have that play."
            )

    def may_close(self, engine: Engine, save_elsewhere: Callable[[], None]) -> bool:
        """True once all play is saved, or the referee has chosen to lose it."""
        engine.retry_saving()
        while engine.has_unsaved_play:
            box = QMessageBox(QMessageBox.Icon.Warning, "Not saved", "", parent=self._window)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(f"Your latest play is not saved. {engine.save_failure}")
            elsewhere = box.addButton("Save elsewhere…", QMessageBox.ButtonRole.AcceptRole)
            lose = box.addButton("Close and lose it", QMessageBox.ButtonRole.DestructiveRole)
            box.addButton("Keep playing", QMessageBox.ButtonRole.RejectRole)
            box.setDefaultButton(elsewhere)
            box.exec()
            box.deleteLater()
            if box.clickedButton() is not elsewhere:
                return box.clickedButton() is lose
            save_elsewhere()
        return True

    def _once_shown(self, offer: Callable[[], None]) -> None:
        """Waits for the window to be up, so that the offer is in front of it."""
        QTimer.singleShot(0, self, lambda: offer() if self._window.isVisible() else None)

    def _offer_instead(self, path: Path, trouble: str, is_damaged: bool) -> None:
        if is_damaged:
            from referee_screen.ui.shell.recovery.damaged_file import DamagedFileDialog

            dialog = DamagedFileDialog(self._window, path, trouble)
            dialog.chosen.connect(self._open_and_say)
            self._adopt(dialog).show()
        elif backup := newest_good(path):
            self.show_backups(path).offer(backup, trouble)

    def _offer_versions(self, comparison: Comparison) -> None:
        from referee_screen.ui.shell.recovery.other_versions import OtherVersionsDialog

        dialog = OtherVersionsDialog(self._window, comparison)
        dialog.switch_wanted.connect(lambda other: self._switch(other, comparison))
        self._adopt(dialog).open()  # play waits, since it would part the two versions further

    def _switch(self, other: OtherVersion, comparison: Comparison) -> None:
        from referee_screen.ui.shell.recovery.copies import pictures_remark

        if self._close():
            try:
                remark = pictures_remark(switch_to(other, comparison))
            except Problem as problem:
                remark = f"{problem} {comparison.path.name} is as it was."
            self._open_and_say(comparison.path, remark)

    def _open_and_say(self, path: Path, remark: str) -> None:
        self._open(path)
        if remark:
            self._say(remark)

    def _adopt(self, dialog: QDialog) -> QDialog:
        self.dismiss()
        self._dialog = dialog
        dialog.finished.connect(lambda: setattr(self, "_dialog", None))
        return dialog
