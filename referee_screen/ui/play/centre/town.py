"""The town page: the last expedition's report, the shop, and resting, hiring and sharing treasure."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QScrollArea

from referee_screen.common.formatting import counted, listed
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.party import Character, Expedition, Party
from referee_screen.model.ruleset import Ruleset
from referee_screen.rules.core import resource_modes
from referee_screen.rules.town import town
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.forms.shared_widgets import who_field
from referee_screen.ui.play.panels.action_row import ActionRows, RowAction
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, bold, column, framed, label, row, say


def _card(title: str, *parts: QLayout | ActionRows) -> QFrame:
    return framed(column(label(title, font=bold(16)), *parts, STRETCH, gap=6), "card", (theme.MARGIN, theme.GAP))


class TownPage(QFrame):
    def __init__(self, controller: CampaignController, commands: Commands) -> None:
        super().__init__()
        self._controller, self._commands = controller, commands
        self.setObjectName("panel")
        self.report, self._warning = label(wrap=True), label(tone="danger", wrap=True)
        self.wares, self.business = ActionRows(controller), ActionRows(controller)
        self.carrier = who_field(())
        self.carrier.setAccessibleName("Who carries it")
        self.carrier.activated.connect(self.refresh)
        self._heading = label(tone="muted", font=bold(16))
        cards = row(
            _card("In town", self.business),
            _card("The shop", self.wares, row(label("Gear goes to", tone="muted"), self.carrier, STRETCH)),
        )
        cards.setStretch(0, 6)
        cards.setStretch(1, 5)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(framed(column(cards, STRETCH), "panel"))
        area.setFocusPolicy(self.focusPolicy())
        down = commands.button("town", "Go down again", glyph="footprints", look="primary")
        layout = column(
            row(label("Town", tone="accent", font=serif(30)), STRETCH, down),
            self._heading,
            self.report,
            self._warning,
            area,
            gap=4,
        )
        layout.setStretch(4, 1)
        layout.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, theme.GAP)
        self.setLayout(layout)
        controller.changed.connect(self._changed)
        self.refresh()

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Party, Character, Ruleset):
            self.refresh()

    def refresh(self) -> None:
        campaign, party = self._controller.campaign, self._controller.campaign.party
        if not party.in_town:
            return
        for last in campaign.all(Expedition)[-1:]:
            self._heading.setText(f"Expedition {last.id}")
            self.report.setText(town.report(campaign, last))
        rules, coin = campaign.rules.town, resource_modes.tracks_coin(campaign)
        warnings = []
        if coin and (fees := town.fees(campaign)):
            warnings.append(f"Restocking will cost {fees:,} sp.")
        if coin and rules.toll:
            warnings.append(f"The toll will take all {town.coin_in_all(campaign):,} sp left unspent.")
        if rules.shifting_city:
            warnings.append("The city will have shifted.")
        say(self._warning, " ".join(warnings))
        chosen = self.carrier.currentData()
        self.carrier.clear()
        for name, who in (("whoever has room", None), *((one.name[:24], one.id) for one in campaign.living)):
            self.carrier.addItem(name, who)
        self.carrier.setCurrentIndex(max(0, self.carrier.findData(chosen)))
        self.wares.show_offers(
            RowAction(
                ware.name,
                f"{ware.price:,} sp" if coin else "",
                "Buy",
                town.Buy(ware=ware.name, who=self.carrier.currentData()),
                warns=ware.price > party.purse,
                key=ware.name,
            )
            for ware in town.wares(campaign)
        )
        self.business.show_offers(self._business())

    def _business(self) -> Iterator[RowAction]:
        campaign, run = self._controller.campaign, self._commands.run
        if resource_modes.tracks_coin(campaign):
            unshared = f"{campaign.party.haul:,} sp not yet shared"
            yield RowAction("Share treasure", unshared, "Share…", partial(run, "share"), key="share")
        if days := town.days_to_recover(campaign):
            yield RowAction("Recover", counted(days, "day"), "Rest", town.PassDays(days=days), key="recover")
        else:
            yield RowAction("Recover", "everyone is well", "Rest", key="recover")
        yield RowAction("Pass days", "nothing burns or starves", "Wait…", partial(run, "pass-days"), key="days")
        yield RowAction("Hire", "a henchman or an animal", "Hire…", partial(run, "hire"), key="hire")
        if heirless := town.without_heirs(campaign):
            names = listed(one.name for one in heirless)
            yield RowAction("An heir", f"to {names}", "Take…", partial(run, "heir"), key="heir")
        else:
            yield RowAction("An heir", "nobody needs one", "Take…", key="heir")
