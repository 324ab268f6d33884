"""One start, of the program or of a bare window. Gives the moments of the first frame and of the sharp map."""

import sys
import time
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMainWindow

from bench.driving import Paints, drive, finish, until

if TYPE_CHECKING:
    from referee_screen.ui.shell.window import Window


def bare() -> list[float]:
    app, window = QApplication([]), QMainWindow()
    paints = Paints(window)
    window.setGeometry(app.primaryScreen().availableGeometry())
    window.showMaximized()
    until(lambda: paints.count)
    return [time.time()]


def first_map(window: "Window") -> list[float]:
    if window.play is None:
        raise RuntimeError("The campaign did not open.")
    map_ = window.play.map
    paints = Paints(map_)
    until(lambda: paints.count)
    first = time.time()
    until(lambda: map_.is_still)
    return [first, time.time()]


if __name__ == "__main__":
    if sys.argv[1] == "bare":
        finish(bare())
    drive(sys.argv[1], first_map)
