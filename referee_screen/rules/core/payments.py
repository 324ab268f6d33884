"""Prices, and paying them from the purse."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.resource_modes import tracks_coin


def priced(campaign: Campaign, what: str, price: int) -> str:
    """A label with its price, as in "Rope: 1 sp", or the label alone if coin is ignored."""
    return f"{what}: {campaign.rules.money.words(price)}" if tracks_coin(campaign) else what


def pay(draft: Draft, action: Action, price: int, what: str) -> str:
    """Takes the price from the purse, and returns words to end a sentence with, as in " for 30 sp"."""
    if not tracks_coin(draft):
        return ""
    party, money = draft.party, draft.rules.money
    if price > party.purse:
        held, short = money.in_a_field(party.purse), money.words(price - party.purse)
        action.refuse_unless_overridden(f"{what} costs {money.words(price)} and the purse holds {held}: {short} short.")
    paid = min(price, party.purse)
    draft.edit(party, purse=party.purse - paid, haul=min(party.haul, party.purse - paid))
    return f" for {money.words(paid)}"


def pay_sum(draft: Draft, action: Action, coin: int) -> str:
    """Pays a sum that is the price of nothing in particular, and returns words such as "Paid: 30 sp"."""
    before = draft.party.purse
    pay(draft, action, coin, "That")
    return f"Paid: {draft.rules.money.words(before - draft.party.purse)}"
