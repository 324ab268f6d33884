"""Doing things to a door: what is free, such as using its key; what takes a turn; and stopping just beyond it."""

from enum import StrEnum

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, counted
from referee_screen.floors import walking
from referee_screen.floors.plan import WITHOUT_A_LEAF, Door, DoorKind, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.things.item import Item
from referee_screen.model.world import Room, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import door_attempts, doorways, keys, rooms
from referee_screen.rules.items.gear_lists import remove_item, use_once
from referee_screen.rules.party import complications
from referee_screen.rules.party.kit import items_that_count
from referee_screen.rules.world import stray_notes


class Handling(StrEnum):
    """Something done to a door that takes no time."""

    OPEN = "open"
    SHUT = "shut"
    UNLOCK = "unlock"
    LOCK = "lock"
    UNBAR = "unbar"
    BAR = "bar"
    UNSPIKE = "unspike"


class DoorWork(StrEnum):
    """Something done to a door that takes a turn, other than the tasks of listening and forcing."""

    PICK = "pick"
    LIFT = "lift"
    SPIKE = "spike"


_RESULTS = {
    Handling.OPEN: (DoorState.OPEN, "opened"),
    Handling.SHUT: (DoorState.SHUT, "shut"),
    Handling.UNLOCK: (DoorState.OPEN, "unlocked and opened"),
    Handling.LOCK: (DoorState.LOCKED, "locked"),
    Handling.UNBAR: (DoorState.OPEN, "unbarred and opened"),
    Handling.BAR: (DoorState.BARRED, "barred"),
    Handling.UNSPIKE: (DoorState.OPEN, "freed of its spike and opened"),
}


def what_applies(campaign: Campaign, structure: Structure, door: Door) -> list[Handling | DoorWork]:
    """What could be done to a door from the party's room, as the door now stands."""
    state, detail, room = structure.state_of(door), structure.detail(door.number), campaign.party.room
    if detail.portcullis:
        return [Handling.SHUT if state is DoorState.OPEN else DoorWork.LIFT]
    is_loose = not state.is_fast and door.way not in WITHOUT_A_LEAF
    has_key = keys.key_holder(campaign, structure, door) is not None
    applies: dict[Handling | DoorWork, bool] = {
        Handling.OPEN: state is DoorState.SHUT,
        Handling.SHUT: is_loose and state is DoorState.OPEN,
        Handling.UNLOCK: state is DoorState.LOCKED and has_key,
        Handling.LOCK: is_loose and has_key,
        Handling.UNBAR: state is DoorState.BARRED and detail.bar_in == room,
        Handling.BAR: is_loose and detail.bar_in == room,
        Handling.UNSPIKE: state is DoorState.SPIKED and detail.spiked_from == room,
        DoorWork.PICK: state is DoorState.LOCKED,
        DoorWork.SPIKE: is_loose,
    }
    return [how for how, does in applies.items() if does]


def spikes_at_hand(campaign: Campaign) -> Item | None:
    return next(iter(items_that_count(campaign, campaign.rules.doors.spike_kit)), None)


def _door_to_use(campaign: Campaign, action: Action, number: int, how: Handling | DoorWork) -> tuple[Door, str]:
    """The door of this number and its name. Refuses unless this can be done to it from the party's room."""
    structure, room = doorways.inside(campaign), campaign.party.room
    if not structure.doors_in_play:
        raise Refusal("These rules are played without doors and traps.")
    door = next((one for one in doorways.doors_from(structure, room) if one.number == number), None)
    if door is None:
        raise Refusal("They see no such door in their room.")
    name = doorways.door_words(structure, door, room)
    if how not in what_applies(campaign, structure, door):
        if how in (Handling.LOCK, Handling.UNLOCK) and not keys.key_holder(campaign, structure, door):
            raise Refusal(f"Nobody here has the key of {name}.")
        raise Refusal(f"They cannot {how} {name} from here: it is {structure.state_words(door)}.")
    if doorways.has_armed_trap(structure, door):
        action.refuse_unless_overridden(f"{capitalised(name)} is trapped. Avoid, disarm or spring that first.")
    return door, name


class HandleDoor(Action):
    moves_play_on = True
    declines_choices = False

    door: int
    how: Handling

    def clears_now_panel(self, campaign: Campaign) -> bool:
        return False


@rule("handle-door")
def handle_door(draft: Draft, action: HandleDoor, dice: Dice) -> None:
    door, name = _door_to_use(draft, action, action.door, action.how)
    state, done = _RESULTS[action.how]
    draft.name_act(f"{action.how} {name}")
    doorways.set_state(draft, door, state)
    draft.log_bookkeeping(Topic.STRUCTURE, f"{capitalised(name)} is {done}")


