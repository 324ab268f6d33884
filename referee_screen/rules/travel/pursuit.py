"""Foes that flee: the room or hex that they run to, and the party's chase after them."""

from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.floors.plan import OUTSIDE, DoorKind, DoorState
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import HOSTILE, Aspect, CombatSide, Encounter, EncounterPart, Rout
from referee_screen.model.journal import Topic
from referee_screen.model.reference import Reference, ReferenceKind, to_hex, to_room
from referee_screen.model.rolls import RollKind
from referee_screen.model.world.survivor import Survivor
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.references import exists, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.fights import combat, escapes, initiative
from referee_screen.rules.indoors import doorways
from referee_screen.rules.tables import head_counts
from referee_screen.rules.travel import flight
from referee_screen.rules.world import level_generation


class _Way(NamedTuple):
    to: Reference
    words: str  # as in "2 Goblins run by the east door, to 2 Guardroom"
    door: int | None = None
    is_past_the_party: bool = False
    is_shut: bool = False


def _ways_out(campaign: Campaign) -> list[_Way]:
    here, party = campaign.here, campaign.party
    if not flight.is_indoors(campaign):
        beyond = {side: here.place.beyond(side) for side in here.exits}
        return [
            _Way(to_hex(here.level, place), f"{side.words}, to {place.label}", None, side == party.entered_by)
            for side, place in beyond.items()
            if exists(campaign, to_hex(here.level, place))
        ]
    structure = doorways.inside(campaign)
    if structure.is_off_the_plan(party.room):
        return _ways_by_the_key(campaign)
    return [
        _Way(
            to_hex(*here.key) if (room := door.beyond(party.room)) == OUTSIDE else to_room(*structure.key, room),
            f"by {flight.way_words(campaign, door)}",
            door.number,
            flight.is_the_way_back(campaign, door) or room in doorways.groups(campaign),
            structure.state_of(door) is not DoorState.OPEN,
        )
        for door in flight.doors_to_flee_by(campaign)
        if flight.is_passable(campaign, door)
    ]


def _ways_by_the_key(campaign: Campaign) -> list[_Way]:
    """From a room with no place on a plan, foes run to the one before it or after it in the key."""
    structure, party = doorways.inside(campaign), campaign.party
    numbers = [room.number for room in structure.rooms if structure.is_off_the_plan(room.number)]
    at = numbers.index(party.room)
    return [
        _Way(to_room(*structure.key, room), f"to {structure.place_title(room)}", None, room == party.came_from_room)
        for room in (*numbers[max(0, at - 1) : at], *numbers[at + 1 : at + 2])
    ]


def _choose_way(draft: Draft, dice: Dice) -> _Way:
    """Picks among the best ways out: away from the party, to a place that nothing else holds, and by an open door."""
    rolls_by_hand = RollKind.MAP in draft.setup.own_dice

    def drawbacks(way: _Way) -> tuple[bool, ...]:
        takes_the_referees_roll = rolls_by_hand and draft.hex(*way.to.hex_key) is None
        is_held = survivors.waiting_at(draft, way.to) is not None
        return takes_the_referees_roll, way.is_past_the_party, is_held, way.is_shut

    if not (ways := _ways_out(draft)):
        return _Way(party_place(draft), "into a corner, with no way out")
    least = min(map(drawbacks, ways))
    way = dice.pick("refuge", "Which way they run", [one for one in ways if drawbacks(one) == least], RollKind.DETAILS)
    level_generation.hex_or_roll(draft, dice if rolls_by_hand else dice.unattended(), *way.to.hex_key)
    return way


def find_refuge(draft: Draft, action: Action, dice: Dice) -> None:
    """Puts foes who have just fled in a real room or hex. Those who flee later follow the first."""
    rout = draft.get(Rout)
    if rout and rout.origin != party_place(draft) and not rout.running:
        draft.remove(rout)
    if rout is None or not rout.running:
        return
    if rout.refuge is None or not exists(draft, rout.refuge):
        way = _choose_way(draft, dice)
        rout = rout.replace(refuge=way.to, door=way.door, way=way.words)
        if (
            way.door is not None
            and (door := doorways.inside(draft).door(way.door))
            and door.way is not DoorKind.ONE_WAY
        ):
            doorways.leave_open(draft, [door])
    refuge = rout.refuge or rout.origin
    survivors.settle(draft, refuge, rout.running, rout.about, met=refuge == rout.origin)
    draft.log_bookkeeping(Topic.FIGHT, survivors.running_words(rout.running, rout.way))
    draft.put(rout.replace(running=(), gone=(*rout.gone, *rout.running)))
    if not draft.agenda.is_running:
        meetings.meet_what_waits(draft, dice)


