"""Sheets as SVG or PDF. Each is made in memory, because Qt does not say when a write fails and Python does."""

import base64
import re
from collections.abc import Sequence
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from referee_screen.drawing.exports.surface import DPI, SMOOTH, Sheet, saved
from referee_screen.drawing.exports.watch import Watch
from referee_screen.drawing.fonts import SANS, SERIF
from referee_screen.resources import resource

_MAKER = "Referee Screen"
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_FACES = {
    (SERIF, 700, "normal"): "Alegreya-Bold",
    (SERIF, 500, "italic"): "Alegreya-MediumItalic",
    (SANS, 400, "normal"): "SourceSans3-Regular",
    (SANS, 600, "normal"): "SourceSans3-SemiBold",
    (SANS, 700, "normal"): "SourceSans3-Bold",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*</g>\s*")
_FONT = re.compile(r'\s*font-\w+="[^"]*"')
_TEXT = re.compile(r'<text [^>]*font-family="([^"]*)"[^>]*font-weight="(\d+)" font-style="(\w+)"')


def _paint(painter: QPainter, sheet: Sheet, watch: Watch) -> None:
    with saved(painter):
        painter.setRenderHints(SMOOTH)
        sheet.paint(painter, QRectF(QRect(QPoint(), sheet.size)), watch)


def write_pdf(sheets: Sequence[Sheet], paper: str, title: str, file: BinaryIO, watch: Watch) -> None:
    def lay_paper(sheet: Sheet) -> None:
        way = QPageLayout.Orientation(int(sheet.size.width() > sheet.size.height()))
        writer.setPageLayout(QPageLayout(QPageSize(_PAPERS[paper]), way, QMarginsF()))

    made = QBuffer()
    made.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(made)
    writer.setResolution(DPI)
    writer.setTitle(_NOT_XML.sub("", title))
    writer.setCreator(_MAKER)
    lay_paper(sheets[0])
    with QPainter(writer) as painter:
        for number, sheet in enumerate(watch.through(sheets)):
            if number:
                lay_paper(sheet)
                writer.newPage()
            _paint(painter, sheet, watch)
    file.write(made.data().data())


def write_svg(sheet: Sheet, title: str, file: BinaryIO, watch: Watch) -> None:
    made, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(made)
    generator.setResolution(96)
    generator.setSize(sheet.size)
    generator.setViewBox(QRect(QPoint(), sheet.size))
    generator.setTitle(title)
    generator.setDescription(f"Made with {_MAKER}")
    with QPainter(generator) as painter:
        _paint(painter, sheet, watch)
    file.write(_with_fonts(_tidied(bytes(made.data().data()).decode(errors="replace"))).encode())


def _tidied(svg: str) -> str:
    """Qt opens a group at every change of pen, and each names the desktop's font."""
    svg = _EMPTY_GROUP.sub("", _NOT_XML.sub("", svg))
    return re.sub(r"<g [^>]*>", lambda group: _FONT.sub("", group[0]), svg)


def _with_fonts(svg: str) -> str:
    """Those that it uses go inside it, with a fallback for a program that will not read them."""
    used = {(family, int(weight), slant) for family, weight, slant in _TEXT.findall(svg)}
    faces = [
        f"@font-face{{font-family:'{family}';font-weight:{weight};font-style:{slant};src:url(data:font/ttf;base64,"
        f"{base64.b64encode(resource('fonts').joinpath(f'{name}.ttf').read_bytes()).decode()})}}\n"
        for (family, weight, slant), name in _FACES.items()
        if (family, weight, slant) in used
    ]
    for family, fallback in ((SERIF, "Georgia,serif"), (SANS, "Calibri,sans-serif")):
        svg = svg.replace(f'font-family="{family}"', f"font-family=\"'{family}',{fallback}\"")
    return svg.replace("</desc>", f"</desc>\n<style>\n{''.join(faces)}text{{font-feature-settings:'lnum'}}</style>", 1)
