"""An export in two steps: `prepare` lays it out and refuses what cannot be done, and `write` makes its files."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from PySide6.QtGui import QPaintEngine

from referee_screen.common.formatting import counted
from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import STYLES
from referee_screen.engine.new import file_stem
from referee_screen.export.gather import Material, level_title
from referee_screen.export.gazetteer.booklet import booklet
from referee_screen.export.json_map import check_export_target, map_json
from referee_screen.export.request import SMALLEST_HEX, USUAL_HEX, USUAL_SQUARE, ExportRequest, FileFormat
from referee_screen.export.sheets import vtt
from referee_screen.export.sheets.bare_map import MAX_AS_LINES
from referee_screen.export.sheets.framed_sheet import MapSheet, map_page, map_sheet, plan_sheet
from referee_screen.export.sheets.multipage import tiles
from referee_screen.export.sheets.surface import MM, Sheet, paper_size
from referee_screen.export.sheets.typesetting import Inks
from referee_screen.export.writers import raster, vector
from referee_screen.hexes.scene import Scene
from referee_screen.storage.atomic_write import whole_file

_COMFORTABLE_PIXELS = 40_000_000
_LEGIBLE = 7 * MM  # across a printed hex


class ExportFile(NamedTuple):
    """One file."""

    title: str
    sheets: Sequence[Sheet]
    ending: str = ""  # of its name, where there is one for each level
    settings: str = ""  # for a file beside it


@dataclass(frozen=True)
class Proof:
    material: Material
    order: ExportRequest
    documents: Sequence[ExportFile]
    warnings: Sequence[str] = ()
    pixels: int | None = None  # across a hex or a square

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for document in self.documents for sheet in document.sheets]

    @property
    def size_words(self) -> str:
        sheets = self.sheets
        if self.order.form is FileFormat.JSON:
            return f"{counted(sum(len(scene.hexes) for scene in self.material.scenes), 'hex', 'hexes')}."
        if self.order.form is FileFormat.PDF:
            return f"{counted(len(sheets), 'page')} of {self.order.paper.capitalize()}."
        size = max((sheet.size for sheet in sheets), key=lambda size: size.width() * size.height())
        several = f"{len(sheets)} pictures, the largest " if len(sheets) > 1 else ""
        return f"{several}{size.width():,} by {size.height():,} pixels."

    def paths(self, path: Path) -> list[Path]:
        """Every file that writing it to that name would make."""
        return [one for document in self.documents for one in _paths(document, path)]


def _paths(document: ExportFile, path: Path) -> list[Path]:
    stem = path.stem + document.ending
    picture = path.with_name(stem + path.suffix)
    return [picture, path.with_name(f"{stem}.settings.txt")] if document.settings else [picture]


def prepare(material: Material, order: ExportRequest, progress: Progress | None = None) -> Proof:
    if order.form is FileFormat.JSON:
        return Proof(material, order, [ExportFile(material.campaign, [])])
    if order.form is FileFormat.PDF:
        return _for_paper(material, order, progress or Progress())
    name, size, warnings = material.campaign, order.pixels, []
    if floor := material.floor:
        size, over = size or USUAL_SQUARE, f"{name}  ·  {material.where}"
        documents = [ExportFile(f"{name}, {floor.title}", [plan_sheet(floor, order, over, size)])]
    else:
        if size is None and not order.tabletop:
            size = min(usual_hex_size(scene, order.form) for scene in material.scenes)
        documents = [_level(material, number, order, size or USUAL_HEX) for number in range(len(material.scenes))]
    sizes = [document.sheets[0].size for document in documents]
    for one in sizes:
        raster.check_size(one, order.form)
    if order.tabletop and any(max(one.width(), one.height()) > vtt.LONGEST_SIDE for one in sizes):
        warnings.append(f"Over {vtt.LONGEST_SIDE:,} pixels a side, a tabletop may not show it on every computer.")
    most = MAX_AS_LINES[QPaintEngine.Type.SVG]
    if order.form is FileFormat.SVG and any(len(scene.hexes) > most for scene in material.scenes):
        warnings.append(f"With over {most:,} hexes, the SVG holds the map as pixels. A selection would be lines.")
    return Proof(material, order, documents, warnings, size)


def _level(material: Material, number: int, order: ExportRequest, hex_px: int) -> ExportFile:
    scene = material.scenes[number]
    title = f"{material.campaign}, {level_title(scene.level, scene.title)}"
    ending = f"-level-{scene.level}" if order.level is None else ""
    if order.tabletop:
        sheet, settings = vtt.tabletop_map(scene, material.covers[number], order)
        return ExportFile(title, [sheet], ending, f"{title}\n\n{settings}")
    return ExportFile(title, [map_sheet(scene, order, hex_px, material.campaign)], ending)


def _for_paper(material: Material, order: ExportRequest, progress: Progress) -> Proof:
    name, paper, scenes = material.campaign, paper_size(order.paper), material.scenes
    sheets: list[Sheet] = []
    if floor := material.floor:
        sheet = plan_sheet(floor, order, f"{name}  ·  {material.where}", paper)
        return Proof(material, order, [ExportFile(f"{name}, {floor.title}", [sheet])])
    if book := material.gazetteer:
        scenes, sheets = tuple(chapter.scene for chapter in book.chapters), booklet(book, order, progress)
    plates: list[MapSheet] = [map_page(scene, order, paper, name) for scene in scenes]
    for plate in () if book else plates:
        sheets += [plate, *tiles(plate.map.scene, order, paper, name, Inks.of(STYLES[order.style]))]
    what = "a gazetteer" if book else level_title(scenes[0].level, scenes[0].title) if len(scenes) == 1 else "maps"
    warnings = []
    if order.tiled is None and min(plate.map.across for plate in plates) < _LEGIBLE:
        warnings.append("On one page the hexes are too small to be numbered. Tile the map over pages to read it.")
    return Proof(material, order, [ExportFile(f"{name}, {what}", sheets)], warnings)


def usual_hex_size(scene: Scene, form: FileFormat = FileFormat.PNG) -> int:
    """Smaller for a large level, so that the picture stays one that other programs will open."""
    size = map_sheet(scene, ExportRequest(), USUAL_HEX).size
    width, height = size.width(), size.height()
    longest = 0.8 * raster.LONGEST_SIDE.get(form, raster.MAX_PIXELS) / max(width, height)
    return max(SMALLEST_HEX, int(USUAL_HEX * min(1.0, longest, (_COMFORTABLE_PIXELS / (width * height)) ** 0.5)))


def suggested_name(proof: Proof) -> str:
    order = proof.order
    what = "gazetteer" if order.gazetteer else "tabletop" if order.tabletop else ""
    level = f"level {order.level}" if order.level else ""
    where = proof.material.floor.title if proof.material.floor else level
    parts = (proof.material.campaign, where, what, "players" if order.for_players else "referee")
    return ", ".join(file_stem(part) for part in parts if part)


def write(
    proof: Proof, path: Path, *, replace: bool, progress: Progress | None = None, sparing: Path | None = None
) -> list[Path]:
    """No file takes its name until all are whole."""
    progress, paths = progress or Progress(), proof.paths(path)
    for one in paths:
        check_export_target(one, sparing, replace=replace)
    with ExitStack() as files:
        for document in progress.through(proof.documents):
            picture, *beside = _paths(document, path)
            with files.enter_context(whole_file(picture, replace=replace)).open("wb") as file:
                _encode(document, proof, file, progress)
            for one in beside:
                files.enter_context(whole_file(one, replace=replace)).write_text(document.settings, "utf-8")
        progress.check()
    return paths


def _encode(document: ExportFile, proof: Proof, file: BinaryIO, progress: Progress) -> None:
    order = proof.order
    if order.form is FileFormat.JSON:
        file.write(map_json(proof.material))
    elif order.form is FileFormat.PDF:
        vector.write_pdf(document.sheets, order.paper, document.title, file, progress)
    elif order.form is FileFormat.SVG:
        vector.write_svg(document.sheets[0], document.title, file, progress)
    elif order.form is FileFormat.PNG:
        raster.write_png(document.sheets[0], file, progress)
    else:
        raster.write_lossy(document.sheets[0], order.form, file, progress)


def warnings_after(proof: Proof, paths: Sequence[Path]) -> list[str]:
    """What could not be known until the files were written."""
    if proof.order.tabletop and any(path.stat().st_size > vtt.MAX_BYTES for path in paths):
        return ["It is over 10 MB, which a tabletop may refuse. WebP, or smaller hexes, would make it smaller."]
    return []
