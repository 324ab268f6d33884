"""Writes the large files that `long_acts.py` imports."""

import json
import random
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from referee_screen.content.packs.making import write_pack
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.contents import Manifest, Pack
from referee_screen.model.table import Row, Table

ROWS, CREATURES, NOTES = 5_000, 300, 500
ROOMS_ACROSS, ROOMS_DOWN = 20, 10
PICTURE = 4_000, 3_000


def table(folder: Path) -> Path:
    rows = (f"{number},A dented helm of the {number}th watch" for number in range(1, ROWS + 1))
    return _written(folder / "Helms.csv", f"d{ROWS},Result\n" + "\n".join(rows))


def creatures(folder: Path) -> Path:
    stats = "AC 5 [14], HD 3+1 (14hp), Att 1 × bite (1d6), THAC0 16 [+3], MV 90' (30'), ML 8, NA 1d6"
    blocks = (f"## Crawler {number}\n\n{stats}\n\nIt lives under the stairs.\n" for number in range(CREATURES))
    return _written(folder / "Crawlers.md", "\n".join(blocks))


def dungeon(folder: Path) -> Path:
    """A Watabou file of rooms in rows, each with a door to the east and one to the south."""
    rects, doors, notes = [], [], []
    for number in range(ROOMS_ACROSS * ROOMS_DOWN):
        down, across = divmod(number, ROOMS_ACROSS)
        x, y = 5 * across, 5 * down
        rects.append({"x": x, "y": y, "w": 4, "h": 4})
        notes.append({"text": "A cold forge, and some gold.", "ref": str(number + 1), "pos": {"x": x + 2, "y": y + 2}})
        ways = [(x + 4, y + 1, 1, 0)] if across < ROOMS_ACROSS - 1 else []
        ways += [(x + 1, y + 4, 0, 1)] if down < ROOMS_DOWN - 1 else []
        for door_x, door_y, east, south in ways:
            rects.append({"x": door_x, "y": door_y, "w": 1, "h": 1})
            doors.append({"x": door_x, "y": door_y, "dir": {"x": east, "y": south}, "type": 1})
    whole = {"title": "The Forges", "rects": rects, "doors": doors, "notes": notes}
    return _written(folder / "Forges.json", json.dumps(whole))


def pack(folder: Path) -> Path:
    rows = tuple(Row(low=number, high=number, text=f"An omen of the {number}th kind") for number in range(1, 101))
    tables = tuple(Table(id=f"omens-{number}", name=f"Omens {number}", dice="d100", rows=rows) for number in range(50))
    beasts = tuple(Creature(name=f"Lurker {number}") for number in range(CREATURES))
    write_pack(folder / "Omens.zip", Pack(manifest=Manifest(name="Omens"), tables=tables, creatures=beasts), {})
    return folder / "Omens.zip"


def notes(folder: Path) -> Path:
    (folder / "Notes").mkdir()
    for number in range(NOTES):
        text = f"The miners tell of it. See [[Tale {(number + 1) % NOTES}]].\n\n" * 10
        _written(folder / "Notes" / f"Tale {number}.md", text)
    return folder / "Notes"


def picture(folder: Path) -> Path:
    """Blurred noise, which is as hard to compress as a photograph."""
    width, height = (side // 8 for side in PICTURE)
    pixels = random.Random(1).randbytes(4 * width * height)
    noise = QImage(pixels, width, height, QImage.Format.Format_RGB32)
    noise.scaled(*PICTURE, mode=Qt.TransformationMode.SmoothTransformation).save(str(folder / "Cave.jpg"), quality=90)
    return folder / "Cave.jpg"


def _written(path: Path, text: str) -> Path:
    path.write_text(text, "utf-8")
    return path
