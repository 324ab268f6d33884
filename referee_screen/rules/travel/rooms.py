"""Exploring a structure (a dungeon crawl): moving between rooms, doors, looting, and splitting the party."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed
from referee_screen.floors.editing import bearing
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind
from referee_screen.hexes.terms import Side
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.world import Room, Site, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.items import treasure
from referee_screen.rules.items.treasure_words import read_treasure
from referee_screen.rules.party import on_watch
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.time import activities
from referee_screen.rules.world import sites, structures
from referee_screen.rules.world.sides import set_side


def inside(campaign: Campaign) -> Structure:
    """The structure that the party is in. Refuses if it is in none."""
    structure = campaign.structure
    if structure is None:
        raise Refusal("The party is not inside a structure.")
    return structure


def doors_from(structure: Structure, room: int) -> list[Door]:
    """The doors that somebody standing in this room can see."""
    touching = [door for door in structure.plan.doors if room in (door.start, door.end)]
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


def is_locked(structure: Structure, door: Door) -> bool:
    return door.way is DoorKind.LOCKED and door.number not in structure.doors_opened


def door_words(structure: Structure, door: Door, room: int) -> str:
    what = {DoorKind.ARCH: "arch", DoorKind.SECRET: "secret door"}.get(door.way, "door")
    return f"the {bearing(structure.plan, door.number, room)} {what}" if room else "the way in"


def room_title(structure: Structure, number: int) -> str:
    room = structure.room(number)
    return f"{room.number} {room.name}".strip() if room else "outside"


def groups(campaign: Campaign) -> dict[int, list[Character]]:
    """The living characters, by the number of the room that they are in."""
    found: dict[int, list[Character]] = {}
    for character in campaign.living:
        found.setdefault(character.room, []).append(character)
    return found


def way_to(structure: Structure, start: int, goal: int) -> list[Door] | None:
    """The shortest path between two rooms, by known doors and through seen rooms. Unlocked ways are tried first."""
    for forcing in (False, True):
        ways: dict[int, list[Door]] = {start: []}
        for room in (frontier := [start]):
            seen = room == start or bool((one := structure.room(room)) and one.seen)
            for door in doors_from(structure, room) if seen else ():
                known = room == start or door.number in structure.doors_seen
                if known and door.beyond(room) not in ways and (forcing or not is_locked(structure, door)):
                    ways[door.beyond(room)] = [*ways[room], door]
                    frontier.append(door.beyond(room))
        if goal in ways:
            return ways[goal]
    return None


def open_doors(draft: Draft, doors: Iterable[int]) -> None:
    structure = inside(draft)
    draft.edit(structure, doors_opened=sorted({*structure.doors_opened, *doors}))
    update_doors(draft)


def update_doors(draft: Draft) -> None:
    """Closes the doors that nobody is holding, and marks as seen the doors of every room that somebody is in."""
    structure, rooms = inside(draft), groups(draft)
    held = [
        door.number
        for door in structure.plan.doors
        if door.number in structure.held and {door.start, door.end} <= rooms.keys()
    ]
    structure = draft.edit(structure, held=held)
    seen = {door.number for room in rooms for door in doors_from(structure, room)}
    draft.edit(structure, doors_seen=sorted({*structure.doors_seen, *seen}))


def release_unheld_doors(draft: Draft, action: Action, dice: Dice) -> None:
    """Lets a held door close if whoever was holding it has died or gone."""
    if (structure := draft.structure) and structure.held:
        update_doors(draft)


def sites_at_hand(campaign: Campaign) -> list[Site]:
    """The structures that the party can go into from where it stands."""
    here, party = campaign.here, campaign.party
    at_exit = [site for site in here.sites if site.across and site.side == party.barred_at]
    wonders = [site for site in here.sites if site.kind == "wonder" and party.at_wonder]
    return [site for site in here.sites if site in (*here.known_sites, *at_exit, *wonders)]


class EnterSite(Action):
    moves_play_on = ends_encounter = True

    site: int
    who: tuple[int, ...] = ()


@rule("enter-site")
def enter_site(draft: Draft, action: EnterSite, dice: Dice) -> None:
    activities.refuse_unless_able_to_travel(draft, action)
    hex_, site = structures.site_at(draft, *draft.here.key, action.site)
    if not draft.living:
        raise Refusal("There is nobody to go in. Add a character first.")
    if site not in sites_at_hand(draft):
        action.refuse_unless_overridden(
            "Only those who are lost find that."
            if site.hidden
            else "Exploring shows the structures. The party has not found that one yet."
        )
    structure = structures.structure_of(draft, dice, hex_, site.number)
    site = sites.edit_site(draft, hex_, site.number, entered=True).site(site.number) or site
    draft.name_act(f"enter {site.name}")
    ways_in = [door for door in structure.plan.doors if OUTSIDE in (door.start, door.end)]
    ways_in = [door for door in ways_in if door in doors_from(structure, OUTSIDE)] or ways_in
    if not ways_in:
        raise Refusal(f"{site.name} has no way in. Draw one on its plan, in Prep.")
    bound_for = draft.agenda.bound_for if draft.party.barred_at is not None else None
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    draft.edit(draft.agenda, bound_for=bound_for)
    draft.edit(draft.party, inside=site.number, room=OUTSIDE)
    for character in draft.characters:
        draft.edit(character, room=OUTSIDE)
    if structure.visited is None:
        warning = f" Over the entrance: {structure.warning}" if structure.warning else ""
        aloud = f"{site.read_aloud}{warning}".strip()
        sites.edit_site(draft, hex_, site.number, heard=site.read_aloud)
        draft.edit(structure, warning_heard=structure.warning)
        player_text = f"The party enters {sites.players_site_title(draft, site)}. {aloud}".strip()
        draft.log(Topic.STRUCTURE, site.name, read_aloud=aloud, player_text=player_text)
    _walk(draft, action, action.who, [min(ways_in, key=lambda door: door.far_side)])


class GoToRoom(Action):
    """Walks to a room, taking a turn for each room on the way. With nobody named, the group that last moved goes."""

    moves_play_on = ends_encounter = True

    room: int = OUTSIDE
    door: int | None = None  # in place of a room
    who: tuple[int, ...] = ()


@rule("go-to-room")
def go_to_room(draft: Draft, action: GoToRoom, dice: Dice) -> None:
    structure = inside(draft)
    start = living_character(draft, action.who[0]).room if action.who else draft.party.room
    door = None if action.door is None else structure.door(action.door)
    if action.door is not None and (door is None or start not in (door.start, door.end)):
        raise Refusal("That door is not in their room.")
    goal = door.beyond(start) if door else action.room
    if goal == start or (goal and structure.room(goal) is None):
        raise Refusal("They are already there." if goal == start else f"There is no room {goal}.")
    draft.name_act(f"go to room {goal}" if goal else "go outside")
    way = way_to(structure, start, goal) if door is None else [door] if door in doors_from(structure, start) else None
    if way is None:
        action.refuse_unless_overridden(
            "They know of no way there." if door is None else "From this side, they cannot find that door."
        )
        way = [door] if door else []
    way = _as_far_as_is_clear(draft, structure, start, way)
    _walk(draft, action, action.who, way, None if way else goal)


def _rooms_along(start: int, way: list[Door]) -> list[int]:
    return list(accumulate(way, lambda room, door: door.beyond(room), initial=start))[1:]


def _as_far_as_is_clear(campaign: Campaign, structure: Structure, start: int, way: list[Door]) -> list[Door]:
    """The way, cut short at the first room where something waits."""
    for doors, number in enumerate(_rooms_along(start, way), 1):
        if (room := structure.room(number)) and room.occupants and number not in groups(campaign):
            return way[:doors]
    return way


def _walk(draft: Draft, action: Action, who: Sequence[int], way: list[Door], goal: int | None = None) -> None:
    """Moves a group along the way, and begins the turns that it takes. What is in the room is met as they end."""
    structure, start = inside(draft), living_character(draft, who[0]).room if who else draft.party.room
    walkers = [living_character(draft, one) for one in who] or groups(draft).get(start, [])
    if not walkers or any(one.room != start for one in walkers):
        raise Refusal("Those who go must be standing in the same room.")
    if any(is_locked(structure, door) for door in way):
        action.refuse_unless_overridden("A door on the way is locked.")
    goal = _rooms_along(start, way)[-1] if goal is None else goal
    if (room := structure.room(goal)) and room.occupants and goal not in groups(draft):
        draft.edit(structure, rooms=structure.with_room(room.replace(occupants=room.occupants.replace(met=False))))
    for walker in walkers:
        draft.edit(walker, room=goal)
    on_watch.call_off_tasks(draft, walkers)
    numbers = {door.number for door in way}
    draft.edit(
        structure,
        visited=draft.clock.now,
        doors_used=sorted({*structure.doors_used, *numbers}),
        doors_seen=sorted({*structure.doors_seen, *numbers}),
        doors_opened=sorted(
            {*structure.doors_opened, *(one.number for one in way if one.way in (DoorKind.LOCKED, DoorKind.SECRET))}
        ),
        held=sorted({*structure.held, *(door.number for door in way if door.way is DoorKind.ONE_WAY)}),
    )
    draft.edit(draft.party, room=goal, came_from_room=([start, *_rooms_along(start, way)][-2:])[0])
    update_doors(draft)
    minutes = max(1, len(way)) * draft.rules.time.turn_minutes
    activities.begin(
        draft,
        Activity(
            kind=ActivityKind.TURNS if len(way) > 1 else ActivityKind.TURN,
            name="walk",
            between_rooms=True,
            scale=Scale.TURNS,
            minutes=minutes,
        ),
    )
    if room := inside(draft).room(goal):
        _come_into(draft, room, walkers, way[-1] if way else None)
    else:
        _come_out(draft, walkers, far_side=bool(way) and way[-1].far_side)


def _is_whole_party(campaign: Campaign, walkers: list[Character]) -> bool:
    return len(walkers) == len(campaign.living)


def _names(walkers: list[Character]) -> str:
    return listed((one.name for one in walkers), 3)


def _come_into(draft: Draft, room: Room, walkers: list[Character], by: Door | None) -> None:
    structure, is_new = inside(draft), room.visited is None
    entered = room.replace(seen=True, visited=draft.clock.now, heard=room.read_aloud if is_new else room.heard)
    structure = draft.edit(structure, rooms=structure.with_room(entered))
    alike = Counter(
        door_words(structure, door, room.number).removeprefix("the ") for door in doors_from(structure, room.number)
    )
    doors = [
        door if count == 1 else f"{count} {door}{'es' if door.endswith('h') else 's'}" for door, count in alike.items()
    ]
    said = [f"Ways: {listed(doors, 9)}." if doors else "No door is to be seen."]
    if by and by.way is DoorKind.ONE_WAY and by.end == room.number:
        said.append("The door behind is held." if by.number in structure.held else "The door behind is gone.")
    if structure.soundproof and len(groups(draft)) > 1:
        said.append("They cannot hear the others.")
    title = f"{'' if is_new else 'Back in '}{room_title(structure, room.number)}"
    draft.log(
        Topic.STRUCTURE,
        title if _is_whole_party(draft, walkers) else f"{title}: {_names(walkers)}",
        " ".join(said),
        read_aloud=room.read_aloud if is_new else "",
        player_text=": ".join(filter(None, (room.players_name, room.read_aloud))) if is_new else "",
    )


def _come_out(draft: Draft, walkers: list[Character], *, far_side: bool) -> None:
    hex_, site = structures.site_at(draft, *inside(draft).key)
    text = ""
    if far_side and site.side is not None and site.secret_exit and hex_.sides[site.side] is Side.SECRET:
        set_side(draft, hex_, site.side, Side.DOOR)
        text = f"It hid a secret way {site.side.words}."
        draft.edit(draft.party, barred_at=site.side)
    elif far_side and site.side is not None and site.across and not site.passed:
        sites.edit_site(draft, hex_, site.number, passed=True)
        text = f"The way {site.side.words} is clear."
    still_in = [one.room for one in draft.living if one.room]
    draft.edit(draft.party, inside=site.number if still_in else None, room=still_in[0] if still_in else OUTSIDE)
    if _is_whole_party(draft, walkers):
        who_comes = "The party comes"
    else:
        who_comes = f"{_names(walkers)} {'comes' if len(walkers) == 1 else 'come'}"
    player_text = f"{who_comes} out of {sites.players_site_title(draft, site)}. {text}".strip()
    draft.log(Topic.STRUCTURE, f"{who_comes} out of {site.name}", text, player_text=player_text)


class TurnToRoom(Action):
    """Turns the referee's attention to the group in another room."""

    room: int


