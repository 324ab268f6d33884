"""The town page's card for going down: who goes, what it will cost, the coin to take, and the load that results."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from referee_screen.common.formatting import HOUR, amount, duration, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.items import sharing
from referee_screen.rules.party import load
from referee_screen.rules.party.characters import going
from referee_screen.rules.supplies import hunger
from referee_screen.rules.town import descent
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.selection_fields import TickBox
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    bold,
    column,
    empty,
    framed,
    item,
    label,
    literal,
    row,
    say,
    set_look,
    shortened,
    tooltip,
)
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.parse_money import read_sum

MOST_TICKS = 8  # a larger party is ticked in a menu


class DescentCard(QFrame):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller, self._coin_taken = controller, 0
        self.setObjectName("card")
        self.goes: dict[int, TickBox] = {}
        self._ticks = Flow(across=14, down=2)
        self.crowd = Button(look="chip", tip="Who goes").opens(self._fill_menu)
        self.provisions = TickBox("")
        self.provisions.setAccessibleName("Buy provisions")
        self.provisions.clicked.connect(lambda buys: self._do(descent.SetBuysProvisions(buys=buys)))
        self.coin = InlineEdit("Coin to take down", controller.text_slot(self._take), font=bold(14))
        self._stored, self.pace, self.costs = label(tone="muted"), label(), ElidedLabel()
        self._purse = framed(row(label("Take", tone="muted"), self.coin, self._stored, gap=2))
        top = row(column(label("Going down", font=bold(16)), STRETCH), self.crowd, self._ticks, gap=14)
        top.setStretch(2, 1)
        paying = row(self.provisions, self.costs, STRETCH, gap=14)
        paying.setStretch(1, 1000)  # the words take the room if there are any, and the tick stays at the left
        layout = column(top, paying, row(self._purse, STRETCH, self.pace), gap=3)
        layout.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, 6)
        self.setLayout(layout)

    def _do(self, action: Action) -> None:
        self._controller.do(action)
        self.refresh()  # a tick that was refused goes back

    def _take(self, text: str) -> Action:
        money = self._controller.campaign.rules.money
        return descent.SetCoinToTake(coin=read_sum(money, text, self._coin_taken) if text.strip() else None)

    def _toggle(self, who: int, *_: object) -> None:
        self._do(descent.SetGoing(who=who, goes=self._controller.campaign.one(Character, who).stays_in_town))

    def _fill_menu(self, menu: QMenu) -> None:
        for one in self._controller.campaign.living:
            item(menu, shortened(one.name, 30), partial(self._toggle, one.id), checked=not one.stays_in_town)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        rules = campaign.rules
        plan = (
            descent.preview(campaign) if rules.downtime.in_use or rules.load.in_use or rules.privation.in_use else None
        )
        self.setVisible(bool(plan and (rules.downtime.in_use or rules.load.in_use or plan.provisions)))
        if plan is None:
            return
        self._show_who_goes(campaign)
        self._show_provisions(campaign, plan)
        self._coin_taken = plan.coin_taken
        self._purse.setVisible(descent.leaves_coin(campaign))
        self._show_coin(campaign, plan)
        is_nobody = rules.downtime.in_use and descent.nobody_is_going(campaign)
        carried = f"{plan.load.filled} of {plan.load.limit} slots, speed {amount(plan.speed)}"
        say(self.pace, carried if load.counts_load(campaign) and not is_nobody else "")
        set_look(self.pace, "tone", "danger" if plan.load.over else "")
        said = (
            "Nobody is going." if is_nobody else "",
            f"Wages of {campaign.rules.money.words(plan.wages)} will be paid." if plan.wages else "",
            f"No coin for wages: {listed(plan.unpaid)} will stay." if plan.unpaid else "",
        )
        say(self.costs, " ".join(filter(None, said)))
        set_look(self.costs, "tone", "danger" if is_nobody or plan.unpaid else "muted")

    def _show_who_goes(self, campaign: Campaign) -> None:
        party = campaign.living if campaign.rules.downtime.in_use else []
        self.crowd.setVisible(len(party) > MOST_TICKS)
        self.crowd.say(f"{len(going(campaign))} of {len(party)} go")
        if len(party) > MOST_TICKS:
            party = []
        if [one.id for one in party] != list(self.goes):
            empty(self._ticks)
            self.goes = {one.id: TickBox("", "Whoever stays uses nothing and gets no share.") for one in party}
            for who, box in self.goes.items():
                box.clicked.connect(partial(self._toggle, who))
                self._ticks.addWidget(box)
                box.show()
        for one in party:
            self.goes[one.id].setText(literal(shortened(one.name, 16)))
            self.goes[one.id].setAccessibleName(f"{one.name} goes")
            self.goes[one.id].setChecked(not one.stays_in_town)

    def _show_coin(self, campaign: Campaign, plan: descent.Descent) -> None:
        money = campaign.rules.money
        self.coin.show_value(money.in_a_field(plan.coin_taken))
        self.coin.setToolTip(tooltip(f"Click to change. Left blank, it is enough for a few meals. {money.typing_tip}"))
        left = f"and leave {money.words(plan.coin_stored)} safe in town" if plan.coin_stored else ""
        self._stored.setText(", ".join(filter(None, (money.after_a_field, left))))

    def _show_provisions(self, campaign: Campaign, plan: descent.Descent) -> None:
        self.provisions.setVisible(bool(plan.provisions))
        if not plan.provisions:
            return
        buys, now, left = campaign.party.buys_provisions, hunger.stretch_now(campaign), hunger.minutes_left(campaign)
        self.provisions.setChecked(buys)
        words = f"Pay {campaign.rules.money.words(plan.provisions)} to start hunger afresh"
        state = shortened(now.stage.name, 20) + ("" if left is None else f", {left // HOUR} h left")
        is_short = buys and not plan.is_provisioned
        if is_short:
            own = sum(one.coin for one in sharing.with_coin_to_pool(campaign))
            can_pool = campaign.party.purse + own - plan.wages >= plan.provisions
            words += ". The purse is short: " + ("pool their own coin." if can_pool else f"they go down {state}.")
        elif now.number:
            words += f" (now {state})" if buys else f". Otherwise they go down {state}."
        else:
            words += f": it gains {duration(campaign.hunger.minutes)}"
        self.provisions.setText(literal(words))
        set_look(self.provisions, "tone", "danger" if is_short or (now.number and not buys) else "")
