"""Heirs, and what passes to them: the coin of whoever is gone, and gear that has reached town."""

from collections import Counter

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Role
from referee_screen.model.reference import to_character, to_town
from referee_screen.model.things.item import Item
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.party import arms
from referee_screen.rules.party.characters import Recruit, enlist, living_character
from referee_screen.rules.town.henchmen import could_take_over


def bequeath(draft: Draft, gone: Character, heir: Character) -> list[str]:
    """Makes one character the heir of another, and returns the words for each thing inherited."""
    rules = draft.rules.load
    for item in stowing.items_at(draft, to_character(gone.id)):
        if item.name in draft.one(Character, gone.id).items:
            _give(draft, item, heir)
    # While items are switched off, a list of gear has lines with no item behind them.
    lines = draft.one(Character, gone.id).items
    draft.edit(heir, coin=heir.coin + gone.coin, items=(*draft.one(Character, heir.id).items, *lines))
    draft.edit(gone, heir=heir.id, items=(), coin=0)
    if not (gone.dead and rules.in_use) or rules.heirs_inherit_everything or gone.items:
        draft.edit(
            heir,
            armour=heir.armour or gone.armour,
            shield=heir.shield or gone.shield,
            weapon=heir.weapon or gone.weapon,
        )
    for item in _bequests(draft):
        if item.left_by == gone.id:
            _give(draft, item, heir)
    coin = [draft.rules.money.words(gone.coin)] if gone.coin > 0 and resource_modes.tracks_coin(draft) else []
    return [*coin, *(Counter(draft.one(Character, heir.id).items) - Counter(heir.items)).elements()]


def _give(draft: Draft, item: Item, heir: Character) -> None:
    put_item(draft, item.replace(place=to_character(heir.id), left_by=None))
    arms.arm_from(draft, heir.id, [item.name])


def _bequests(campaign: Campaign) -> list[Item]:
    """What the dead have left that is now in the store, or with the party."""
    things = (*stowing.items_at(campaign, to_town()), *stowing.carried_items(campaign))
    return [item for item in things if item.left_by is not None and campaign.rules.load.in_use]


def _living_heir(campaign: Campaign, of: int | None) -> Character | None:
    """The heir of this character or, if that one is gone too, theirs."""
    gone = campaign.get(Character, of)
    heir = campaign.get(Character, gone.heir) if gone and gone.is_gone else None
    return _living_heir(campaign, heir.id) if heir and heir.is_gone else heir


def hand_over_bequests(draft: Draft) -> None:
    """Gives heirs what has been brought up for them. What is on a dead henchman or animal, who has none, is stored."""
    due: dict[int, list[Item]] = {}
    for item in _bequests(draft):
        if heir := _living_heir(draft, item.left_by):
            _give(draft, item, heir)
            due.setdefault(heir.id, []).append(item)
    for who, things in due.items():
        draft.log_public(
            Topic.PARTY, f"{draft.one(Character, who).name} inherits {stowing.things_words(draft, things)}"
        )
    for one in draft.characters if draft.rules.load.in_use else ():
        if one.is_gone and one.role is not Role.PLAYER and (things := stowing.items_at(draft, to_character(one.id))):
            for item in things:
                put_item(draft, item.replace(place=to_town()))
            draft.log(
                Topic.PARTY, f"What {one.name} carried is in the store", f"{stowing.things_words(draft, things)}."
            )


def without_heirs(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.characters if one.is_gone and one.heir is None and one.role is Role.PLAYER]


class TakeHeir(Action):
    """The heir is a new character of this name, or else a henchman, who becomes a player character."""

    of: int
    name: str = ""
    henchman: int | None = None


@rule("take-heir")
def take_heir(draft: Draft, action: TakeHeir, dice: Dice) -> None:
    gone = draft.one(Character, action.of)
    draft.name_act(f"take on {gone.name}’s heir")
    if not gone.is_gone or gone.heir is not None:
        raise Refusal(f"{gone.name} {'already has an heir' if gone.is_gone else 'is still with the party'}.")
    if action.henchman is None:
        if not draft.party.in_town:
            action.refuse_unless_overridden("An heir is taken on in town.")
        heir = enlist(draft, dice, Recruit(name=action.name, ancestry=gone.ancestry))
        title = f"{heir.name} joins the party as {gone.name}’s heir"
    else:
        heir = living_character(draft, action.henchman)
        if heir not in could_take_over(draft):
            raise Refusal(f"{heir.name} is not a henchman who is with the party.")
        heir = draft.edit(heir, role=Role.PLAYER, loyalty=None, wage=None, wages_owed=0)
        title = f"{heir.name} takes {gone.name}’s place, and is a henchman no longer"
    left = listed(bequeath(draft, gone, heir), 12)
    draft.log_public(Topic.PARTY, title, f"They inherit {left}." if left else "")
