"""The plain list with headings that the backups and history screens share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHeaderView, QTreeView, QTreeWidget

from referee_screen.drawing.base.fonts import sans

_STYLE = "QHeaderView::section { background: transparent; border: none; padding: 4px 6px; }"


def listing(name: str, headings: dict[str, int]) -> QTreeWidget:
    """A list with columns. Each heading gives its width in letters, and one with none takes what is left."""
    tree = QTreeWidget()
    tree.setHeaderLabels(list(headings))
    style_as_listing(tree, name, headings)
    return tree


def style_as_listing(tree: QTreeView, name: str, headings: dict[str, int]) -> None:
    """Makes a view whose model has those headings look like a `listing`."""
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setAllColumnsShowFocus(True)
    tree.setAccessibleName(name)
    tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    tree.ensurePolished()  # or the rows are measured without the style sheet's padding
    header = tree.header()
    header.setStyleSheet(_STYLE)
    header.setFont(sans(13, QFont.Weight.DemiBold))
    header.setStretchLastSection(False)
    header.setSectionsMovable(False)
    for number, letters in enumerate(headings.values()):
        header.resizeSection(number, letters * tree.fontMetrics().horizontalAdvance("0"))
        if not letters:
            header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
