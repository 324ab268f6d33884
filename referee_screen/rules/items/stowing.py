"""Picking things up and putting them down. Nobody is asked who carries what: things go to free slots."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee_screen.common.formatting import counted, listed
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference, to_character
from referee_screen.model.things.item import COIN, Item
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.party import load, lost_arms, scores
from referee_screen.rules.party.load import Bearer

_SINGULARS = {"lumens": "lumen", "flasks": "flask", "torches": "torch", "rations": "ration"}


def items_at(campaign: Campaign, place: Reference) -> list[Item]:
    return campaign.indexed(Item, place)


def carried_items(campaign: Campaign) -> list[Item]:
    party = {one.id for one in campaign.living}
    return [item for item in campaign.borne_items if item.bearer in party]


def supply_words(campaign: Campaign, supply: str, amount: int) -> str:
    return campaign.rules.money.words(amount) if supply == COIN else counted(amount, _SINGULARS[supply], supply)


def item_words(campaign: Campaign, item: Item) -> str:
    return supply_words(campaign, item.supply, item.amount) if item.supply else item.name


def things_words(campaign: Campaign, items: Iterable[Item], most: int = 6) -> str:
    """Lists things, the most valuable first, with like ones counted: "900 sp, Tin ingot × 3 and Rope"."""
    alike = Counter(item_words(campaign, item) for item in sorted(items, key=lambda item: -item.worth))
    names = [words if count == 1 else f"{words} × {count}" for words, count in alike.items()]
    return listed((f"“{name}”" if ", " in name and names[1:] else name for name in names), most)


def bearers_words(campaign: Campaign, taken: Sequence[Item]) -> str:
    """A sentence that says who has these items, which have just been picked up. Nobody has what is pooled."""
    borne = [campaign.one(Item, item.id) for item in taken if not item.supply]
    names = list(dict.fromkeys(one.name for item in borne if (one := campaign.get(Character, item.bearer))))
    return f"Carried by {listed(names)}." if names else ""


def add_to_heap(draft: Draft, place: Reference, supply: str, amount: int, haul: int = 0) -> Item:
    """Puts coin or a supply in a place, with any of the same that is there already."""
    heap = next((item for item in items_at(draft, place) if item.supply == supply), None)
    heap = heap or Item(id=draft.new_id(), name="coin" if supply == COIN else supply, place=place, supply=supply)
    return draft.put(replace_or_refuse(heap, amount=heap.amount + amount, haul=heap.haul + haul))


def add_to_pool(draft: Draft, supply: str, amount: int, haul: int = 0) -> None:
    """Adds coin or a supply to what the party has pooled, whatever it weighs. `haul` is treasure still to be shared."""
    party = draft.party
    draft.put(replace_or_refuse(party, **{supply: getattr(party, supply) + amount}, haul=party.haul + haul))


def put_down_supply(draft: Draft, place: Reference, supply: str, amount: int) -> None:
    """Takes so much from what the party has pooled, and leaves it in a place. Of coin, the treasure goes first."""
    party = draft.party
    haul = min(amount, party.haul) if supply == COIN else 0
    if amount:
        draft.edit(party, **{supply: getattr(party, supply) - amount}, haul=party.haul - haul)
        add_to_heap(draft, place, supply, amount, haul)


def pick_up(draft: Draft, things: Sequence[Item], *, overload: bool = False, by: int | None = None) -> list[Item]:
    """Takes as much as fits or, with `overload`, as can be lifted, the best for its weight first.

    Returns what was taken. `by` is the character who has first claim to carry it.
    """
    taken = []
    for item in sorted(
        things, key=lambda item: (bool(item.supply and item.supply != COIN), -_worth_a_slot(draft, item))
    ):
        got = _pick_up_heap(draft, item, overload) if item.supply else _pick_up_item(draft, item, overload, by)
        taken += [got] if got else []
    return taken


def _worth_a_slot(campaign: Campaign, item: Item) -> float:
    return campaign.rules.load.coin_a_slot if item.supply == COIN else item.value / max(0.1, item.slots)


def _pick_up_heap(draft: Draft, heap: Item, overload: bool) -> Item | None:
    party, amount, a_slot = draft.party, heap.amount, load.supply_a_slot(draft, heap.supply)
    held = getattr(party, heap.supply)
    if not draft.living and not party.in_town:
        return None
    if a_slot and load.counts_load(draft) and not party.in_town:
        now = load.load_of(draft)
        slots = now.supplies[heap.supply] + (now.liftable if overload else now.free)
        most = (slots + 1) * a_slot - 1 if heap.supply == COIN else slots * a_slot
        amount = min(amount, most - held)
    if amount <= 0:
        return None
    haul = min(amount, heap.haul)
    add_to_pool(draft, heap.supply, amount, haul)
    if amount < heap.amount:
        draft.edit(heap, amount=heap.amount - amount, haul=heap.haul - haul)
    else:
        draft.remove(heap)
    return heap.replace(amount=amount, haul=haul)


def _pick_up_item(draft: Draft, item: Item, overload: bool, by: int | None) -> Item | None:
    before = load.load_of(draft)
    for bearer in _likely_bearers(draft, item, by):
        trial = Draft(draft)
        taken = put_item(trial, item.replace(place=to_character(bearer.character.id)))
        if load.counts_load(draft) and item.slots:
            even_out(trial, keeping=item.id)
            after = load.load_of(trial)
            heaviest = after.bearers[bearer.character.id]
            can_be_lifted = after.unlifted <= before.unlifted and heaviest.own <= heaviest.most
            if not (after.over <= before.over or (overload and can_be_lifted)):
                continue
        draft.apply(trial.changes())
        return taken
    return None


def _likely_bearers(campaign: Campaign, item: Item, by: int | None) -> list[Bearer]:
    """Those who are present, the best placed to take this item first. An animal is given no trifles."""
    present, cost = {one.id for one in campaign.present}, campaign.rules.load.speed_a_slot

    def rank(one: Bearer) -> tuple[object, ...]:
        over = one.own + item.slots - one.limit
        if over <= 0:
            return False, one.character.id != by, one.is_animal != bool(item.slots), over
        return True, one.limit < item.slots, over * cost - one.speed, over

    return sorted((one for one in load.load_of(campaign).bearers.values() if one.character.id in present), key=rank)


def even_out(draft: Draft, keeping: int | None = None) -> None:
    """Hands items from those who are over their limit to others in the same room who have free slots.

    Nobody hands over the arms that they are using.
    """
    while True:
        bearers = load.load_of(draft).bearers.values()
        moves = (
            (item, taker)
            for giver in bearers
            if giver.own > giver.limit
            for item in sorted(giver.items, key=lambda item: item.slots)
            if item.slots and item.id != keeping and not lost_arms.is_in_use(draft, giver.character, item.name)
            for taker in bearers
            if taker.own + item.slots <= taker.limit and taker.character.room == giver.character.room
        )
        if (move := next(moves, None)) is None:
            return
        put_item(draft, move[0].replace(place=to_character(move[1].character.id)))


def roll_blank_strengths(draft: Draft, dice: Dice, adding: int = 0) -> None:
    """Rolls the blank scores that set slots, for those whose load would pass what a blank counts as."""
    if not load.counts_load(draft):
        return
    now, score = load.load_of(draft), scores.score_for(draft, draft.rules.characters.slots)
    is_too_much = adding > now.free
    tested = [one.character for one in now.bearers.values() if one.limit and (one.over or is_too_much)]
    if blank := [one for one in tested if load.slots_of(draft, one) is None]:
        rolled = listed((f"{one.name} {scores.score_of(draft, dice, one.id, score)}" for one in blank), 20)
        draft.log(Topic.PARTY, f"The load puts {score} to the test", f"{rolled}.")
        if adding:
            even_out(draft)


def fits(campaign: Campaign, things: Sequence[Item]) -> bool:
    """True if the party could take all these things without going any slower."""
    trial = Draft(campaign)
    pick_up(trial, things)
    return not still_lying(trial, things)


def would_take(campaign: Campaign, things: Sequence[Item], *, overload: bool = False) -> list[Item]:
    """What `pick_up` would take."""
    return pick_up(Draft(campaign), things, overload=overload)


def still_lying(campaign: Campaign, things: Iterable[Item]) -> list[Item]:
    """Those of the things that nobody has picked up, as they now are."""
    return [now for item in things if (now := campaign.get(Item, item.id)) and now.bearer is None]
