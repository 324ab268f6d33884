"""The gazetteer's pages: a cover and contents, each level's map and key, and the tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from referee_screen.common.formatting import counted
from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import STYLES
from referee_screen.export.gather import level_title
from referee_screen.export.gazetteer.columns import Placed, flow_into_columns
from referee_screen.export.gazetteer.entries import chapter_blocks, table_blocks
from referee_screen.export.request import ExportRequest
from referee_screen.export.sheets import frame
from referee_screen.export.sheets.bare_map import BareMap
from referee_screen.export.sheets.framed_sheet import Frame, MapSheet, map_area, map_page
from referee_screen.export.sheets.multipage import tiles
from referee_screen.export.sheets.surface import MM, Sheet, paper_size, saved_state
from referee_screen.export.sheets.typesetting import (
    LEADING,
    Block,
    Inks,
    PageFigure,
    Paragraph,
    TextRun,
    Typeface,
    Typesetter,
    font_of,
    write_line,
)
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.layout import ACROSS
from referee_screen.hexes.scene import Scene
from referee_screen.players.gazetteer import Gazetteer

_MARGINS = QMarginsF(16, 21, 16, 19) * MM
_GUTTER = 7 * MM
_OPENING = 15 * MM  # the height of a part's title
_ON_THE_COVER = 7  # lines of contents
_TABLES = "Encounter tables"


class _Part(NamedTuple):
    """One entry of the contents: a level, or the tables."""

    title: str
    detail: str
    pages: list[Sheet]


def _body(paper: QSize) -> QRectF:
    return QRectF(QPointF(), QSizeF(paper)) - _MARGINS


@dataclass(frozen=True)
class _TextPage:
    size: QSize
    setter: Typesetter
    placed: list[Placed]
    campaign: str
    part: str
    hex_range: str  # the first and last hex on the page, for its header
    is_first: bool  # it is the first page of its part

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        inks, body, small = self.setter.inks, _body(self.size), font_of(Typeface.ALOUD, 34)
        painter.fillRect(area, inks.paper)
        head = body.top() - 7 * MM
        words = self.campaign if self.is_first else f"{self.campaign}  ·  {self.part}"
        write_line(painter, frame.fitted(words, small, body.width() - 36 * MM), small, inks.muted, body.left(), head)
        write_line(painter, self.hex_range, font_of(Typeface.STRONG, 40), inks.accent, body.right(), head, 1)
        if self.is_first:
            large = font_of(Typeface.HEADING, 92)
            title = frame.fitted(self.part, large, body.width())
            write_line(painter, title, large, inks.text, body.left(), body.top() + 7 * MM)
        for block, box, lines in self.placed:
            progress.check()
            if isinstance(block, PageFigure):
                block.paint(painter, box)
            else:
                self.setter.paint(painter, block, box, lines)


@dataclass(frozen=True)
class _Numbered:
    """A page with its page number. Full-page maps show none."""

    sheet: Sheet
    number: int
    inks: Inks

    @property
    def size(self) -> QSize:
        return self.sheet.size

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        self.sheet.paint(painter, area, progress)
        if not isinstance(self.sheet, MapSheet):
            x, y = _body(self.size).right(), self.size.height() - 9.5 * MM
            write_line(painter, str(self.number), font_of(Typeface.STRONG, 36), self.inks.muted, x, y, 1)


@dataclass(frozen=True)
class _Cover:
    size: QSize
    gazetteer: Gazetteer
    request: ExportRequest
    contents: Sequence[PageFigure]

    def paint(self, painter: QPainter, area: QRectF, progress: Progress) -> None:
        style = STYLES[self.request.style]
        inks, body = Inks.of(style), _body(self.size) - QMarginsF(12, 10, 12, 6) * MM
        setter, middle = Typesetter(inks), body.center().x()
        painter.fillRect(area, style.background)
        name = (TextRun(frame.one_line(self.gazetteer.name), Typeface.HEADING),)
        for size in (150, 120, 90, 64):
            title = Paragraph(name, size, centred=True)
            if (lines := setter.lay_out(title, body.width()).lineCount()) * size <= 300:
                break
        write_line(painter, "A gazetteer of", font_of(Typeface.ALOUD, 64), inks.text, middle, body.top() + 4 * MM, 0.5)
        box = QRectF(body.left(), body.top() + 8 * MM, body.width(), lines * size * LEADING)
        setter.paint(painter, title, box, range(lines))
        with saved_state(painter):
            painter.translate(middle, box.bottom() + 5 * MM)
            painter.scale(3.4, 3.4)
            frame.paint_flourish(painter, style, 0j, 170)
        edition = (
            "The players’ edition" if self.gazetteer.for_players else "The referee’s edition: not for players’ eyes"
        )
        write_line(painter, edition, font_of(Typeface.ALOUD, 52), inks.text, middle, box.bottom() + 15 * MM, 0.5)
        y = body.bottom() - sum(line.height for line in self.contents)
        self._paint_vignette(
            painter, QRectF(QPointF(body.left(), box.bottom() + 22 * MM), QPointF(body.right(), y - 6 * MM)), progress
        )
        for line in self.contents:
            line.paint(painter, QRectF(body.left() + 10 * MM, y, body.width() - 20 * MM, line.height))
            y += line.height
        Frame(self.size, style, 3.4, None, 5 * MM).paint(painter)

    def _paint_vignette(self, painter: QPainter, room: QRectF, progress: Progress) -> None:
        """Paints the cover's picture: the most central hex of the first level, and its neighbours."""
        whole = self.gazetteer.chapters[0].scene
        heart = min(whole.hexes, key=lambda place: (place.distance(CENTRE), place), default=CENTRE)
        near = {
            place: replace(cell, sites=(), label="", land=None, name="")
            for place, cell in whole.hexes.items()
            if place.distance(heart) <= 1
        }
        scene = Scene(whole.level, "", near)
        area = map_area(scene)
        zoom = min(room.width() / area.width(), room.height() / area.height(), 60 * MM / ACROSS)
        plain = replace(self.request, numbers=False, grid=True)
        origin = room.center() - area.center() * zoom
        BareMap(scene, plain, self.size, origin, zoom * ACROSS, on_paper=True).paint(painter, room, progress)


