"""Setting by hand a door's state, its trap and where its key lies."""

from pydantic import JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.floors import editing
from referee_screen.floors.plan import WITHOUT_A_LEAF, Door, DoorKind, DoorState
from referee_screen.model.draft import Draft
from referee_screen.model.record import FrozenMap
from referee_screen.model.world import Part, Structure
from referee_screen.model.world.doors import Key
from referee_screen.rules.core.action import only_fields, replace_or_refuse, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.structures import locks
from referee_screen.rules.structures.structure_edits import AtSite
from referee_screen.rules.world.own_work import OwnWork


def _door_of(structure: Structure, number: int) -> Door:
    door = structure.door(number)
    if door is None:
        raise Refusal("There is no such door on this plan.")
    return door


def _put_as_own(draft: Draft, old: Structure, new: Structure) -> None:
    draft.put(new.replace(own=sorted({*OwnWork(draft).parts(old), Part.DOORS})))


class EditDoor(AtSite):
    door: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-door")
def edit_door(draft: Draft, action: EditDoor, dice: Dice) -> None:
    old = structure = action.structure(draft, dice)
    door, changes = _door_of(old, action.door), only_fields(action.changes, "state", "portcullis", "bar_in", "trap")
    draft.name_act("change a door")
    detail = replace_or_refuse(old.detail(door.number), **changes)
    if detail.bar_in not in (None, door.start, door.end):
        raise Refusal("The bar must be on one side of the door or the other.")
    state = detail.state if "state" in changes else DoorState.SHUT if changes.get("portcullis") else None
    if door.way in WITHOUT_A_LEAF and not detail.portcullis and state not in (None, DoorState.OPEN):
        what = "A stairway" if door.way is DoorKind.STAIRS else f"An {door.way}"
        raise Refusal(f"{what} has nothing to shut. Make it a door or a portcullis first.")
    if detail.portcullis and state not in (None, DoorState.OPEN, DoorState.SHUT):
        raise Refusal("A portcullis is either open or shut.")
    if state is DoorState.BARRED and detail.bar_in is None:
        detail = detail.replace(bar_in=door.end)
    if state is DoorState.LOCKED and door.way is DoorKind.DOOR:
        structure = structure.replace(plan=editing.set_door(structure.plan, door.number, DoorKind.LOCKED))
    structure = structure.with_detail(detail)
    _put_as_own(draft, old, structure.with_state(_door_of(structure, door.number), state) if state else structure)


class PlaceKey(AtSite):
    """Puts a door's key in a room. With no room, there is none to be found."""

    door: int
    room: int | None = None
    carried: bool = False


@rule("place-key")
def place_key(draft: Draft, action: PlaceKey, dice: Dice) -> None:
    structure = action.structure(draft, dice)
    door, lying = _door_of(structure, action.door), structure.key_of(action.door)
    if action.room is None:
        draft.name_act("remove a key")
        _put_as_own(draft, structure, locks.without_key(structure, door.number))
        return
    if structure.room(action.room) is None:
        raise Refusal(f"That structure has no room {action.room}.")
    if structure.detail(door.number).key_name:
        action.refuse_unless_overridden("The party has taken that door’s key, which would then no longer fit.")
    draft.name_act(f"put a key in {structure.place_name(action.room)}")
    name = lying[1].name if lying else locks.unused_key_names(draft, structure)[0]
    new = structure.with_detail(structure.detail(door.number).replace(key_name="", key_item=None))
    key = Key(door=door.number, name=name, carried=action.carried, by_hand=True)
    _put_as_own(draft, structure, locks.with_key(new, action.room, key))