@rule("turn-to-room")
def turn_to_room(draft: Draft, action: TurnToRoom, dice: Dice) -> None:
    inside(draft)
    if action.room not in groups(draft):
        raise Refusal("Nobody is there.")
    draft.name_act("turn to the others")
    draft.edit(draft.party, room=action.room)


class OpenDoor(Action):
    """A ruling: a secret door is found, or a locked one opened."""

    door: int


@rule("open-door")
def open_door(draft: Draft, action: OpenDoor, dice: Dice) -> None:
    door = inside(draft).door(action.door)
    if door is None:
        raise Refusal("There is no such door.")
    draft.name_act(f"open a {door.way}")
    open_doors(draft, [door.number])
    draft.log_bookkeeping(Topic.RULING, f"The {door.way} is {'found' if door.way is DoorKind.SECRET else 'opened'}")


def treasure_words(campaign: Campaign, room: Room) -> str:
    return room.treasure if tracks_coin(campaign) else structures.unpriced(room.treasure)


class Loot(Action):
    room: int


@rule("loot")
def loot(draft: Draft, action: Loot, dice: Dice) -> None:
    structure = inside(draft)
    room = structure.room(action.room)
    if room is None or not (room.treasure or room.artifact):
        raise Refusal("There is nothing there to take.")
    draft.name_act("take the treasure")
    draft.edit(structure, rooms=structure.with_room(room.replace(treasure="", treasure_parts=(), artifact=None)))
    if room.treasure and draft.rules.load.in_use:
        treasure.take_treasure(draft, dice, room.treasure_parts or read_treasure(draft, room.treasure))
    elif room.treasure:
        treasure.gain(draft, dice, structures.worth(room.treasure), treasure_words(draft, room))
    if room.artifact is not None:
        treasure.find_artifact(draft, room.artifact)


def come_straight_out(draft: Draft) -> None:
    """Takes everybody out of the structure at once, for an action that puts the party somewhere else."""
    if structure := draft.structure:
        draft.edit(structure, held=())
    draft.edit(draft.party, inside=None, room=OUTSIDE)
    for character in draft.characters:
        draft.edit(character, room=OUTSIDE)
