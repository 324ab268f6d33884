"""The shop: buying supplies, gear and arms, and selling treasure."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.reference import to_character, to_town
from referee_screen.model.ruleset import LightMethod, Ware
from referee_screen.model.ruleset.downtime import Armament
from referee_screen.model.things.item import COIN, CONSUMABLES, Item
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import stowing, treasure
from referee_screen.rules.items.gear_lists import add_lines, put_item, remove_item
from referee_screen.rules.party import arms, load
from referee_screen.rules.party.characters import going, living_character
from referee_screen.rules.people.things_owed import things_owed
from referee_screen.rules.supplies import custom_resources, light
from referee_screen.rules.town.spending import refuse_unless_in_town, spend

MOST_AT_ONCE = 99
_OIL = ("lumens", "flasks")


def wares(campaign: Campaign) -> list[Ware]:
    """The wares for sale at today's prices, leaving out supplies that these rules do not track."""
    method, rules = resource_modes.light_method(campaign), campaign.rules.downtime
    known = [stock.name for stock in custom_resources.shown_stocks(campaign)]
    wanted = {
        "": True,
        "lumens": method is LightMethod.LUMENS,
        "flasks": light.burns_flasks(campaign),
        "torches": method is not None,
        "lanterns": resource_modes.tracks_light(campaign),
        "rations": campaign.rules.resources.food.is_counted,
    }
    off = rules.oil_discount if rules.in_use else 0
    return [
        ware.replace(price=ware.price - ware.price * off // 100) if off and ware.supply in _OIL else ware
        for ware in campaign.rules.town.wares
        if wanted.get(ware.supply, ware.supply in known)
    ]


def without_one(campaign: Campaign, name: str) -> list[Character]:
    """The people who are going down, and have nothing of this name."""
    return [one for one in campaign.people if not one.stays_in_town and name not in one.items]


class Buy(Action):
    ware: str
    count: int = 1
    who: int | None = None  # carries an item


@rule("buy")
def buy(draft: Draft, action: Buy, dice: Dice) -> None:
    ware = next((one for one in wares(draft) if one.name == action.ware), None)
    if ware is None or not 1 <= action.count <= MOST_AT_ONCE:
        raise Refusal(f"Buy from 1 to {MOST_AT_ONCE} of something on the price list.")
    draft.name_act(f"buy {ware.name.lower()}")
    refuse_unless_in_town(draft, action)
    paid, amount = spend(draft, dice, action, ware.price * action.count, ware.name), ware.amount * action.count
    if ware.supply:
        _add_supply(draft, ware.supply, amount, action.who)
    elif draft.rules.load.in_use:
        paid += _add_items(draft, dice, ware, amount, action.who)
    else:
        paid += _add_to_a_list(draft, ware.name, amount, action.who)
    bought = f"{ware.name} × {action.count}" if action.count > 1 else ware.name
    draft.log(Topic.TOWN, f"Bought: {bought}{paid}")


def _add_supply(draft: Draft, supply: str, amount: int, who: int | None) -> None:
    if supply in CONSUMABLES:
        stowing.add_to_pool(draft, supply, amount)
    elif supply == "lanterns":
        for _ in range(min(amount, 20)):
            light.new_lantern(draft, None if who is None else living_character(draft, who).id, lit=False)
    else:
        stock = custom_resources.stock_named(draft, supply)
        custom_resources.set_amount(draft, stock, custom_resources.amount_of(draft, stock) + amount)


def _add_items(draft: Draft, dice: Dice, ware: Ware, amount: int, who: int | None) -> str:
    """Gives the ware as items to those who are going down, and returns words that say where it went."""
    if amount > treasure.MOST_ALIKE:
        raise Refusal(f"Buy at most {treasure.MOST_ALIKE} items at a time.")
    kind = ItemOutcome(
        name=ware.name, count=str(amount), slots=ware.slots, counts_as=ware.counts_as, for_one=ware.for_one
    )
    made = treasure.make_items(draft, dice, kind, party_place(draft))
    stowing.roll_blank_strengths(draft, dice, amount * ware.slots)
    for item in made:
        if bearer := _bearer_for(draft, item, who):
            put_item(draft, item.replace(place=to_character(bearer.id)))
    bearers = [draft.one(Item, item.id).bearer for item in made]
    names = listed(draft.one(Character, one).name for one in dict.fromkeys(bearers) if one)
    if None not in bearers:
        return f", carried by {names}"
    left = "left in the store" if draft.party.in_town else "left here"
    return f", carried by {names}, and the rest {left}" if names else f", and {left} for want of room"


def _bearer_for(campaign: Campaign, item: Item, who: int | None) -> Character | None:
    """Whoever was named or else, of those who are going down, whoever has most room. None if there is no room."""
    if who is not None:
        return living_character(campaign, who)
    now = load_going_down(campaign)
    bearers = list(now.bearers.values())
    if load.counts_load(campaign) and item.slots:
        bearers = [one for one in bearers if item.slots <= min(now.free, one.limit - one.own)]

    def rank(one: load.Bearer) -> tuple[bool, bool, int]:
        has_one = item.for_one and any(other.name == item.name for other in one.items)
        suits_an_animal = bool(item.slots) and not item.for_one
        return one.is_animal != suits_an_animal, has_one, one.own - one.limit

    return min(bearers, key=rank).character if bearers else None


def load_going_down(campaign: Campaign) -> load.Load:
    """The load of those who are ticked to go, before any coin is taken."""
    if not campaign.party.in_town:
        return load.load_of(campaign)
    trial = Draft(campaign)
    trial.edit(trial.party, in_town=False, purse=0)
    return load.load_of(trial)


def _add_to_a_list(draft: Draft, name: str, amount: int, who: int | None) -> str:
    if not draft.living:
        raise Refusal("There is nobody to carry it.")
    if who is None:
        carrier = min(going(draft) or draft.living, key=lambda one: load.slots_filled(draft, one))
    else:
        carrier = living_character(draft, who)
    add_lines(draft, carrier, [name] * amount)
    return f", carried by {carrier.name}"


def shortages(campaign: Campaign) -> list[tuple[Ware, int]]:
    """Each ware, and how many of it, that would bring the supplies up to those of a new party."""
    rules, party = campaign.rules, campaign.party
    heads = sum(not one.stays_in_town for one in campaign.people)
    lacking = {
        "lumens": rules.light.starting_lumens - party.lumens,
        "flasks": rules.light.starting_flasks - party.flasks,
        "torches": rules.light.starting_torches - party.torches,
        "rations": rules.hunger.starting_rations * heads - party.rations,
        **{one.name: one.starting - custom_resources.amount_of(campaign, one) for one in rules.resources.others},
    }
    found = []
    for ware in wares(campaign):
        if (short := lacking.pop(ware.supply, 0)) > 0:
            found.append((ware, -(-short // ware.amount)))
    return found


def shortage_words(campaign: Campaign, short: list[tuple[Ware, int]]) -> str:
    return listed(
        stowing.supply_words(campaign, ware.supply, ware.amount * count)
        if ware.supply in CONSUMABLES
        else f"{ware.amount * count:,} {ware.supply.lower()}"
        for ware, count in short
    )


class TopUpSupplies(Action):
    """Buys whatever brings the supplies up to those of a new party."""


@rule("top-up-supplies")
def top_up_supplies(draft: Draft, action: TopUpSupplies, dice: Dice) -> None:
    draft.name_act("top up the supplies")
    if not (short := shortages(draft)):
        raise Refusal("The party is short of nothing.")
    refuse_unless_in_town(draft, action)
    paid = spend(draft, dice, action, sum(ware.price * count for ware, count in short), "Topping up")
    for ware, count in short:
        _add_supply(draft, ware.supply, ware.amount * count, None)
    draft.log(Topic.TOWN, f"Bought: {shortage_words(draft, short)}{paid}")


def arms_for_sale(campaign: Campaign) -> tuple[Armament, ...]:
    return campaign.rules.downtime.arms if campaign.rules.downtime.in_use else ()


def next_to_arm(campaign: Campaign, armament: Armament) -> Character | None:
    """Whom it is for unless the referee says: the first who has nothing of its kind, or else has not this one."""
    fields = arms.sheet_fields(armament)

    def rank(one: Character) -> tuple[bool, ...]:
        return one.stays_in_town, any(getattr(one, name) for name in fields), armament.name in one.items

    return min(campaign.people, key=rank, default=None)


class BuyArms(Action):
    """Buys a weapon, armour or a shield, which the character then uses."""

    name: str
    who: int | None = None


@rule("buy-arms")
def buy_arms(draft: Draft, action: BuyArms, dice: Dice) -> None:
    armament = arms.armament_named(draft, action.name)
    if armament is None:
        raise Refusal(f"No {action.name} is for sale.")
    wearer = next_to_arm(draft, armament) if action.who is None else living_character(draft, action.who)
    if wearer is None or wearer not in draft.people:
        raise Refusal("There is nobody to use it." if wearer is None else f"{wearer.name} cannot use it.")
    draft.name_act(f"buy {armament.name.lower()}")
    refuse_unless_in_town(draft, action)
    paid, fields = spend(draft, dice, action, armament.price, armament.name), arms.sheet_fields(armament)
    if not (wearer.weapon and arms.is_missile(armament)):  # a bow is carried as well as a sword, not in its place
        draft.edit(wearer, **fields)
    replaced = []
    if draft.rules.load.in_use:
        for item in stowing.items_at(draft, to_character(wearer.id)):
            old = arms.armament_named(draft, item.name)
            # A second weapon may be worth carrying, but not a second suit of armour.
            if old and (fields.keys() & arms.sheet_fields(old).keys()) - {"weapon"}:
                replaced.append(put_item(draft, item.replace(place=party_place(draft))))
        kind = ItemOutcome(name=armament.name, slots=armament.slots)
        treasure.make_items(draft, dice, kind, to_character(wearer.id))
    else:
        _add_to_a_list(draft, armament.name, 1, wearer.id)
    put_by = f"Put by: {stowing.things_words(draft, replaced)}." if replaced else ""
    draft.log(Topic.TOWN, f"Bought: {armament.name}{paid}, for {wearer.name}", put_by)


class BuyForEveryone(Action):
    """Buys a piece of gear, or of arms, for each of those who are going down without one."""

    name: str


@rule("buy-for-everyone")
def buy_for_everyone(draft: Draft, action: BuyForEveryone, dice: Dice) -> None:
    ware = next((one for one in wares(draft) if one.name == action.name and not one.supply), None)
    wanted, lacking = ware or arms.armament_named(draft, action.name), without_one(draft, action.name)
    if wanted is None or not lacking:
        raise Refusal("Everyone who is going has one." if wanted else f"No {action.name} is for sale by the piece.")
    if resource_modes.tracks_coin(draft) and (price := wanted.price * len(lacking)) > draft.party.purse:
        words = draft.rules.money.words
        action.refuse_unless_overridden(
            f"That is {words(price)} in all, and the purse holds {words(draft.party.purse)}."
        )
    for one in lacking:
        if ware:
            buy(draft, Buy(ware=ware.name, who=one.id, anyway=action.anyway), dice)
        else:
            buy_arms(draft, BuyArms(name=wanted.name, who=one.id, anyway=action.anyway), dice)
    draft.name_act(f"buy {wanted.name.lower()} for everyone")


def treasure_at_hand(campaign: Campaign) -> list[Item]:
    """The items that town would buy, whether carried or in the store, the most valuable first."""
    if not (campaign.rules.load.in_use and resource_modes.tracks_coin(campaign)):
        return []
    things = (*stowing.carried_items(campaign), *stowing.items_at(campaign, to_town()))
    return sorted((item for item in things if item.value and not item.supply), key=lambda item: -item.value)


def treasure_to_sell(campaign: Campaign) -> list[Item]:
    """All but what is marked to be kept, or is owed to somebody."""
    kept = {*campaign.party.not_for_sale, *(item.id for item in things_owed(campaign).values())}
    return [item for item in treasure_at_hand(campaign) if item.id not in kept]


class KeepTreasure(Action):
    """Marks an item as not for sale, on this visit and later ones, or takes the mark off."""

    item: int
    kept: bool = True


@rule("keep-treasure")
def keep_treasure(draft: Draft, action: KeepTreasure, dice: Dice) -> None:
    item = draft.one(Item, action.item)
    draft.name_act(f"keep {item.name}" if action.kept else f"put {item.name} up for sale")
    others = [one for one in draft.party.not_for_sale if one != item.id and draft.get(Item, one)]
    draft.edit(draft.party, not_for_sale=[*others, item.id] if action.kept else others)


class SellTreasure(Action):
    """Sells these items for coin that is still to be shared. With none named, it is all that are not being kept."""

    items: tuple[int, ...] = ()


@rule("sell-treasure")
def sell_treasure(draft: Draft, action: SellTreasure, dice: Dice) -> None:
    sold = [item for item in treasure_at_hand(draft) if item.id in action.items]
    if not (sold := sold if action.items else treasure_to_sell(draft)):
        raise Refusal("There is no treasure to sell.")
    draft.name_act(f"sell {stowing.things_words(draft, sold, 2)}")
    refuse_unless_in_town(draft, action)
    for item in sold:
        remove_item(draft, item)
    coin = sum(item.value for item in sold)
    stowing.add_to_pool(draft, COIN, coin, haul=coin)
    draft.log_public(
        Topic.TREASURE,
        f"Treasure sold for {draft.rules.money.words(coin)}",
        f"{stowing.things_words(draft, sold, 99)}.",
    )
