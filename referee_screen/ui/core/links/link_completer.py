"""Completion of links: typing `[[` in a field offers anything in the campaign."""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QTextCursor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCompleter,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from referee_screen.drawing.base.text import qt_length
from referee_screen.model.reference import Mention, ReferenceKind
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.typing_keys import ENTER

if TYPE_CHECKING:
    from referee_screen.engine.link_offers import LinkOffer, LinkOffers

_OPEN_LINK = re.compile(r"\[\[([^\[\]|\n]{0,120})\Z")
_REST_OF_LINK = re.compile(r"[^\[\]|\n]{0,400}(\]\]|\|)")
_WIDTH, _KIND_WIDTH = 440, 76


class _OfferRows(QStyledItemDelegate):
    """A name, with the kind of thing at its right."""

    offers: "list[LinkOffer]"

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("hover"))
        name = QStyleOptionViewItem(option)
        name.rect = option.rect.adjusted(0, 0, -_KIND_WIDTH, 0)
        super().paint(painter, name, index)
        painter.setPen(theme.colour("muted"))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(option.rect.adjusted(0, 0, -8, 0), right, self.offers[index.row()].to.kind.value)


class LinkCompleter(QObject):
    """Attaches itself to a field. Enter, Tab or a click takes an offer, and Escape puts them away.

    With `only`, the field is for the name of one thing of those kinds, and has no brackets.
    """

    picked = Signal(object)  # a Mention, which says which of two things with one name was meant

    def __init__(
        self, controller: CampaignController, field: QPlainTextEdit | QLineEdit, *, only: Collection[ReferenceKind] = ()
    ) -> None:
        super().__init__(field)
        self._controller, self._field, self._only = controller, field, only
        self._search: LinkOffers | None = None
        self._completer: QCompleter | None = None  # made when first wanted, since most fields never are
        self._names, self._is_inserting = QStringListModel(self), False
        self.offers: list[LinkOffer] = []
        (field.textEdited if isinstance(field, QLineEdit) else field.textChanged).connect(self._typed)
        field.cursorPositionChanged.connect(self._cursor_moved)

    @property
    def _popup(self) -> QAbstractItemView | None:
        """The list, if it is open."""
        popup = self._completer.popup() if self._completer else None
        return popup if popup and popup.isVisible() else None

    def _around_cursor(self) -> tuple[str, str]:
        """The line before and after the cursor."""
        if isinstance(self._field, QLineEdit):
            line, at = self._field.text(), self._field.cursorPosition()
        else:
            line, at = self._field.textCursor().block().text(), self._field.textCursor().positionInBlock()
        before = line.encode("utf-16-le", "surrogatepass")[: 2 * at].decode("utf-16-le", "surrogatepass")
        return before, line[len(before) :]

    def _typed_name(self) -> str | None:
        """As much of a name as has been typed, or None if the cursor is not in a link."""
        before, after = self._around_cursor()
        if self._only:
            return before + after or None
        begun = _OPEN_LINK.search(before[-130:])
        return begun[1] if begun else None

    def _cursor_moved(self) -> None:
        if self._popup and self._typed_name() is None:
            self._close()

    def _typed(self) -> None:
        name = None if self._is_inserting or not self._field.hasFocus() else self._typed_name()
        if name is None:
            self._close()
            return
        from referee_screen.engine.link_offers import LinkOffers

        self._search = self._search or LinkOffers(self._controller.campaign, self._controller.selection, self._only)
        self.offers = self._search.matching(name)
        if self.offers:
            self._show_offers()
        elif self._popup:
            self._popup.hide()

    def _make_completer(self) -> QCompleter:
        completer, popup = QCompleter(self._names, self), QListView()
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setMaxVisibleItems(9)
        completer.setWidget(self._field)
        completer.setPopup(popup)
        popup.setObjectName("offers")
        popup.setAccessibleName("Things to link to")
        popup.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows = _OfferRows(popup)
        popup.setItemDelegate(self._rows)
        popup.clicked.connect(lambda index: self._take(index.row()))
        popup.installEventFilter(self)  # after the completer's, so that it sees a key first
        return completer

    def _show_offers(self) -> None:
        completer = self._completer = self._completer or self._make_completer()
        self._rows.offers = self.offers
        self._names.setStringList([offer.name for offer in self.offers])
        if isinstance(self._field, QLineEdit):
            under = self._field.rect()
        else:
            under = self._field.cursorRect().translated(self._field.viewport().pos())
            if popup := self._popup:  # it stays where it opened
                under.moveLeft(self._field.mapFromGlobal(popup.pos()).x())
        under.setWidth(_WIDTH)
        completer.complete(under)
        if popup := self._popup:
            popup.setCurrentIndex(popup.model().index(0, 0))

    def _close(self) -> None:
        self._search = None
        if self._popup:
            self._popup.hide()

    def _take(self, row: int) -> None:
        offer, typed = self.offers[row], self._typed_name() or ""
        self._close()
        if self._only:
            self.picked.emit(Mention(words=offer.name, to=offer.to))
            return
        # In a link that is already whole, the rest of the old name goes too.
        rest = _REST_OF_LINK.match(self._around_cursor()[1])
        words = offer.name + (rest[1] if rest else "]]")
        self.picked.emit(Mention(words=f"[[{offer.name}]]", to=offer.to))
        self._replace(qt_length(typed), qt_length(rest[0]) if rest else 0, words)

    def _replace(self, before: int, after: int, words: str) -> None:
        """Puts words in place of so many letters on each side of the cursor, as if they were typed."""
        self._is_inserting, field = True, self._field
        if isinstance(field, QLineEdit):
            field.setSelection(field.cursorPosition() - before, before + after)
            field.insert(words)
        else:
            cursor = field.textCursor()
            cursor.setPosition(cursor.position() - before)
            cursor.setPosition(cursor.position() + before + after, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(words)
            field.setTextCursor(cursor)
        self._is_inserting = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            return False
        if event.type() == QEvent.Type.KeyPress and (popup := self._popup):
            if event.key() == Qt.Key.Key_Escape:
                self._close()
            else:
                self._take(max(0, popup.currentIndex().row()))
        event.accept()
        return True
