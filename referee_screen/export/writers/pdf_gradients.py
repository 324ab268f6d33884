"""A workaround for transparent gradients in PDFs.

Qt's PDFs lose the transparency of a gradient, so that a glow becomes a solid disc. They keep an image's.
"""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPaintDevice, QPainter, QPainterPath

from referee_screen.export.sheets.surface import saved_state

_SIDE = 48
_GRADIENTS = (Qt.BrushStyle.LinearGradientPattern, Qt.BrushStyle.RadialGradientPattern)


def _fades(brush: object) -> bool:
    return isinstance(brush, QBrush) and brush.style() in _GRADIENTS and not brush.isOpaque()


class FadingPainter(QPainter):
    """A painter that draws each transparent gradient as a small image, clipped to the shape."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        # The PDF holds an image once, however often it is drawn.
        self._images: dict[tuple[float, ...], list[tuple[QBrush, QImage]]] = {}

    def fillPath(self, path: QPainterPath, brush: Any) -> None:
        if not _fades(brush):
            super().fillPath(path, brush)
        elif not (box := path.boundingRect()).isEmpty():
            with saved_state(self):
                self.setClipPath(path, Qt.ClipOperation.IntersectClip)
                self.drawImage(box, self._image(brush, box))

    def drawEllipse(self, *shape: Any) -> None:
        if _fades(brush := self.brush()):
            path = QPainterPath()
            path.addEllipse(*shape)
            self.fillPath(path, brush)
            self.strokePath(path, self.pen())
        else:
            super().drawEllipse(*shape)

    def _image(self, brush: QBrush, box: QRectF) -> QImage:
        made = self._images.setdefault((box.x(), box.y(), box.width(), box.height()), [])
        for other, image in made:
            if other == brush:
                return image
        image = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.scale(_SIDE / box.width(), _SIDE / box.height())
            painter.translate(-box.topLeft())
            painter.fillRect(box, brush)
        made.append((QBrush(brush), image))
        return image
