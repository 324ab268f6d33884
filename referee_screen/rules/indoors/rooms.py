"""Exploring a structure (a dungeon crawl): going in, moving between rooms, and coming out."""

import re
from collections.abc import Sequence

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised
from referee_screen.common.markdown import without_marks
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.world import Site, Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import doorways, keys, room_arrival, walks
from referee_screen.rules.indoors.doorways import (
    door_words,
    doors_from,
    groups,
    inside,
    is_locked,
    open_doors,
    update_doors,
)
from referee_screen.rules.indoors.walks import places_along, way_to
from referee_screen.rules.party import on_watch
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.structures import structures
from referee_screen.rules.time import activities
from referee_screen.rules.world import sites

_STORY_OPENING = 400  # characters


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
    by_side_door: bool = False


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
    structure = doorways.sync_doors_with_rules(draft, dice, structures.structure_of(draft, dice, hex_, site.number))
    structure = structures.reoccupy(draft, dice, structure)
    site = sites.edit_site(draft, hex_, site.number, entered=True).site(site.number) or site
    draft.name_act(f"enter {site.name}")
    ways_in = doors_from(structure, OUTSIDE) or structure.doors_of(OUTSIDE)
    ways_in = [door for door in ways_in if not doorways.leads_off_the_plan(structure, door)] or ways_in
    side_door = doorways.side_door(structure)
    if action.by_side_door:
        if side_door is None:
            raise Refusal(f"They find no second way into {site.name}.")
        ways_in = [side_door]
    has_no_plan = not any(one.squares for one in structure.plan.chambers)
    if not (ways_in or (has_no_plan and (structure.rooms or structure.pictures))):
        raise Refusal(f"{site.name} has no way in. Draw one on its plan, in Prep.")
    bound_for = draft.agenda.bound_for if draft.party.barred_at is not None else None
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    draft.edit(draft.agenda, bound_for=bound_for)
    draft.edit(draft.party, inside=site.number, room=OUTSIDE, corridor_feet=0)
    for character in draft.characters:
        draft.edit(character, room=OUTSIDE)
    if structure.visited is None:
        warning = f" Over the entrance: {structure.warning}" if structure.warning else ""
        aloud = f"{site.read_aloud}{warning}".strip()
        sites.edit_site(draft, hex_, site.number, heard=site.read_aloud)
        draft.edit(structure, warning_heard=structure.warning)
        player_text = f"The party enters {sites.players_site_title(draft, site)}. {aloud}".strip()
        second_way = f"A second way in leads to {structure.place_name(side_door.beyond(OUTSIDE))}." if side_door else ""
        text = f"{story_on_entering(structure)} {second_way}".strip()
        draft.log(Topic.STRUCTURE, site.name, text, read_aloud=aloud, player_text=player_text)
    if structure.alerted:
        draft.edit(structure, alerted=())
    if not ways_in:
        if structure.rooms:
            walk(draft, action, action.who, [], structure.rooms[0].number)
        else:  # it is only a picture, which the referee reveals with the brush
            draft.edit(structure, visited=draft.clock.now)
        return
    door = min(ways_in, key=lambda door: (structure.doors_in_play and is_locked(structure, door), door.far_side))
    if structure.doors_in_play and is_locked(structure, door):
        update_doors(draft)  # they stand outside it, where they can work on it or leave
        draft.log(Topic.STRUCTURE, f"The way in is {doorways.hindrance(structure, door)}")
    else:
        walk(draft, action, action.who, walks.to_the_next_choice(draft, structure, OUTSIDE, [door]))


def has_a_long_story(structure: Structure) -> bool:
    return len(structure.story) > _STORY_OPENING


def story_on_entering(structure: Structure) -> str:
    """The structure's story or, if it is long, its first sentences."""
    if not has_a_long_story(structure):
        return structure.story
    words = without_marks(structure.story[: 20 * _STORY_OPENING])  # most of that may be the targets of links
    sentences = re.match(rf"(?s).{{100,{_STORY_OPENING}}}(?:[.!?](?=\s)|\Z)", words)
    opening = sentences[0] if sentences else f"{words[:_STORY_OPENING].rsplit(' ', 1)[0]}…"
    return f"{opening}\nThe whole story is in the Room panel."


