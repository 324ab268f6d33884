"""The ways in which the referee names a file: a dialog to open or save one, and a drop."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from referee_screen.common.errors import Problem
from referee_screen.storage.folders import campaigns_folder


def file_to_open(parent: QWidget, title: str, kind: str, suffix: str) -> Path | None:
    """Asks for a file, starting in the folder of campaigns. Returns None if the referee cancels."""
    chosen, _ = QFileDialog.getOpenFileName(
        parent, title, str(campaigns_folder()), f"{kind} (*{suffix});;All files (*)"
    )
    return Path(chosen) if chosen else None


def choose_pack(parent: QWidget, title: str) -> Path | None:
    return file_to_open(parent, title, "Packs", ".zip")


def ruleset_to_open(parent: QWidget, title: str) -> Path | None:
    return file_to_open(parent, title, "Rulesets", ".toml")


def where_to_save(parent: QWidget, title: str, offered: str | Path, kind: str, suffix: str) -> Path | None:
    """Asks for a path to save to. Returns None if the referee cancels.

    `offered` is a whole path, or else the stem of a file in the folder of campaigns.
    """
    start = offered if isinstance(offered, Path) else campaigns_folder() / f"{offered}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(start), f"{kind} (*{suffix})")
    if not chosen:
        return None
    path = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
    # The dialog has asked about replacing only the name that was typed.
    if path != Path(chosen) and path.exists():
        raise Problem(f"{path.name} already exists. Choose it by its whole name to replace it.")
    return path


def local_files(data: QMimeData) -> list[Path]:
    """The files in a drop or on the clipboard."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def dropped_pack(data: QMimeData) -> Path | None:
    """The file of a drop that is one zip."""
    files = local_files(data)
    return files[0] if len(files) == 1 and files[0].suffix.lower() == ".zip" else None
