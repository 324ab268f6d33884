"""The timeline: what the factions have done, newest first. Its rows are painted, and laid out a page at a time."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from referee_screen.common.formatting import day_of
from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.model.reference import Reference
from referee_screen.model.story.news import News
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import link_name
from referee_screen.rules.core.references import exists
from referee_screen.rules.text.prose import LinkedText, Span, linked_text
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.painted_prose import PaintedProse
from referee_screen.ui.core.links.prose_list import Index, ProseList
from referee_screen.ui.prep.map.base import samples
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold
from referee_screen.ui.widgets.icons import icon

PAGE = 40
_DAY_HEIGHT, _NOTE_HEIGHT, _GUTTER, _EMBLEM, _PAD = 26, 18, 30, 18, 4  # pixels


def _heard_words(news: News) -> str:
    return "" if news.heard is None else f"The players heard this on day {day_of(news.heard):,}"


class NewsModel(QAbstractListModel):
    def __init__(self, controller: CampaignController, parent: QListView) -> None:
        super().__init__(parent)
        self._controller = controller
        self.news: list[News] = []
        self._rows = 0
        self._linked: dict[tuple[int, str], LinkedText] = {}
        self._names: dict[Reference, str] = {}  # of the things that those texts link to

    def _name_today(self, thing: Reference) -> str:
        campaign = self._controller.campaign
        return link_name(campaign, thing) if exists(campaign, thing) else ""

    def show_news(self, news: list[News]) -> None:
        """The same news keeps its place in the view, and is laid out again only if it reads differently."""
        is_renamed = any(self._name_today(thing) != name for thing, name in self._names.items())
        if is_renamed:
            self._linked, self._names = {}, {}
        if [one.id for one in news] != [one.id for one in self.news]:
            self.beginResetModel()
            self.news, self._rows = news, min(PAGE, len(news))
            self.endResetModel()
        elif is_renamed or news != self.news:
            self.news = news
            self.layoutChanged.emit()

    def linked(self, news: News) -> LinkedText:
        if (key := (news.id, news.text)) not in self._linked:
            campaign, names = self._controller.campaign, self._controller.names
            level = news.place.hex_key[0] if news.place else None
            self._linked[key] = linked_text(campaign, names, news.text, news.mentions, names_only=True, level=level)
            new = (span.to for span in self._linked[key].spans if span.to and span.to not in self._names)
            self._names |= {thing: self._name_today(thing) for thing in new}
        return self._linked[key]

    def rowCount(self, parent: Index | None = None) -> int:
        return self._rows

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        news = self.news[index.row()]
        when = f"Day {day_of(news.minute):,}{', a goal is finished' if news.is_ending else ''}"
        return f"{when}. {self.linked(news).words} {_heard_words(news)}".strip()

    def canFetchMore(self, parent: Index) -> bool:
        return self._rows < len(self.news)

    def fetchMore(self, parent: Index) -> None:
        if (rows := min(self._rows + PAGE, len(self.news))) > self._rows:
            self.beginInsertRows(QModelIndex(), self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()


class _NewsRows(QStyledItemDelegate):
    def __init__(self, controller: CampaignController, view: QListView, model: NewsModel) -> None:
        super().__init__(view)
        self._controller, self._view, self._model = controller, view, model
        self._step, self._ending = sans(13), bold(13)
        self._heights: dict[tuple[str, bool], int] = {}
        self._measured_at = 0

    def _width(self) -> int:
        return max(60, self._view.viewport().width() - _GUTTER - theme.GAP - _PAD)

    def _prose(self, news: News) -> PaintedProse:
        return PaintedProse(self._model.linked(news), self._ending if news.is_ending else self._step, self._width())

    def _heading_height(self, row: int) -> int:
        news = self._model.news
        return _DAY_HEIGHT if row == 0 or day_of(news[row].minute) != day_of(news[row - 1].minute) else 0

    def _corner(self, index: Index, box: QRect) -> QPoint:
        """Where the words of the row that fills `box` begin."""
        return QPoint(_GUTTER, box.top() + self._heading_height(index.row()) + _PAD)

    def span_at(self, index: Index, box: QRect, point: QPoint) -> Span | None:
        return self._prose(self._model.news[index.row()]).span_at(point - self._corner(index, box))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        news = self._model.news[index.row()]
        if self._measured_at != self._width():
            self._measured_at, self._heights = self._width(), {}
        if (key := (self._model.linked(news).words, news.is_ending)) not in self._heights:
            self._heights[key] = self._prose(news).height
        note = 0 if news.heard is None else _NOTE_HEIGHT
        return QSize(_GUTTER, self._heading_height(index.row()) + self._heights[key] + note + 2 * _PAD + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        news, box = self._model.news[index.row()], option.rect
        corner, prose = self._corner(index, box), self._prose(news)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if heading := self._heading_height(index.row()):
            painter.setFont(serif(16))
            painter.setPen(theme.colour("accent"))
            line = QRect(0, box.top(), box.width(), heading)
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, f"Day {day_of(news.minute):,}")
        if news.is_ending:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent_wash"))
            painter.drawRoundedRect(box.adjusted(0, heading, -_PAD, -2), 6, 6)
        if faction := self._controller.campaign.get(Faction, news.faction):
            samples.land(faction.hue)(painter, QRectF(6, corner.y() + 1, _EMBLEM, _EMBLEM))
        painter.setPen(theme.colour("text"))
        prose.paint(painter, corner)
        if news.heard is not None:
            top = corner.y() + prose.height
            icon("eye", "muted").paint(painter, QRect(_GUTTER, top + 3, 13, 13))
            painter.setFont(sans(12))
            painter.setPen(theme.colour("muted"))
            line = QRect(_GUTTER + 18, top, self._width(), _NOTE_HEIGHT)
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, _heard_words(news))
        painter.restore()


class Timeline(ProseList):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller, "What has happened")
        self.news = NewsModel(controller, self)
        self._rows = _NewsRows(controller, self, self.news)
        self.setModel(self.news)
        self.setItemDelegate(self._rows)
        self.news.modelReset.connect(self.scrollToTop)

    def span_in_row(self, index: Index, point: QPoint) -> Span | None:
        return self._rows.span_at(index, self.visualRect(index), point)
