"""Writes a hex map for Tiled with as many hexes as ours, tiles cut from our art, and a picture of the same size."""

import sys
from contextlib import closing
from pathlib import Path
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPainterPath, QPolygonF

from referee_screen.drawing.base.style import STYLES
from referee_screen.drawing.hexes.paint import paint_map
from referee_screen.hexes import layout
from referee_screen.hexes.scene import Scene
from referee_screen.scenes.level import referee_scene
from referee_screen.storage.store import Store

WIDTH, HEIGHT, SIDE = 116, 100, 58
TILES, HEXES_A_SIDE = 256, 100
STYLE = STYLES["parchment"]


def write_tiles(scene: Scene, path: Path) -> None:
    sheet = QImage(WIDTH, HEIGHT * TILES, QImage.Format.Format_ARGB32_Premultiplied)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        for number, place in enumerate(Random(1).sample(sorted(scene.hexes), TILES)):
            centre, outline = QPointF(*layout.centre(place)), QPainterPath()
            outline.addPolygon(QPolygonF([QPointF(*corner) + centre for corner in layout.CORNERS]))
            painter.resetTransform()
            painter.translate(QPointF(WIDTH / 2, HEIGHT * (number + 0.5)) - centre)
            painter.setClipPath(outline)
            paint_map(painter, scene, QRectF(outline.boundingRect()), STYLE, HEIGHT)
    if not sheet.save(str(path)):
        raise OSError(f"{path} could not be written.")


def write_map(path: Path, width: int, height: int) -> None:
    """Empty cells stand where our picture has its title and legend."""
    columns, rows = (width - (WIDTH - SIDE) // 2) // ((WIDTH + SIDE) // 2), (height - HEIGHT // 2) // HEIGHT
    random = Random(1)
    cells = ",".join(
        str(random.randint(1, TILES) if max(column, row) < HEXES_A_SIDE else 0)
        for row in range(rows)
        for column in range(columns)
    )
    path.write_text(
        f'<map version="1.8" orientation="hexagonal" width="{columns}" height="{rows}" tilewidth="{WIDTH}"'
        f' tileheight="{HEIGHT}" hexsidelength="{SIDE}" staggeraxis="x" staggerindex="odd">'
        f'<tileset firstgid="1" name="art" tilewidth="{WIDTH}" tileheight="{HEIGHT}" tilecount="{TILES}" columns="1">'
        f'<image source="tiles.png" width="{WIDTH}" height="{HEIGHT * TILES}"/></tileset>'
        f'<layer name="hexes" width="{columns}" height="{rows}"><data encoding="csv">{cells}</data></layer></map>'
    )


if __name__ == "__main__":
    campaign, folder = map(Path, sys.argv[1:3])
    app = QGuiApplication(["bench", "-platform", "offscreen"])
    with closing(Store.open(campaign, to_write=False)) as store:
        level = referee_scene(store.load(), 1)
    write_tiles(level, folder / "tiles.png")
    write_map(folder / "map.tmx", *map(int, sys.argv[3:]))
