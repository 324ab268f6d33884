"""The base class and layout of the Prep pages that have a list at the side."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLayout,
    QLineEdit,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from referee_screen.common.errors import Problem
from referee_screen.model.record import Record
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.fields.form_focus import finish_typing
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import framed, label, row, say, set_look
from referee_screen.ui.widgets.slices import Work, at_once

SIDE = 274
TITLE = 26  # pixels, for the name of whatever a page shows


class PageWidget(QWidget):
    """Redraws when a kind of record that it watches has changed, but only once it is on show."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller, self._stale = controller, True
        self._is_overtaken = self._is_held = False
        self._rest_of_building = self.building()
        self.message = label(wrap=True)
        self.message.hide()
        controller.changed.connect(self._changed)

    def building(self) -> Work:
        """Makes whatever is too slow for `__init__`, before the first `refresh`.

        Put each part in its place as it is made, since a widget is styled again whenever one round it gets a parent.
        """
        yield

    def lay_out(self, side: QLayout, main: QLayout) -> None:
        left = framed(side, "panel", (theme.MARGIN, theme.MARGIN))
        left.setFixedWidth(SIDE)
        self.setLayout(row(left, framed(main, "panel"), gap=4))

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(*self.watches):
            self._stale = self._is_overtaken = True
        if self.isVisible():
            self.catch_up()

    @property
    def is_stale(self) -> bool:
        return self._stale

    def filling(self) -> Work:
        """The same as `catch_up`, with pauses. The page stays stale if they are not seen through, or it changes."""
        for step in self._rest_of_building:  # noqa: UP028, since `yield from` would end it if this work were dropped
            yield step
        if self._stale:
            self._is_overtaken = False
            yield from self.refreshing()
            self._stale = self._stale and self._is_overtaken

    def catch_up(self) -> None:
        at_once(self._rest_of_building)
        if self._stale and not self._is_held:
            self._stale = False
            self.refresh()

    def hold(self, held: bool) -> None:
        """While it is held the page does not catch up, since it is about to be turned to something else."""
        self._is_held = held
        if self.isVisible():
            self.catch_up()

    def refreshing(self) -> Work:
        """The same as `refresh`. A page that is slow to refresh adds pauses."""
        self.refresh()
        yield

    def refresh(self) -> None:
        raise NotImplementedError

    def finish_typing(self) -> None:
        finish_typing(self)

    def tell(self, text: str, tone: str = "") -> None:
        set_look(self.message, "tone", tone)
        say(self.message, text)

    def attempt(self, work: Callable[[], str | None]) -> None:
        """Runs `work`, and shows the message that it returns, or why it failed."""
        self.finish_typing()
        try:
            self.tell(work() or "")
        except (Problem, OSError) as problem:
            self.tell(str(problem), "danger")

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)


def scrolling(layout: QLayout, widest: int) -> QScrollArea:
    """A scrolling column that keeps a readable width, however wide the window."""
    sheet, area = framed(layout, margins=(24, 14)), QScrollArea()
    sheet.setMaximumWidth(widest)
    across = row()
    across.addWidget(sheet, 1)
    across.addStretch(0)
    area.setWidget(framed(across, "panel"))
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    return area


def search_box(name: str) -> QLineEdit:
    box = QLineEdit()
    box.setPlaceholderText(name)
    box.setAccessibleName(name)
    box.setClearButtonEnabled(True)
    return box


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
