"""The Journal panel: a list of entries, newest first, read from the file a page at a time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from referee_screen.common.formatting import DAY, capitalised, day_of, time_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.hexes.grid import Place
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.rules.text.prose import LinkedText, Span, linked_text
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.links.painted_prose import PaintedProse
from referee_screen.ui.core.links.prose import is_stale
from referee_screen.ui.core.links.prose_list import Index, ProseList
from referee_screen.ui.play.panels.rolls import fill_entry_menu, main_rolls, named_roll, roll_in_full
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, item, tooltip

PAGE = 40
GUTTER, DAY_HEIGHT = 52, 24
_SHORTEST_ROW = 22  # pixels
_UNIT = re.compile(r"(?<=\d) (?=(?:h|min|[cseghp]p)\b)")


@dataclass(frozen=True)
class JournalFilter:
    session: int | None = None
    topics: frozenset[Topic] = frozenset()  # empty means every topic
    bookkeeping: bool = True  # whether quiet entries are shown
    before: int = 2**62  # only entries with a lower id
    without: frozenset[int] = frozenset()  # the ids of entries to leave out


class EntryWords(NamedTuple):
    """An entry's texts, with today's names."""

    entry: Entry
    title: LinkedText
    read_aloud: LinkedText
    text: LinkedText
    spans: tuple[Span, ...]  # of all three


class JournalModel(QAbstractListModel):
    def __init__(self, controller: CampaignController, parent: QListView) -> None:
        super().__init__(parent)
        self._controller, self.filter = controller, JournalFilter()
        self.entries: list[Entry] = []
        self._before, self._all_read = 0, True
        self._next_page_timer = QTimer(self, singleShot=True, interval=0)
        self._next_page_timer.timeout.connect(lambda: self.fetchMore(QModelIndex()))
        self._words: dict[int, EntryWords] = {}
        controller.changed.connect(self._follow_renames)

    def words(self, entry: Entry) -> EntryWords:
        known = self._words.get(entry.id)
        if known is None or (known.entry is not entry and known.entry != entry):
            campaign, names = self._controller.campaign, self._controller.names
            title, aloud, text = (
                linked_text(campaign, names, one, entry.mentions, names_only=True, level=entry.level)
                if one
                else LinkedText()
                for one in (entry.title, entry.read_aloud, entry.text)
            )
            known = self._words[entry.id] = EntryWords(
                entry, title, aloud, text, title.spans + aloud.spans + text.spans
            )
        return known

    def _follow_renames(self, update: ChangeSet) -> None:
        stale = [key for key, words in self._words.items() if words.spans and is_stale(words.spans, update)]
        for key in stale:
            del self._words[key]
        if stale and not update.touches(Entry):  # new entries have the list read again anyway
            self.layoutChanged.emit()

    def reload(self, most: int = PAGE) -> None:
        """Reads only the first page again, so that a move costs the same however far the journal was scrolled."""
        self.beginResetModel()
        self._before = self.filter.before
        self.entries = self._page(most)
        self._words = {one.id: self._words[one.id] for one in self.entries if one.id in self._words}
        self.endResetModel()

    def _page(self, most: int = PAGE) -> list[Entry]:
        wanted, most = self.filter, most if self.filter.bookkeeping else 5 * most
        read = self._controller.engine.search_entries(
            "", before=self._before, most=most, session=wanted.session, topics=wanted.topics
        )
        self._before, self._all_read = read[-1].id if read else 0, len(read) < most
        page = [entry for entry in read if wanted.bookkeeping or entry.weight is not Weight.QUIET]
        page = [entry for entry in page if entry.id not in wanted.without]
        # If the whole page was filtered out, a timer reads the next, so that the window stays responsive.
        if not page and not self._all_read:
            self._next_page_timer.start()
        else:
            self._next_page_timer.stop()
        return page

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            corrections = f" ({entry.corrections})" if entry.corrections else ""
            _, title, aloud, text, _ = self.words(entry)
            return f"{time_of(entry.minute)} {title.words}{corrections}. {aloud.words} {text.words}"
        if role == Qt.ItemDataRole.ToolTipRole and entry.rolls:
            return tooltip("\n".join(map(roll_in_full, entry.rolls[:20])))
        return None

    def canFetchMore(self, parent: Index) -> bool:
        return not self._all_read

    def fetchMore(self, parent: Index) -> None:
        if older := self._page():
            self.beginInsertRows(QModelIndex(), len(self.entries), len(self.entries) + len(older) - 1)
            self.entries += older
            self.endInsertRows()


class _WrappedEntry(NamedTuple):
    made_from: tuple[EntryWords, int, str]  # with the width, and the theme's name
    paragraphs: list[tuple[PaintedProse, theme.ColourToken]]
    height: int


class EntryDelegate(QStyledItemDelegate):
    right_margin = 0  # in pixels, for a subclass to draw in

    def __init__(self, view: QListView, model: JournalModel) -> None:
        super().__init__(view)
        self._viewport, self._model = view.viewport(), model
        self._wrapped: dict[int, _WrappedEntry] = {}
        self._small, self._body, self._title, self._quote = sans(12), sans(13), bold(14), serif(15, italic=True)
        self._heading_font = serif(16)

    def _paragraphs(self, words: EntryWords) -> Iterator[tuple[LinkedText, QFont, theme.ColourToken]]:
        entry, title = words.entry, words.title
        quiet = entry.weight is Weight.QUIET
        footnote = "  ·  ".join(filter(None, (capitalised(entry.corrections), *map(named_roll, main_rolls(entry)))))
        yield (
            title._replace(words=_UNIT.sub("\N{NO-BREAK SPACE}", title.words)),
            self._body if quiet else self._title,
            "muted" if quiet else "danger" if entry.weight is Weight.ALERT else "text",
        )
        # The narrow journal of play leaves out a hex's words to read aloud, which the Hex panel shows.
        if entry.read_aloud and (self.right_margin or entry.topic is not Topic.TRAVEL):
            yield words.read_aloud, self._quote, "text"
        if entry.text:
            yield words.text, self._body, "muted"
        if footnote:
            yield LinkedText(footnote), self._small, "muted"

    def _wrap(self, entry: Entry) -> _WrappedEntry:
        made_from = words, width, _ = self._model.words(entry), self._width(), theme.current().name
        wrapped = self._wrapped.get(entry.id)
        if wrapped is None or wrapped.made_from != made_from:
            if len(self._wrapped) > len(self._model.entries) + PAGE:
                self._wrapped = {
                    one.id: self._wrapped[one.id] for one in self._model.entries if one.id in self._wrapped
                }
            paragraphs = [(PaintedProse(text, font, width), token) for text, font, token in self._paragraphs(words)]
            height = sum(prose.height for prose, _ in paragraphs)
            wrapped = self._wrapped[entry.id] = _WrappedEntry(made_from, paragraphs, height)
        return wrapped

    def _width(self) -> int:
        return max(60, self._viewport.width() - GUTTER - theme.GAP - self.right_margin)

    def heading(self, entry: Entry) -> str:
        return f"Day {day_of(entry.minute):,}"

    def _starts_a_day(self, row: int) -> bool:
        entry, above = self._model.entries[row], self._model.entries[row - 1]
        if row and entry.minute // DAY == above.minute // DAY and entry.session == above.session:
            return False  # which is quicker to tell than by wording both headings
        return row == 0 or self.heading(entry) != self.heading(above)

    def _heading_height(self, row: int) -> int:
        return DAY_HEIGHT if self._starts_a_day(row) else 0

    def top_of(self, index: Index, box: QRect) -> int:
        return box.top() + self._heading_height(index.row()) + 2

    def span_at(self, index: Index, box: QRect, point: QPoint) -> Span | None:
        """The link under this point of the row that fills `box`."""
        entry, top = self._model.entries[index.row()], self.top_of(index, box)
        for prose, _ in self._wrap(entry).paragraphs:
            if top <= point.y() < top + prose.height:
                return prose.span_at(point - QPoint(GUTTER, top))
            top += prose.height
        return None

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = index.row()
        return QSize(GUTTER, self._wrap(self._model.entries[row]).height + 4 + self._heading_height(row))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self._model.entries[index.row()], QRect(option.rect)
        painter.save()
        if self._starts_a_day(index.row()):
            painter.setFont(self._heading_font)
            painter.setPen(theme.colour("accent"))
            painter.drawText(
                QRect(theme.MARGIN, box.top(), box.width(), DAY_HEIGHT),
                Qt.AlignmentFlag.AlignVCenter,
                self.heading(entry),
            )
            box.setTop(box.top() + DAY_HEIGHT)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("accent_wash"))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, theme.colour("raised"))
        top = box.top() + 2
        painter.setFont(self._body)
        painter.setPen(theme.colour("muted"))
        painter.drawText(QRect(theme.MARGIN, top, GUTTER, 20), 0, time_of(entry.minute))
        for prose, token in self._wrap(entry).paragraphs:
            painter.setPen(theme.colour(token))
            prose.paint(painter, QPoint(GUTTER, top))
            top += prose.height
        painter.restore()


class JournalView(ProseList):
    """The list of entries that both play's panel and prep's journal page are built on."""

    def __init__(
        self,
        controller: CampaignController,
        show_hex: Callable[[int, Place], None],
        rows: type[EntryDelegate] = EntryDelegate,
    ) -> None:
        super().__init__(controller, "Journal")
        self._show_hex = show_hex
        self.journal = JournalModel(controller, self)
        self.setModel(self.journal)
        self.rows = rows(self, self.journal)
        self.setItemDelegate(self.rows)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.journal.modelReset.connect(self.scrollToTop)

    def span_in_row(self, index: Index, point: QPoint) -> Span | None:
        return self.rows.span_at(index, self.visualRect(index), point)

    def go_to(self, entry: Entry) -> None:
        if self._controller.campaign.hex(entry.level, entry.place):
            self._show_hex(entry.level, entry.place)

    def scroll_to_entry(self, entry_id: int) -> None:
        """Reads back as far as the entry, and brings it into view."""
        journal = self.journal
        while journal.canFetchMore(QModelIndex()) and not (journal.entries and journal.entries[-1].id <= entry_id):
            journal.fetchMore(QModelIndex())
        for row, entry in enumerate(journal.entries):
            if entry.id == entry_id:
                self.scrollTo(journal.index(row))

    def _menu(self, point: QPoint) -> None:
        index = self.indexAt(point)
        if index.isValid():
            entry, menu = self.journal.entries[index.row()], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            item(menu, f"Show {entry.place.label} on the map", lambda: self.go_to(entry))
            fill_entry_menu(self._controller, entry, self.window(), menu, lambda: self.scroll_to_entry(entry.id))
            menu.popup(self.viewport().mapToGlobal(point))


class JournalPanel(JournalView):
    """What has gone before. An entry comes here when Now has done with it."""

    def __init__(
        self,
        controller: CampaignController,
        show_hex: Callable[[int, Place], None],
        said_in_now: Callable[[], frozenset[int]],
    ) -> None:
        super().__init__(controller, show_hex)
        self._said_in_now = said_in_now
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or all beneath it would be painted too
        self.reload()
        self.clicked.connect(lambda index: self.go_to(self.journal.entries[index.row()]))
        controller.changed.connect(self._changed)

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Entry) or self._said_in_now() != self.journal.filter.without:
            self.reload()

    def reload(self) -> None:
        """Reads only enough to fill the panel, since Qt measures every row. Scrolling reads more."""
        self.journal.filter = JournalFilter(without=self._said_in_now())
        self.journal.reload(self.viewport().height() // _SHORTEST_ROW + 2 + len(self.journal.filter.without))
        if self.isVisible():
            self.executeDelayedItemsLayout()  # or the new entries would come a frame after the rest of the act

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
            if not self.journal.entries:
                painter.setPen(theme.colour("muted"))
                inside = self.viewport().rect().adjusted(theme.MARGIN, 0, -theme.MARGIN, 0)
                painter.drawText(
                    inside, Qt.TextFlag.TextWordWrap, "What has happened is kept here, once it leaves Now."
                )
        super().paintEvent(event)
