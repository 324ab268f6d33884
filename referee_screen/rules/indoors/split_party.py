"""A party that is in several rooms: turning to another group, and calling it to an encounter."""

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import OUTSIDE
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.indoors import room_arrival, rooms, walks
from referee_screen.rules.indoors.doorways import groups, inside


def other_rooms(campaign: Campaign) -> list[int]:
    """The rooms of the groups that the referee is not attending to."""
    return sorted(groups(campaign).keys() - {campaign.party.room}) if campaign.structure else []


class TurnToRoom(Action):
    """Turns the referee's attention to the group in another room."""

    room: int


@rule("turn-to-room")
def turn_to_room(draft: Draft, action: TurnToRoom, dice: Dice) -> None:
    inside(draft)
    if action.room not in groups(draft):
        raise Refusal("Nobody is there.")
    # A wanderer can be said to have met the other group, but not once it has come to blows.
    if (encounter := draft.encounter) and (encounter.round or encounter.room) and action.room != draft.party.room:
        action.refuse_unless_overridden(
            f"They are not the ones who face {encounter.title}. Call the others to it, or end it first."
        )
    draft.name_act("turn to the others")
    draft.edit(draft.party, room=action.room)


class CallTheOthers(Action):
    """Brings characters from other rooms to the encounter, at a run. With nobody named, all who can reach it come."""

    who: tuple[int, ...] = ()


@rule("call-the-others")
def call_the_others(draft: Draft, action: CallTheOthers, dice: Dice) -> None:
    goal, way_back = draft.party.room, draft.party.came_from_room
    if draft.encounter is None:
        raise Refusal("There is no encounter to call them to.")
    called = {}
    for start in other_rooms(draft):
        runners = [one for one in groups(draft)[start] if not action.who or one.id in action.who]
        if not all(map(draft.is_down, runners)):
            called[start] = runners
    if not called:
        raise Refusal("Nobody who is elsewhere is on their feet.")
    structure = inside(draft)
    ways = {start: walks.way_to(structure, start, goal) or [] for start in called}
    able = [
        start
        for start, way in ways.items()
        if rooms.is_way_clear(draft, start, way) or walks.needs_no_door(structure, start, goal)
    ]
    if not able:
        action.refuse_unless_overridden("They know of no clear way there.")
    draft.name_act("call the others")
    for start in called if action.anyway else able:
        rooms.move_along(draft, called[start], ways[start], goal)
        room_arrival.come_running(draft, called[start])
    draft.edit(draft.party, came_from_room=way_back)
    if set(groups(draft)) == {OUTSIDE}:
        rooms.come_straight_out(draft)