class GoToRoom(Action):
    """Walks to a place by the known way, or through a door and on to the next place where there is a choice.

    With both, it is to the place and then through that door of it. With nobody named, the group that last moved goes.
    """

    moves_play_on = ends_encounter = True

    room: int = OUTSIDE
    door: int | None = None
    who: tuple[int, ...] = ()

    @property
    def is_brief(self) -> bool:
        return True


def starting_place(campaign: Campaign, who: Sequence[int]) -> int:
    return living_character(campaign, who[0]).room if who else campaign.party.room


@rule("go-to-room")
def go_to_room(draft: Draft, action: GoToRoom, dice: Dice) -> None:
    structure, start = inside(draft), starting_place(draft, action.who)
    if action.door is not None:
        way = _way_through(draft, action, start, action.door)
        goal = places_along(start, way)[-1]
    else:
        goal, is_all_outside = action.room, not any(one.room for one in draft.living)
        if goal == start == OUTSIDE and not structure.rooms:
            draft.name_act("go outside")
            room_arrival.come_out(draft, draft.living, far_side=False)
            return
        if goal == start == OUTSIDE and structure.doors_in_play and is_all_outside:
            draft.name_act("turn away from the door")
            come_straight_out(draft)
            return
        if goal == start or (goal and structure.room(goal) is None):
            raise Refusal("They are already there." if goal == start else f"There is no room {goal}.")
        way = [] if walks.needs_no_door(structure, start, goal) else _known_way(action, structure, start, goal)
        if (room := structure.room(goal)) and not room.seen:
            way = walks.to_the_next_choice(draft, structure, start, way)
    draft.name_act(f"go to {structure.place_name(goal)}" if goal else "go outside")
    way = walks.as_far_as_is_clear(draft, structure, start, way)
    if start == draft.party.room:
        keys.unlock_on_the_way(draft, way, action.who)
    walk(draft, action, action.who, way, None if way else goal)


def _known_way(action: Action, structure: Structure, start: int, goal: int) -> list[Door]:
    """The way there. If the referee overrides there being none, it has no doors."""
    way = way_to(structure, start, goal)
    if way is None:
        action.refuse_unless_overridden("They know of no way there.")
    return way or []


def _way_through(campaign: Campaign, action: GoToRoom, start: int, number: int) -> list[Door]:
    structure = inside(campaign)
    door = structure.door(number)
    sides = (door.start, door.end) if door else ()
    near = action.room if action.room and action.room in sides and start not in sides else start
    if door is None or near not in sides:
        raise Refusal("That door is not in their room.")
    way = way_to(structure, start, near)
    if way is None:
        raise Refusal("They know of no way there.")
    if door not in doors_from(structure, near):
        action.refuse_unless_overridden("From this side, they cannot find that door.")
    if near and doorways.leads_off_the_plan(structure, door):
        action.refuse_unless_overridden(
            f"{capitalised(door_words(structure, door, near))} lead off the plan, to a floor that is not mapped. "
            "Add that floor in Prep, or do it anyway to make them a way outside."
        )
    return walks.to_the_next_choice(campaign, structure, start, [*way, door])


def towards_door(campaign: Campaign, door: Door, who: tuple[int, ...]) -> GoToRoom | None:
    """The walk to a door of another place, and through it if nothing is in the way. None if no way there is known."""
    structure = inside(campaign)
    near = walks.nearer_side(structure, starting_place(campaign, who), door)
    if near is None:
        return None
    is_held = is_locked(structure, door) and not keys.opener(campaign, structure, door, who)
    is_free = not (is_held or doorways.leads_off_the_plan(structure, door))
    return GoToRoom(room=near, door=door.number if is_free and door in doors_from(structure, near) else None, who=who)


def run_through(draft: Draft, action: Action, number: int, *, onward: bool) -> None:
    """Takes the party through a door at a run, which is a turn at least. `onward` is to the corridor's next choice."""
    start = draft.party.room
    way = _way_through(draft, GoToRoom(anyway=action.anyway), start, number)
    walk(draft, action, (), way if onward else way[:1], least_turns=1)


def is_way_clear(campaign: Campaign, start: int, way: list[Door]) -> bool:
    """True if there is a way, and no fastened door, creature or armed trap would stop somebody on it."""
    structure = inside(campaign)
    is_open = not any(doorways.hindrance(structure, door) for door in way)
    return bool(way) and is_open and walks.as_far_as_is_clear(campaign, structure, start, way) == way


