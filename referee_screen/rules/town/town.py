"""Going up to town and down again: ending an expedition with its report, and beginning the next."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, counted, duration, listed
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.activity import ActivityKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Expedition, Hunger, Light, LightSource, Role, Upkeep
from referee_screen.model.things.item import COIN, Item
from referee_screen.model.world import Hex
from referee_screen.rules.core import expedition_totals, resource_modes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import rooms
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.items.treasure_words import MOST_COIN
from referee_screen.rules.party import load
from referee_screen.rules.party.health import update_after_party_change
from referee_screen.rules.supplies import light
from referee_screen.rules.time import activities, camp
from referee_screen.rules.town import days, descent, henchmen, inheritance
from referee_screen.rules.town.spending import fetch_stored_coin
from referee_screen.rules.travel import arrival, costs
from referee_screen.rules.world import levels


def report(campaign: Campaign, expedition: Expedition) -> str:
    minutes = max(0, (campaign.clock.now if expedition.ended is None else expedition.ended) - expedition.began)
    burnt = (
        (expedition.lumens, "lumen", ""),
        (expedition.flasks, "flask", ""),
        (expedition.torches, "torch", "torches"),
    )
    spent = listed(counted(*one) for one in burnt if one[0])
    treasure, left = campaign.rules.money.words(expedition.treasure), expedition.left_below
    if expedition.treasure and expedition.brought_up == expedition.treasure:
        treasure += ", all brought up"
    elif expedition.brought_up is not None and (expedition.treasure or expedition.brought_up):
        treasure += f" found, {campaign.rules.money.words(expedition.brought_up)} brought up"
        if expedition.brought_up > expedition.treasure:
            treasure += " with earlier finds"
    said = (
        f"{duration(minutes)} below, and {counted(expedition.hexes, 'hex', 'hexes')} explored.",
        f"Light spent: {spent}." if spent and resource_modes.tracks_light(campaign) else "",
        f"Treasure: {treasure}." if resource_modes.tracks_coin(campaign) else "",
        f"Left below: {_the_first_few(left)}." if left else "",
        f"The dead: {listed(expedition.dead, 200)}." if expedition.dead else "Nobody died.",
    )
    return " ".join(filter(None, said))


def _the_first_few(left: tuple[str, ...], most: int = 3) -> str:
    more = [f"and {counted(len(left) - most, 'more cache')}"] if len(left) > most else []
    return "; ".join((*left[:most], *more))


def caches_below(campaign: Campaign) -> list[str]:
    """Each cache as the players know it, the richest first."""
    richest = sorted(caches.pinned_caches(campaign), key=lambda cache: -cache.worth)
    return [caches.cache_words(campaign, cache, for_players=True) for cache in richest]


def report_title(expedition: Expedition) -> str:
    return f"Expedition {expedition.id} is over"


def _valuables_carried(campaign: Campaign) -> list[Item]:
    return [item for item in stowing.carried_items(campaign) if item.value]


def _treasure_gained(campaign: Campaign, expedition: Expedition) -> int:
    """The worth of the unshared coin and the valuables that the party has, and did not set out with."""
    new = [item for item in _valuables_carried(campaign) if item.id not in expedition.valuables_carried_down]
    return min(MOST_COIN, max(0, campaign.party.haul - expedition.carried_down) + sum(item.value for item in new))


class GoToTown(Action):
    moves_play_on = ends_encounter = True


@rule("go-to-town")
def go_to_town(draft: Draft, action: GoToTown, dice: Dice) -> None:
    draft.name_act("go back to town")
    if draft.party.in_town:
        raise Refusal("The party is already in town.")
    if draft.here.terrain is not Terrain.BOREHOLE and not draft.is_wiped_out:
        action.refuse_unless_overridden("The way to town is by the borehole, and the party is not there.")
    if costs.must_climb_to_town(draft) and not draft.is_wiped_out:
        action.refuse_unless_overridden(f"Town is above level {draft.levels[0].number}. Head for home, to climb there.")
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    rooms.come_straight_out(draft)
    arrival.reveal_hex(draft, dice, draft.levels[0].number, CENTRE, None)
    came_back, expedition = draft.living, expedition_totals.expedition_under_way(draft)
    gained = _treasure_gained(draft, expedition) if expedition else 0
    draft.edit(
        draft.party,
        in_town=True,
        level=draft.levels[0].number,
        place=CENTRE,
        entered_by=None,
        exit_is_free=False,
        barred_at=None,
        at_wonder=False,
    )
    if descent.price_of_provisions(draft):
        draft.edit(draft.party, buys_provisions=descent.provisions_are_worth_it(draft))
    draft.edit(draft.hazard, stalker=None, burns_in_a_row=0)
    if draft.living != came_back:
        update_after_party_change(draft)
    if stored := fetch_stored_coin(draft):
        draft.log_bookkeeping(
            Topic.TOWN, f"The {draft.rules.money.words(stored)} that was left in town is back in the purse"
        )
    if expedition and draft.rules.downtime.in_use and not gained and _nothing_has_happened(draft, expedition):
        draft.remove(expedition)
        draft.log(Topic.TOWN, "The party goes shopping", f"Expedition {expedition.id} has yet to begin.")
    elif expedition:
        _end_expedition(draft, dice, expedition, came_back, gained)


def _nothing_has_happened(campaign: Campaign, expedition: Expedition) -> bool:
    if campaign.clock.now != expedition.began or expedition.treasure or expedition.dead:
        return False
    # Turning straight back takes no time, so the clock alone does not say that the party has stayed put.
    visits = (one.visited for one in campaign.keyed(Hex).values() if one.terrain is not Terrain.BOREHOLE)
    return expedition.began not in visits


def _end_expedition(draft: Draft, dice: Dice, expedition: Expedition, came_back: list[Character], gained: int) -> None:
    expedition = draft.edit(
        expedition,
        ended=draft.clock.now,
        came_back=[one.id for one in came_back],
        brought_up=gained if draft.rules.load.in_use else None,
        left_below=caches_below(draft),
    )
    draft.log_public(Topic.TOWN, report_title(expedition), report(draft, expedition))
    days.catch_up_with_those_who_stayed(draft, max(0, draft.clock.now - expedition.began) // DAY)
    henchmen.update_wages_and_loyalty(draft, dice, expedition)
    inheritance.hand_over_bequests(draft)
    if expedition.dead and not came_back:
        _fit_out_a_new_party(draft, expedition)


def _fit_out_a_new_party(draft: Draft, lost: Expedition) -> None:
    """Makes up what a new party starts with, after the last one has died with all that it carried."""
    rules = draft.rules
    if rules.privation.in_use:
        draft.put(Hunger())
    if not rules.load.in_use or rules.load.heirs_inherit_everything:
        return
    heads = max(1, sum(one.role is Role.PLAYER and one.name in lost.dead for one in draft.characters))
    starting = {
        COIN: heads * rules.characters.starting_coin,
        "lumens": rules.light.starting_lumens,
        "flasks": rules.light.starting_flasks,
        "torches": rules.light.starting_torches,
        "rations": heads * rules.hunger.starting_rations,
    }
    given = []
    for supply, amount in starting.items():
        amount = min(MOST_COIN, amount)
        if (short := amount - getattr(draft.party, supply)) > 0 and load.supply_a_slot(draft, supply):
            draft.edit(draft.party, **{supply: amount})
            given.append(stowing.supply_words(draft, supply, short))
    if resource_modes.tracks_light(draft) and all(one.source is LightSource.TORCH for one in draft.all(Light)):
        light.new_lantern(draft)
        given.append("a lantern")
    if given:
        draft.log_public(Topic.TOWN, "The next party is fitted out", f"It is given {listed(given, 6)}.")


class GoDown(Action):
    moves_play_on = ends_encounter = True


@rule("go-down")
def go_down(draft: Draft, action: GoDown, dice: Dice) -> None:
    is_first = descent.is_first_descent(draft)
    draft.name_act("go down" if is_first else "go down again")
    if not draft.party.in_town:
        raise Refusal("The party is already below.")
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    descent.set_out(draft, dice, action)
    if draft.rules.town.shifting_city and not is_first:
        levels.shift_the_city(draft)
    draft.put(Upkeep())
    camp.new_day(draft)
    number = max((one.id for one in draft.all(Expedition)), default=0) + 1
    haul, valuables = draft.party.haul, tuple(item.id for item in _valuables_carried(draft))
    draft.put(Expedition(id=number, began=draft.clock.now, carried_down=haul, valuables_carried_down=valuables))
    draft.log_public(Topic.TOWN, f"Expedition {number} begins", descent.who_stayed(draft))
    arrival.enter(draft, dice, draft.party.level, CENTRE, None)
