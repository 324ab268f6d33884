"""Treasure: finding coin, supplies and items, and gaining or paying a sum."""

from collections.abc import Sequence

from referee_screen.common.errors import Refusal
from referee_screen.dice.notation import parse
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import MAX_CHOICES, Choice, CoinOutcome, ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Spoils
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.things.item import ALIKE_FIELDS, COIN, Item
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.expedition_totals import add_to_expedition, expedition_under_way
from referee_screen.rules.core.payments import pay_sum
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import caches, stowing
from referee_screen.rules.items.gear_lists import add_lines, put_item
from referee_screen.rules.items.treasure_words import MOST_COIN, Part, priced_parts
from referee_screen.rules.party import load

MOST_ALIKE = 99


def roll_amount(dice: Dice, roll_id: str, label: str, notation: str, kind: RollKind = RollKind.DETAILS) -> int:
    """A number or a roll, and never less than 0. A plain number is not shown as a roll."""
    total = int(notation) if notation.isdigit() else dice.roll(roll_id, label, notation, kind)
    return max(0, min(MOST_COIN, total))


def make_items(draft: Draft, dice: Dice, kind: ItemOutcome, place: Reference) -> list[Item]:
    """Makes the items that an outcome describes, in a place."""
    count = min(MOST_ALIKE, roll_amount(dice, "item-count", f"{kind.name}: how many", kind.count))
    value = roll_amount(dice, "item-value", f"{kind.name}: its value", kind.value or "0")
    uses = max(1, roll_amount(dice, "item-uses", f"{kind.name}: its uses", kind.uses)) if kind.uses else None
    alike = {name: getattr(kind, name) for name in ALIKE_FIELDS}
    return [
        put_item(draft, Item(id=draft.new_id(), place=place, value=value, uses=uses, **alike)) for _ in range(count)
    ]


def find(draft: Draft, dice: Dice, parts: Sequence[Part], *, by: int | None = None) -> str:
    """Gives the party coin and items, and returns sentences that say so. What does not fit lies here, on offer."""
    here, coin, items = party_place(draft), 0, list[Item]()
    for part in parts:
        if isinstance(part, CoinOutcome):
            coin += roll_amount(dice, "coin-found", "Coin", part.amount) if tracks_coin(draft) else 0
        else:
            items += make_items(draft, dice, part, here)
    add_to_expedition(draft, treasure=min(MOST_COIN, coin + sum(item.value for item in items)))
    if not draft.rules.load.in_use:
        return _as_coin_and_gear(draft, coin, items, by)
    if coin:
        items.append(_new_heap(draft, COIN, coin).replace(haul=min(MOST_COIN, coin)))
    return _take_what_fits(draft, dice, items, by)


def find_supply(draft: Draft, dice: Dice, supply: str, amount: int) -> str:
    if draft.rules.load.in_use:
        return _take_what_fits(draft, dice, [_new_heap(draft, supply, amount)] if amount else [], None)
    stowing.add_to_pool(draft, supply, amount)
    return f"Taken: {stowing.supply_words(draft, supply, amount)}."


def _new_heap(draft: Draft, supply: str, amount: int) -> Item:
    name = "coin" if supply == COIN else supply
    return Item(id=draft.new_id(), name=name, place=party_place(draft), supply=supply, amount=min(MOST_COIN, amount))


def _take_what_fits(draft: Draft, dice: Dice, things: list[Item], by: int | None) -> str:
    for thing in things:
        draft.put(thing)
    with draft.holding_rolls():  # scores are reported in an entry of their own
        stowing.roll_blank_strengths(draft, dice, sum(load.item_slots(draft, thing) for thing in things))
    taken = stowing.pick_up(draft, things, by=by)
    said = (
        [f"Taken: {stowing.things_words(draft, taken)}. {stowing.bearers_words(draft, taken)}".strip()] if taken else []
    )
    if left := stowing.still_lying(draft, things):
        said.append(f"{'In the store' if draft.party.in_town else 'No room for'}: {stowing.things_words(draft, left)}.")
        for heap in (one for one in left if one.supply):
            draft.remove(heap)
            stowing.add_to_heap(draft, heap.place, heap.supply, heap.amount, heap.haul)
        caches.update_cache(draft, party_place(draft), on_offer=True, hidden=True)
    return " ".join(said)


