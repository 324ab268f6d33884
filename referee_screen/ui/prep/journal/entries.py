"""The journal at full width, each entry with its topic, and a link to the hex wherever that changes."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyleOptionViewItem

from referee_screen.drawing.base.fonts import sans
from referee_screen.hexes.grid import Place
from referee_screen.model.journal import Entry
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose_list import Index
from referee_screen.ui.play.panels.journal import EntryDelegate, JournalView
from referee_screen.ui.play.panels.rolls import GLYPHS
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.typing_keys import ENTER

_LINK, _LINE = 110, 20


class _WideRows(EntryDelegate):
    right_margin = 250

    def heading(self, entry: Entry) -> str:
        heading = super().heading(entry)
        return f"{heading}  ·  game session {entry.session}" if entry.session else heading

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 4)

    def link(self, index: Index, box: QRect) -> QRect:
        """Where the entry's hex is written. It is empty if the entry above has said the same."""
        entries, at = self._model.entries, index.row()
        if at and (entries[at].level, entries[at].place) == (entries[at - 1].level, entries[at - 1].place):
            return QRect()
        return QRect(box.right() - _LINK, self.top_of(index, box), _LINK, _LINE)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        entry, link, font = self._model.entries[index.row()], self.link(index, option.rect), sans(13)
        left, top = option.rect.right() - self.right_margin + 16, self.top_of(index, option.rect)
        painter.save()
        icon(GLYPHS[entry.topic], "muted").paint(painter, QRect(left, top + 2, 14, 14))
        painter.setFont(font)
        painter.setPen(theme.colour("muted"))
        painter.drawText(QRect(left + 20, top, 100, _LINE), 0, entry.topic.value)
        font.setUnderline(True)
        painter.setFont(font)
        painter.setPen(theme.colour("accent"))
        if not link.isEmpty():
            painter.drawText(link, 0, f"level {entry.level}, {entry.place.label}")
        painter.restore()


class WideEntries(JournalView):
    rows: _WideRows

    def __init__(self, controller: CampaignController, show_hex: Callable[[int, Place], None]) -> None:
        super().__init__(controller, show_hex, _WideRows)
        self.setSelectionMode(QListView.SelectionMode.SingleSelection)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _linked(self, point: QPoint) -> Entry | None:
        index = self.indexAt(point)
        is_link = index.isValid() and self.rows.link(index, self.visualRect(index)).contains(point)
        return self.journal.entries[index.row()] if is_link else None

    def can_click(self, point: QPoint) -> bool:
        return super().can_click(point) or self._linked(point) is not None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (entry := self._linked(event.position().toPoint())):
            self.go_to(entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentIndex().isValid():
            self.go_to(self.journal.entries[self.currentIndex().row()])
        else:
            super().keyPressEvent(event)
