"""Town: shopping, hiring henchmen, healing, heirs and downtime; and ending and beginning an expedition."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, capitalised, counted, duration, listed
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Terrain
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Expedition, Hunger, Role, Upkeep
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import LightMethod, Tracking, Ware
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.clock_system import ClockSystem, Tick
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import load
from referee_screen.rules.party.characters import Recruit, enlist, living_character
from referee_screen.rules.party.health import set_fatigue
from referee_screen.rules.supplies import custom_resources, light
from referee_screen.rules.tables.table_rolls import headline, roll_on
from referee_screen.rules.time import activities, camp
from referee_screen.rules.travel import arrival, rooms
from referee_screen.rules.world import levels

LONGEST_STAY = 3_650
_SUPPLIES = ("lumens", "flasks", "torches", "rations")


def _in_town(campaign: Campaign, action: Action) -> None:
    if not campaign.party.in_town:
        action.refuse_unless_overridden("The party is not in town.")


def report(campaign: Campaign, expedition: Expedition) -> str:
    minutes = max(0, (campaign.clock.now if expedition.ended is None else expedition.ended) - expedition.began)
    burnt = (
        (expedition.lumens, "lumen", ""),
        (expedition.flasks, "flask", ""),
        (expedition.torches, "torch", "torches"),
    )
    spent = listed(counted(*one) for one in burnt if one[0]) or "none"
    said = (
        f"{duration(minutes)} below, and {counted(expedition.hexes, 'hex', 'hexes')} explored.",
        f"Light spent: {spent}." if resource_modes.tracks_light(campaign) else "",
        f"Treasure: {expedition.treasure:,} sp." if resource_modes.tracks_coin(campaign) else "",
        f"The dead: {listed(expedition.dead, 200)}." if expedition.dead else "Nobody died.",
    )
    return " ".join(filter(None, said))


class GoToTown(Action):
    moves_play_on = ends_encounter = True


@rule("go-to-town")
def go_to_town(draft: Draft, action: GoToTown, dice: Dice) -> None:
    draft.name_act("go back to town")
    if draft.party.in_town:
        raise Refusal("The party is already in town.")
    if draft.here.terrain is not Terrain.BOREHOLE and not draft.is_wiped_out:
        action.refuse_unless_overridden("The way to town is by the borehole, and the party is not there.")
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    rooms.come_straight_out(draft)
    arrival.reveal_hex(draft, dice, draft.levels[0].number, CENTRE, None)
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
    draft.edit(draft.hazard, stalker=None, burns_in_a_row=0)
    if expedition := resource_modes.expedition_under_way(draft):
        expedition = draft.edit(expedition, ended=draft.clock.now)
        draft.log_public(Topic.TOWN, f"Expedition {expedition.id} is over", report(draft, expedition))


def fees(campaign: Campaign) -> int:
    """What restocking costs each time that the party goes down."""
    resources = campaign.rules.resources
    return sum(
        one.fee for one in (resources.light, resources.food, *resources.others) if one.setting is Tracking.RESTOCKED
    )


def coin_in_all(campaign: Campaign) -> int:
    return campaign.party.purse + sum(one.coin for one in campaign.characters)


class GoDown(Action):
    moves_play_on = ends_encounter = True


@rule("go-down")
def go_down(draft: Draft, action: GoDown, dice: Dice) -> None:
    draft.name_act("go down again")
    if not draft.party.in_town:
        raise Refusal("The party is already below.")
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    if fee := fees(draft):
        draft.log_bookkeeping(Topic.TOWN, f"The party restocks{resource_modes.pay(draft, action, fee, 'Restocking')}")
    if draft.rules.town.toll and resource_modes.tracks_coin(draft) and (coin := coin_in_all(draft)):
        draft.edit(draft.party, purse=0, haul=0)
        for character in draft.characters:
            draft.edit(character, coin=0)
        draft.log_public(Topic.TOWN, f"The toll takes {coin:,} sp", "All unspent coin is lost on going down again.")
    if draft.rules.town.shifting_city:
        levels.shift_the_city(draft)
    draft.edit(draft.party, in_town=False)
    draft.put(Hunger())
    draft.put(Upkeep())
    camp.new_day(draft)
    number = max((one.id for one in draft.all(Expedition)), default=0) + 1
    draft.put(Expedition(id=number, began=draft.clock.now))
    draft.log_public(Topic.TOWN, f"Expedition {number} begins")
    arrival.enter(draft, dice, draft.party.level, CENTRE, None)


def days_to_recover(campaign: Campaign) -> int:
    a_day = campaign.rules.town.hit_points_a_day
    return max(
        (
            max(one.exhaustion, len(one.fatigue), -(-(one.max_hp - one.hp) // a_day) if a_day else 0)
            for one in campaign.living
        ),
        default=0,
    )


class PassDays(Action):
    moves_play_on = ends_encounter = True

    days: int


@rule("pass-days")
def pass_days(draft: Draft, action: PassDays, dice: Dice) -> None:
    if not draft.party.in_town:
        raise Refusal("The party is not in town.")
    if not 1 <= action.days <= LONGEST_STAY:
        raise Refusal(f"Pass from 1 to {LONGEST_STAY:,} days at a time.")
    draft.name_act(f"{counted(action.days, 'day')} in town")
    activities.begin(
        draft, Activity(kind=ActivityKind.WAIT, name="stay in town", scale=Scale.TOWN, minutes=action.days * DAY)
    )


def days_have_passed(draft: Draft, days: int) -> None:
    """Heals the party for whole days in town. Each also takes away one exhaustion and one fatigue."""
    better = []
    for before in draft.living:
        one = set_fatigue(draft, before.id, before.fatigue[days:])
        hp = max(one.hp, min(one.full_hp, one.hp + days * draft.rules.town.hit_points_a_day))
        if draft.edit(one, hp=hp, exhaustion=max(0, one.exhaustion - days)) != before:
            better.append(one.name)
    draft.log(Topic.TOWN, f"{counted(days, 'day')} in town", f"The better for it: {listed(better)}." if better else "")


def wares(campaign: Campaign) -> list[Ware]:
    """The wares for sale, leaving out supplies that these rules do not track."""
    method, known = (
        resource_modes.light_method(campaign),
        [stock.name for stock in custom_resources.shown_stocks(campaign)],
    )
    wanted = {
        "": True,
        "lumens": method is LightMethod.LUMENS,
        "flasks": light.burns_flasks(campaign),
        "torches": method is not None,
        "lanterns": resource_modes.tracks_light(campaign),
        "rations": campaign.rules.resources.food.is_counted,
    }
    return [ware for ware in campaign.rules.town.wares if wanted.get(ware.supply, ware.supply in known)]


class Buy(Action):
    ware: str
    count: int = 1
    who: int | None = None  # carries an item


@rule("buy")
def buy(draft: Draft, action: Buy, dice: Dice) -> None:
    ware = next((one for one in wares(draft) if one.name == action.ware), None)
    if ware is None or not 1 <= action.count <= 99:
        raise Refusal("Buy from 1 to 99 of something on the price list.")
    draft.name_act(f"buy {ware.name.lower()}")
    _in_town(draft, action)
    paid, amount = resource_modes.pay(draft, action, ware.price * action.count, ware.name), ware.amount * action.count
    if ware.supply in _SUPPLIES:
        draft.put(replace_or_refuse(draft.party, **{ware.supply: getattr(draft.party, ware.supply) + amount}))
    elif ware.supply == "lanterns":
        for _ in range(min(amount, 20)):
            light.new_lantern(draft, None if action.who is None else living_character(draft, action.who).id, lit=False)
    elif ware.supply:
        stock = custom_resources.stock_named(draft, ware.supply)
        custom_resources.set_amount(draft, stock, custom_resources.amount_of(draft, stock) + amount)
    elif not draft.living:
        raise Refusal("There is nobody to carry it.")
    else:
        carrier = (
            min(draft.living, key=lambda one: load.slots_filled(draft, one))
            if action.who is None
            else living_character(draft, action.who)
        )
        draft.put(replace_or_refuse(carrier, items=(*carrier.items, *[ware.name] * amount)))
        paid += f", carried by {carrier.name}"
    bought = f"{ware.name} × {action.count}" if action.count > 1 else ware.name
    draft.log(Topic.TOWN, f"Bought: {bought}{paid}")


class Hire(Action):
    """Hires a henchman, or buys an animal of the kind given. A henchman with no name is rolled from a table."""

    name: str = ""
    animal: str = ""


@rule("hire")
def hire(draft: Draft, action: Hire, dice: Dice) -> None:
    rules = draft.rules.town
    draft.name_act(f"buy a {action.animal}" if action.animal else "hire a henchman")
    _in_town(draft, action)
    prices = {"": rules.hiring, **{one.name: one.price for one in rules.animal_prices}}
    price = prices.get(action.animal)
    if price is None:
        raise Refusal(f"No {action.animal} is for sale.")
    paid = resource_modes.pay(draft, action, price, f"A {action.animal or 'henchman'}")
    if action.animal:
        recruit = Recruit(
            name=action.name.strip() or capitalised(action.animal), role=Role.ANIMAL, ancestry=action.animal
        )
    elif action.name.strip():
        recruit = Recruit(name=action.name, role=Role.HENCHMAN)
    else:
        row = roll_on(draft, dice, rules.hirelings, RollKind.DETAILS)
        recruit = Recruit(name=headline(row), role=Role.HENCHMAN, good_at=row.text[:200] if row.name else "")
    hired = enlist(draft, dice, recruit)
    draft.log_public(
        Topic.TOWN, f"{hired.name} joins the party{paid}", f"Good at {hired.good_at}." if hired.good_at else ""
    )


def without_heirs(campaign: Campaign) -> list[Character]:
    return [one for one in campaign.characters if one.is_gone and one.heir is None and one.role is Role.PLAYER]


class TakeHeir(Action):
    of: int
    name: str


@rule("take-heir")
def take_heir(draft: Draft, action: TakeHeir, dice: Dice) -> None:
    gone = draft.one(Character, action.of)
    draft.name_act(f"take on {gone.name}’s heir")
    if not gone.is_gone or gone.heir is not None:
        raise Refusal(f"{gone.name} {'already has an heir' if gone.is_gone else 'is still with the party'}.")
    if not draft.party.in_town:
        action.refuse_unless_overridden("An heir is taken on in town.")
    heir = enlist(draft, dice, Recruit(name=action.name, ancestry=gone.ancestry, items=gone.items, coin=gone.coin))
    draft.edit(heir, armour=gone.armour, shield=gone.shield, weapon=gone.weapon)
    draft.edit(gone, heir=heir.id, items=(), coin=0)
    coin = [f"{gone.coin:,} sp"] if gone.coin > 0 and resource_modes.tracks_coin(draft) else []
    left = listed([*coin, *gone.items], 12)
    draft.log_public(
        Topic.PARTY, f"{heir.name} joins the party as {gone.name}’s heir", f"They inherit {left}." if left else ""
    )


def _recover(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.activity.kind is ActivityKind.WAIT and (days := tick.periods_completed(DAY)):
        days_have_passed(draft, days)


RECOVERY = ClockSystem(scales={Scale.TOWN}, pass_time=_recover)
"""Heals the party for each whole day that it waits in town."""
