"""A sheet as PNG, JPEG or WebP. A PNG is written a band at a time, so the whole picture is never in memory."""

import struct
import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageWriter

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.export.request import FileFormat
from referee_screen.export.sheets.surface import Sheet, bands, blank, piece_of

MAX_PIXELS = 250_000_000
# JPEG's header could say 65,535, but its encoder stops here. Most readers of PNG stop at a million.
LONGEST_SIDE = {FileFormat.WEBP: 16_383, FileFormat.JPEG: 65_500, FileFormat.PNG: 1_000_000}

_RGB = QImage.Format.Format_RGB888
_QUALITY = 90
_COMPRESS_WELL_UP_TO = 12_000_000  # pixels; past this, speed matters more than the size of the file

Rows = NDArray[np.uint8]


def check_size(size: QSize, file_format: FileFormat) -> None:
    width, height = size.width(), size.height()
    would_be = f"That picture would be {width:,} by {height:,} pixels"
    if width * height > MAX_PIXELS:
        raise Problem(f"{would_be}, and the most is {MAX_PIXELS // 10**6} megapixels. Choose a smaller size.")
    if max(width, height) > (longest := LONGEST_SIDE.get(file_format, MAX_PIXELS)):
        other = "" if file_format is FileFormat.PNG else ", or PNG"
        raise Problem(f"{would_be}, and {file_format.words} stops at {longest:,} a side. Choose a smaller size{other}.")


def _rows(image: QImage) -> Rows:
    """An array that shares the pixels of an RGB image. The image must outlive it."""
    return np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1)[:, : 3 * image.width()]


def _paint_band(sheet: Sheet, pieces: list[QRect], rows: Rows, progress: Progress) -> None:
    for piece in pieces:
        image = piece_of(sheet, piece, progress)
        image.convertTo(_RGB)
        rows[:, 3 * piece.left() : 3 * (piece.right() + 1)] = _rows(image)


def whole_picture(sheet: Sheet, progress: Progress) -> QImage:
    image = blank(sheet.size, _RGB)
    rows = _rows(image)
    for pieces in progress.through(bands(image.rect())):
        _paint_band(sheet, pieces, rows[pieces[0].top() : pieces[0].bottom() + 1], progress)
    return image


def small_picture(sheet: Sheet, room: QSize, progress: Progress) -> QImage:
    """A preview that fits the room. It is painted larger and shrunk, as a viewer would show the real picture."""
    shown = sheet.size.scaled(room.boundedTo(sheet.size), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    zoom = min(1.0, 2 * max(shown.width(), shown.height()) / max(sheet.size.width(), sheet.size.height()))
    image = piece_of(sheet, QRect(QPoint(), (sheet.size * zoom).expandedTo(QSize(1, 1))), progress, zoom)
    return image.scaled(shown, mode=Qt.TransformationMode.SmoothTransformation)


def write_lossy(sheet: Sheet, file_format: FileFormat, file: BinaryIO, progress: Progress) -> None:
    # Encoded in memory, because Qt says little when a write fails and Python says why.
    encoded = QBuffer()
    writer = QImageWriter(encoded, file_format.name.lower().encode())
    writer.setQuality(_QUALITY)
    if not writer.write(whole_picture(sheet, progress)):
        raise Problem(f"The picture could not be encoded as {file_format.words}. Choose PNG, or a smaller size.")
    file.write(encoded.data().data())


def write_png(sheet: Sheet, file: BinaryIO, progress: Progress) -> None:
    width, height = sheet.size.width(), sheet.size.height()
    packer = zlib.compressobj(6 if width * height <= _COMPRESS_WELL_UP_TO else 1)

    def chunk(kind: bytes, data: bytes) -> None:
        file.writelines(
            (struct.pack(">I", len(data)), kind, data, struct.pack(">I", zlib.crc32(data, zlib.crc32(kind))))
        )

    def pack(rows: Rows) -> None:
        if packed := packer.compress(rows.data):
            chunk(b"IDAT", packed)

    file.write(b"\x89PNG\r\n\x1a\n")
    chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    # One band is compressed while the next is painted.
    with ThreadPoolExecutor(1) as compressor_thread:
        last: Future[None] = compressor_thread.submit(lambda: None)
        for pieces in progress.through(bands(QRect(0, 0, width, height))):
            rows = np.zeros((pieces[0].height(), 1 + 3 * width), np.uint8)  # each begins with 0, for no filter
            _paint_band(sheet, pieces, rows[:, 1:], progress)
            last.result()
            last = compressor_thread.submit(pack, rows)
        last.result()
    chunk(b"IDAT", packer.flush())
    chunk(b"IEND", b"")
