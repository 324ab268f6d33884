"""The doors of the structure that the party is in: which can be seen and passed, and what each is called."""

from collections.abc import Iterable

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.floors.editing import bearing
from referee_screen.floors.plan import OUTSIDE, STEPS, Door, DoorKind, DoorState, Square, step_between
from referee_screen.floors.walking import middle_of
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import TrapState
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.structures import door_rolls


class DoorInTheWay(Refusal):
    """A walk is refused because of this door, which the walkers would come to in this room."""

    def __init__(self, reason: str, door: int, room: int) -> None:
        super().__init__(reason, only_a_rule=True)
        self.door, self.room = door, room


def inside(campaign: Campaign) -> Structure:
    """The structure that the party is in. Refuses if it is in none."""
    structure = campaign.structure
    if structure is None:
        raise Refusal("The party is not inside a structure.")
    return structure


def doors_from(structure: Structure, room: int) -> list[Door]:
    """The doors that somebody standing in this room can see."""
    touching = structure.doors_of(room)
    bound = [door for door in touching if structure.binding and door.number in structure.held and door.end == room]

    def is_there(door: Door) -> bool:
        if door.way is DoorKind.SECRET:
            return door.number in structure.doors_opened
        return door.way is not DoorKind.ONE_WAY or door.start == room or door.number in structure.held

    # The far door is reached from outside only once it has been come out of.
    return bound or [
        door
        for door in touching
        if is_there(door) and (room or not door.far_side or door.number in structure.doors_used)
    ]


def side_door(structure: Structure) -> Door | None:
    """The second way in, if there is one that can be found by walking round the outside."""
    ways_in = [door for door in doors_from(structure, OUTSIDE) if not door.far_side]
    ways_in = [door for door in ways_in if not leads_off_the_plan(structure, door)]
    return ways_in[1] if len(ways_in) > 1 else None


def hindrance(structure: Structure, door: Door) -> str:
    """What keeps the party from just walking through a door, to follow "it is". Empty if nothing does."""
    state, detail = structure.state_of(door), structure.detail(door.number)
    if not structure.doors_in_play:
        return "locked" if door.way is DoorKind.LOCKED and state is DoorState.LOCKED else ""
    if detail.portcullis and state is not DoorState.OPEN:
        return "a portcullis that is down"
    if state.is_fast:
        return state.value
    return "trapped" if has_armed_trap(structure, door) else ""


def refuse_if_hindered(structure: Structure, start: int, way: Iterable[Door]) -> None:
    room = start
    for door in way:
        if why := hindrance(structure, door):
            name = door_words(structure, door, room)
            where = f"On the way, {name} of {structure.place_name(room)}" if room != start else capitalised(name)
            state = "down" if name.endswith("portcullis") and why != "trapped" else why
            raise DoorInTheWay(f"{where} is {state}.", door.number, room)
        room = door.beyond(room)


def has_armed_trap(structure: Structure, door: Door) -> bool:
    trap = structure.detail(door.number).trap
    return structure.doors_in_play and trap is not None and trap.state is TrapState.ARMED


def is_locked(structure: Structure, door: Door) -> bool:
    """True if the door cannot just be walked through, for any reason."""
    return bool(hindrance(structure, door))


def can_be_forced(structure: Structure, door: Door) -> bool:
    if not structure.doors_in_play:
        return is_locked(structure, door)
    return structure.state_of(door).is_fast and not structure.detail(door.number).portcullis


def leads_off_the_plan(structure: Structure, door: Door) -> bool:
    """True for stairs to a floor that is not mapped. Those that the party has come in or gone out by lead outside."""
    if door.way is not DoorKind.STAIRS or door.number in structure.doors_used:
        return False
    return door.end == OUTSIDE or (door.start == OUTSIDE and (door.far_side or structure.floor_of(door.end) > 0))


def goes_up(door: Door, room: int) -> bool:
    """True if these stairs climb from this room."""
    return door.climbs == (room == door.start)


