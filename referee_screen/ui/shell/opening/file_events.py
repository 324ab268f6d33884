"""Opens a campaign that is double-clicked on macOS, which sends an event and not a command line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent


class FileOpenFilter(QObject):
    """Until it has been given `open`, it only keeps the path, since the window is still starting."""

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
