"""Getting ready to go down: who goes, what it costs, and how much coin is taken."""

from dataclasses import dataclass

from pydantic import Field

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Expedition, Hunger, Role
from referee_screen.model.reference import to_town
from referee_screen.model.ruleset import Tracking
from referee_screen.model.things.item import COIN
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing
from referee_screen.rules.party import load, speeds
from referee_screen.rules.party.characters import going, living_character
from referee_screen.rules.party.health import update_after_party_change
from referee_screen.rules.supplies import hunger, meals
from referee_screen.rules.town import henchmen
from referee_screen.rules.town.spending import coin_in_all, fetch_stored_coin, spend


class SetGoing(Action):
    """Says whether a character goes down with the rest. While they are below, it is a ruling that takes no time."""

    who: int
    goes: bool


@rule("set-going")
def set_going(draft: Draft, action: SetGoing, dice: Dice) -> None:
    character, party = living_character(draft, action.who), draft.party
    if not (action.goes or draft.rules.downtime.in_use):
        raise Refusal("Under these rules the whole party goes down.")
    if character.stays_in_town != action.goes:
        return
    if not (party.in_town or action.goes) and draft.living == [character]:
        raise Refusal(f"{character.name} is the only one below.")
    words = f"{character.name} {'goes with the party' if action.goes else 'stays in town'}"
    draft.name_act(words)
    draft.edit(character, stays_in_town=not action.goes, room=0 if party.inside is None else party.room)
    if not party.in_town:
        _detach_those_who_stay(draft)
    draft.log_bookkeeping(Topic.PARTY, words)


def _detach_those_who_stay(draft: Draft) -> None:
    """Takes lights, mounts and tasks from those who stay in town."""
    for one in draft.characters:
        if one.stays_in_town:
            draft.edit(one, mount=None)
    update_after_party_change(draft)


class SetCoinToTake(Action):
    coin: int | None = Field(ge=0, le=999_999_999, title="The coin to take")  # None is whatever the rules propose


@rule("set-coin-to-take")
def set_coin_to_take(draft: Draft, action: SetCoinToTake, dice: Dice) -> None:
    draft.name_act("change the coin to take down")
    draft.edit(draft.party, coin_to_take=action.coin)


class SetBuysProvisions(Action):
    buys: bool


@rule("set-buys-provisions")
def set_buys_provisions(draft: Draft, action: SetBuysProvisions, dice: Dice) -> None:
    draft.name_act("pay to start hunger afresh" if action.buys else "go down as hungry as they came up")
    draft.edit(draft.party, buys_provisions=action.buys)


def is_first_descent(campaign: Campaign) -> bool:
    return not campaign.keyed(Expedition)


def fees(campaign: Campaign) -> int:
    """What restocking costs each time that the party goes down again."""
    resources = campaign.rules.resources
    if is_first_descent(campaign):
        return 0
    return sum(
        one.fee for one in (resources.light, resources.food, *resources.others) if one.setting is Tracking.RESTOCKED
    )


def price_of_provisions(campaign: Campaign) -> int:
    """What it costs to start hunger afresh for those who are going down. It is 0 where that is free."""
    rules = campaign.rules
    is_charged = resource_modes.hunger_has_stages(campaign) and resource_modes.tracks_coin(campaign)
    if not (rules.privation.in_use and is_charged and campaign.hunger.minutes) or is_first_descent(campaign):
        return 0
    now = hunger.stretch_now(campaign)
    a_head = now.stage.price if now.number and rules.downtime.provisions_by_stage else rules.downtime.provisions
    return a_head * sum(one.role is not Role.ANIMAL for one in going(campaign))


def provisions_are_worth_it(campaign: Campaign) -> bool:
    """True unless the hours that they gain would come cheaper as a meal below."""
    now = hunger.stretch_now(campaign)
    as_a_meal = now.stage.price * campaign.hunger.minutes / max(1, now.stage.hours * HOUR)
    return now.number > 0 or as_a_meal >= campaign.rules.downtime.provisions


def takes_toll(campaign: Campaign) -> bool:
    return campaign.rules.town.toll and resource_modes.tracks_coin(campaign) and not is_first_descent(campaign)


def leaves_coin(campaign: Campaign) -> bool:
    """True if the party takes only some of its coin down, and leaves the rest in the store."""
    return campaign.rules.load.in_use and resource_modes.tracks_coin(campaign) and not takes_toll(campaign)


@dataclass(frozen=True)
class Descent:
    """What going down costs, and how the party then stands."""

    wages: int
    unpaid: tuple[str, ...]  # the henchmen who will not go
    provisions: int  # their price, paid or not
    is_provisioned: bool
    toll: int
    coin_taken: int
    coin_stored: int
    load: load.Load
    speed: float


