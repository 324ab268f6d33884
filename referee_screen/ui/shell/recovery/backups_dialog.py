"""Browses every campaign's backups, and restores one as a copy or saves it as one file."""

import os
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QDialog, QTreeWidgetItem, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised, game_time
from referee_screen.common.real_time import real_time
from referee_screen.storage.backups.catalogue import Backup, BackupReason, every_backup
from referee_screen.storage.backups.restoring import restore
from referee_screen.storage.backups.thinning import ends_of_lines
from referee_screen.storage.folders import SUFFIX
from referee_screen.storage.store import claimed
from referee_screen.ui.shell.recovery.backup_scheduler import BackupScheduler
from referee_screen.ui.shell.recovery.copies import pictures_remark, restore_as_copy
from referee_screen.ui.widgets.basics import STRETCH, Button, ElidedLabel, bold, column, label, row, say, shortened
from referee_screen.ui.widgets.file_dialogs import where_to_save
from referee_screen.ui.widgets.listing import listing

_HOW = "A backup is restored as a new file, so nothing that you have now is changed."
_NONE = "There are no backups yet. One is made when a campaign is opened or closed, and every ten minutes in play."


class BackupsDialog(QDialog):
    restored = Signal(Path, str)  # the new file, and anything to say about it

    def __init__(self, parent: QWidget, campaign: Path | None, backup_scheduler: BackupScheduler | None = None) -> None:
        super().__init__(parent)
        self._backup_scheduler, self._wanted = backup_scheduler, campaign
        self._all: list[list[Backup]] = []
        self.setWindowTitle("Backups")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.advice, self.trouble = label(tone="muted", wrap=True), label(tone="danger", wrap=True)
        self.trouble.hide()
        self.campaigns, self._where = QComboBox(), ElidedLabel(tone="muted")
        self.campaigns.setAccessibleName("Campaign")
        self.campaigns.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.campaigns.activated.connect(self._choose_campaign)
        self.list = listing("Backups", {"Made": 25, "In the game": 17, "Last act": 0, "Why": 35})
        self.list.itemActivated.connect(self._restore)
        self.restore = Button("Restore as a copy", self._restore, look="primary", tip="And open the copy.")
        self._folder = Button("Show the folder", self._show_folder, glyph="folder-open")
        self.now = Button("Back up now", self._back_up, tip="The open campaign. A backup that you ask for is kept.")
        self.save = Button(
            "Save as one file…", self._save, tip="A whole campaign, with its pictures, to take elsewhere."
        )
        buttons = row(self.now, self._folder, self.save, STRETCH, Button("Close", self.close), self.restore)
        heading = label("Backups", font=bold(16))
        layout = column(
            heading, self.trouble, self.advice, row(self.campaigns, self._where, gap=12), self.list, buttons
        )
        layout.setContentsMargins(18, 14, 18, 16)
        self.setLayout(layout)
        self.resize(900, 500)
        self.now.setVisible(backup_scheduler is not None)
        if backup_scheduler:
            backup_scheduler.finished.connect(self._backed_up)
            say(self.trouble, backup_scheduler.backup_thread.failure)
        self._refresh()
        self.list.setFocus()

    def offer(self, backup: Backup, trouble: str) -> None:
        """Offers a backup in place of a campaign that will not open."""
        self._wanted = backup.of
        self._refresh(backup)
        say(self.trouble, trouble)
        self.advice.setText(f"Its newest good backup is chosen below. {_HOW}")

    @property
    def _shown(self) -> list[Backup]:
        return self._all[self.campaigns.currentIndex()] if self._all else []

    @property
    def chosen(self) -> Backup | None:
        place = self.list.currentIndex().row()
        return self._shown[place] if 0 <= place < len(self._shown) else None

    def _refresh(self, keep: Backup | None = None) -> None:
        self._all = sorted(every_backup(), key=lambda found: found[0].of != self._wanted)
        self.campaigns.clear()
        self.campaigns.addItems([_title(found[0]) for found in self._all])
        self.advice.setText(_HOW if self._all else _NONE)
        for widget in (self.campaigns, self._where):
            widget.setVisible(bool(self._all))
        for button in (self.restore, self._folder, self.save):
            button.setEnabled(bool(self._all))
        self._fill(keep)

    def _choose_campaign(self) -> None:
        self._wanted = self._shown[0].of
        self._fill()

    def _fill(self, keep: Backup | None = None) -> None:
        self.list.clear()
        not_played_on = ends_of_lines(self._shown) - set(self._shown[:1])
        for backup in self._shown:
            facts = (real_time(backup.made), game_time(backup.summary.minute), backup.summary.after)
            why = f"{backup.why}; not played on" if backup in not_played_on else backup.why
            item = QTreeWidgetItem(self.list, [*map(capitalised, facts), why])
            if backup in (keep, self._shown[0]):
                self.list.setCurrentItem(item)
        if self._shown:
            path = self._shown[0].of
            self._where.setText(f"In {path.parent}" if os.path.lexists(path) else f"No longer in {path.parent}")

    def _back_up(self) -> None:
        if self._backup_scheduler:
            self.now.setEnabled(False)
            self._backup_scheduler.backup_thread.start(BackupReason.ASKED)

    def _backed_up(self) -> None:
        keep = self.chosen if self.now.isEnabled() else None
        self.now.setEnabled(True)
        if self._backup_scheduler and self._backup_scheduler.backup_thread.failure:
            say(self.trouble, self._backup_scheduler.backup_thread.failure)
        self._refresh(keep)

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._shown[0].file.parent))

    def _restore(self) -> None:
        if (backup := self.chosen) is None:
            return
        try:
            made = restore_as_copy(backup)
        except Problem as problem:
            say(self.trouble, str(problem))
        else:
            self.close()
            self.restored.emit(*made)

    def _save(self) -> None:
        if (backup := self.chosen) is None:
            return
        offered = Path.home() / f"{backup.of.stem} ({backup.made.astimezone():%Y-%m-%d}){SUFFIX}"
        try:
            if (path := where_to_save(self, "Save the backup as one file", offered, "Campaigns", SUFFIX)) is None:
                return
            with claimed(path, replace=True):
                missing = restore(backup, path, replace=True)
        except Problem as problem:
            say(self.trouble, str(problem))
        else:
            say(self.trouble, pictures_remark(missing))
            self.advice.setText(f"Saved as {path}, which opens on any computer.")


def _title(backup: Backup) -> str:
    name = backup.summary.name
    return shortened(name if name == backup.of.stem else f"{name} ({backup.of.name})", 60)
