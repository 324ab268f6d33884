"""The list at the side of a page: names, each with a word or a number at its right."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from referee_screen.ui.widgets import theme


class _Aside(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        option.palette.setColor(QPalette.ColorRole.Text, theme.colour("muted"))


def side_list(name: str) -> QTreeWidget:
    """A list of names, each with a word or a number at its right."""
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setColumnCount(2)
    tree.setItemDelegateForColumn(1, _Aside(tree))
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    header = tree.header()
    header.setStretchLastSection(False)
    header.setMinimumSectionSize(0)
    header.setSectionResizeMode(0, header.ResizeMode.Stretch)
    header.setSectionResizeMode(1, header.ResizeMode.ResizeToContents)
    return tree


@contextmanager
def refilling(tree: QTreeWidget) -> Iterator[None]:
    """Keeps a long `side_list` quiet while it is filled, and then fits its right column to the widest words.

    Qt would measure every line, again and again, though few of them differ.
    """
    tree.blockSignals(True)
    tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
    try:
        yield
    finally:
        tree.ensurePolished()
        asides = {line.text(1): line for line in _lines_under(tree.invisibleRootItem())}
        if asides:
            widest = asides[max(asides, key=tree.fontMetrics().horizontalAdvance)]
            tree.setColumnWidth(1, tree.sizeHintForIndex(tree.indexFromItem(widest, 1)).width())
        tree.blockSignals(False)


def _lines_under(parent: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    for number in range(parent.childCount()):
        if (line := parent.child(number)) and not line.isHidden():
            yield line
            yield from _lines_under(line)