def preview(campaign: Campaign) -> Descent | None:
    """What going down now would come to, or None if it cannot be done at all. Nothing is changed."""
    trial = Draft(campaign)
    try:
        return set_out(trial, Dice(trial), Action(anyway=True))
    except Refusal:
        return None


def set_out(draft: Draft, dice: Dice, action: Action) -> Descent:
    """Pays what going down costs, stores the spare coin, and parts from those who stay. It rolls nothing."""
    fetch_stored_coin(draft)
    if fee := fees(draft):
        draft.log_bookkeeping(Topic.TOWN, f"The party restocks{spend(draft, dice, action, fee, 'Restocking')}")
    wages, unpaid = henchmen.pay_wages(draft, dice, action)
    _settle_who_goes(draft, action)
    provisions = price_of_provisions(draft)
    is_provisioned = _buy_provisions(draft, dice, action, provisions)
    toll = _take_the_toll(draft, dice, action)
    draft.edit(draft.party, in_town=False)
    if any(one.stays_in_town for one in draft.characters):
        _detach_those_who_stay(draft)
    stored = _store_spare_coin(draft)
    draft.edit(draft.party, coin_to_take=None, buys_provisions=True)
    carried = load.load_of(draft)
    if load.counts_load(draft) and draft.living and carried.unlifted:
        action.refuse_unless_overridden("That is more than the party can lift. Leave something in the store.")
    return Descent(
        wages=wages,
        unpaid=tuple(one.name for one in unpaid),
        provisions=provisions,
        is_provisioned=is_provisioned,
        toll=toll,
        coin_taken=draft.party.purse,
        coin_stored=stored,
        load=carried,
        speed=speeds.points_a_day(draft),
    )


def nobody_is_going(campaign: Campaign) -> bool:
    return bool(campaign.characters) and all(one.role is Role.ANIMAL for one in going(campaign))


def _settle_who_goes(draft: Draft, action: Action) -> None:
    is_nobody = draft.rules.downtime.in_use and nobody_is_going(draft)
    if is_nobody:
        reason = "Nobody is ticked to go, so everybody would." if draft.people else "Nobody is left to go down."
        action.refuse_unless_overridden(reason)
    if is_nobody or not draft.rules.downtime.in_use:
        for one in draft.characters:
            draft.edit(one, stays_in_town=False)


def _buy_provisions(draft: Draft, dice: Dice, action: Action, price: int) -> bool:
    """Starts hunger afresh, unless that has a price which the party cannot or will not pay."""
    title = f"The party goes down {hunger.stage_now(draft).name}, as it came up" if price else ""
    if price and not draft.party.buys_provisions:
        weight = Weight.PLAIN if hunger.stretch_now(draft).number else Weight.QUIET
        draft.log_public(Topic.HUNGER, title, weight=weight)
        return False
    if price > draft.party.purse:
        money, held = draft.rules.money, draft.party.purse
        why = f"Provisions would have cost {money.words(price)}, and the purse held {money.in_a_field(held)}."
        draft.log_public(Topic.HUNGER, title, why, weight=Weight.ALERT)
        return False
    if price:
        paid = spend(draft, dice, action, price, "Provisions")
        draft.log_bookkeeping(Topic.TOWN, f"The party buys provisions{paid}")
    draft.put(Hunger())
    return True


def _take_the_toll(draft: Draft, dice: Dice, action: Action) -> int:
    coin = coin_in_all(draft) if takes_toll(draft) else 0
    if coin:
        spend(draft, dice, action, draft.party.purse, "The toll")
        for character in draft.characters:
            draft.edit(character, coin=0)
        draft.log_public(
            Topic.TOWN,
            f"The toll takes {draft.rules.money.words(coin)}",
            "All unspent coin is lost on going down again.",
        )
    return coin


def _store_spare_coin(draft: Draft) -> int:
    if not leaves_coin(draft):
        return 0
    party = draft.party
    proposed = draft.rules.load.meals_taken_down * meals.meal_price(draft)
    spare = max(0, party.purse - (proposed if party.coin_to_take is None else party.coin_to_take))
    if spare:
        stowing.put_down_supply(draft, to_town(), COIN, spare)
        draft.log_bookkeeping(Topic.TOWN, f"{draft.rules.money.words(spare)} is left in town")
    return spare


def who_stayed(campaign: Campaign) -> str:
    """A sentence that names those who have been left in town, if any have."""
    names = [one.name for one in campaign.characters if one.stays_in_town and not one.is_gone]
    return f"{listed(names, 12)} {'stays' if len(names) == 1 else 'stay'} in town." if names else ""
