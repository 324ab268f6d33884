"""Prose in which links, dice, sums of coin and creatures can be clicked, and the labels that show it."""

import html
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent, QTextCharFormat
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from referee_screen.drawing.base.fonts import serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import Mention
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction
from referee_screen.rules.encounters.meetings import StartEncounter
from referee_screen.rules.items.treasure import SettleSum
from referee_screen.rules.referee.rulings import RollDice
from referee_screen.rules.text.glances import BROKEN, glance
from referee_screen.rules.text.prose import LinkedText, Span, SpanKind, Stress, linked_text
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import item, set_look, tooltip


def span_tip(campaign: Campaign, span: Span) -> str:
    """A glance at what a link points to, or what a click on any other span does."""
    if span.kind in (SpanKind.LINK, SpanKind.BROKEN_LINK):
        return glance(campaign, span.to) if span.to else BROKEN
    if span.kind is SpanKind.DICE:
        return f"Roll {span.amount}"
    if span.kind is SpanKind.SUM:
        return f"Gain or pay {campaign.rules.money.words(span.amount)}"
    creature = campaign.one(Creature, span.creature)
    number = span.amount or creature.number
    verb = "Bring into the fight" if campaign.encounter and campaign.encounter.round else "Start an encounter"
    return f"{verb}: {creature.called(1 if number == '1' else 2)} ({number})"


def span_tooltip(campaign: Campaign, span: Span, how: str = "") -> str:
    """A span's tooltip as markup, with the first line of a glance in bold. `how` goes after the first line."""
    name, _, rest = span_tip(campaign, span).partition("\n")
    return tooltip(rest).replace("<qt>", f"<qt><b>{html.escape(name)}</b>{how}<br>", 1) if rest else tooltip(name + how)


def is_stale(spans: Iterable[Span], update: ChangeSet) -> bool:
    """True if this update may have changed the words or the targets of these spans."""
    return update.touches(Ruleset, Creature) or any(
        update.concerns(span.to) if span.to else update.touches(Person, Faction, Page)
        for span in spans
        if span.kind in (SpanKind.LINK, SpanKind.BROKEN_LINK)
    )


def follow(controller: CampaignController, span: Span, window: QWidget, point: QPoint) -> None:
    """Does what a click on the span does. The menu for a sum opens at this point of the screen."""
    if span.kind in (SpanKind.LINK, SpanKind.BROKEN_LINK):
        if span.to and span.kind is SpanKind.LINK:
            controller.open_link(span.to)
    elif span.kind is SpanKind.DICE:
        controller.do(RollDice(notation=span.amount))
    elif span.kind is SpanKind.CREATURE:
        controller.do(StartEncounter(name=span.creature, number=span.amount))
    else:
        menu, words = QMenu(window), controller.campaign.rules.money.words(span.amount)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        item(menu, f"Gain {words} as treasure", partial(controller.do, SettleSum(amount=span.amount)))
        item(menu, f"Pay {words} from the purse", partial(controller.do, SettleSum(amount=span.amount, paid=True)))
        menu.popup(point)


