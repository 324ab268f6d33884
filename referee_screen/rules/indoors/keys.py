"""Taking a key from the room where it waits, and finding who has the one that fits a door."""

from collections.abc import Sequence

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import Door, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character, Role
from referee_screen.model.reference import to_character
from referee_screen.model.things.item import Item
from referee_screen.model.world import Room, Structure
from referee_screen.model.world.doors import Key
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import doorways
from referee_screen.rules.items.gear_lists import put_item
from referee_screen.rules.structures import locks, structures


def door_place(structure: Structure, door: Door) -> str:
    """A door, named so that it can be found from anywhere on the plan."""
    first, second = sorted((door.start, door.end))
    if not first:
        return f"the outer door of {structure.place_name(second)}"
    rooms = [
        room for room in map(structure.room, (first, second)) if room and not structure.plan.is_corridor(room.number)
    ]
    if len(rooms) == 2:
        return f"the door between rooms {rooms[0].label} and {rooms[1].label}"
    place = rooms[0].number if rooms else first
    return f"{doorways.door_words(structure, door, place)} of {structure.place_name(place)}"


def is_carried(campaign: Campaign, room: Room, key: Key) -> bool:
    """True if the room's occupants still have the key, whether they are waiting or have been met."""
    encounter = campaign.encounter
    return key.carried and bool(room.occupants or (encounter and encounter.room == room.number and encounter.standing))


def key_holder(campaign: Campaign, structure: Structure, door: Door) -> Character | None:
    """Whoever here has the key of this door."""
    detail = structure.detail(door.number)
    item = campaign.get(Item, detail.key_item)
    if item and campaign.rules.load.in_use:
        return next((one for one in campaign.present if one.id == item.bearer), None)
    # Where gear is only a list, a key is handed on by writing its name in another.
    name = item.name if item else detail.key_name
    return next((one for one in campaign.present if name and name in one.items), None)


def opener(campaign: Campaign, structure: Structure, door: Door, who: Sequence[int] = ()) -> Character | None:
    """Whoever here would unlock this door on coming to it. With `who`, the key is with those who go or within reach."""
    if not structure.doors_in_play or doorways.hindrance(structure, door) != DoorState.LOCKED.value:
        return None
    holder = None if doorways.has_armed_trap(structure, door) else key_holder(campaign, structure, door)
    is_at_hand = holder and (not who or holder.id in who or holder.room in (door.start, door.end))
    return holder if is_at_hand else None


def unlock_on_the_way(draft: Draft, way: Sequence[Door], who: Sequence[int]) -> None:
    for door in way:
        structure = doorways.inside(draft)
        if holder := opener(draft, structure, door, who):
            doorways.set_state(draft, door, DoorState.OPEN)
            draft.log(Topic.STRUCTURE, f"{holder.name} unlocks {door_place(structure, door)}")


def key_whereabouts(structure: Structure, door: Door) -> str:
    """A sentence that tells the referee where a door's key is."""
    if lying := structure.key_of(door.number):
        return f"Its key is in {structure.place_name(lying[0].number)}: {lying[0].key_words(lying[1])}."
    name = structure.detail(door.number).key_name
    return f"Its key has been taken: {name}." if name else "It has no key."


def _take(draft: Draft, key: Key, takers: list[Character]) -> None:
    structure = doorways.inside(draft)
    taker, door = min(takers, key=lambda one: one.role is Role.ANIMAL), structure.door(key.door)
    site = structures.site_at(draft, *structure.key)[1]
    text = f"Opens {door_place(structure, door)} of {site.name} ({structure.place.label})." if door else ""
    item = put_item(draft, Item(id=draft.new_id(), name=key.name, place=to_character(taker.id), slots=0, text=text))
    detail = structure.detail(key.door).replace(key_name=key.name, key_item=item.id)
    draft.put(locks.without_key(structure, key.door).with_detail(detail))
    draft.log_public_title(Topic.TREASURE, f"Taken: {key.name}", f"{taker.name} has it. {text}".strip())


def take_loose_keys(draft: Draft, number: int) -> None:
    """Has those who are in a room take the keys that are lying about in it."""
    structure, takers = doorways.inside(draft), doorways.groups(draft).get(number)
    if (room := structure.room(number)) and takers and structure.doors_in_play:
        for key in room.keys:
            if not is_carried(draft, room, key):
                _take(draft, key, takers)


class TakeKey(Action):
    door: int


@rule("take-key")
def take_key(draft: Draft, action: TakeKey, dice: Dice) -> None:
    structure = doorways.inside(draft)
    lying = structure.key_of(action.door) if structure.doors_in_play else None
    if lying is None:
        raise Refusal("There is no such key to take.")
    room, key = lying
    takers = doorways.groups(draft).get(room.number)
    if not takers:
        raise Refusal(f"Nobody is in {structure.place_name(room.number)}, where the key is.")
    if is_carried(draft, room, key):
        action.refuse_unless_overridden("Those who live here are carrying it.")
    draft.name_act("take the key")
    _take(draft, key, takers)
