"""Links, dice, sums and creatures that can be clicked in a text editor."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from referee_screen.drawing.base.text import qt_length
from referee_screen.model.encounters.creature import Creature
from referee_screen.rules.text.prose import Span, SpanKind, spans_in
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import follow, span_format, span_tooltip
from referee_screen.ui.widgets import theme


def _is_click(event: QMouseEvent) -> bool:
    is_press = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
    return is_press and event.button() == Qt.MouseButton.LeftButton


class EditorLinks(QObject):
    """Underlines what can be clicked in a text editor, and follows it on Ctrl+click. The text itself is untouched.

    In an editor that is read-only, a link needs no Ctrl. `links` says where they are.
    """

    def __init__(
        self,
        controller: CampaignController,
        editor: QPlainTextEdit | QTextEdit,
        links: Callable[[], Iterable[Span]],
        *,
        names_only: bool = False,
    ) -> None:
        super().__init__(editor)
        self._controller, self._editor, self._find_links, self._names_only = controller, editor, links, names_only
        self._links: list[tuple[QTextCursor, Span]] = []
        editor.viewport().setMouseTracking(True)
        editor.viewport().installEventFilter(self)

    @property
    def spans(self) -> list[Span]:
        return [span for _, span in self._links]

    def _takes_a_plain_click(self, span: Span) -> bool:
        return span.kind is SpanKind.LINK and self._editor.isReadOnly()

    def _look(self, span: Span) -> QTextCharFormat:
        look = span_format(span)
        if self._takes_a_plain_click(span):
            look.setForeground(theme.colour("accent"))
        elif span.kind is not SpanKind.BROKEN_LINK:
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        return look

    def refresh(self) -> None:
        editor, text, controller = self._editor, self._editor.toPlainText(), self._controller
        spans = spans_in(controller.campaign, controller.names, text, self._find_links(), names_only=self._names_only)
        self._links, selections = [], []
        done = position = 0
        for span in spans:
            cursor = QTextCursor(editor.document())
            for end, mode in (
                (span.start, QTextCursor.MoveMode.MoveAnchor),
                (span.end, QTextCursor.MoveMode.KeepAnchor),
            ):
                position += qt_length(text[done:end])
                done = end
                cursor.setPosition(position, mode)
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, self._look(span)
            selections.append(selection)
            self._links.append((cursor, span))
        editor.setExtraSelections(selections)

    def cursor_at(self, point: QPoint) -> QTextCursor | None:
        """The place in the text under this point, or None on the empty part of the page."""
        nearest = self._editor.cursorForPosition(point)
        box = self._editor.cursorRect(nearest)
        return (
            nearest if abs(box.x() - point.x()) <= box.height() / 2 and box.top() <= point.y() <= box.bottom() else None
        )

    def _span_at(self, point: QPoint) -> Span | None:
        at = under.position() if (under := self.cursor_at(point)) else -1
        return next(
            (span for cursor, span in self._links if cursor.selectionStart() <= at <= cursor.selectionEnd()), None
        )

    def _hover(self, span: Span | None) -> None:
        campaign, is_plain = self._controller.campaign, bool(span and self._takes_a_plain_click(span))
        tip = ""
        if span and (not span.creature or campaign.get(Creature, span.creature)):
            tip = span_tooltip(campaign, span, "" if is_plain or span.kind is SpanKind.BROKEN_LINK else " (Ctrl+click)")
        self._editor.setToolTip(tip)
        self._editor.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_plain else Qt.CursorShape.IBeamCursor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point, has_ctrl = event.position().toPoint(), bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if event.type() == QEvent.Type.MouseMove:
            self._hover(self._span_at(point))
        elif _is_click(event):
            if has_ctrl:
                self.refresh()  # there may have been typing since
            if (span := self._span_at(point)) and (has_ctrl or self._takes_a_plain_click(span)):
                follow(self._controller, span, self._editor.window(), event.globalPosition().toPoint())
                return True
        return False
