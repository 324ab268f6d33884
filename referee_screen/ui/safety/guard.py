"""Decides when the open campaign is backed up."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from referee_screen.storage.backups import Why
from referee_screen.storage.keeper import Keeper
from referee_screen.ui.desk import Desk, Notice

SETTLE_MS = 2_000  # the first map is drawn by then
EVERY_MS = 10 * 60 * 1000


class Guard(QObject):
    """Its timer runs only while there is something new to keep, so an idle window does nothing."""

    finished = Signal()
    _worked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._why, self._warned = desk, Why.OPENED, False
        self.keeper = Keeper(desk.engine.store, self._worked.emit)
        self._worked.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._due)
        self.timer.start(SETTLE_MS)
        desk.changed.connect(self._changed)

    def _changed(self) -> None:
        if not self.timer.isActive():
            self.timer.start(EVERY_MS)

    def _due(self) -> None:
        self.keeper.start(self._why)
        self._why = Why.PLAY

    def _report(self) -> None:
        failure = self.keeper.failure
        if failure and not self._warned:
            self._desk.notify(Notice(f"{failure} You can play on, and it will be tried again."))
        self._warned = bool(failure)
        self.finished.emit()

    def close(self) -> None:
        """The evening's last state is the one most worth having."""
        self.timer.stop()
        self._worked.disconnect(self._report)
        self.keeper.start(Why.CLOSED)
        self.keeper.let_go()
