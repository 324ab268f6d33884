"""Prose in which dice, sums of coin and creatures can be clicked: in a label, or with Ctrl in a text editor."""

import html
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPaintEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLabel, QMenu, QPlainTextEdit, QTextEdit, QWidget

from referee_screen.drawing.base.fonts import serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounter import Creature
from referee_screen.model.ruleset import Ruleset
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.referee.prose import SettleSum, Span, SpanKind, find_spans
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import item, set_look, tooltip


def _sum_words(span: Span) -> str:
    return f"{int(span.amount):,} sp" if span.amount.isdigit() else f"{span.amount} sp"


def span_tip(campaign: Campaign, span: Span) -> str:
    """What a click on the span does."""
    if span.kind is SpanKind.DICE:
        return f"Roll {span.amount}"
    if span.kind is SpanKind.SUM:
        return f"Gain or pay {_sum_words(span)}"
    creature = campaign.one(Creature, span.creature)
    number = span.amount or creature.number
    verb = "Bring into the fight" if campaign.encounter and campaign.encounter.round else "Start an encounter"
    return f"{verb}: {creature.called(1 if number == '1' else 2)} ({number})"


def follow(controller: CampaignController, span: Span, window: QWidget, point: QPoint) -> None:
    """Does what a click on the span does. The menu for a sum opens at this point of the screen."""
    if span.kind is SpanKind.DICE:
        controller.do(RollDice(notation=span.amount))
    elif span.kind is SpanKind.CREATURE:
        controller.do(StartEncounter(name=span.creature, number=span.amount))
    else:
        menu, words = QMenu(window), _sum_words(span)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        item(menu, f"Gain {words} as treasure", partial(controller.do, SettleSum(amount=span.amount)))
        item(menu, f"Pay {words} from the purse", partial(controller.do, SettleSum(amount=span.amount, paid=True)))
        menu.popup(point)


def _underline_colour() -> QColor:
    """A colour halfway between muted text and the panel behind it."""
    ink, paper = theme.colour("muted"), theme.colour("panel")
    return QColor((ink.red() + paper.red()) // 2, (ink.green() + paper.green()) // 2, (ink.blue() + paper.blue()) // 2)


class ProseLabel(QLabel):
    """A wrapping label for words from a table, a room or the referee. With nothing to click, it is plain text."""

    def __init__(self, controller: CampaignController, text: str = "", *, tone: theme.ColourToken = "text") -> None:
        super().__init__()
        self._controller, self._tone = controller, tone
        self._words, self._is_connected = "", False
        self.spans: tuple[Span, ...] = ()
        set_look(self, "tone", "" if tone == "text" else tone)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setText(text)

    def text(self) -> str:
        """The words, without the markup that shows their links."""
        return self._words

    def setText(self, text: str) -> None:
        spans = tuple(find_spans(self._controller.campaign, text)) if text else ()
        if (text, spans) != (self._words, self.spans):
            self._words, self.spans = text, spans
            self._show()

    def _show(self) -> None:
        self.clear()  # so that the old text is never read in the new format
        self.setToolTip("")
        self.setTextFormat(Qt.TextFormat.RichText if self.spans else Qt.TextFormat.PlainText)
        QLabel.setText(self, self._markup() if self.spans else self._words)
        if self.spans and not self._is_connected:
            self._is_connected = True
            self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
            self.linkActivated.connect(self._clicked)
            self.linkHovered.connect(self._hovered)
            self._controller.changed.connect(self._changed)

    def _markup(self) -> str:
        style = f"color:{theme.colour(self._tone).name()}; text-decoration-color:{_underline_colour().name()}"
        parts, done = [], 0
        for number, span in enumerate(self.spans):
            before, words = (html.escape(self._words[a:b]) for a, b in ((done, span.start), (span.start, span.end)))
            parts.append(f'{before}<a href="{number}" style="{style}">{words}</a>')
            done = span.end
        body = "".join((*parts, html.escape(self._words[done:]))).replace("\n", "<br>")
        return f'<span style="white-space:pre-wrap">{body}</span>'

    def _clicked(self, link: str) -> None:
        follow(self._controller, self.spans[int(link)], self.window(), QCursor.pos())

    def _hovered(self, link: str) -> None:
        self.setToolTip(tooltip(span_tip(self._controller.campaign, self.spans[int(link)])) if link else "")

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Ruleset, Creature):
            self.setText(self._words)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.spans:
            self._show()  # the theme's colours are written into the markup
        super().changeEvent(event)


class ProseQuotation(ProseLabel):
    """Words to read aloud, drawn as a `Quotation` is, in which things can be clicked."""

    def __init__(self, controller: CampaignController, text: str = "") -> None:
        super().__init__(controller, text)
        self.setFont(serif(17, italic=True))
        self.setContentsMargins(10, 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 3, 2, self.height() - 6, theme.colour("accent"))
        super().paintEvent(event)


def _is_ctrl_click(event: QMouseEvent) -> bool:
    is_press = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
    held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return is_press and event.button() == Qt.MouseButton.LeftButton and bool(held)


class EditorLinks(QObject):
    """Underlines what can be clicked in a text editor, and follows it on Ctrl+click. The text itself is untouched."""

    def __init__(self, controller: CampaignController, editor: QPlainTextEdit | QTextEdit) -> None:
        super().__init__(editor)
        self._controller, self._editor = controller, editor
        self._links: list[tuple[QTextCursor, Span]] = []
        editor.viewport().setMouseTracking(True)
        editor.viewport().installEventFilter(self)

    def refresh(self) -> None:
        editor, text = self._editor, self._editor.toPlainText()
        spans, self._links, selections = find_spans(self._controller.campaign, text), [], []
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        look.setUnderlineColor(_underline_colour())
        done = position = 0
        for span in spans:
            cursor = QTextCursor(editor.document())
            for end, mode in (
                (span.start, QTextCursor.MoveMode.MoveAnchor),
                (span.end, QTextCursor.MoveMode.KeepAnchor),
            ):
                position += len(text[done:end].encode("utf-16-le", "surrogatepass")) // 2  # as Qt counts
                done = end
                cursor.setPosition(position, mode)
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, look
            selections.append(selection)
            self._links.append((cursor, span))
        editor.setExtraSelections(selections)

    def _span_at(self, point: QPoint) -> Span | None:
        nearest = self._editor.cursorForPosition(point)
        box = self._editor.cursorRect(nearest)
        # The nearest place in the text may be far from a click on the empty part of the page.
        if abs(box.x() - point.x()) > box.height() or not box.top() <= point.y() <= box.bottom():
            return None
        at = nearest.position()
        return next(
            (span for cursor, span in self._links if cursor.selectionStart() <= at <= cursor.selectionEnd()), None
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point = event.position().toPoint()
        if event.type() == QEvent.Type.MouseMove:
            span = self._span_at(point)
            is_there = span and (not span.creature or self._controller.campaign.get(Creature, span.creature))
            tip = f"{span_tip(self._controller.campaign, span)} (Ctrl+click)" if span and is_there else ""
            self._editor.setToolTip(tooltip(tip))
        elif _is_ctrl_click(event):
            self.refresh()  # there may have been typing since
            if span := self._span_at(point):
                follow(self._controller, span, self._editor.window(), event.globalPosition().toPoint())
                return True
        return False
