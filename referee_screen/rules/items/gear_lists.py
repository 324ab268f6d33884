"""Keeping each character's list of gear, which is only names, in step with the items that they bear.

The list is what rosters, dumps and campaigns without items use. Rules change items through this module, which changes
the list too. So if the two ever differ, it is the list that has been edited, and the items follow it.
"""

from collections import Counter
from collections.abc import Iterable

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.reference import to_character
from referee_screen.model.things.item import Item
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.items.treasure_words import slots_in, sums_in


def put_item(draft: Draft, item: Item) -> Item:
    """Adds, moves or changes an item."""
    old = draft.get(Item, item.id)
    if old is None or (old.name, old.place) != (item.name, item.place):
        _strike_off(draft, old)
        if bearer := draft.get(Character, item.bearer):
            add_lines(draft, bearer, [item.name])
    return draft.put(item)


def remove_item(draft: Draft, item: Item) -> None:
    _strike_off(draft, draft.one(Item, item.id))
    draft.remove(item)


def use_once(draft: Draft, item: Item) -> None:
    """Takes one of an item's uses, if they are limited. It goes with its last."""
    if item.uses == 1:
        remove_item(draft, item)
    elif item.uses:
        draft.edit(item, uses=item.uses - 1)


def add_lines(draft: Draft, bearer: Character, names: Iterable[str]) -> None:
    """Adds to a list of gear, and makes no item."""
    draft.put(replace_or_refuse(bearer, items=(*bearer.items, *names)))


def remove_line(draft: Draft, bearer: Character, name: str) -> None:
    """Takes the first line of this name off a list of gear, and removes no item."""
    at = bearer.items.index(name)
    draft.edit(bearer, items=bearer.items[:at] + bearer.items[at + 1 :])


def _strike_off(draft: Draft, item: Item | None) -> None:
    if item and (bearer := draft.get(Character, item.bearer)) and item.name in bearer.items:
        remove_line(draft, bearer, item.name)


@remembered(1)
def _lists_are_in_step(campaign: Campaign) -> bool:
    listed = Counter((one.id, line) for one in campaign.keyed(Character).values() for line in one.items if line)
    return listed == Counter((item.bearer, item.name) for item in campaign.borne_items)


def follow_edited_lists(draft: Draft) -> None:
    """Makes an item of each new line in a list, and removes that of each line gone. One of each is a rename."""
    if _lists_are_in_step(draft):
        return
    borne: dict[int | None, list[Item]] = {}
    for item in draft.borne_items:
        borne.setdefault(item.bearer, []).append(item)
    for character in draft.keyed(Character).values():
        unmatched, gone = Counter(line for line in character.items if line), []
        for item in borne.get(character.id, ()):
            unmatched[item.name] -= 1
            if unmatched[item.name] < 0:
                gone.append(item)
        new = list(unmatched.elements())
        if len(new) == len(gone) == 1:
            draft.edit(gone[0], name=new[0])
            continue
        for item in gone:
            draft.remove(item)
        for line in new:
            draft.put(_item_from(draft, line, character))


def _item_from(draft: Draft, line: str, bearer: Character) -> Item:
    """The item for a line of gear. It is like the town's ware of that name, or else is read from the words."""
    item = Item(id=draft.new_id(), name=line, place=to_character(bearer.id))
    if ware := next((one for one in draft.rules.town.wares if one.name.casefold() == line.casefold()), None):
        return item.replace(slots=ware.slots, counts_as=ware.counts_as, for_one=ware.for_one)
    value = sum(int(one) for one in sums_in(draft, line) if one.isdigit())
    return item.replace(slots=slots_in(line), value=min(value, 999_999_999))
