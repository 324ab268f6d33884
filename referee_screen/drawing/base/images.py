"""Decoding, encoding and cropping the pictures that a referee supplies."""

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

SCREEN_SIDE = 3840  # the longest side that any screen needs, in pixels


def size_within(size: QSize, side: int) -> QSize:
    """The size, shrunk in proportion if it is longer than `side`."""
    if max(size.width(), size.height()) <= side:
        return size
    return size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def decode(data: bytes, side: int | None = None) -> QImage:
    """The picture, upright and no longer than `side`. The image is null if it cannot be read."""
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if side and (size := size_within(reader.size(), side)) != reader.size():
        reader.setScaledSize(size)
    return reader.read()


def encode(image: QImage, file_format: str, quality: int) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, file_format, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def face_square(image: QImage, one_in: int = 5) -> QImage:
    """A square from the middle of a wide picture, or from near the top of a tall one, where a face would be.

    Of the rows that are cut off, one in so many is cut from the top.
    """
    side = min(image.width(), image.height())
    return image.copy((image.width() - side) // 2, (image.height() - side) // one_in, side, side)
