"""The legend as it floats over a hex map."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from referee_screen.drawing.hexes.legend.paint import legend_size, paint_legend
from referee_screen.ui.canvas.hex_canvas import HexCanvas


class Legend(QWidget):
    def __init__(self, map_: HexCanvas) -> None:
        super().__init__()
        self._map = map_
        self._size, self._sized_for = QSize(), map_.scene
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName("Legend")

    def sizeHint(self) -> QSize:
        scene, old = self._map.scene, self._sized_for
        if not self._size.isValid() or scene.hexes is not old.hexes or scene.extent is not old.extent:
            self._size, self._sized_for = legend_size(scene).toSize() + QSize(1, 1), scene
        return self._size

    def follow_map(self) -> None:
        """Resizes it for the map's scene. It needs no repainting of its own, since it is repainted with the map."""
        if self.sizeHint() != self.size():
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = min(1.0, self.height() / self.sizeHint().height())
            painter.translate(self.width() * (1 - scale), 0)
            paint_legend(painter, self._map.scene, self._map.map_style, scale)