def _underline_colour() -> QColor:
    """A colour halfway between muted text and the panel behind it."""
    ink, paper = theme.colour("muted"), theme.colour("panel")
    return QColor((ink.red() + paper.red()) // 2, (ink.green() + paper.green()) // 2, (ink.blue() + paper.blue()) // 2)


def span_format(span: Span) -> QTextCharFormat:
    """How a span looks: underlined or, if it is a broken link, struck through."""
    look = QTextCharFormat()
    if span.kind is SpanKind.BROKEN_LINK:
        look.setFontStrikeOut(True)
    else:
        look.setFontUnderline(True)
        look.setUnderlineColor(_underline_colour())
    return look


class ProseLabel(QLabel):
    """A wrapping label for words from a table, a room or the referee. With nothing to click, it is plain text.

    `names_only` is for the program's own reports: names are links, but dice, sums and creatures are not. Markdown's
    stress is always shown, since a report may quote the referee. A bare number is of a hex on `level`, or else on the
    party's.
    """

    _is_spoken = False

    def __init__(
        self,
        controller: CampaignController,
        text: str = "",
        mentions: Sequence[Mention] = (),
        names_only: bool = False,
        level: int | None = None,
        *,
        tone: theme.ColourToken = "text",
    ) -> None:
        super().__init__()
        self._controller, self._tone = controller, tone
        self._names_only, self.level = names_only, level
        self._stored: tuple[str, Sequence[Mention]] = "", ()
        self._words, self._is_connected = "", False
        self._theme = theme.current()  # whose colours are written into the markup
        self.spans: tuple[Span, ...] = ()
        self._stresses: tuple[Stress, ...] = ()
        set_look(self, "tone", "" if tone == "text" else tone)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.show_linked(text, mentions)

    def text(self) -> str:
        """The words, without the markup that shows their links."""
        return self._words

    def setText(self, text: str) -> None:
        self.show_linked(text, ())

    def show_linked(self, text: str, mentions: Sequence[Mention]) -> None:
        """Shows a stored text, with today's names in its links."""
        self._stored, shown = (text, mentions), LinkedText()
        if text:
            campaign, names = self._controller.campaign, self._controller.names
            shown = linked_text(
                campaign,
                names,
                text,
                mentions,
                names_only=self._names_only,
                level=self.level,
                spoken=self._is_spoken,
            )
        if shown != (self._words, self.spans, self._stresses):
            self._words, self.spans, self._stresses = shown
            self._show()

    def _show(self) -> None:
        self.clear()  # so that the old text is never read in the new format
        self.setToolTip("")
        self._theme = theme.current()
        is_rich = bool(self.spans or self._stresses)
        self.setTextFormat(Qt.TextFormat.RichText if is_rich else Qt.TextFormat.PlainText)
        QLabel.setText(self, self._markup() if is_rich else self._words)
        if self.spans and not self._is_connected:
            self._is_connected = True
            self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
            self.linkActivated.connect(self._clicked)
            self.linkHovered.connect(self._hovered)
            self._controller.changed.connect(self._changed)

    def _markup(self) -> str:
        # In muted words, a link is what matters.
        ink = f"color:{theme.colour('text' if self._tone == 'muted' else self._tone).name()}"
        whole, broken = (
            f"{ink}; text-decoration-color:{_underline_colour().name()}",
            f"{ink}; text-decoration:none",
        )
        marked: tuple[Span | Stress, ...] = (*self.spans, *self._stresses)
        edges = sorted({0, len(self._words), *(at for one in marked for at in (one.start, one.end))})
        parts = []
        for start, end in pairwise(edges):
            part = html.escape(self._words[start:end])
            if stress := next((one for one in self._stresses if one.start <= start < one.end), None):
                part = f"<b>{part}</b>" if stress.is_bold else f"<i>{part}</i>"
            if (number := bisect_right(self.spans, start, key=lambda span: span.start) - 1) >= 0:
                span = self.spans[number]
                style, words = (broken, f"<s>{part}</s>") if span.kind is SpanKind.BROKEN_LINK else (whole, part)
                part = f'<a href="{number}" style="{style}">{words}</a>' if start < span.end else part
            parts.append(part)
        body = "".join(parts).replace("\n", "<br>")
        return f'<span style="white-space:pre-wrap">{body}</span>'

    def _clicked(self, link: str) -> None:
        follow(self._controller, self.spans[int(link)], self.window(), QCursor.pos())

    def _hovered(self, link: str) -> None:
        self.setToolTip(span_tooltip(self._controller.campaign, self.spans[int(link)]) if link else "")

    def _changed(self, update: ChangeSet) -> None:
        if is_stale(self.spans, update):
            self.show_linked(*self._stored)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.spans and self._theme is not theme.current():
            self._show()
        super().changeEvent(event)


class ProseQuotation(ProseLabel):
    """Words to read aloud, in italics with a bar down the left, in which things can be clicked."""

    _is_spoken = True

    def __init__(
        self,
        controller: CampaignController,
        text: str = "",
        mentions: Sequence[Mention] = (),
        names_only: bool = False,
        level: int | None = None,
    ) -> None:
        super().__init__(controller, text, mentions, names_only, level)
        self.setFont(serif(17, italic=True))
        self.setContentsMargins(10, 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 3, 2, self.height() - 6, theme.colour("accent"))
        super().paintEvent(event)
