"""The party's load, in slots. It is never stored, but worked out from where the items are and what is pooled."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass

from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character, Role
from referee_screen.model.ruleset import LightMethod
from referee_screen.model.things.item import COIN, SUPPLIES, Item
from referee_screen.rules.core.resource_modes import light_method, tracks_coin
from referee_screen.rules.party.scores import score_for


def counts_load(campaign: Campaign) -> bool:
    """True if load slows the party, and limits what it can pick up."""
    return campaign.rules.load.in_use and campaign.rules.resources.load == "counted"


def slots_of(campaign: Campaign, character: Character) -> int | None:
    """A character's carrying capacity in slots, or None while the score that sets it is blank."""
    rules = campaign.rules
    if rules.load.in_use and character.role is Role.ANIMAL and character.ancestry in rules.load.animal_slots:
        return rules.load.animal_slots[character.ancestry]
    least, most = rules.game.least_slots, rules.game.most_slots
    score = least if least == most > 0 else character.scores.get(score_for(campaign, rules.characters.slots))
    if score is not None and least:
        score = max(least, score)
    return min(most, score) if score is not None and most else score


def is_carried(campaign: Campaign, character: Character) -> bool:
    """True if the character is down or too exhausted to walk, and has no mount."""
    rules = campaign.rules.privation
    cannot_walk = campaign.is_down(character) or character.exhaustion >= rules.carried_at
    return rules.in_use and rules.carried_at > 0 and cannot_walk and character.mount is None


def unladen_speed(campaign: Campaign, character: Character) -> int:
    """A character's own speed, before load, exhaustion or a mount."""
    if character.speed is not None:
        return character.speed
    rules = campaign.rules.travel
    base = rules.speeds.get(character.ancestry, rules.speeds[rules.usual_ancestry])
    return max(rules.least_speed, base + rules.armour.get(character.armour, 0) + character.augur)


def supply_a_slot(campaign: Campaign, supply: str) -> int | None:
    """How much of a supply fills a slot, or None if these rules do not count it."""
    rules, method = campaign.rules.load, light_method(campaign)
    is_counted, a_slot = {
        COIN: (tracks_coin(campaign), rules.coin_a_slot),
        "lumens": (method is LightMethod.LUMENS, rules.lumens_a_slot),
        "flasks": (method not in (None, LightMethod.LUMENS), rules.flasks_a_slot),
        "torches": (method is not None, rules.torches_a_slot),
        "rations": (campaign.rules.resources.food.is_counted, rules.rations_a_slot),
    }[supply]
    return a_slot if is_counted else None


def supply_slots(campaign: Campaign, supply: str, amount: int) -> int:
    """The slots that so much of a supply fills. Part of a slot counts as a whole one, except for coin."""
    a_slot = supply_a_slot(campaign, supply)
    if a_slot is None:
        return 0
    return amount // a_slot if supply == COIN else -(-amount // a_slot)


def supplies_held(campaign: Campaign) -> list[str]:
    """The pooled supplies that these rules count, and of which the party has any."""
    return [supply for supply in SUPPLIES if getattr(campaign.party, supply) and supply_a_slot(campaign, supply)]


def item_slots(campaign: Campaign, item: Item) -> int:
    return supply_slots(campaign, item.supply, item.amount) if item.supply else item.slots


@dataclass
class Bearer:
    """One character's part in the load."""

    character: Character
    limit: int
    most: int  # that can be lifted
    speed: int  # unladen
    items: list[Item]
    own: int  # slots filled by items, fatigue and any rider
    pooled: int = 0  # slots filled by a share of the supplies, the coin and anybody who is carried

    @property
    def filled(self) -> int:
        return self.own + self.pooled

    @property
    def over(self) -> int:
        return max(0, self.filled - self.limit)

    @property
    def is_animal(self) -> bool:
        return self.character.role is Role.ANIMAL


