"""The baseline for an act: two windows that commit a row, copy two full pictures and set 50 labels."""

import sqlite3
import sys
import time
from pathlib import Path

from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

LABELS = 50


class Picture(QWidget):
    def __init__(self, screen: int) -> None:
        super().__init__()
        self.setGeometry(QApplication.screens()[screen].geometry())
        self.image = QImage(self.size(), QImage.Format.Format_RGB32)
        self.image.fill(0x403020)
        self.is_painted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)
        self.is_painted = True


class BarePair:
    def __init__(self, path: Path) -> None:
        self._file = sqlite3.connect(path)
        self._file.execute("CREATE TABLE acts (made)")
        self._windows = Picture(0), Picture(-1)
        self._labels = [QLabel() for _ in range(LABELS)]
        layout = QVBoxLayout(self._windows[0])
        layout.setSpacing(0)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        for label in self._labels:
            layout.addWidget(label)
        for window in self._windows:
            window.show()
        self.timed()

    def timed(self) -> float:
        began = time.perf_counter()
        with self._file:
            self._file.execute("INSERT INTO acts VALUES (?)", (began,))
        for number, label in enumerate(self._labels):
            label.setText(f"Label {number} at {began}")
        for window in self._windows:
            window.is_painted = False
            window.update()
        while not all(window.is_painted for window in self._windows):
            QApplication.processEvents()
        return time.perf_counter() - began


if __name__ == "__main__":
    app, pair = QApplication([]), BarePair(Path(sys.argv[1]))
    for _ in sys.stdin:  # a line asks for one act
        print(pair.timed(), flush=True)