def _as_coin_and_gear(draft: Draft, coin: int, items: list[Item], by: int | None) -> str:
    """A find under rules in which treasure is coin at once, and gear is only a list."""
    coin, gear = coin + sum(item.value for item in items), [item for item in items if not item.value]
    for item in items:
        draft.remove(item)
    if bearer := draft.get(Character, by) or min(draft.present, key=lambda one: len(one.items), default=None):
        add_lines(draft, bearer, (item.name for item in gear))
    stowing.add_to_pool(draft, COIN, coin, haul=coin)
    taken = [draft.rules.money.words(coin) if coin and tracks_coin(draft) else "", stowing.things_words(draft, gear)]
    return f"Taken: {' and '.join(filter(None, taken))}." if any(taken) else ""


def parts_of(campaign: Campaign, row: Row) -> list[Part]:
    """What the treasure of a rolled row is made of. It is empty if the row does not say."""
    return priced_parts(campaign, row.treasure, row.words)


def choice_to_take(campaign: Campaign, row: Row) -> tuple[Choice, ...]:
    """A button that takes a rolled row's treasure, if it has any and has room for one more."""
    parts = parts_of(campaign, row) if len(row.choices) < MAX_CHOICES else []
    return (Choice(label="Take it", outcomes=tuple(parts)),) if parts else ()


def take_treasure(draft: Draft, dice: Dice, parts: Sequence[Part], what: str = "") -> None:
    """Gives the party a treasure, and writes it in the journal. `what` describes it for the referee alone."""
    before = expedition_under_way(draft)
    said = find(draft, dice, parts)
    after = expedition_under_way(draft)
    worth = after.treasure - before.treasure if before and after else 0
    title = f"Treasure worth {draft.rules.money.words(worth)}" if worth and tracks_coin(draft) else "Treasure"
    draft.log(Topic.TREASURE, title, f"{what} {said}".strip(), player_text=f"{title}. {said}".strip())


def gain(draft: Draft, dice: Dice, coin: int, what: str = "") -> None:
    """Gives the party treasure that is all coin."""
    if draft.rules.load.in_use:
        take_treasure(draft, dice, [CoinOutcome(amount=str(min(MOST_COIN, coin)))], what)
        return
    stowing.add_to_pool(draft, COIN, coin, haul=coin)
    add_to_expedition(draft, treasure=coin)
    title = f"Treasure worth {draft.rules.money.words(coin)}" if coin and tracks_coin(draft) else "Treasure"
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
            raise Refusal(f"Treasure is worth at least {draft.rules.money.words(1)}.")
        gain(draft, dice, action.coin, action.what)
    elif spoils and spoils.coin:
        gain(draft, dice, spoils.coin, f"From {spoils.source}.")
        if draft.edit(spoils, coin=0).carcass is None:
            draft.remove(spoils)
    else:
        raise Refusal("No treasure is on offer.")


class SettleSum(Action):
    """Gains a sum of coin as treasure, or pays it from the purse."""

    amount: str  # in the counting coin, as a number or as dice
    paid: bool = False


@rule("settle-sum")
def settle_sum(draft: Draft, action: SettleSum, dice: Dice) -> None:
    parse(action.amount)
    if not tracks_coin(draft):
        raise Refusal("These rules ignore coin.")
    coin = roll_amount(dice, "sum-in-prose", "The sum", action.amount)
    if action.paid:
        draft.log_public(Topic.TREASURE, pay_sum(draft, action, coin))
    else:
        gain(draft, dice, coin)
    draft.name_act(f"{'pay' if action.paid else 'gain'} {draft.rules.money.words(coin)}")
