"""Opens a campaign that is double-clicked on macOS, which sends an event and not a command line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent


class FileOpenFilter(QObject):
    """Opens the file in such an event. While the window is starting, `open` is None and the path is only kept."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.open: Callable[[Path], None] | None = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.path = Path(event.file())
            if self.open:
                self.open(self.path)
        return False
