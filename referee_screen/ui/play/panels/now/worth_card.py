"""The card that gives a worth to treasure that has just been taken with none."""

from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.model.journal import Entry
from referee_screen.model.things.item import Item
from referee_screen.rules.items import carrying, treasure, typed_treasure
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.cards.parts import (
    Line,
    Prompt,
    Words,
)
from referee_screen.ui.play.panels.now.total_field import TotalField
from referee_screen.ui.widgets.basics import tooltip
from referee_screen.ui.widgets.parse_money import read_sum

_MOST_ROWS = 6  # the rest come up as these are filled in


def worth_card(controller: CampaignController, entries: list[Entry]) -> Prompt | None:
    campaign = controller.campaign
    things: list[Item | None] = [*typed_treasure.still_unpriced(campaign, entries)[:_MOST_ROWS]]
    if typed_treasure.lacks_a_sum(campaign, entries):
        things.append(None)
    if not things:
        return None
    card = Prompt("coins", "No worth yet", note="Type a sum and press Enter, or just play on.")
    for thing in things:
        name = Words(thing.name if thing else "What was taken", is_one_line=True)
        card.add(Line([name, _field(controller, thing)], stretch=0))
    return card


def _field(controller: CampaignController, thing: Item | None) -> QWidget:
    money = controller.campaign.rules.money

    def give(text: str) -> None:
        worth = read_sum(money, text)
        controller.submit(
            carrying.EditItem(item=thing.id, changes={"value": worth}) if thing else treasure.GainTreasure(coin=worth)
        )

    def entered(text: str) -> None:
        controller.attempt(partial(give, text))

    field = TotalField(money.field_coin, entered)
    field.setAccessibleName(f"Worth: {thing.name}" if thing else "Worth")
    field.setToolTip(tooltip(money.typing_tip))
    return field
