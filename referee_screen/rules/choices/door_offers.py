"""What the referee is offered at a door or a trap: each action, with who would do it, the chance and the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee_screen.common.formatting import listed
from referee_screen.dice.percent import percent
from referee_screen.floors.plan import OUTSIDE, Door, DoorKind, DoorState
from referee_screen.model.activity import Task
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice, Whom
from referee_screen.model.options import Ability
from referee_screen.model.party import Character
from referee_screen.model.world import Structure
from referee_screen.model.world.doors import Trap
from referee_screen.rules.choices import outcomes, traps
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.core.action import Action
from referee_screen.rules.indoors import door_actions, door_attempts, door_tasks, doorways, keys, rooms, tasks, walks
from referee_screen.rules.indoors.door_actions import DoorWork, HandleDoor, Handling, WorkOnDoor
from referee_screen.rules.party.on_watch import on_watch
from referee_screen.rules.sheets import skills
from referee_screen.rules.supplies import light

_FREE, _A_TURN = "free", "1 turn"
_VERBS = {
    Handling.OPEN: "Open",
    Handling.SHUT: "Shut",
    Handling.UNLOCK: "Unlock",
    Handling.LOCK: "Lock",
    Handling.UNBAR: "Lift the bar",
    Handling.BAR: "Bar",
    Handling.UNSPIKE: "Pull the spike",
    DoorWork.PICK: "Pick",
    DoorWork.LIFT: "Lift",
    DoorWork.SPIKE: "Spike",
}


class DoorOffer(NamedTuple):
    """One thing that can be done at a door or a trap."""

    verb: str
    about: str  # who would do it, the chance and the time
    action: Action
    tip: str = ""
    is_personal: bool = False  # it matters who does it


def door_offers(
    campaign: Campaign, door: Door, walkers: tuple[int, ...] = (), by: Sequence[Character] = ()
) -> list[DoorOffer]:
    """What applies to a door of the party's room, the likeliest first. `by` is in place of those proposed."""
    structure, room = doorways.inside(campaign), campaign.party.room
    if door not in doorways.doors_from(structure, room):
        return []
    among, trap = [*by] or door_attempts.able_here(campaign), structure.detail(door.number).trap
    listening = _task_offer(
        campaign, "Listen", tasks.listening(structure, door, room), among, Ability.MENTAL_GRACE_DEFENCE
    )
    if door.way in (DoorKind.OPENING, DoorKind.STAIRS):
        listening = []
    at_trap = trap_offers(campaign, door.number, trap, by) if trap else []
    if doorways.has_armed_trap(structure, door):
        return [*at_trap, *listening]
    handling = list(_handling_offers(campaign, structure, door, among))
    if not doorways.is_locked(structure, door):
        way = walks.to_the_next_choice(campaign, structure, room, [door])
        time = walks.turns_words(walks.cost_of(structure, room, way, campaign.party.corridor_feet).turns)
        verb = {DoorKind.STAIRS: "Take the stairs", DoorKind.OPENING: "Go on"}.get(door.way, "Go through")
        going = [DoorOffer(verb, time, rooms.GoToRoom(door=door.number, who=walkers))]
        if door_actions.can_stop_beyond(structure, door, room):
            stopping, tip = (
                door_actions.StopInPassage(door=door.number, who=walkers),
                "It becomes a corridor to stand in.",
            )
            going.append(DoorOffer("Stop in the passage", "short of the next room", stopping, tip))
        return [going[0], *listening, *_scouting(campaign, door, among, time), *going[1:], *handling, *at_trap]
    forcing: list[DoorOffer] = []
    if doorways.can_be_forced(structure, door):
        forcing = _task_offer(
            campaign, "Force", tasks.forcing(structure, door, room), among, Ability.PHYSICAL_FORCE_ATTACK
        )
    return [*handling, *forcing, *listening, *at_trap]


def unplanned_door_offers(campaign: Campaign, room: int, by: Sequence[Character] = ()) -> list[DoorOffer]:
    """Listening at and forcing the door of a room that the party would reach by no door of the plan."""
    structure, here = doorways.inside(campaign), campaign.party.room
    if room in (here, OUTSIDE) or not (structure.doors_in_play and walks.needs_no_door(structure, here, room)):
        return []
    among = [*by] or door_attempts.able_here(campaign)
    listening, forcing = (door_tasks.at_door_of(structure, room, forcing=one) for one in (False, True))
    return [
        *_task_offer(campaign, "Listen", listening, among, Ability.MENTAL_GRACE_DEFENCE),
        *_task_offer(campaign, "Force", forcing, among, Ability.PHYSICAL_FORCE_ATTACK),
    ]


def _task_offer(
    campaign: Campaign, verb: str, task: Task, among: Sequence[Character], ability: Ability
) -> list[DoorOffer]:
    """The task, for as many of the best suited as may share it. One is kept back to watch, if there is one to spare."""
    free = [one for one in among if one in on_watch(campaign)] or among
    hands = door_attempts.best_first(campaign, free, ability)
    hands = skills.most_skilled_first(campaign, hands, door_tasks.name_for_skills(task))[: max(1, len(free) - 1)]
    hands = hands[: campaign.rules.tasks.most_characters]
    if not hands:
        return []
    task, aid = task.replace(who=[one.id for one in hands]), door_tasks.aid_for(campaign, task)
    about = f"{listed((one.name for one in hands), 3)} · {percent(tasks.chance_at(campaign, task))} · {_A_TURN}"
    tips = [f"With the aid of: {aid.name}."] if aid else []
    if task.door is not None:
        tips.append("If it fails, whatever is beyond cannot be surprised.")
    return [DoorOffer(verb, about, tasks.WorkOnTask(task=task), " ".join(tips), is_personal=True)]


