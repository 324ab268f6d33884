"""The outcomes that move the party, and that open, close or reveal a door or a side of the hex."""

from referee_screen.common.formatting import capitalised, listed
from referee_screen.floors.plan import WITHOUT_A_LEAF, DoorKind, DoorState
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction
from referee_screen.hexes.terms import Side
from referee_screen.model.activity import ActivityKind
from referee_screen.model.choices import Destination, WayChange
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Hex, Structure
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.indoors import doorways, rooms
from referee_screen.rules.time import activities
from referee_screen.rules.travel import arrival, departure, flight, pathfinding
from referee_screen.rules.world import sides


def move_party(draft: Draft, dice: Dice, to: Destination) -> None:
    if draft.party.in_town or not draft.living:
        return
    meetings.end_encounter_if_leaving(draft, departure.Journey(anyway=True), dice)
    if draft.structure and to in (Destination.BACK, Destination.ANY_WAY):
        _move_one_room(draft, dice, draft.structure, to)
        return
    here, side = draft.here, _side_towards(draft, dice, to)
    if side is None and to is not Destination.BOREHOLE:
        draft.log(Topic.TRAVEL, "The party ends up where it was")
        return
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    rooms.come_straight_out(draft)
    if side is None:
        arrival.enter(draft, dice, here.level, CENTRE, None)
    else:
        arrival.enter(draft, dice, here.level, here.place.beyond(side), side.opposite)


def _side_towards(draft: Draft, dice: Dice, to: Destination) -> Direction | None:
    exits, came_by = draft.here.exits, draft.party.entered_by
    if to is Destination.BACK and came_by in exits:
        return came_by
    if to is Destination.HOMEWARD:
        route = pathfinding.route_home(draft, later=True, hoping=True)
        return route.legs[0].side if route and route.legs else None
    return dice.pick("moved-by", "Which exit", exits, RollKind.MAP) if exits and to is Destination.ANY_WAY else None


def _move_one_room(draft: Draft, dice: Dice, structure: Structure, to: Destination) -> None:
    party = draft.party
    doors = [door for door in doorways.doors_from(structure, party.room) if flight.is_passable(draft, door)]
    back = [door for door in doors if to is Destination.BACK and door.beyond(party.room) == party.came_from_room]
    if doors:
        door = dice.pick("moved-by", "Which door", back[:1] or doors, RollKind.MAP)
        rooms.go_to_room(draft, rooms.GoToRoom(door=door.number, anyway=True), dice)


def change_way(draft: Draft, dice: Dice, change: WayChange, source: Reference | None) -> str:
    """Changes the blockage that offered the choice, or else the doors of the party's room or a side of its hex."""
    if source and source.kind is ReferenceKind.SIDE and change is WayChange.OPENED:
        return _set_side(draft, draft.one(Hex, source.hex_key), Direction(source.number), Side.OPEN)
    if draft.party.in_town:
        return ""
    return _change_doors(draft, draft.structure, change) if draft.structure else _change_side(draft, dice, change)


def _set_side(draft: Draft, hex_: Hex, direction: Direction, side: Side) -> str:
    sides.set_side(draft, hex_, direction, side)
    return f"A secret door leads {direction.words}." if side is Side.DOOR else f"The way {direction.words} is open."


def _change_side(draft: Draft, dice: Dice, change: WayChange) -> str:
    here = draft.here
    if change is WayChange.CLOSED:
        # Never the way that the party came by, so that it is not shut in.
        ways = [one for one in here.exits if here.sides[one] is Side.OPEN and one != draft.party.entered_by]
        if not ways or len(here.exits) < 2:
            return "No way closes."
        way = dice.pick("side-closes", "Which side", ways, RollKind.MAP)
        sides.change_side(draft, dice, here, way, Side.BLOCKED)
        return f"The way {way.words} is blocked."
    was, now = (Side.BLOCKED, Side.OPEN) if change is WayChange.OPENED else (Side.SECRET, Side.DOOR)
    if (direction := next((one for one in DIRECTIONS if here.sides[one] is was), None)) is None:
        return "No way here is blocked." if was is Side.BLOCKED else "This hex has no secret door."
    return _set_side(draft, here, direction, now)


def _change_doors(draft: Draft, structure: Structure, change: WayChange) -> str:
    if structure.doors_in_play and change is not WayChange.REVEALED:
        return _open_every_door(draft, structure) if change is WayChange.OPENED else _slam_doors(draft, structure)
    kind, room = DoorKind.SECRET if change is WayChange.REVEALED else DoorKind.LOCKED, draft.party.room
    doors = {door.number for door in structure.plan.doors if door.way is kind and room in (door.start, door.end)}
    if change is WayChange.CLOSED:
        draft.edit(structure, doors_opened=[one for one in structure.doors_opened if one not in doors])
        return "The doors shut."
    if not doors.difference(structure.doors_opened):
        return f"This room has no {kind}."
    doorways.open_doors(draft, doors)
    return f"The {kind} is {'found' if kind is DoorKind.SECRET else 'open'}."


def _open_every_door(draft: Draft, structure: Structure) -> str:
    room = draft.party.room
    doors = [door for door in doorways.doors_from(structure, room) if structure.state_of(door) is not DoorState.OPEN]
    for door in doors:
        doorways.set_state(draft, door, DoorState.OPEN)
    names = listed((doorways.door_words(structure, door, room) for door in doors), 9)
    return f"{capitalised(names)} {'opens' if len(doors) == 1 else 'open'}." if doors else "No door here is shut."


def _slam_doors(draft: Draft, structure: Structure) -> str:
    """Drops each portcullis of the room, locks each door that has a lock, and jams the rest."""
    room, said = draft.party.room, []
    for door in doorways.doors_from(structure, room):
        state = structure.state_of(door)
        if structure.detail(door.number).portcullis:
            new, verb = DoorState.SHUT, "drops"
        elif door.way is DoorKind.LOCKED:
            new, verb = DoorState.LOCKED, "shuts and locks"
        elif door.way not in WITHOUT_A_LEAF:
            new, verb = DoorState.STUCK, "shuts and sticks"
        else:
            continue
        if not state.is_fast and state is not new:
            doorways.set_state(draft, door, new)
            said.append(f"{capitalised(doorways.door_words(structure, door, room))} {verb}.")
    return " ".join(said) or "No way closes."
