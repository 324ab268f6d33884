"""What is remembered of a campaign as it was closed: that its file was sound, and how the window looked.

Both count only while the file is untouched, and only for the same version of the program.
"""

from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QImage

from referee_screen import __version__
from referee_screen.storage.folders import last_pictures_folder, name_for
from referee_screen.ui.core.settings import Settings

_QUALITY = 90


def _fingerprint(path: Path) -> str:
    with suppress(OSError):
        status = path.stat()
        return f"{__version__} {status.st_size} {status.st_mtime_ns}"
    return ""


def _picture_file(settings: Settings, path: Path) -> Path:
    return last_pictures_folder() / f"{name_for(path)} {settings.theme}.jpg"


def is_as_closed(settings: Settings, path: Path) -> bool:
    recent = settings.find(path)
    return recent is not None and recent.as_closed == _fingerprint(path) != ""


def last_picture(settings: Settings, path: Path | None) -> QImage:
    """How the window will look once this campaign is open. It is a null image if that is not known."""
    return QImage(str(_picture_file(settings, path))) if path and is_as_closed(settings, path) else QImage()


def remember_closed(settings: Settings, path: Path, picture: QImage | None) -> None:
    """Notes a campaign that has been closed with all its play saved. The caller saves the settings."""
    if recent := settings.find(path):
        recent.as_closed = _fingerprint(path)
    with suppress(OSError):  # the next start is only slower
        last_pictures_folder().mkdir(parents=True, exist_ok=True)
        others = {name_for(Path(one.path)) for one in settings.recent if one is not recent}
        for file in last_pictures_folder().iterdir():
            if file.name.split()[0] not in others:
                file.unlink()
        if picture:
            picture.save(str(_picture_file(settings, path)), None, _QUALITY)