def rout_to_chase(campaign: Campaign) -> Rout | None:
    """The foes who have just fled from here, if the party could still go after them."""
    rout = campaign.get(Rout)
    is_fresh = rout and rout.gone and rout.origin == party_place(campaign)
    return rout if is_fresh and campaign.rules.flight.in_use and campaign.present else None


def foes_odds(campaign: Campaign, rout: Rout) -> escapes.EscapeOdds:
    slowest = min(head_counts.kind_of(campaign, one).speed for one in rout.gone)
    return escapes.escape_odds(campaign, slowest, escapes.party_speed(campaign))


def odds_words(campaign: Campaign, rout: Rout) -> str:
    odds = foes_odds(campaign, rout)
    return f"A chase takes a turn, and an escape is {odds.words}. {odds.reasons}".strip()


class GiveChase(Action):
    moves_play_on = True


@rule("give-chase")
def give_chase(draft: Draft, action: GiveChase, dice: Dice) -> None:
    rout = rout_to_chase(draft)
    if rout is None or rout.refuge is None:
        raise Refusal("Nothing has just fled from here.")
    if encounter := draft.encounter:
        if survivors.able_to_run(draft, encounter.standing):
            action.refuse_unless_overridden(f"The party still has {encounter.title} to deal with.")
        combat.close_encounter(draft, dice, "is over")
    names, ending = head_counts.survivors_words(rout.gone), "s" if len(rout.gone) == 1 else ""
    escaped, working = foes_odds(draft, rout).roll(dice, "foes-escape", "Their escape")
    caught = [] if escaped else survivors.recall(draft, rout.refuge, rout.gone)
    result = f"The party catches {names}" if caught else f"{names} get{ending} away"
    told = f"{result}." if rout.shown else f"The party gives chase{'' if caught else ', in vain'}."
    draft.log(Topic.FIGHT, result, f"{survivors.running_words(rout.gone, rout.way)}. {working}", player_text=told)
    if caught and rout.origin.kind is ReferenceKind.ROOM and rout.refuge != rout.origin:
        room = rout.refuge.number if rout.refuge.kind is ReferenceKind.ROOM else OUTSIDE
        flight.run(draft, action, dice, rout.door, to=room)
    else:
        flight.run(draft, action, dice, None)
    if caught:
        _fight_again(draft, dice, rout, caught)
    draft.name_act("give chase")


def _fight_again(draft: Draft, dice: Dice, rout: Rout, caught: list[Survivor]) -> None:
    rules, waiting = draft.rules.encounters, survivors.as_prepared(draft, caught, rout.about)
    parts = {
        Aspect.WHAT: EncounterPart(words=waiting.name, why="caught in a chase"),
        Aspect.NUMBER: EncounterPart(words=str(waiting.count), dice=str(waiting.count)),
        Aspect.DOING: EncounterPart(words="running away"),
        Aspect.DISTANCE: EncounterPart(words="within reach", dice=rules.distance),
        Aspect.THEY_SURPRISE: EncounterPart(words="no", dice=rules.surprise_die),
        Aspect.WE_SURPRISE: EncounterPart(words="no", dice=rules.surprise_die),
        Aspect.REACTION: EncounterPart(words=HOSTILE, why="cornered", dice=rules.reaction_dice),
    }
    encounter = Encounter(
        about=rout.about,
        creatures=(head_counts.kind_of(draft, caught[0]),),
        parts=parts,
        shown=rout.shown,
        waited=waiting,
        room=draft.party.room if flight.is_indoors(draft) else 0,
    )
    draft.put(survivors.with_survivors(draft, encounter, caught))
    initiative.strike_first(draft, dice, CombatSide.PARTY, "The party has caught up, and strikes first.")