def _scouting(campaign: Campaign, door: Door, among: Sequence[Character], time: str) -> list[DoorOffer]:
    if len(campaign.present) < 2 or not among:
        return []
    bearers = {one.bearer for one in light.lit_lights(campaign)}  # who would leave the rest in the dark
    nimblest = door_attempts.best_first(campaign, among, Ability.PHYSICAL_GRACE_DEFENCE)
    scout = min(nimblest, key=lambda one: one.id in bearers)
    action, tip = rooms.GoToRoom(door=door.number, who=(scout.id,)), "Or drag anybody’s token to the room."
    return [DoorOffer("Send one ahead", f"{scout.name} · {time}", action, tip, is_personal=True)]


def _handling_offers(
    campaign: Campaign, structure: Structure, door: Door, among: list[Character]
) -> Iterator[DoorOffer]:
    holder, is_portcullis = keys.key_holder(campaign, structure, door), structure.detail(door.number).portcullis
    for how in door_actions.what_applies(campaign, structure, door):
        if isinstance(how, Handling):
            about = (
                f"{holder.name} has the key · {_FREE}" if holder and how in (Handling.LOCK, Handling.UNLOCK) else _FREE
            )
            yield DoorOffer("Lower" if is_portcullis else _VERBS[how], about, HandleDoor(door=door.number, how=how))
        elif how is DoorWork.SPIKE:
            has_none = campaign.rules.load.in_use and door_actions.spikes_at_hand(campaign) is None
            about = f"nobody has a spike · {_A_TURN}" if has_none else _A_TURN
            yield DoorOffer(_VERBS[how], about, WorkOnDoor(door=door.number, how=how), "It is shut, and held fast.")
        elif attempt := door_actions.attempt_at(campaign, how, among):
            action = WorkOnDoor(door=door.number, how=how, who=tuple(one.id for one in attempt.who))
            yield _attempt_offer(campaign, _VERBS[how], attempt, action)


def _attempt_offer(campaign: Campaign, verb: str, attempt: door_attempts.Attempt, action: Action) -> DoorOffer:
    about = f"{door_attempts.attempt_words(campaign, attempt)} · {_A_TURN}"
    return DoorOffer(verb, about, action, door_attempts.kit_words(attempt), is_personal=True)


def trap_offers(campaign: Campaign, door: int | None, trap: Trap, by: Sequence[Character] = ()) -> list[DoorOffer]:
    """Avoid, Disarm and Spring, as far as they still apply, and then the trap's extra buttons."""
    offers, choices = [], traps.choices_of(campaign, trap)
    has_card, avoiding = door in traps.traps_to_settle(campaign), traps.AvoidTrap(door=door)
    if has_card and trap.is_live:
        offers.append(DoorOffer("Avoid", _FREE, avoiding, "They keep clear of it. It is found, and can still go off."))
    among = [*by] or door_attempts.able_here(campaign)
    if trap.is_live and (attempt := door_attempts.disarming_attempt(campaign, among)):
        offers.append(
            _attempt_offer(campaign, "Disarm", attempt, traps.DisarmTrap(door=door, who=(attempt.who[0].id,)))
        )
    if trap.is_live or traps.goes_off_again(trap):
        catches_few = bool(choices) and choices[0].whom is not Whom.ALL
        victims = (_as_many(choices[0], by) if catches_few else []) or traps.likely_victims(campaign, trap)
        whom = listed(one.name for one in victims) if catches_few else "everybody"
        about = f"{whom} · {choice_words(campaign, choices[0])}".strip(" ·") if choices else "you apply what it says"
        action = traps.SpringTrap(door=door, who=tuple(one.id for one in victims))
        offers.append(DoorOffer("Spring", about, action, is_personal=catches_few))
    for index, choice in enumerate(choices[1:], 1):
        touched = _as_many(choice, by) or outcomes.proposed(campaign, choice)
        names = listed(one.name for one in touched) if choice.needs_a_pick else ""
        taking = traps.TakeTrapChoice(door=door, choice=index, who=tuple(one.id for one in touched))
        about = " · ".join(filter(None, (names, choice_words(campaign, choice))))
        offers.append(DoorOffer(choice.label, about, taking, is_personal=choice.needs_a_pick))
    if has_card and not trap.is_live:
        offers.append(DoorOffer("Leave it", "its row in the Room panel keeps these", avoiding))
    return offers


def _as_many(choice: Choice, by: Sequence[Character]) -> list[Character]:
    """As many of these as the referee may pick for a choice."""
    return {Whom.ONE: [*by[:1]], Whom.SOME: [*by], Whom.ALL: []}[choice.whom]


def door_ruling(campaign: Campaign, door: Door) -> DoorOffer | None:
    """What the referee may simply declare: that a secret door is found, or that one which is held fast gives way."""
    structure, action = doorways.inside(campaign), rooms.OpenDoor(door=door.number)
    if door.way is DoorKind.SECRET and door.number not in structure.doors_opened:
        return DoorOffer("They find it", _FREE, action)
    state = structure.state_of(door)
    if state.is_fast or (structure.detail(door.number).portcullis and state is not DoorState.OPEN):
        return DoorOffer("They get it open", f"no roll · {_FREE}", action, "By a spell, say, or something ingenious.")
    return None
