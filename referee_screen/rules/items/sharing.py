"""Sharing treasure out as coin and experience (XP), and pooling that coin again."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Role
from referee_screen.model.things.item import COIN
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing
from referee_screen.rules.party import experience
from referee_screen.rules.party.characters import living_character, sharers


class ShareTreasure(Action):
    coin: int
    who: tuple[int, ...] = ()
    as_coin: bool = True  # otherwise it stays in the common purse, and only the XP is shared


@rule("share-treasure")
def share_treasure(draft: Draft, action: ShareTreasure, dice: Dice) -> None:
    draft.name_act("share out treasure")
    who, party = [living_character(draft, one) for one in dict.fromkeys(action.who)] or sharers(draft), draft.party
    if not who or action.coin < 1:
        raise Refusal(f"Sharing needs at least {draft.rules.money.words(1)}, and somebody to share it.")
    if draft.rules.load.in_use and not party.in_town:
        action.refuse_unless_overridden("Treasure is shared out in town, once it has been carried there.")
    as_coin = action.as_coin and tracks_coin(draft)
    if as_coin and action.coin > party.purse:
        raise Refusal(f"The purse holds only {draft.rules.money.words(party.purse)}.")
    each, rate = experience.shares(draft, action.coin, who), draft.rules.town.xp_for_a_coin
    for one in who if as_coin else ():
        draft.put(replace_or_refuse(one, coin=one.coin + each[one.id]))
    earned = experience.earn(draft, {one: share * rate for one, share in each.items()})
    paid_out = sum(each.values()) if as_coin else 0
    draft.edit(party, purse=party.purse - paid_out, haul=max(0, party.haul - action.coin))
    said = []
    for share, xp in sorted({(each[one.id], earned[one.id]) for one in who}, reverse=True):
        names = [one.name for one in who if (each[one.id], earned[one.id]) == (share, xp)]
        gains = [*([draft.rules.money.words(share)] if as_coin else []), *([f"{xp:,} XP"] if rate else [])]
        said += [f"{' and '.join(gains)} {'each ' if len(names) > 1 else ''}for {listed(names)}."] if gains else []
    what = draft.rules.money.words(action.coin) if tracks_coin(draft) else "Treasure"
    draft.log_public(Topic.TREASURE, f"{what} shared out", " ".join(said))


def with_coin_to_pool(campaign: Campaign) -> list[Character]:
    """Those who have coin of their own. A henchman who is on wages keeps theirs."""
    on_wages = campaign.rules.downtime.in_use
    return [one for one in campaign.living if one.coin and not (on_wages and one.role is Role.HENCHMAN)]


class PoolCoin(Action):
    """Puts the characters' own coin back into the purse."""


@rule("pool-coin")
def pool_coin(draft: Draft, action: PoolCoin, dice: Dice) -> None:
    draft.name_act("pool everybody’s coin")
    owners = with_coin_to_pool(draft)
    coin = sum(one.coin for one in owners)
    if not coin or not tracks_coin(draft):
        raise Refusal("Nobody has any coin of their own.")
    if draft.rules.load.in_use and not draft.party.in_town:
        action.refuse_unless_overridden("Their own coin is safe in town.")
    for character in owners:
        draft.edit(character, coin=0)
    stowing.add_to_pool(draft, COIN, coin)
    draft.log(Topic.TREASURE, f"{draft.rules.money.words(coin)} goes into the purse", coin_of_each(draft, owners))


def coin_of_each(campaign: Campaign, owners: list[Character]) -> str:
    return f"{'; '.join(f'{one.name} {campaign.rules.money.words(one.coin)}' for one in owners)}."