def direction_of(structure: Structure, door: Door, room: int) -> str:
    """The wall of the room that a door is in, such as "north". Empty for stairs that stand on the floor."""
    plan, path = structure.plan, door.path_from(room)
    if path:
        is_level = OUTSIDE in (door.start, door.end) or plan.floor_of(door.start) == plan.floor_of(door.end)
        return STEPS[step_between(*path[:2])] if is_level and len(path) > 1 else ""
    if door.way is DoorKind.STAIRS or any(map(structure.is_off_the_plan, (door.start, door.end))):
        return ""
    if door.jambs and (chamber := plan.chamber(room)):
        middle = middle_of(chamber.squares)
        x, y = (sum(jamb[axis] for jamb in door.jambs) / 2 - middle[axis] - 0.5 for axis in (0, 1))
        return ("east" if x > 0 else "west") if abs(x) > abs(y) else ("south" if y > 0 else "north")
    try:
        return bearing(plan, door.number, room)
    except Refusal:
        return ""


def door_words(structure: Structure, door: Door, room: int) -> str:
    """A door as a sentence names it: "the east door", "the stairs down" or "the way north"."""
    if not room:
        return "the way in"
    side = direction_of(structure, door, room)
    if structure.doors_in_play and structure.detail(door.number).portcullis:
        what = "portcullis"
    elif door.way is DoorKind.STAIRS:
        return f"the stairs {'up' if goes_up(door, room) else 'down'}"
    elif door.way is DoorKind.OPENING:
        return f"the way {side or ('on' if door.beyond(room) else 'out')}"
    else:
        what = {DoorKind.ARCH: "arch", DoorKind.SECRET: "secret door"}.get(door.way, "door")
    return f"the {side} {what}" if side else f"the {what}"


def door_label(structure: Structure, door: Door, room: int, came_from: int | None = None) -> str:
    """A door as a list names it: "east door", "north stairs down", "on to the north" or "back to the south"."""
    words = door_words(structure, door, room).removeprefix("the ")
    if room and words.startswith("way ") and (side := direction_of(structure, door, room)):
        return f"{'back' if door.beyond(room) == came_from else 'on'} to the {side}"
    if structure.by_hand and room and words.startswith("stairs") and (side := direction_of(structure, door, room)):
        return f"{side} {words}"
    return words


def door_labels(structure: Structure, room: int, came_from: int | None = None) -> dict[int, str]:
    """The label of each door of a room, by number. On the referee's own plans, those that are alike are told apart."""
    doors = structure.doors_of(room)
    labels = {door.number: door_label(structure, door, room, came_from) for door in doors}
    alike: dict[str, list[Door]] = {}
    for door in doors if structure.by_hand and room else ():
        if door.path:
            alike.setdefault(labels[door.number], []).append(door)
    for label, group in alike.items():
        if len(group) > 1:
            squares = {door.number: door.path_from(room)[0] for door in group}
            labels |= {number: f"{label} ({which})" for number, which in _which_is_which(squares).items()}
    return labels


def _which_is_which(squares: dict[int, Square]) -> dict[int, str]:
    """A word for each of several doors, along the line in which they stand."""
    xs, ys = zip(*squares.values(), strict=True)
    axis = int(max(ys) - min(ys) > max(xs) - min(xs))
    first, last = ("north", "south") if axis else ("west", "east")
    between = ["middle"] if len(squares) == 3 else [str(number) for number in range(2, len(squares))]
    return dict(zip(sorted(squares, key=lambda one: squares[one][axis]), (first, *between, last), strict=True))


def where_it_leads(structure: Structure, door: Door, room: int) -> str:
    """What is beyond a door, for the referee: "to 2 Guardroom", "along the corridor" or "off the plan"."""
    beyond = structure.room(door.beyond(room))
    if room and leads_off_the_plan(structure, door):
        return "off the plan"
    if beyond and structure.plan.is_corridor(beyond.number) and not (beyond.name or beyond.key):
        return "along the corridor" if structure.plan.is_corridor(room) else "to a corridor"
    return f"to {structure.place_title(door.beyond(room))}"


