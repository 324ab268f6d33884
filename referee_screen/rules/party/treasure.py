"""Treasure: putting loot into the purse, and sharing it out as coin and experience (XP)."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.model.artifact import Artifact
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounter import Spoils
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Role
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.resource_modes import add_to_expedition, tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.characters import living_character


def gain(draft: Draft, coin: int, what: str = "") -> None:
    party = draft.party
    draft.put(replace_or_refuse(party, purse=party.purse + coin, haul=party.haul + coin))
    add_to_expedition(draft, treasure=coin)
    title = f"Treasure worth {coin:,} sp" if coin and tracks_coin(draft) else "Treasure"
    draft.log(Topic.TREASURE, title, what, player_text=f"{title}.")


def find_artifact(draft: Draft, artifact: int) -> None:
    if found := draft.get(Artifact, artifact):
        draft.edit(found, found=True)
        title = f"Found: {found.title}"
        draft.log(Topic.ARTIFACT, title, read_aloud=found.vague, player_text=f"{title}. {found.vague}".strip())


class GainTreasure(Action):
    """Adds treasure to the purse. With no sum given, it is the coin that the last fight left."""

    coin: int | None = None
    what: str = ""


@rule("gain-treasure")
def gain_treasure(draft: Draft, action: GainTreasure, dice: Dice) -> None:
    draft.name_act("take the treasure")
    spoils = draft.get(Spoils)
    if action.coin is not None:
        if action.coin < 1:
            raise Refusal("Treasure is worth at least 1 sp.")
        gain(draft, action.coin, action.what)
    elif spoils and spoils.coin:
        gain(draft, spoils.coin, f"From {spoils.source}.")
        if draft.edit(spoils, coin=0).carcass is None:
            draft.remove(spoils)
    else:
        raise Refusal("No treasure is on offer.")


def shares(campaign: Campaign, coin: int, who: list[Character]) -> dict[int, int]:
    """Each character's share in whole coins, by id. What is left over stays in the purse."""
    weights = {one.id: campaign.rules.town.henchman_share if one.role is Role.HENCHMAN else 1 for one in who}
    return {one: int(coin * weight / (sum(weights.values()) or 1)) for one, weight in weights.items()}


class ShareTreasure(Action):
    coin: int
    who: tuple[int, ...] = ()
    as_coin: bool = True  # otherwise it stays in the common purse, and only the XP is shared


@rule("share-treasure")
def share_treasure(draft: Draft, action: ShareTreasure, dice: Dice) -> None:
    draft.name_act("share out treasure")
    who, party = [living_character(draft, one) for one in dict.fromkeys(action.who)] or draft.people, draft.party
    if not who or action.coin < 1:
        raise Refusal("Sharing needs at least 1 sp, and somebody to share it.")
    as_coin = action.as_coin and tracks_coin(draft)
    if as_coin and action.coin > party.purse:
        raise Refusal(f"The purse holds only {party.purse:,} sp.")
    each, rate = shares(draft, action.coin, who), draft.rules.town.xp_for_a_coin
    for one in who:
        coin = one.coin + each[one.id] if as_coin else one.coin
        draft.put(replace_or_refuse(one, xp=one.xp + each[one.id] * rate, coin=coin))
    paid_out = sum(each.values()) if as_coin else 0
    draft.edit(party, purse=party.purse - paid_out, haul=max(0, party.haul - action.coin))
    said = []
    for share in sorted(set(each.values()), reverse=True):
        names = listed(one.name for one in who if each[one.id] == share)
        xp = f"{share * rate:,} XP for {names}."
        said.append(f"{share:,} sp and {xp}" if as_coin else xp)
    what = f"{action.coin:,} sp" if tracks_coin(draft) else "Treasure"
    draft.log_public(Topic.TREASURE, f"{what} shared out", " ".join(said))


class PoolCoin(Action):
    """Puts everybody's own coin back into the purse."""


@rule("pool-coin")
def pool_coin(draft: Draft, action: PoolCoin, dice: Dice) -> None:
    draft.name_act("pool everybody’s coin")
    coin = sum(one.coin for one in draft.living)
    if not coin or not tracks_coin(draft):
        raise Refusal("Nobody has any coin of their own.")
    for character in draft.living:
        draft.edit(character, coin=0)
    draft.put(replace_or_refuse(draft.party, purse=draft.party.purse + coin))
    draft.log(Topic.TREASURE, f"{coin:,} sp goes into the purse")