def _paint_contents_line(inks: Inks, part: _Part, page: Callable[[], int], painter: QPainter, box: QRectF) -> None:
    font, small, baseline = font_of(Typeface.HEADING, 48), font_of(Typeface.ALOUD, 38), box.bottom() - 2 * MM
    x = box.left() + write_line(
        painter, frame.fitted(part.title, font, box.width() * 0.6), font, inks.text, box.left(), baseline
    )
    x += 3 * MM + write_line(painter, part.detail, small, inks.muted, x + 3 * MM, baseline)
    end = box.right() - write_line(
        painter, str(page()), font_of(Typeface.STRONG, 44), inks.accent, box.right(), baseline, 1
    )
    painter.setPen(QPen(inks.rule, 3, Qt.PenStyle.DotLine))
    painter.drawLine(QPointF(x + 2 * MM, baseline), QPointF(end - 2 * MM, baseline))


def booklet(gazetteer: Gazetteer, request: ExportRequest, progress: Progress) -> list[Sheet]:
    """Lays out every page of the gazetteer."""
    paper, inks = paper_size(request.paper), Inks.of(STYLES[request.style])
    setter, body = Typesetter(inks), _body(paper)
    width = (body.width() - _GUTTER) / 2
    two = [QRectF(left, body.top(), width, body.height()) for left in (body.left(), body.right() - width)]

    def text_pages(title: str, blocks: Iterable[Block], columns: list[QRectF]) -> list[Sheet]:
        pages: list[Sheet] = []
        carried: list[str] = []
        for placed in flow_into_columns(blocks, columns, setter, progress, first_top=_OPENING):
            topics = [one.block.topic for one in placed if one.block.topic]
            topics = topics if placed and placed[0].block.topic else carried + topics
            hex_range, carried = " – ".join(dict.fromkeys(topics[:1] + topics[-1:])), topics[-1:]
            pages.append(_TextPage(paper, setter, placed, gazetteer.name, title, hex_range, is_first=not pages))
        return pages

    parts = []
    for chapter in gazetteer.chapters:
        scene, title = chapter.scene, level_title(chapter.scene.level, chapter.scene.title)
        whole_map = map_page(scene, replace(request, title=True), paper, gazetteer.name, may_turn=False)
        maps: list[Sheet] = [whole_map, *tiles(scene, request, paper, gazetteer.name, inks)]
        key = text_pages(title, chapter_blocks(chapter, request, width), two)
        parts.append(_Part(title, _counts(len(scene.hexes), sum(len(one.sites) for one in chapter.hexes)), maps + key))
    if gazetteer.tables:
        parts.append(_Part(_TABLES, "", text_pages(_TABLES, table_blocks(gazetteer.tables), two)))

    def page_of(part: int) -> int:
        return len(front) + sum(len(one.pages) for one in parts[:part]) + 1

    lines = [
        PageFigure(8 * MM, partial(_paint_contents_line, inks, part, partial(page_of, number)), before=0)
        for number, part in enumerate(parts)
    ]
    is_short = len(lines) <= _ON_THE_COVER
    front: list[Sheet] = [_Cover(paper, gazetteer, request, lines if is_short else ())]
    front += [] if is_short else text_pages("Contents", lines, [body])
    rest = [*front[1:], *(page for part in parts for page in part.pages)]
    return [front[0], *(_Numbered(page, number, inks) for number, page in enumerate(rest, 2))]


def _counts(hexes: int, sites: int) -> str:
    words = counted(hexes, "hex", "hexes")
    return f"{words}, {counted(sites, 'structure')}" if sites else words
