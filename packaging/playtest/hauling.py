"""Carrying as much as does not slow the party, the best for its slots first."""

import math
from typing import NamedTuple

from playtest.appraisal import heals
from playtest.delve import Delve
from referee_screen.model.draft import Draft
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.item import COIN, Item
from referee_screen.rules.core.references import party_place
from referee_screen.rules.items import caches, carrying, stowing
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.party import arms, load

WORTH_HAVING = 100  # sp
ENCHANTMENT = 500  # the least that an enchanted thing is worth to the party


class Ballast(NamedTuple):
    """Something carried that could be put down: an item or, with none, a slot of coin."""

    worth: float
    slots: int
    item: Item | None


def is_needed(delve: Delve, item: Item) -> bool:
    """True of what the party neither sells nor leaves: its arms and tools, what heals, and what a lead wants."""
    campaign = delve.campaign
    if armament := arms.armament_named(campaign, item.name):
        fields = arms.sheet_fields(armament).items()
        return any(all(getattr(one, name) == value for name, value in fields) for one in campaign.living)
    is_a_tool = not item.value and {"tools", campaign.rules.doors.forcing_kit} & set(item.counts_as)
    is_wanted = any(lead.is_open for lead in campaign.indexed(Lead, ("thing", item.id)))
    fights = any(getattr(item, name, None) for name in ("weapon", "to_hit", "avoidance"))
    return bool(is_a_tool or is_wanted or fights or any(map(heals, item.choices)))


def _worth(delve: Delve, item: Item) -> float:
    if item.bearer is None and (armament := arms.armament_named(delve.campaign, item.name)):
        return item.value or armament.price  # such as the arms of the dead, which an heir would otherwise buy
    if is_needed(delve, item):
        return math.inf
    return max(item.worth, ENCHANTMENT) if item.name in delve.watcher.enchanted else item.worth


def _a_slot(delve: Delve, item: Item) -> float:
    return delve.campaign.rules.load.coin_a_slot if item.supply == COIN else _worth(delve, item) / max(0.1, item.slots)


def _ballast(delve: Delve) -> list[Ballast]:
    """All that could be put down, the least for its slots first."""
    campaign = delve.campaign
    items = [Ballast(_worth(delve, one), one.slots, one) for one in stowing.carried_items(campaign) if one.slots]
    coin = [Ballast(campaign.rules.load.coin_a_slot, 1, None)] * load.supply_slots(campaign, COIN, campaign.party.purse)
    return sorted((one for one in (*items, *coin) if one.worth < math.inf), key=lambda one: one.worth / one.slots)


def _put_down(delve: Delve, ballast: list[Ballast]) -> bool:
    coin = int(sum(one.worth for one in ballast if one.item is None))
    items = tuple(one.item.id for one in ballast if one.item)
    return delve.do(carrying.PutDown(items=items, supply="purse" if coin else None, amount=coin))


def _to_make_room(delve: Delve, thing: Item) -> list[Ballast] | None:
    """What to put down so as to take this thing, or a slot more of this coin. None if that is no gain."""
    trial, here, going = Draft(delve.campaign), party_place(delve.campaign), list[Ballast]()
    gain = min(_worth(delve, thing), _a_slot(delve, thing)) if thing.supply else _worth(delve, thing)
    ballast = iter(_ballast(delve))
    while not stowing.would_take(trial, [thing]):
        one = next(ballast, None)
        if one is None or one.worth / one.slots >= _a_slot(delve, thing):
            return None
        going.append(one)
        if sum(one.worth for one in going) >= gain:
            return None
        if one.item:
            put_item(trial, one.item.replace(place=here))
        else:
            stowing.put_down_supply(trial, here, COIN, int(one.worth))
    return going


def haul(delve: Delve) -> bool:
    """Takes one thing that lies here, leaving worse for it if need be, or sheds what is slowing the party."""
    campaign, here = delve.campaign, party_place(delve.campaign)
    if load.load_of(campaign).over and (ballast := _ballast(delve)) and delve.first_time("shed", here, tries=40):
        return _put_down(delve, ballast[:1])
    lying = stowing.items_at(campaign, here) if caches.cache_at(campaign, here) else []
    wanted = [one for one in lying if _worth(delve, one) or one.supply]
    for thing in sorted(wanted, key=lambda one: -_a_slot(delve, one)):
        # What has been left once stays left, or it would be taken up and put down for ever.
        going = None if delve.this_trip["left", thing.id, thing.amount] else _to_make_room(delve, thing)
        if going is not None and delve.first_time("take", thing.id, thing.amount):
            if going:
                _put_down(delve, going)
            return delve.do(carrying.TakeThings(items=(thing.id,)))
        delve.this_trip["left", thing.id, thing.amount] += 1
        if thing.worth >= WORTH_HAVING or thing.name in delve.watcher.enchanted:
            delve.left_behind.add(thing.id)
    return False


def has_left_something(delve: Delve) -> bool:
    things = (delve.campaign.get(Item, one) for one in delve.left_behind)
    return any(thing and thing.bearer is None for thing in things)


def is_full(delve: Delve) -> bool:
    """True if it has left something worth having, and has at most a slot that is free or holds nothing of value."""
    if not has_left_something(delve):
        return False
    return load.load_of(delve.campaign).free + sum(one.slots for one in _ballast(delve) if not one.worth) <= 1