class WorkOnDoor(Action):
    """Spends a turn on a door. With nobody named, the best suited do it."""

    moves_play_on = True

    door: int
    how: DoorWork
    who: tuple[int, ...] = ()


def attempt_at(campaign: Campaign, how: DoorWork, among: list[Character]) -> door_attempts.Attempt | None:
    """The complication that picking or lifting is, for the best suited of these."""
    if how is DoorWork.PICK:
        return door_attempts.picking_attempt(campaign, among)
    return door_attempts.lifting_attempt(campaign, among)


@rule("work-on-door")
def work_on_door(draft: Draft, action: WorkOnDoor, dice: Dice) -> None:
    door, name = _door_to_use(draft, action, action.door, action.how)
    among = door_attempts.named_or_able(draft, action.who)
    draft.name_act(f"{action.how} {name}")
    if action.how is DoorWork.SPIKE:
        _spike(draft, action, door, name, among[0])
        return
    attempt = attempt_at(draft, action.how, among)
    if attempt is None:
        raise Refusal(f"These rules have no complication by which to {action.how} it.")
    door_attempts.spend_a_turn(draft, action, attempt.who)
    if attempt.skill:
        succeeded, words = door_attempts.roll_skill(dice, attempt.who[0], attempt.skill)
    else:
        succeeded, words = complications.resolve(draft, dice, attempt.kind, attempt.degree, attempt.kit), ""
    if succeeded and draft.structure:
        doorways.set_state(draft, door, DoorState.OPEN)
    done, not_done = ("is picked, and open", "stays locked") if action.how is DoorWork.PICK else ("is up", "stays down")
    draft.log_public_title(Topic.STRUCTURE, f"{capitalised(name)} {done if succeeded else not_done}", words)


def _spike(draft: Draft, action: WorkOnDoor, door: Door, name: str, who: Character) -> None:
    spikes, used = spikes_at_hand(draft) if draft.rules.load.in_use else None, ""
    if spikes is None and draft.rules.load.in_use:
        action.refuse_unless_overridden("Nobody here has a spike.")
    elif spikes and spikes.uses in (None, 1):  # one that has no count of uses is a single spike
        remove_item(draft, spikes)
        used = f"Used up: {spikes.name}."
    elif spikes and spikes.uses:
        use_once(draft, spikes)
        used = f"{spikes.name}: {counted(spikes.uses - 1, 'use')} left."
    door_attempts.spend_a_turn(draft, action, [who])
    doorways.set_state(draft, door, DoorState.SPIKED)
    structure = doorways.inside(draft)
    draft.put(structure.with_detail(structure.detail(door.number).replace(spiked_from=draft.party.room)))
    draft.log_public(Topic.STRUCTURE, f"{who.name} spikes {name} shut", used)


def can_stop_beyond(structure: Structure, door: Door, room: int) -> bool:
    """True if somebody in this room could walk through the door, and stand in its passage."""
    is_free = door in doorways.doors_from(structure, room) and not doorways.is_locked(structure, door)
    return is_free and walking.has_a_passage(structure.plan, door)


class StopInPassage(Action):
    """Walks into the passage behind a door, which becomes a corridor."""

    moves_play_on = ends_encounter = True

    door: int
    who: tuple[int, ...] = ()


@rule("stop-in-passage")
def stop_in_passage(draft: Draft, action: StopInPassage, dice: Dice) -> None:
    structure, start = doorways.inside(draft), rooms.starting_place(draft, action.who)
    door = structure.door(action.door)
    if door is None or not can_stop_beyond(structure, door, start):
        raise Refusal("There is no passage there that they can walk into.")
    noted = stray_notes.noted_rooms(draft, *structure.key)
    number = max(*noted, *(room.number for room in structure.rooms)) + 1
    # A one-way door stays in the wall from which it cannot be seen.
    door_end = door.end if door.way is DoorKind.ONE_WAY else start
    try:
        plan = walking.with_passage_as_corridor(structure.plan, door, door_end, number)
    except ValueError as error:
        raise Refusal(f"That passage cannot become a corridor: {error}.") from None
    structure = structure.replace(plan=plan, rooms=(*structure.rooms, Room(number=number, own=())))
    detail, far_room = structure.detail(door.number), door.beyond(door_end)
    if detail.bar_in == far_room:
        structure = structure.with_detail(detail.replace(bar_in=number))
    draft.put(structure)
    draft.name_act("stop in the passage")
    rooms.walk(draft, action, action.who, [next(one for one in plan.doors_of(number) if one.beyond(number) == start)])
