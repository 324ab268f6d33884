"""Exports made the way the dialog and the command line make them, and read back."""

import re
from xml.etree import ElementTree

import numpy as np
from pypdf import PdfReader
from pypdf.generic import DecodedStreamObject, NameObject
from PySide6.QtGui import QImage

from referee_screen.export import exporter
from referee_screen.export.gather import gather
from referee_screen.export.request import ExportRequest, format_of


def prepared_export(campaign, name, pictures=lambda _: None, **options):
    request = ExportRequest(file_format=format_of(name), **{"level": 1} | options)
    return exporter.prepare(gather(campaign, request, pictures), request)


def exported(campaign, path, progress=None, **options):
    """The files that were written."""
    return exporter.write(prepared_export(campaign, path, **options), path, replace=False, progress=progress)


def pixels_of(path):
    image = QImage(str(path)).convertToFormat(QImage.Format.Format_RGB32)
    assert not image.isNull()
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(np.int16)


def pages_of(path):
    pages = PdfReader(path).pages
    for page in pages:
        # Reading the lines of a map would take far longer than reading its words.
        words = DecodedStreamObject()
        drawn = re.sub(rb"(?m)^(.* [mlc]|h|[fSB]\*?)\n", b"", page.get_contents().get_data())
        # So would reading a line a letter at a time, which is how Qt writes it.
        words.set_data(re.sub(rb"> Tj\n[\d.]+ 0 Td <", b"", drawn))
        page[NameObject("/Contents")] = words
    return [" ".join(page.extract_text().split()) for page in pages]


def bookmarks_of(path):
    """The title, depth and page of each."""
    reader = PdfReader(path)

    def flattened(items, depth):
        for one in items:
            if isinstance(one, list):
                yield from flattened(one, depth + 1)
            else:
                yield one.title, depth, reader.get_destination_page_number(one) + 1

    return list(flattened(reader.outline, 0))


def words_of(path):
    if path.suffix == ".pdf":
        titles = [title for title, _, _ in bookmarks_of(path)]
        return " ".join([*pages_of(path), *titles, *PdfReader(path).metadata.values()])
    if path.suffix == ".svg":
        return "".join(ElementTree.parse(path).getroot().itertext())
    return path.read_bytes().decode("latin-1")


def undated(path):
    return re.sub(rb"D(?::|\\072)\d{14}|\d{4}-\d\d-\d\dT[\d:]{8}|uuid:[-\w]+|/ID \[.*\]", b"", path.read_bytes())
