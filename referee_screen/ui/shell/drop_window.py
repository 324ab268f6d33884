"""The base of the referee's window, which takes files that are dropped anywhere on it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from referee_screen.ui.widgets.file_dialogs import dropped_pack

if TYPE_CHECKING:
    from referee_screen.ui.shell.dungeon_drops import DungeonDrops


class DropWindow(QMainWindow):
    """Hands a dropped pack to `take_pack`, and anything else to `dungeon_drops`."""

    def __init__(self) -> None:
        super().__init__()
        self.dungeon_drops: DungeonDrops | None = None  # while a campaign is open
        self.setAcceptDrops(True)

    def take_pack(self, path: Path) -> None:
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        is_a_pack = dropped_pack(event.mimeData()) is not None
        event.setAccepted(is_a_pack or bool(self.dungeon_drops and self.dungeon_drops.hover(event)))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        if self.dungeon_drops:
            self.dungeon_drops.leave()

    def dropEvent(self, event: QDropEvent) -> None:
        pack = dropped_pack(event.mimeData())
        if pack or self.dungeon_drops:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
        if pack:
            QTimer.singleShot(0, self, partial(self.take_pack, pack))  # so that the file manager need not wait
        elif self.dungeon_drops:
            self.dungeon_drops.drop(event)
