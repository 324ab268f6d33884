"""Coin in town: paying without losing the XP of unshared treasure, and the coin that is left in the store."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.reference import to_town
from referee_screen.model.things.item import COIN, Item
from referee_screen.rules.core import payments, resource_modes
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import sharing, stowing
from referee_screen.rules.party.characters import sharers


def refuse_unless_in_town(campaign: Campaign, action: Action) -> None:
    if not campaign.party.in_town:
        action.refuse_unless_overridden("The party is not in town.")


def stored_coin(campaign: Campaign) -> list[Item]:
    return [item for item in stowing.items_at(campaign, to_town()) if item.supply == COIN]


def fetch_stored_coin(draft: Draft) -> int:
    """Puts the store's coin back in the purse, and returns the sum. The party must be in town."""
    return sum(heap.amount for heap in stowing.pick_up(draft, stored_coin(draft)))


def coin_in_all(campaign: Campaign) -> int:
    """The purse, the store's coin and everybody's own."""
    stored = sum(heap.amount for heap in stored_coin(campaign))
    return campaign.party.purse + stored + sum(one.coin for one in campaign.characters)


def spend(draft: Draft, dice: Dice, action: Action, price: int, what: str) -> str:
    """Pays from the purse, as `payments.pay` does. Treasure that is spent unshared gives its XP first."""
    party, rules = draft.party, draft.rules
    keeps_xp = party.in_town and (rules.load.in_use or rules.privation.in_use or rules.downtime.in_use)
    unshared = min(price, party.purse) - max(0, party.purse - party.haul)
    if keeps_xp and unshared > 0 and resource_modes.tracks_coin(draft) and (who := sharers(draft)):
        act = draft.act_name
        share = sharing.ShareTreasure(coin=unshared, who=tuple(one.id for one in who), as_coin=False)
        sharing.share_treasure(draft, share, dice)
        draft.name_act(act)
    return payments.pay(draft, action, price, what)


def pay_into_purse(draft: Draft, who: Character, most: int) -> int:
    """Moves up to so much of a character's own coin into the purse, and returns the sum."""
    coin = min(most, who.coin)
    if coin <= 0 or not resource_modes.tracks_coin(draft):
        return 0
    draft.edit(who, coin=who.coin - coin)
    stowing.add_to_pool(draft, COIN, coin)
    return coin
