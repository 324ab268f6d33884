"""The party's flight from an encounter: by which way, and whether it gets away."""

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import OUTSIDE, Door
from referee_screen.model.activity import ActivityKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import CombatSide, Encounter
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.reference import ReferenceKind
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.resource_modes import tracks_load
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.fights import escapes, initiative
from referee_screen.rules.indoors import doorways, rooms
from referee_screen.rules.party import encumbrance, load, on_watch
from referee_screen.rules.time import activities


def is_indoors(campaign: Campaign) -> bool:
    return party_place(campaign).kind is ReferenceKind.ROOM


def is_passable(campaign: Campaign, door: Door) -> bool:
    """True if somebody at a run can get through this door of the party's room."""
    structure = doorways.inside(campaign)
    return not (doorways.is_locked(structure, door) or doorways.leads_off_the_plan(structure, door))


def is_the_way_back(campaign: Campaign, door: Door) -> bool:
    return door.beyond(campaign.party.room) == campaign.party.came_from_room


def doors_to_flee_by(campaign: Campaign) -> list[Door]:
    """The doors of the party's room, with those that can be passed first, and of those the way back."""
    if not is_indoors(campaign):
        return []
    structure = doorways.inside(campaign)
    return sorted(
        doorways.doors_from(structure, campaign.party.room),
        key=lambda door: (
            not is_passable(campaign, door),
            not is_the_way_back(campaign, door),
            door.number not in structure.doors_used,
        ),
    )


def way_back_without_a_door(campaign: Campaign) -> int | None:
    """Where the party runs from a room that is only in the key: back where it came from, or else outside."""
    structure, party = campaign.structure, campaign.party
    if structure is None or not structure.is_off_the_plan(party.room):
        return None
    return (
        party.came_from_room if party.came_from_room != party.room and structure.room(party.came_from_room) else OUTSIDE
    )


def way_words(campaign: Campaign, door: Door) -> str:
    """Where a door leads, for the referee: "the east door, to 2 Guardroom"."""
    structure, room = doorways.inside(campaign), campaign.party.room
    beyond, back = doorways.where_it_leads(structure, door, room), "back " if is_the_way_back(campaign, door) else ""
    return f"{doorways.door_words(structure, door, room)}, {back}{'outside' if beyond == 'to outside' else beyond}"


def run(draft: Draft, action: Action, dice: Dice, door: int | None, *, to: int | None = None) -> None:
    """Spends a turn running through a door or, with none, in the open. Whatever was under way is dropped.

    With `to`, the run ends in that place, which is next to this one or needs no door.
    """
    meetings.leave_what_a_fight_left(draft)
    activities.make_way_for(draft, ActivityKind.JOURNEY)
    runners = draft.present
    if door is None and to is None:
        on_watch.call_off_tasks(draft, runners)
        activities.begin_turn(draft, "chase")
        return
    if door is None:
        rooms.walk(draft, action, (), [], to)
    else:
        rooms.run_through(draft, action, door, onward=to is None)
    if draft.party.inside is not None and (moved := [one for one in draft.living if one.id == runners[0].id]):
        draft.edit(draft.party, room=moved[0].room)  # stay with the runners, even if they have come out alone


class Flee(Action):
    moves_play_on = True

    door: int | None = None  # None is the way back
    drop: escapes.Drop | None = None