def groups(campaign: Campaign) -> dict[int, list[Character]]:
    """The living characters, by the number of the room that they are in."""
    found: dict[int, list[Character]] = {}
    for character in campaign.living:
        found.setdefault(character.room, []).append(character)
    return found


def open_doors(draft: Draft, doors: Iterable[int]) -> None:
    structure = inside(draft)
    draft.edit(structure, doors_opened=sorted({*structure.doors_opened, *doors}))
    update_doors(draft)


def set_state(draft: Draft, door: Door, state: DoorState) -> None:
    draft.put(inside(draft).with_state(door, state))
    update_doors(draft)


def break_open(draft: Draft, door: Door) -> None:
    """Opens a door, whatever was holding it."""
    if inside(draft).doors_in_play:
        set_state(draft, door, DoorState.OPEN)
    else:
        open_doors(draft, [door.number])


def leave_open(draft: Draft, way: Iterable[Door]) -> None:
    """Leaves open the doors that have been walked through. A one-way door is open only for as long as it is held."""
    structure = inside(draft)
    for door in way if structure.doors_in_play else ():
        detail, swings_shut = structure.detail(door.number), door.way is DoorKind.ONE_WAY
        is_bare = door.way in (DoorKind.OPENING, DoorKind.STAIRS) and not detail.portcullis
        is_as_left = detail.seen_open and detail.state is structure.state_of(door) is DoorState.OPEN
        if swings_shut or not (is_bare or is_as_left):
            structure = structure.with_state(door, DoorState.OPEN)
            state = None if swings_shut else DoorState.OPEN
            detail = structure.detail(door.number).replace(state=state, seen_open=not swings_shut)
            structure = draft.put(structure.with_detail(detail))


def sync_doors_with_rules(draft: Draft, dice: Dice, structure: Structure) -> Structure:
    """Sets the structure's `doors_in_play` to match the rules, and rolls its doors if they are now needed."""
    structure = door_rolls.roll_doors(draft, dice, structure)
    in_use = draft.rules.doors.in_use
    return structure if structure.doors_in_play == in_use else draft.edit(structure, doors_in_play=in_use)


def update_doors(draft: Draft, passed: Iterable[int] = ()) -> None:
    """Closes the doors that nobody is holding, and marks as seen those of each place that is stood in or `passed`."""
    structure, rooms = inside(draft), groups(draft)
    doors = filter(None, map(structure.door, structure.held))
    held = tuple(door.number for door in doors if {door.start, door.end} <= rooms.keys())
    if held != structure.held:
        structure = draft.edit(structure, held=held)
    seen = {door.number: door for room in (*rooms, *passed) for door in doors_from(structure, room)}
    if seen.keys() - structure.doors_seen:
        structure = draft.edit(structure, doors_seen=sorted({*structure.doors_seen, *seen}))
    for door in seen.values() if structure.doors_in_play else ():
        detail, is_open = structure.detail(door.number), structure.state_of(door) is DoorState.OPEN
        is_bare = door.way in (DoorKind.OPENING, DoorKind.STAIRS) and not (detail.portcullis or detail.seen_portcullis)
        if not is_bare and (detail.seen_open, detail.seen_portcullis) != (is_open, detail.portcullis):
            detail = detail.replace(seen_open=is_open, seen_portcullis=detail.portcullis)
            structure = draft.put(structure.with_detail(detail))


def release_unheld_doors(draft: Draft, action: Action, dice: Dice) -> None:
    """Lets a held door close if whoever was holding it has died or gone, and notes any door that has changed."""
    if draft.structure is None:
        return
    structure = sync_doors_with_rules(draft, dice, draft.structure)
    if structure.held or (structure.doors_in_play and draft.has_changed(Structure)):
        update_doors(draft)
