"""The settings file: theme, layouts, keys, recent campaigns, and what was typed in forms that were never sent.

The first picture waits for these, so they are plain dataclasses: pydantic takes as long to import as Qt.
"""

import json
import logging
import math
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from PySide6.QtCore import QByteArray

from referee_screen.common.errors import Problem
from referee_screen.storage.atomic_write import same_path, whole_file
from referee_screen.storage.folders import settings_folder

MAX_RECENT = 8

log = logging.getLogger(__name__)


@dataclass
class MapView:
    level: int
    x: float
    y: float
    hex_px: float


@dataclass
class Recent:
    path: str
    name: str
    view: MapView | None = None
    as_closed: str = ""  # the fingerprint of its file, when it was last closed with all saved

    def title(self, among: "list[Recent]") -> str:
        """The campaign's name, with its file's name too if another campaign is called the same."""
        has_twin = sum(other.name == self.name for other in among) > 1
        return f"{self.name} ({Path(self.path).name})" if has_twin else self.name


@dataclass
class Settings:
    theme: str = "dark"
    window: str = ""
    layouts: dict[str, str] = field(default_factory=dict)
    legend: bool = False
    lands: bool = False  # territory, on the Table's map
    game: str = ""  # the one chosen for the last new campaign
    paint_structures: bool = True  # whether the map editor's terrain brush rolls them
    keys: dict[str, str] = field(default_factory=dict)  # the referee's own, by command; empty is none
    keyboard: str = ""  # what has been learnt of its layout
    scrolling_pans: bool = False
    scale: float = 1.0
    recent: list[Recent] = field(default_factory=list)
    # By campaign's path, then form's title, then field.
    unfinished: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    reopen: bool = False  # whether the first recent campaign was still open at the end
    players_shown: bool = False
    players_blank: bool = False  # so that a crash cannot lift it
    players_monitor: str | None = None  # None is any other monitor; "" is a plain window
    # Those passed over for the players', so never used in its place.
    referees_monitors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not 0.5 <= self.scale <= 3:
            raise ValueError(f"{self.scale} is not a text size")

    @classmethod
    def load(cls) -> "Settings":
        try:
            settings: Settings = _read_as(cls, json.loads(_path().read_bytes()))
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, TypeError, OverflowError):
            log.warning("The settings could not be read, so the usual ones are used", exc_info=True)
            return cls()
        return settings

    def save(self) -> None:
        try:
            _path().parent.mkdir(parents=True, exist_ok=True)
            with whole_file(_path(), replace=True) as scratch:
                scratch.write_text(json.dumps(asdict(self), indent=1), "utf-8")
        except (OSError, Problem):
            log.warning("The settings could not be saved", exc_info=True)

    def find(self, path: Path) -> Recent | None:
        # Only a path of the same name is looked at, since another may be on a network drive that is slow to answer.
        alike = (one for one in self.recent if Path(one.path).name.lower() == path.name.lower())
        return next((one for one in alike if same_path(Path(one.path), path)), None)

    def left_open(self) -> Path | None:
        """The campaign that was still open when the program last ended."""
        return Path(self.recent[0].path) if self.reopen and self.recent else None

    def remember(self, path: Path, name: str) -> Recent:
        """Puts a campaign first among the recent ones."""
        known = self.find(path) or Recent(path=str(path), name=name)
        known.path, known.name = str(path), name
        self.recent = [known, *(one for one in self.recent if one is not known)][:MAX_RECENT]
        return known


def _read_as(kind: Any, value: Any) -> Any:
    """A JSON value as the type that a setting is declared with. Keys that this version lacks are passed over."""
    outer, inner = get_origin(kind) or kind, get_args(kind)
    if outer is UnionType:  # always with None
        return None if value is None else _read_as(inner[0], value)
    if is_dataclass(outer) and isinstance(value, dict):
        return kind(**{one.name: _read_as(one.type, value[one.name]) for one in fields(kind) if one.name in value})
    if outer is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    if outer is float or type(value) is not outer:
        raise TypeError(f"{value!r:.40} is not a {outer.__name__}")
    if outer is dict:
        return {key: _read_as(inner[1], one) for key, one in value.items()}
    return [_read_as(inner[0], one) for one in value] if outer is list else value


def _path() -> Path:
    return settings_folder() / "settings.json"


def packed(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def unpacked(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode())
