"""Decides when the open campaign is backed up, and notices if its file is taken away between acts."""

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal

from referee_screen.storage.backups.catalogue import BackupReason
from referee_screen.ui.core.controller import CampaignController, Notice

SETTLE_MS = 2_000  # the first map is drawn by then
EVERY_MS = 10 * 60 * 1000
CHECK_MS = 1_000  # a sync tool has put the file back by then


class BackupScheduler(QObject):
    """Starts backups on a timer, which runs only while there is something new, so an idle window does nothing."""

    finished = Signal()
    _thread_finished = Signal()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self._controller, self._reason, self._warned = controller, BackupReason.OPENED, False
        self.backup_thread = controller.engine.backup_thread(self._thread_finished.emit)
        self._thread_finished.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._back_up)
        self.timer.start(SETTLE_MS)
        self._watcher, self._watched = QFileSystemWatcher(self), controller.engine.path
        self._check_timer = QTimer(self, singleShot=True, interval=CHECK_MS)
        self._check_timer.timeout.connect(self._check_file)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(self._check_file_soon)
        self._watch()
        controller.changed.connect(self._changed)

    def _watch(self) -> None:
        """Watches the file and its folder: Qt stops watching a replaced file, but the folder shows its return."""
        if old := [*self._watcher.files(), *self._watcher.directories()]:
            self._watcher.removePaths(old)
        path = self._watched = self._controller.engine.path
        if path:
            self._watcher.addPaths([str(path), str(path.parent)])  # it passes over what is not there

    def _check_file_soon(self) -> None:
        if not self._check_timer.isActive():
            self._check_timer.start()

    def _check_file(self) -> None:
        self._watch()
        if self._controller.engine.file_is_disturbed:
            self._controller.engine.retry_saving()

    def _changed(self) -> None:
        if self._controller.engine.path != self._watched:
            self._watch()
        if not self.timer.isActive():
            self.timer.start(EVERY_MS)

    def _back_up(self) -> None:
        self.backup_thread.start(self._reason)
        self._reason = BackupReason.PLAY

    def _report(self) -> None:
        failure = self.backup_thread.failure
        if failure and not self._warned:
            self._controller.notify(Notice(f"{failure} You can play on, and it will be tried again."))
        self._warned = bool(failure)
        self.finished.emit()

    def close(self) -> None:
        """Makes a last backup, since the state at the end of the evening is the one most worth having."""
        self.timer.stop()
        self._check_timer.stop()
        self._watcher.blockSignals(True)
        self._thread_finished.disconnect(self._report)
        is_unsaved = self._controller.engine.has_unsaved_play
        self.backup_thread.start(BackupReason.UNSAVED if is_unsaved else BackupReason.CLOSED)
        self.backup_thread.release_store()
