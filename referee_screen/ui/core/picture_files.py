"""Takes a picture from a file, a drop or the clipboard, and makes the small copy of it that a campaign stores."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QColorSpace, QImage, QPainter

from referee_screen.common.errors import Problem
from referee_screen.drawing.base.images import decode, encode, size_within
from referee_screen.storage.pictures import MAX_BYTES, check_picture
from referee_screen.ui.widgets.file_dialogs import local_files

PORTRAIT_SIDE = 1_200  # the longest, in pixels
FILTER = "Pictures (*.png *.jpg *.jpeg *.webp);;All files (*)"  # for a file dialog


def read_file(path: Path, read: Callable[[bytes], QImage]) -> tuple[bytes, QImage]:
    """A picture file's bytes, and the image that `read` makes of them. Raises a Problem if there is none."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"{path.name} cannot be read: {error.strerror or error}.") from None
    check_picture(data)  # before Qt, which would read any format that it knows
    if (image := read(data)).isNull():
        raise Problem(f"{path.name} is damaged, or has too many pixels to be opened.")
    return data, image


def picture_in(held: QMimeData | None) -> Path | QImage | None:
    """The file or the image that is dropped or pasted. A file manager offers an icon too, so a file comes first."""
    if held and (files := local_files(held)):
        return files[0]
    image = QImage(held.imageData()) if held and held.hasImage() else QImage()
    return None if image.isNull() else image


def portrait_from(source: Path | QImage | None) -> bytes:
    if source is None:
        raise Problem("There is no picture on the clipboard.")
    if isinstance(source, Path):
        _, source = read_file(source, lambda data: decode(data, PORTRAIT_SIDE))
    return _stored_copy(source)


def _stored_copy(image: QImage) -> bytes:
    """Encodes a fresh copy of the pixels, so that no title, comment or location goes with them."""
    how = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    image = image.scaled(size_within(image.size(), PORTRAIT_SIDE), *how)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    copy = QImage(image.size(), QImage.Format.Format_ARGB32_Premultiplied)
    copy.fill(Qt.GlobalColor.transparent)
    with QPainter(copy) as painter:
        painter.drawImage(copy.rect(), image)
    return encode(copy, "PNG", 50) if image.hasAlphaChannel() else encode(copy, "JPEG", 90)