@dataclass(frozen=True)
class Load:
    """Who carries what."""

    bearers: Mapping[int, Bearer]  # by id, in marching order
    supplies: Mapping[str, int]  # the slots that each pooled supply fills
    unlifted: int  # pooled slots that are past what anybody can lift

    @property
    def limit(self) -> int:
        return sum(one.limit for one in self.bearers.values())

    @property
    def filled(self) -> int:
        return sum(one.filled for one in self.bearers.values()) + self.unlifted

    @property
    def free(self) -> int:
        return sum(max(0, one.limit - one.filled) for one in self.bearers.values())

    @property
    def over(self) -> int:
        return sum(one.over for one in self.bearers.values()) + self.unlifted

    @property
    def liftable(self) -> int:
        """How many more slots could be carried at all."""
        return sum(max(0, one.most - one.filled) for one in self.bearers.values())


_latest: list[tuple[tuple[object, ...], Load]] = []


def load_of(campaign: Campaign) -> Load:
    """The load as it stands. The latest is remembered, since every character's speed asks for it."""
    party = campaign.party
    pooled = [getattr(party, supply) for supply in SUPPLIES]  # the rest of the party changes at every move
    depends_on = (campaign.rules, party.in_town, pooled, campaign.characters, campaign.borne_items)
    for old, load in _latest:
        if old == depends_on:
            return load
    load = _work_out(campaign)
    _latest[:] = [(depends_on, load)]
    return load


def _work_out(campaign: Campaign) -> Load:
    rules, party, living = campaign.rules.load, campaign.party, campaign.living
    borne: dict[int | None, list[Item]] = {}
    for item in campaign.borne_items:
        borne.setdefault(item.bearer, []).append(item)
    mounts = [one.mount for one in living]
    # In town the coin weighs nothing until it is taken down.
    weighed = (supply for supply in SUPPLIES if not (party.in_town and supply == COIN))
    supplies = {supply: supply_slots(campaign, supply, getattr(party, supply)) for supply in weighed}
    bearers, pooled = {}, sum(supplies.values())
    for one in living:
        items, slots = borne.get(one.id, []), slots_of(campaign, one)
        gear = sum(item.slots for item in items)
        limit = rules.blank_strength if slots is None else max(0, slots)
        own = gear + len(one.fatigue) + mounts.count(one.id) * rules.rider_slots
        if is_carried(campaign, one):
            pooled, limit, own = pooled + rules.rider_slots + gear, 0, 0
        speed = unladen_speed(campaign, campaign.get(Character, one.mount) or one)
        bearers[one.id] = Bearer(one, limit, limit * rules.lift_times, speed, items, own)
    return Load(bearers, supplies, _share_out(list(bearers.values()), pooled, rules.speed_a_slot))


def _share_out(bearers: list[Bearer], slots: int, speed_a_slot: float) -> int:
    """Puts pooled slots in free ones, animals' first, and then where they cost the party least. Returns the rest."""
    for group in ([one for one in bearers if one.is_animal], [one for one in bearers if not one.is_animal]):
        roomiest = [(one.filled - one.limit, place) for place, one in enumerate(group)]
        heapq.heapify(roomiest)
        while slots and roomiest and roomiest[0][0] < 0:
            fullness, place = roomiest[0]
            group[place].pooled, slots = group[place].pooled + 1, slots - 1
            heapq.heapreplace(roomiest, (fullness + 1, place))
    fastest = [(one.over * speed_a_slot - one.speed, place) for place, one in enumerate(bearers)]
    heapq.heapify(fastest)
    while slots and fastest:
        slowness, place = heapq.heappop(fastest)
        if bearers[place].filled < bearers[place].most:
            bearers[place].pooled, slots = bearers[place].pooled + 1, slots - 1
            heapq.heappush(fastest, (slowness + speed_a_slot, place))
    return slots


def slots_filled(campaign: Campaign, character: Character) -> int:
    """The slots that a character fills. Unless load is counted, that leaves out what is pooled."""
    bearer = load_of(campaign).bearers.get(character.id) if campaign.rules.load.in_use else None
    if bearer is None:
        return len(character.items) + len(character.fatigue)
    return bearer.filled if counts_load(campaign) else bearer.own
