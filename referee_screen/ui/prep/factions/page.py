"""The Factions page: the board of them all, the sheet of the chosen one, and their timeline or next month."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedLayout, QWidget

from referee_screen.common.formatting import day_of
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.campaign import KINDS
from referee_screen.model.story.news import News
from referee_screen.model.world import City, Faction
from referee_screen.rules.core.links import link_name
from referee_screen.rules.factions.turns import at_work
from referee_screen.rules.world.territories import NewLand
from referee_screen.storage.text_folding import folded
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.selection_fields import TickBox
from referee_screen.ui.prep.base.page import PageWidget, scrolling, search_box
from referee_screen.ui.prep.base.record_list_page import heading
from referee_screen.ui.prep.factions.board import FactionBoard
from referee_screen.ui.prep.factions.month import MonthPreview
from referee_screen.ui.prep.factions.sheet import FactionSheet
from referee_screen.ui.prep.factions.timeline import Timeline
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, column, framed, label, row, say
from referee_screen.ui.widgets.invitation import Invitation
from referee_screen.ui.widgets.slices import Work, at_once

_RULES = "rules-factions"  # a command
_NONE_AT_WORK = "No faction is at work yet. Those of a level begin when the party plays there."
_NO_FACTIONS = "A faction holds land and has a view of the party. It can also pursue a goal while they are busy."
_NO_NEWS = "Nothing yet. Each step that a faction takes will be told here. “Pass a month” shows what they would do."
_SWITCHED_OFF = (
    "Under this campaign’s rules, factions hold land and have an attitude, but do nothing by themselves.\n\n"
    "To give them seats, leaders, goals and a turn each week, tick “Factions act, and remember the party” in the rules."
    " In a campaign begun with an older version, use Campaign › Bring up to date, which adds the tables that they need."
)


class FactionsPage(PageWidget):
    watches = tuple(KINDS.values())  # the preview of a month depends on almost anything

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.shown: int | None = None
        self.is_previewing = False
        self.board, self.sheet = FactionBoard(controller), FactionSheet(controller)
        self.board.chosen.connect(self._choose)
        begin = Button("New faction", self._add, glyph="plus", look="primary")
        self._blank = framed(column(Invitation("flag", "No factions yet", _NO_FACTIONS, begin)), "panel")
        self._next_turn = label(tone="muted", font=sans(13), wrap=True)
        cards, sheet = column(self.board, STRETCH), column(self.sheet, STRETCH)
        self._cards, self._sheet_area = scrolling(cards, 900), scrolling(sheet, 900)
        self._cards.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        cards.setContentsMargins(0, 0, 4, 0)
        sheet.setContentsMargins(16, 10, 16, 10)
        tip = "See what they would do in their next four turns. Nothing changes yet."
        self._pass = Button("Pass a month", partial(self._preview, True), glyph="hourglass", tip=tip)
        buttons = row(Button("New faction", self._add, glyph="plus"), STRETCH, self._pass)
        left = framed(
            column(self._cards, self.message, self._next_turn, buttons, gap=6), "panel", (theme.MARGIN, theme.GAP)
        )
        self.month = MonthPreview(controller)
        self.month.closed.connect(partial(self._preview, False))
        self._right = QStackedLayout()
        right = framed(column(self._right), "panel", (theme.MARGIN, theme.GAP))
        self._columns = left, self._sheet_area, right
        layout = row(self._blank, gap=4)
        for part, share in zip(self._columns, (30, 41, 29), strict=True):
            layout.addWidget(part, share)
        self.setLayout(layout)

    def building(self) -> Work:
        yield from self.sheet.building()
        yield
        self._history, self._switched_off = self._make_history(), self._make_advice()
        for part in (self._history, self.month, self._switched_off):
            self._right.addWidget(part)

    def _make_history(self) -> QWidget:
        self.timeline, self.search = Timeline(self.controller), search_box("Search the news")
        self._only_theirs = TickBox("This faction", "Lists only the news of the faction whose sheet is open.")
        self._no_news = label(tone="muted", wrap=True)
        self._only_theirs.toggled.connect(self._show_news)
        self.search.textChanged.connect(self._show_news)
        self._filters = framed(row(self.search, self._only_theirs))
        return framed(column(heading("What has happened"), self._filters, self._no_news, self.timeline, gap=6))

    def _make_advice(self) -> QWidget:
        rules = Button("Open the rules", self._open_rules, glyph="gavel")
        return framed(column(heading("They do not act"), label(_SWITCHED_OFF, wrap=True), row(rules, STRETCH), STRETCH))

    def show_faction(self, number: int | None) -> None:
        self.catch_up()
        if number in self.board.cards:
            if number != self.shown:
                self._choose(number)
            QTimer.singleShot(0, self, self._scroll_to_card)  # once the board has been laid out

    def bookmark(self) -> Callable[[], None]:
        return partial(self.show_faction, self.shown)

    def finish_typing(self) -> None:
        self.sheet.finish_typing()

    def refresh(self) -> None:
        at_once(self.refreshing())

    def refreshing(self) -> Work:
        campaign, before = self.controller.campaign, list(self.board.cards)
        in_use = campaign.rules.factions.in_use
        self.board.refresh()
        if self.shown not in self.board.cards:  # so its neighbour takes its place
            left, at = list(self.board.cards), before.index(self.shown) if self.shown in before else 0
            self.shown = left[min(at, len(left) - 1)] if left else None
        due = campaign.one(City).next_faction_turn
        when = f"Their next turn is on day {day_of(max(due, campaign.clock.now)):,}." if due else _NONE_AT_WORK
        say(self._next_turn, "" if not in_use else when if at_work(campaign) else _NONE_AT_WORK)
        self._pass.setVisible(in_use)
        yield
        self._open()
        self._preview(self.is_previewing and in_use)

    def _choose(self, number: int) -> None:
        self.finish_typing()
        self.shown = number
        self._open()

    def _open(self) -> None:
        self.board.mark(self.shown)
        self._blank.setVisible(self.shown is None)
        for part in self._columns:
            part.setVisible(self.shown is not None)
        if self.shown is not None:
            self.sheet.show_record(self.shown)
        self._show_news()

    def _scroll_to_card(self) -> None:
        if self.shown in self.board.cards:
            self._cards.ensureWidgetVisible(self.board.cards[self.shown])

    def _show_news(self) -> None:
        campaign, words = self.controller.campaign, folded(self.search.text()).split()
        everything = campaign.all(News)
        news = [one for one in reversed(everything) if one.faction == self.shown or not self._only_theirs.isChecked()]
        if words:
            name = cache(partial(link_name, campaign))  # so that it is found by today's names too
            texts = ((one, folded(" ".join((one.text, *(name(link.to) for link in one.mentions))))) for one in news)
            news = [one for one, text in texts if all(word in text for word in words)]
        self.timeline.news.show_news(news)
        self.timeline.viewport().update()  # a faction's colour may have changed
        self._filters.setVisible(bool(everything))
        say(self._no_news, "" if news else "There is no such news." if everything else _NO_NEWS)

    def _preview(self, wanted: bool) -> None:
        if wanted and not self.is_previewing:
            self.finish_typing()
        self.is_previewing = wanted
        if wanted:
            self.month.refresh()
        usual = self._history if self.controller.campaign.rules.factions.in_use else self._switched_off
        self._right.setCurrentWidget(self.month if wanted else usual)

    def _add(self) -> None:
        self.finish_typing()
        before = set(self.board.cards)
        self.controller.do(NewLand(sort="faction", name="New faction"))
        for faction in self.controller.campaign.all(Faction):
            if faction.id not in before:
                self.show_faction(faction.id)
                self.sheet.name_it()

    def _open_rules(self) -> None:
        for commands in self.window().findChildren(Commands):
            if _RULES in commands.all:
                commands.run(_RULES)
