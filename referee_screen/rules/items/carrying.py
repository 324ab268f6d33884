"""What the referee does with things: taking, handing over, dropping and caching them; and adding or editing one."""

from pydantic import Field, JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import amount, counted, or_blank
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import FrozenMap
from referee_screen.model.reference import to_character
from referee_screen.model.things.item import ALIKE_FIELDS, Item, Supply
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.references import name_of, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import caches, stowing, treasure
from referee_screen.rules.items.gear_lists import put_item, remove_item
from referee_screen.rules.party import load, speeds
from referee_screen.rules.party.characters import living_character


def _must_have_items(campaign: Campaign) -> None:
    if not campaign.rules.load.in_use:
        raise Refusal("Under these rules gear is only a list, on each character’s sheet.")


def _at_hand(campaign: Campaign, action: Action, number: int) -> Item:
    """The item with this id. Refuses unless somebody who is present bears it, or it lies where the party is."""
    _must_have_items(campaign)
    item = campaign.one(Item, number)
    if item.place != party_place(campaign) and item.bearer not in {one.id for one in campaign.present}:
        where = f"{'with' if item.bearer else 'in'} {name_of(campaign, item.place)}"
        action.refuse_unless_overridden(f"{stowing.item_words(campaign, item)} is not here, but {where}.")
    return item


def _pace(before: float, campaign: Campaign) -> str:
    """A sentence on the party's speed, if that is no longer what it was."""
    now = speeds.points_a_day(campaign)
    return "" if now == before else f"The party’s speed is now {amount(now)}."


class TakeThings(Action):
    """Picks up things that lie here, as far as they fit. With none named, it is all of them."""

    items: tuple[int, ...] = ()
    overload: bool = False  # take what can be lifted, and go slower
    leaving: tuple[int, ...] = ()  # items that are cached first, to make room


@rule("take-things")
def take_things(draft: Draft, action: TakeThings, dice: Dice) -> None:
    _must_have_items(draft)
    here, speed = party_place(draft), speeds.points_a_day(draft)
    named = [_at_hand(draft, action, number) for number in dict.fromkeys(action.items)]
    things = stowing.still_lying(draft, named) if named else stowing.items_at(draft, here)
    if not things or not draft.living:
        raise Refusal("There is nothing here to take." if draft.living else "There is nobody to carry it.")
    left = [item for number in dict.fromkeys(action.leaving) if (item := _at_hand(draft, action, number)).bearer]
    for item in left:
        put_item(draft, item.replace(place=here))
    stowing.roll_blank_strengths(draft, dice, sum(load.item_slots(draft, item) for item in things))
    taken = stowing.pick_up(draft, things, overload=action.overload or action.anyway)
    if not taken and not (action.overload or action.anyway):
        no_room = "That would not make room enough." if left else "There is no room for that."
        action.refuse_unless_overridden(f"{no_room} The party’s speed would be {amount(pace_with(draft, things))}.")
    if not taken:
        raise Refusal("Nobody can lift any more.")
    draft.name_act(f"take {stowing.things_words(draft, taken, 2)}")
    rest = stowing.still_lying(draft, things)
    said = (
        stowing.bearers_words(draft, taken),
        f"Cached to make room: {stowing.things_words(draft, left)}." if left else "",
        f"Still here: {stowing.things_words(draft, rest)}." if rest else "",
        _pace(speed, draft),
    )
    draft.log_public(Topic.TREASURE, f"Taken: {stowing.things_words(draft, taken)}", " ".join(filter(None, said)))
    for place in {item.place for item in things}:
        caches.update_cache(draft, place, on_offer=False if left and not rest else None)


def pace_with(campaign: Campaign, things: list[Item]) -> float:
    """What the party's speed would be, if it took as much of these things as it can lift."""
    trial = Draft(campaign)
    stowing.pick_up(trial, things, overload=True)
    return speeds.points_a_day(trial)


def cheapest_carried(campaign: Campaign) -> list[Item]:
    """The items at hand that fill slots, as a party would part with them: treasure first, the cheapest first."""
    bulky = [item for item in campaign.items_at_hand if item.slots]
    return sorted(bulky, key=lambda item: (not item.value, item.value / item.slots))


def least_to_leave(campaign: Campaign, wanted: list[Item]) -> list[Item]:
    """The cheapest treasure to leave to make room for these things, if that beats taking what fits."""
    trial, left = Draft(campaign), []
    gain = sum(one.worth for one in wanted) - sum(one.worth for one in stowing.would_take(campaign, wanted))
    for item in cheapest_carried(campaign):
        left.append(put_item(trial, item.replace(place=party_place(trial))))
        if not item.value or sum(one.value for one in left) >= gain:
            break
        if stowing.fits(trial, wanted):
            return left
    return []


def supply_to_leave(campaign: Campaign, supply: str) -> int:
    """How much of a supply to propose leaving: enough to stop the load slowing the party, or else all of it."""
    held, over = getattr(campaign.party, supply), load.load_of(campaign).over
    return min(held, over * (load.supply_a_slot(campaign, supply) or 0)) or held


class HandOver(Action):
    """Gives items to a character, whoever bears them now and wherever they lie. Heaps join what is pooled."""

    items: tuple[int, ...] = Field(min_length=1)
    to: int