@rule("flee")
def flee(draft: Draft, action: Flee, dice: Dice) -> None:
    encounter = meetings.current_encounter(draft)
    if not draft.rules.flight.in_use:
        raise Refusal("Under these rules flight is not rolled. End the encounter instead.")
    if not draft.present:
        raise Refusal("Nobody is left to flee.")
    if escapes.must_be_dragged(draft) == draft.present:
        action.refuse_unless_overridden("The helpless do not flee, and nobody is left to drag them.")
    door = _chosen_door(draft, action)
    odds, escaped, working = escapes.party_odds(draft, encounter, action.drop), True, "Nothing gives chase."
    if odds and action.drop is not None:
        words = escapes.drop_words(draft, action.drop)
        escapes.drop_as_bait(draft, encounter, action.drop)
        draft.log_public(Topic.PARTY, f"The party drops {words} as it runs", "That is gone for good.")
    if odds:
        escaped, working = odds.roll(dice, "escape", "Escape")
    _log_flight(draft, encounter, door, working, escaped=escaped)
    if escaped:
        _get_away(draft, encounter)
        _run_away(draft, action, dice, door)
    else:
        _be_caught(draft, action, dice, door)
    if tracks_load(draft) and not load.counts_load(draft):
        encumbrance.audit_encumbrance(draft, encumbrance.AuditEncumbrance(), dice)
    draft.name_act("flee")


def _run_away(draft: Draft, action: Flee, dice: Dice, door: Door | None) -> None:
    if door:
        run(draft, action, dice, door.number)
    else:
        run(draft, action, dice, None, to=way_back_without_a_door(draft))


def _chosen_door(campaign: Campaign, action: Flee) -> Door | None:
    if not is_indoors(campaign):
        return None
    door = next((one for one in doors_to_flee_by(campaign) if action.door in (None, one.number)), None)
    if door is None and action.door is not None:
        raise Refusal("That door is not in their room.")
    if door is None and way_back_without_a_door(campaign) is not None:
        return None
    if door is None:
        action.refuse_unless_overridden("The party is cornered: it knows of no way out of this room.")
    elif not is_passable(campaign, door):
        is_fast = doorways.is_locked(doorways.inside(campaign), door)
        action.refuse_unless_overridden(
            "That door cannot be opened at a run." if is_fast else "Those stairs lead off the plan."
        )
    return door


def _log_flight(draft: Draft, encounter: Encounter, door: Door | None, working: str, *, escaped: bool) -> None:
    ending = "gets away" if escaped else "is caught"
    way = f"It runs by {way_words(draft, door)}. " if door else ""
    if escaped and not is_indoors(draft):
        left = "They stay where they were" if encounter.waited else "They wander on"
        way = f"It loses them without leaving {draft.here.place.label}. {left}. "
    draft.log(
        Topic.FIGHT if encounter.round or not escaped else Topic.ENCOUNTER,
        f"The party flees {encounter.title}, and {ending}",
        way + working,
        weight=Weight.PLAIN if escaped else Weight.ALERT,
        player_text=f"The party flees{f' {encounter.as_shown.title}' if encounter.shown else ''}, and {ending}.",
    )


def _get_away(draft: Draft, encounter: Encounter) -> None:
    """Ends the encounter. Its foes stay where they were, except for wanderers in the open, who wander on."""
    draft.remove(encounter)
    if encounter.waited or is_indoors(draft):
        left = survivors.as_survivors(encounter, encounter.standing, with_treasure=True)
        survivors.settle(draft, party_place(draft), left, encounter.about, met=True)


def _be_caught(draft: Draft, action: Flee, dice: Dice, door: Door | None) -> None:
    """Moves the fight to where the party has run. Foes who cannot run stay behind in the room."""
    encounter = meetings.current_encounter(draft)
    able = survivors.able_to_run(draft, encounter.standing)
    if door or way_back_without_a_door(draft) is not None:
        stuck = [foe for foe in encounter.standing if foe not in able]
        survivors.settle(draft, party_place(draft), survivors.as_survivors(encounter, stuck), encounter.about, met=True)
        draft.edit(encounter, foes=[foe for foe in encounter.foes if foe not in stuck])
    _run_away(draft, action, dice, door)
    if draft.encounter:
        draft.edit(draft.encounter, room=draft.party.room if encounter.waited and is_indoors(draft) else 0)
        initiative.strike_first(draft, dice, CombatSide.FOES, "The party is caught, and the foes strike first.")
