"""The lines of the list of things, as plain data: each bearer, what is pooled, what lies here, and the caches."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from referee_screen.common.formatting import amount, capitalised, counted
from referee_screen.common.markdown import without_marks
from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Reference, to_character, to_town
from referee_screen.model.things.item import COIN, Item
from referee_screen.rules.core.references import name_of, party_place
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.party import arms, load, speeds


class ThingLine(NamedTuple):
    """One line under a heading. It is an item or a stack of like ones, a pooled supply, or a place far off."""

    name: str
    slots: str = ""
    worth: str = ""
    about: str = ""
    items: tuple[int, ...] = ()
    supply: str = ""
    far_off: Reference | None = None


class ThingGroup(NamedTuple):
    """A heading and its lines. What is dragged on to it goes to its `place`, if it has one."""

    name: str
    slots: str
    about: str
    lines: list[ThingLine]
    place: Reference | None = None
    warns: bool = False


def groups(campaign: Campaign, apart: Container[int] = ()) -> Iterator[ThingGroup]:
    """Like items in one place are one line, except for those whose ids are `apart`."""
    now, here = load.load_of(campaign), party_place(campaign)
    if lying := stowing.items_at(campaign, here):
        name = "The store" if campaign.party.in_town else caches.title_at(campaign, here)
        yield ThingGroup(name, "", "", _item_lines(campaign, lying, apart), here)
    for bearer in now.bearers.values():
        yield _bearer_group(campaign, bearer, apart)
    if pooled := [_supply_line(campaign, supply, now) for supply in load.supplies_held(campaign)]:
        about = (
            f"{counted(now.unlifted, 'slot')} more than anybody can lift" if now.unlifted else "spread over free slots"
        )
        yield ThingGroup("Pooled", str(sum(now.supplies.values())), about, pooled, warns=bool(now.unlifted))
    far_off = [
        ThingLine(
            capitalised(cache.contents),
            "",
            _sp(campaign, cache.worth),
            name_of(campaign, cache.place),
            far_off=cache.place,
        )
        for cache in caches.pinned_caches(campaign)
        if cache.place != here
    ]
    if not campaign.party.in_town and (stored := stowing.items_at(campaign, to_town())):
        worth = _sp(campaign, sum(one.worth for one in stored))
        far_off.append(ThingLine(capitalised(stowing.things_words(campaign, stored)), "", worth, "safe in town"))
    if far_off:
        yield ThingGroup("Left elsewhere", "", "", far_off)


def _sp(campaign: Campaign, worth: int) -> str:
    return campaign.rules.money.words(worth) if worth and tracks_coin(campaign) else ""


def _bearer_group(campaign: Campaign, bearer: load.Bearer, apart: Container[int]) -> ThingGroup:
    who, filled = bearer.character, load.slots_filled(campaign, bearer.character)
    over, lines = filled - bearer.limit, _item_lines(campaign, bearer.items, apart)
    if load.is_carried(campaign, who):
        return ThingGroup(who.name, "", "is being carried", lines, warns=True)
    said = [f"{over} over, speed {amount(speeds.speed_of(campaign, who))}" if over > 0 else f"{-over or 'none'} free"]
    said += [f"{bearer.pooled} pooled"] if bearer.pooled and load.counts_load(campaign) else []
    said += [f"{len(who.fatigue)} fatigue"] if who.fatigue else []
    said += [f"ridden by {one.name}" for one in campaign.living if one.mount == who.id]
    said += [] if who in campaign.present else ["in another room"]
    return ThingGroup(who.name, f"{filled} of {bearer.limit}", ", ".join(said), lines, to_character(who.id), over > 0)


def _item_lines(campaign: Campaign, items: Sequence[Item], apart: Container[int]) -> list[ThingLine]:
    stacks: dict[object, list[Item]] = {}
    for item in items:
        is_alone = item.supply or item.id in apart
        stacks.setdefault(item.id if is_alone else item.replace(id=1), []).append(item)
    return [_stack_line(campaign, stack) for stack in stacks.values()]


def _stack_line(campaign: Campaign, stack: list[Item]) -> ThingLine:
    item, each = stack[0], " each" if stack[1:] else ""
    about = [
        counted(item.uses, "use") + each if item.uses else "",
        *(f"counts as {piece}" for piece in item.counts_as),
        *arms.arms_words(campaign, item),
        without_marks(item.text),
    ]
    slots = str(load.item_slots(campaign, item) * len(stack) or "–")
    worth = "" if item.supply else _sp(campaign, item.value * len(stack))
    ids = tuple(one.id for one in stack)
    return ThingLine(stowing.things_words(campaign, stack), slots, worth, " · ".join(filter(None, about)), items=ids)


def _supply_line(campaign: Campaign, supply: str, now: load.Load) -> ThingLine:
    party = campaign.party
    about = f"{campaign.rules.money.words(party.haul)} of it not yet shared" if supply == COIN and party.haul else ""
    name = stowing.supply_words(campaign, supply, getattr(party, supply))
    return ThingLine(name, str(now.supplies.get(supply) or "–"), "", about, supply=supply)