@rule("hand-over")
def hand_over(draft: Draft, action: HandOver, dice: Dice) -> None:
    taker, speed = living_character(draft, action.to), speeds.points_a_day(draft)
    named = [_at_hand(draft, action, number) for number in dict.fromkeys(action.items)]
    if heaps := tuple(item.id for item in named if item.supply):
        take_things(draft, TakeThings(items=heaps, anyway=action.anyway), dice)
    if not (things := [item for item in named if not item.supply and item.bearer != taker.id]):
        return
    draft.name_act(f"give {stowing.things_words(draft, things, 2)} to {taker.name}")
    if all(one.id != taker.id for one in draft.present):
        action.refuse_unless_overridden(f"{taker.name} is not here.")
    for item in things:
        put_item(draft, item.replace(place=to_character(taker.id)))
    _refuse_past_lifting(draft, action, dice, taker.id)
    draft.log_bookkeeping(Topic.PARTY, f"{taker.name} takes {stowing.things_words(draft, things)}", _pace(speed, draft))
    for place in {item.place for item in things}:
        caches.update_cache(draft, place)


def _refuse_past_lifting(draft: Draft, action: Action, dice: Dice, who: int) -> None:
    stowing.roll_blank_strengths(draft, dice)
    bearer = load.load_of(draft).bearers.get(who)
    if bearer and load.counts_load(draft) and bearer.own > bearer.most:
        most = counted(bearer.most, "slot")
        action.refuse_unless_overridden(f"{bearer.character.name} can lift {most}, and that would make {bearer.own}.")


class PutDown(Action):
    """Leaves items, or some of the coin or of a supply, where the party is. In town they go in the store.

    With nothing named, it caches what lies here already.
    """

    items: tuple[int, ...] = ()
    supply: Supply | None = None
    amount: int = Field(default=0, ge=0, le=999_999_999, title="How much")
    hidden: bool = True  # cached, and not just dropped


@rule("put-down")
def put_down(draft: Draft, action: PutDown, dice: Dice) -> None:
    _must_have_items(draft)
    here, speed = party_place(draft), speeds.points_a_day(draft)
    things = [_at_hand(draft, action, number) for number in dict.fromkeys(action.items)]
    words = [stowing.things_words(draft, things)] if things else []
    for item in things:
        put_item(draft, item.replace(place=here))
    if action.supply:
        if not 0 < action.amount <= (held := getattr(draft.party, action.supply)):
            raise Refusal(
                f"The party has {stowing.supply_words(draft, action.supply, held)}. Leave from 1 to all of that."
            )
        stowing.put_down_supply(draft, here, action.supply, action.amount)
        words.append(stowing.supply_words(draft, action.supply, action.amount))
    what = " and ".join(words) or stowing.things_words(draft, stowing.items_at(draft, here))
    if not what:
        raise Refusal("There is nothing here to leave.")
    verb, done = (
        ("store", "Stored") if draft.party.in_town else ("cache", "Cached") if action.hidden else ("drop", "Dropped")
    )
    draft.name_act(f"{verb} {what}")
    waiting = bool(words and caches.things_on_offer(draft) and caches.cache_at(draft, here))
    caches.update_cache(draft, here, on_offer=waiting, hidden=action.hidden)
    where = name_of(draft, here, for_players=True)
    draft.log(Topic.TREASURE, f"{done}: {what}", _pace(speed, draft), player_text=f"{done} in {where}: {what}.")
    for place in {item.place for item in things} - {here}:
        caches.update_cache(draft, place)


class AddItem(Action):
    """A ruling that gives the party an item. With no bearer named, it goes where there is room."""

    item: ItemOutcome
    to: int | None = None


@rule("add-item")
def add_item(draft: Draft, action: AddItem, dice: Dice) -> None:
    _must_have_items(draft)
    draft.name_act(f"add {action.item.name}")
    if action.to is None:
        draft.log_bookkeeping(Topic.RULING, f"Added: {action.item.name}", treasure.find(draft, dice, [action.item]))
        return
    bearer = living_character(draft, action.to)
    made = treasure.make_items(draft, dice, action.item, to_character(bearer.id))
    _refuse_past_lifting(draft, action, dice, bearer.id)
    draft.log_bookkeeping(Topic.RULING, f"Added for {bearer.name}: {stowing.things_words(draft, made)}")


class EditItem(Action):
    item: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-item")
def edit_item(draft: Draft, action: EditItem, dice: Dice) -> None:
    _must_have_items(draft)
    old = draft.one(Item, action.item)
    fields = ("amount",) if old.supply else (*ALIKE_FIELDS, "value", "uses")
    new = replace_or_refuse(old, **only_fields(action.changes, *fields))
    if not new.name.strip() or (new.supply and not new.amount):
        raise Refusal("A heap cannot be empty. Remove it instead." if new.supply else "An item needs a name.")
    if new == old:
        return
    draft.name_act(f"change {stowing.item_words(draft, old)}")
    put_item(draft, new.replace(haul=min(new.haul, new.amount)))
    numbers = (
        name for name in ("name", "slots", "value", "uses", "amount") if getattr(old, name) != getattr(new, name)
    )
    said = "; ".join(f"{name} {or_blank(getattr(old, name))} → {or_blank(getattr(new, name))}" for name in numbers)
    draft.log_bookkeeping(Topic.RULING, f"Changed: {stowing.item_words(draft, old)}", said)


class RemoveItem(Action):
    """A ruling that an item is used up, broken or given away."""

    item: int


@rule("remove-item")
def remove_an_item(draft: Draft, action: RemoveItem, dice: Dice) -> None:
    _must_have_items(draft)
    item = draft.one(Item, action.item)
    draft.name_act(f"remove {stowing.item_words(draft, item)}")
    remove_item(draft, item)
    draft.log_bookkeeping(Topic.RULING, f"Gone for good: {stowing.item_words(draft, item)}")
