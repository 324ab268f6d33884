"""A level as a PNG file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.sheet import paint_sheet, sheet_size
from referee_screen.drawing.style import MapStyle
from referee_screen.errors import Problem
from referee_screen.hexes.scene import Scene
from referee_screen.storage.writing import check_target, whole_file

SMALLEST_HEX, USUAL_HEX, LARGEST_HEX = 8, 200, 2_000
MOST_PIXELS = 250_000_000
LONGEST_SIDE = 32_000  # QPainter's coordinates end a little past this
_COMFORTABLE_PIXELS = 40_000_000


def usual_hex_size(scene: Scene) -> int:
    """Smaller for a large level, so that the picture stays one that other programs will open."""
    size = sheet_size(scene, USUAL_HEX)
    return max(SMALLEST_HEX, int(USUAL_HEX * min(1.0, _COMFORTABLE_PIXELS / (size.width() * size.height())) ** 0.5))


def picture_size(scene: Scene, hex_px: int) -> QSize:
    if not SMALLEST_HEX <= hex_px <= LARGEST_HEX:
        raise Problem(f"The hex size must be from {SMALLEST_HEX} to {LARGEST_HEX:,} pixels, not {hex_px:,}.")
    size = sheet_size(scene, hex_px)
    width, height = size.width(), size.height()
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise Problem(
            f"That picture would be {width:,} by {height:,} pixels. The most is {MOST_PIXELS // 10**6} megapixels"
            f" and {LONGEST_SIDE:,} a side: choose a smaller hex size."
        )
    return size


def draw_picture(scene: Scene, style: MapStyle, hex_px: int) -> QImage:
    image = QImage(picture_size(scene, hex_px), QImage.Format.Format_RGB32)
    if image.isNull():
        raise Problem("There is not enough memory for a picture of that size. Choose a smaller hex size.")
    image.fill(style.background)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_sheet(painter, scene, style, hex_px)
    return image


def export_png(scene: Scene, path: Path, style: MapStyle, hex_px: int, *, replace: bool) -> None:
    check_target(path, replace=replace)
    # Encoded in memory, because Qt says only False when a write fails and Python says why.
    encoded = QBuffer()
    if not draw_picture(scene, style, hex_px).save(encoded, "PNG"):  # type: ignore[call-overload]
        raise Problem("The picture could not be encoded as PNG. Choose a smaller hex size.")
    with whole_file(path, replace=replace) as scratch:
        scratch.write_bytes(encoded.data().data())