def move_along(draft: Draft, walkers: list[Character], way: list[Door], goal: int) -> None:
    """Puts a group at the end of the way, with its doors known and left open. No time passes."""
    structure, start = inside(draft), walkers[0].room
    for walker in walkers:
        draft.edit(walker, room=goal)
    on_watch.call_off_tasks(draft, walkers)
    numbers, places = {door.number for door in way}, places_along(start, way)
    on_the_way = filter(None, map(structure.room, places[:-1]))
    new = {room.number: room.replace(seen=True, visited=draft.clock.now) for room in on_the_way if not room.seen}
    draft.edit(
        structure,
        rooms=[new.get(room.number, room) for room in structure.rooms] if new else structure.rooms,
        visited=draft.clock.now,
        doors_used=sorted({*structure.doors_used, *numbers}),
        doors_seen=sorted({*structure.doors_seen, *numbers}),
        doors_opened=sorted(
            {*structure.doors_opened, *(one.number for one in way if one.way in (DoorKind.LOCKED, DoorKind.SECRET))}
        ),
        held=sorted({*structure.held, *(door.number for door in way if door.way is DoorKind.ONE_WAY)}),
    )
    doorways.leave_open(draft, way)
    draft.edit(draft.party, room=goal, came_from_room=[start, *places][-2:][0])
    update_doors(draft, new)


def walk(
    draft: Draft, action: Action, who: Sequence[int], way: list[Door], goal: int | None = None, *, least_turns: int = 0
) -> None:
    """Moves a group along the way, and begins the turns that it takes. What is in the room is met as they end."""
    structure, start = inside(draft), starting_place(draft, who)
    walkers = [living_character(draft, one) for one in who] or groups(draft).get(start, [])
    if not walkers or any(one.room != start for one in walkers):
        raise Refusal("Those who go must be standing in the same room.")
    if not action.anyway:
        doorways.refuse_if_hindered(structure, start, way)
    goal = places_along(start, way)[-1] if goal is None else goal
    if (room := structure.room(goal)) and room.occupants and goal not in groups(draft):
        draft.edit(structure, rooms=structure.with_room(room.replace(occupants=room.occupants.replace(met=False))))
    move_along(draft, walkers, way, goal)
    cost = walks.cost_of(structure, start, way, draft.party.corridor_feet)
    turns = max(least_turns, cost.turns)
    draft.edit(draft.party, corridor_feet=cost.feet if turns == cost.turns else 0)
    activities.begin(
        draft,
        Activity(
            kind=ActivityKind.TURNS if turns > 1 else ActivityKind.TURN,
            name="walk",
            between_rooms=True,
            scale=Scale.TURNS,
            minutes=turns * draft.rules.time.turn_minutes,
        ),
    )
    if room := inside(draft).room(goal):
        room_arrival.come_into(draft, room, walkers, way[-1] if way else None)
    else:
        room_arrival.come_out(draft, walkers, far_side=bool(way) and way[-1].far_side)


class OpenDoor(Action):
    """A ruling: a secret door is found, or one that is held fast opened."""

    door: int


@rule("open-door")
def open_door(draft: Draft, action: OpenDoor, dice: Dice) -> None:
    structure = inside(draft)
    door = structure.door(action.door)
    if door is None:
        raise Refusal("There is no such door.")
    what = "portcullis" if door.way in (DoorKind.OPENING, DoorKind.STAIRS) else door.way.value
    if what == "portcullis" and not structure.detail(door.number).portcullis:
        raise Refusal("There is nothing there to open.")
    draft.name_act(f"open a{'n' if door.way is DoorKind.ARCH else ''} {what}")
    is_found = door.way is DoorKind.SECRET and not (structure.doors_in_play and door.number in structure.doors_opened)
    if is_found:
        open_doors(draft, [door.number])
    else:
        doorways.break_open(draft, door)
    draft.log_bookkeeping(Topic.RULING, f"The {what} is {'found' if is_found else 'opened'}")


def come_straight_out(draft: Draft) -> None:
    """Takes everybody out of the structure at once, for an action that puts the party somewhere else."""
    if structure := draft.structure:
        draft.edit(structure, held=())
    draft.edit(draft.party, inside=None, room=OUTSIDE)
    for character in draft.characters:
        draft.edit(character, room=OUTSIDE)
