"""The list of search results, in groups: each has a title, where it is, and an excerpt."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.engine.search import Hit, HitGroup
from referee_screen.ui.core.links.prose_list import Index
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold
from referee_screen.ui.widgets.typing_keys import ENTER

_LINE = 20
_WRAP = Qt.TextFlag.TextWordWrap


class _Rows(QStyledItemDelegate):
    def __init__(self, view: "Results") -> None:
        super().__init__(view)
        self._view, self._title, self._body = view, bold(), sans(13)

    def _room(self) -> QRect:
        return QRect(0, 0, max(60, self._view.viewport().width() - 2 * theme.MARGIN), 10_000)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        hit = self._view.hits[index.row()]
        more = QFontMetrics(self._body).boundingRect(self._room(), _WRAP, hit.excerpt).height() if hit.excerpt else 0
        return QSize(60, 36 if index.row() in self._view.headings else _LINE + more + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, box = self._view.hits[index.row()], option.rect.adjusted(theme.MARGIN, 4, -theme.MARGIN, -4)
        painter.save()
        is_more = index.row() in self._view.more_of
        if index.row() in self._view.headings:
            painter.setFont(serif(18))
            painter.setPen(theme.colour("accent"))
            painter.drawText(box, Qt.AlignmentFlag.AlignBottom, hit.title)
        else:
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(option.rect, theme.colour("accent_wash"))
            elif (hit.to or is_more) and option.state & QStyle.StateFlag.State_MouseOver:
                painter.fillRect(option.rect, theme.colour("raised"))
            painter.setFont(self._body if is_more else self._title)
            painter.setPen(theme.colour("accent" if is_more else "text"))
            metrics = painter.fontMetrics()
            title = metrics.elidedText(" ".join(hit.title.split()), Qt.TextElideMode.ElideRight, box.width() - 200)
            painter.drawText(box, 0, title)
            painter.setFont(self._body)
            painter.setPen(theme.colour("muted"))
            painter.drawText(box.adjusted(metrics.horizontalAdvance(title) + 12, 1, 0, 0), 0, hit.where)
            painter.drawText(box.adjusted(0, _LINE, 0, 0), _WRAP, hit.excerpt)
        painter.restore()


class Results(QListWidget):
    chosen = Signal(int)  # a place in `hits`

    def __init__(self, name: str) -> None:
        super().__init__()
        self.hits: list[Hit] = []  # one for each row
        self.headings: set[int] = set()  # the rows that are
        self.more_of: dict[int, str] = {}  # by row, the title of the group that it would show more of
        self.setAccessibleName(name)
        self.setItemDelegate(_Rows(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: self.chosen.emit(index.row()))

    def show_groups(self, groups: Sequence[HitGroup]) -> None:
        self.clear()
        self.hits, self.headings, self.more_of = [], set(), {}
        for group in groups:
            self.add_group(group)

    def add_group(self, group: HitGroup, more: str = "Show more") -> None:
        if group.title:
            self.headings.add(len(self.hits))
            self._add(Hit(None, group.title)).setFlags(Qt.ItemFlag.NoItemFlags)
        for hit in group.hits:
            self._add(hit)
        if group.has_more:
            self.more_of[len(self.hits)] = group.title
            self._add(Hit(None, more))

    def _add(self, hit: Hit) -> QListWidgetItem:
        self.hits.append(hit)
        return QListWidgetItem(f"{hit.title}. {hit.where}. {hit.excerpt}", self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)
