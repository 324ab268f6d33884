"""The town page: the last expedition's report, what there is to do, the shop, and getting ready to go down."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from referee_screen.common.formatting import counted
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Clock
from referee_screen.model.party import Character, Expedition, Hunger, Party
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.news import News
from referee_screen.model.things.item import Item
from referee_screen.rules.core import resource_modes
from referee_screen.rules.party import load
from referee_screen.rules.town import descent, shop, spending, town
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms.shared_widgets import who_field
from referee_screen.ui.play.centre.page import CentrePage
from referee_screen.ui.play.centre.town.descent_card import DescentCard
from referee_screen.ui.play.centre.town.rows import FOR_SOMEBODY, SHELVES, business
from referee_screen.ui.play.panels.action_row import ActionRows, RowAction
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, framed, label, row, say, set_look

_USUAL_BUSINESS, _USUAL_WARES = 6, 12  # rows


def _card(heading: QLayout, *parts: QWidget) -> QFrame:
    return framed(column(heading, *parts, STRETCH, gap=6), "card", (theme.MARGIN, theme.GAP))


class TownPage(CentrePage):
    watches = (Party, Character, Item, Hunger, Ruleset, News, Clock, Lead)

    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller, self._commands, self._shelf = controller, commands, next(iter(SHELVES))
        self.setObjectName("panel")
        self.report, self._warning = label(wrap=True), label(tone="danger", wrap=True)
        self.wares, self.business = ActionRows(controller), ActionRows(controller)
        self.shelves = {name: Button(name, partial(self._show_shelf, name), look="chip") for name in SHELVES}
        for button in self.shelves.values():
            button.setCheckable(True)
        self.carrier, self._carrier_label, self.room = who_field(()), label(tone="muted"), label(tone="muted")
        self.carrier.setAccessibleName("Who carries it")
        self.carrier.activated.connect(self.refresh)
        self._for_whom = framed(row(self._carrier_label, self.carrier, STRETCH, self.room))
        self._heading = label(tone="muted", font=bold(16))
        self.descent = DescentCard(controller)
        self._visit, self._places = 0, list[object]()  # the keys of the rows of business, as they stand in this visit
        self._idle = label("Nothing needs doing.", tone="muted")
        self.wait = commands.button("pass-days", "Pass days…", look="chip")
        self.hire = commands.button("hire", "Hire…", look="chip")
        for chip in (self.wait, self.hire):
            set_look(chip, "tone", "text")
        to_do = column(label("In town", font=bold(16)), self.business, self._idle, STRETCH, gap=6)
        to_do.addLayout(row(self.wait, self.hire, STRETCH, gap=3))
        self._cards = row(
            framed(to_do, "card", (theme.MARGIN, theme.GAP)),
            _card(
                row(label("The shop", font=bold(16)), STRETCH, *self.shelves.values(), gap=3),
                self._for_whom,
                self.wares,
            ),
        )
        self.area = QScrollArea(widgetResizable=True)
        self.area.setWidget(framed(self._cards, "panel"))
        self.area.setFocusPolicy(self.focusPolicy())
        self._down = commands.button("town", "Go down again", glyph="footprints", look="primary")
        foot = row(self.descent, STRETCH, self._down)
        foot.setStretch(0, 1000)  # the card takes the room if it is shown, and the button stays at the right
        heading = row(label("Town", tone="accent", font=serif(30)), self._heading, STRETCH, gap=12)
        layout = column(heading, self.report, self._warning, self.area, foot, gap=4)
        layout.setStretch(3, 1)
        layout.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, theme.GAP)
        self.setLayout(layout)
        self.refresh()

    def make_ahead(self) -> Iterator[None]:
        yield from self.business.make_ahead(_USUAL_BUSINESS)
        yield from self.wares.make_ahead(_USUAL_WARES)

    def _show_shelf(self, name: str) -> None:
        self._shelf = name
        self.refresh()

    def refresh(self) -> None:
        campaign = self._controller.campaign
        if not campaign.party.in_town:
            return
        last = next(reversed(campaign.all(Expedition)), None)
        self._heading.setText(f"Expedition {last.id}" if last else "Before the first expedition")
        say(self.report, town.report(campaign, last) if last else "")
        self._down.say(self._commands.all["town"].words)
        say(self._warning, _warnings(campaign))
        rows = self._in_their_places(list(business(campaign, self._commands.run)), last.id if last else 0)
        self._show_business(rows)
        self._refresh_shop(campaign)
        self.descent.refresh()

    def _show_business(self, rows: list[RowAction]) -> None:
        """When the row that has the keyboard is done, the next thing to do takes it."""
        at = self.business.index_with_focus()
        self.business.show_offers(rows)
        self._idle.setVisible(not rows)
        if at is not None and (to_do := next((one for one in rows[at:] if one.action), None)):
            self.business[to_do.key].button.setFocus(Qt.FocusReason.TabFocusReason)

    def _in_their_places(self, rows: list[RowAction], visit: int) -> list[RowAction]:
        """A row stays for the whole visit, and a new one goes last, so that no button slides under the pointer."""
        if visit != self._visit:
            self._visit, self._places = visit, []
        self._places += [one.key for one in rows if one.verb and one.key not in self._places]
        by_key = {one.key: one for one in rows}
        return [by_key[key] for key in self._places if key in by_key]

    def _refresh_shop(self, campaign: Campaign) -> None:
        stocked = [name for name, rows in SHELVES.items() if any(rows(campaign, None))]
        if self._shelf not in stocked:
            self._shelf = next(iter(stocked or SHELVES))
        for name, button in self.shelves.items():
            button.setVisible(name in stocked and len(stocked) > 1)
            button.setChecked(name == self._shelf)
        for place, stretch in enumerate((4, 5) if len(stocked) > 1 else (6, 5)):
            self._cards.setStretch(place, stretch)
        words, others = FOR_SOMEBODY.get(self._shelf, ("", {}))
        self._for_whom.setVisible(bool(words))
        self._carrier_label.setText(words)
        chosen = self.carrier.currentData()
        self.carrier.clear()
        for name, who in (*others.items(), *((one.name[:24], one.id) for one in campaign.living)):
            self.carrier.addItem(name, who)
        self.carrier.setCurrentIndex(max(0, self.carrier.findData(chosen)))
        say(self.room, _room_words(campaign, self.carrier.currentData()))
        self.wares.show_offers(SHELVES[self._shelf](campaign, self.carrier.currentData()))


def _room_words(campaign: Campaign, who: int | None) -> str:
    """The free slots of one character, or of all who are going down."""
    if not load.counts_load(campaign):
        return ""
    if bearer := load.load_of(campaign).bearers.get(who or 0):
        return counted(max(0, bearer.limit - bearer.own), "free slot")
    plan = descent.preview(campaign)  # which counts the coin that is taken, as the card for going down does
    return counted((plan.load if plan else shop.load_going_down(campaign)).free, "free slot")


def _warnings(campaign: Campaign) -> str:
    warnings = []
    if resource_modes.tracks_coin(campaign) and (fees := descent.fees(campaign)):
        warnings.append(f"Restocking will cost {campaign.rules.money.words(fees)}.")
    if descent.takes_toll(campaign):
        warnings.append(
            f"The toll will take all {campaign.rules.money.words(spending.coin_in_all(campaign))} left unspent."
        )
    if campaign.rules.town.shifting_city and not descent.is_first_descent(campaign):
        warnings.append("The city will have shifted.")
    return " ".join(warnings)
