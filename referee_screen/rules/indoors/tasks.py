"""Tasks for a turn, such as searching for secret doors, forcing a door or resting: assigning and rolling them."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import listed, uncapitalised
from referee_screen.floors.plan import Door, DoorKind, DoorState
from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Side
from referee_screen.model.activity import Activity, PendingKind, PendingStep, Scale, Task, Tasks
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Structure
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import ClockSystem, Tick
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.indoors import door_tasks, doorways, looting
from referee_screen.rules.party.characters import living_character
from referee_screen.rules.party.health import exhaustion_words, heal_by_resting
from referee_screen.rules.party.on_watch import on_watch
from referee_screen.rules.party.scores import roll_for
from referee_screen.rules.sheets import skills
from referee_screen.rules.sheets.targets import Target
from referee_screen.rules.time import activities
from referee_screen.rules.world.sides import set_side

REST = Task(name="Rest", rests=True)
SEARCH_THE_ROOM = Task(name="Search the room", searches=True)
_AT_ANY_DOOR = ("force a door", "pick a lock")
_FOUND, _MISSED = "They find a secret door.", "They miss the secret door."


class _TaskResult(NamedTuple):
    words: str = ""
    found_secret_door: bool = False
    player_text: str = ""


def usual_tasks(campaign: Campaign) -> list[Task]:
    """The tasks to offer: those of the ruleset, forcing or listening at each door here, and rest."""
    structure, room = campaign.structure, campaign.party.room
    tasks = [Task(name=name, searches=name.lower().startswith("search")) for name in campaign.rules.tasks.usual]
    if campaign.rules.doors.in_use and not (structure and structure.is_off_the_plan(room)):
        # Outdoors there is no door, and on a plan each has its own acts.
        tasks = [task for task in tasks if task.name.casefold() not in _AT_ANY_DOOR]
    for door in doorways.doors_from(structure, room) if structure else ():
        if structure and doorways.can_be_forced(structure, door):
            tasks.append(forcing(structure, door, room))
        if structure and structure.doors_in_play and structure.state_of(door) is not DoorState.OPEN:
            tasks.append(listening(structure, door, room))
    return [*tasks, REST]


def forcing(structure: Structure, door: Door, room: int) -> Task:
    return Task(name=f"Force {doorways.door_words(structure, door, room)}"[:120], door=door.number)


def listening(structure: Structure, door: Door, room: int) -> Task:
    return Task(name=f"Listen at {doorways.door_words(structure, door, room)}"[:120], listens_at=door.number)


def task_of(campaign: Campaign, who: int) -> Task | None:
    return next((task for task in campaign.tasks.tasks if who in task.who), None)


def chance_at(campaign: Campaign, task: Task) -> Fraction:
    """The chance that those who are on a task succeed, with whatever aids or hinders them."""
    targets = door_tasks.targets(campaign, task, [campaign.one(Character, who) for who in task.who])
    return 1 - Fraction(prod(1 - target.chance for target in targets))


class AssignTask(Action):
    """Gives a character a task for the next turn or, with no task, puts them back on watch."""

    who: int
    task: Task | None = None


@rule("assign-task")
def assign_task(draft: Draft, action: AssignTask, dice: Dice) -> None:
    character, board, most = living_character(draft, action.who), draft.tasks, draft.rules.tasks.most_characters
    draft.name_act(f"give {character.name} a task" if action.task else f"put {character.name} on watch")
    tasks = {task.replace(who=()): [who for who in task.who if who != character.id] for task in board.tasks}
    if action.task:
        hands = tasks.setdefault(action.task.replace(who=()), [])
        if character.id in board.sitting_out:
            action.refuse_unless_overridden(f"{character.name} is sitting out this turn.")
        if len(hands) >= most and not action.task.rests:
            action.refuse_unless_overridden(f"At most {most} characters can share a task.")
        hands.append(character.id)
    draft.edit(board, tasks=[task.replace(who=who) for task, who in tasks.items() if who])


class WorkOnTask(Action):
    """Spends a turn on one task. With nobody named, the first who are free take it."""

    moves_play_on = True

    task: Task


@rule("work-on-task")
def work_on_task(draft: Draft, action: WorkOnTask, dice: Dice) -> None:
    task = action.task
    meetings.refuse_in_mid_fight(draft, action)
    here = {one.id for one in draft.present}.difference(draft.tasks.sitting_out)
    best_first = skills.most_skilled_first(draft, on_watch(draft), door_tasks.name_for_skills(task))
    free = [one.id for one in best_first if one.id in here]
    hands = task.who or ([one.id for one in draft.people] if task.rests else free[: draft.rules.tasks.most_characters])
    if not hands:
        raise Refusal("Nobody is free to do it.")
    for who in hands:
        if not (task.rests and who in draft.tasks.sitting_out):
            assign_task(draft, AssignTask(who=who, task=task, anyway=action.anyway), dice)
    draft.name_act(uncapitalised(task.name))
    activities.begin_turn(draft, "rest" if task.rests else "work in hand")


def search_of(side: Direction) -> Task:
    return Task(name=f"Search the {side.words} side", searches=True, side=side)


def _resolve_tasks(draft: Draft, dice: Dice, step: PendingStep) -> None:
    structure = draft.structure
    for task in draft.tasks.tasks:
        hands = [draft.one(Character, who) for who in task.who]
        if task.rests:
            _rest(draft, hands)
            continue
        if not (hands := [one for one in hands if not (draft.is_down(one) or one.is_gone)]):
            continue
        targets = door_tasks.targets(draft, task, hands)
        successes = [
            target.is_met_by(roll_for(dice, f"task/{one.id}", f"{one.name}’s task", target))
            for one, target in zip(hands, targets, strict=True)
        ]
        done = any(successes)
        result = _carry_out(draft, task, hands[0].room, done=done)
        where = f" ({structure.place_title(hands[0].room)})" if structure and _is_a_room_search(task) else ""
        title = f"{task.name}{where}: {'success' if done else 'no luck'}"
        by = _by_whom(hands, targets)
        player_text = "A secret door is found." if result.found_secret_door else result.player_text
        draft.log(Topic.DICE, title, f"{by} {result.words}".strip(), player_text=player_text)


def _by_whom(hands: list[Character], targets: list[Target]) -> str:
    if any(target.under for target in targets):
        return f"By {listed(f'{one.name} on {target.words}' for one, target in zip(hands, targets, strict=True))}."
    aided = f" {hands[0].name} has an aid, and needs {targets[0].needs}+." if targets[0] != targets[-1] else ""
    return f"By {listed(one.name for one in hands)}, on {targets[-1].needs}+.{aided}"


def _is_a_room_search(task: Task) -> bool:
    return task.searches and task.side is None


def _rest(draft: Draft, who: list[Character]) -> None:
    worn = [one for one in who if one.exhaustion and draft.rules.weariness.rest_steps_back]
    better = [draft.edit(one, exhaustion=one.exhaustion - 1) for one in worn]
    said = f"{exhaustion_words(draft, better)} {heal_by_resting(draft, who, draft.rules.game.rest_heals)}"
    draft.log(Topic.PARTY, f"A turn of rest for {listed(one.name for one in who)}", said.strip())


def _carry_out(draft: Draft, task: Task, room: int, *, done: bool) -> _TaskResult:
    structure = draft.structure
    if task.side is not None:
        if draft.here.sides[task.side] is not Side.SECRET:
            return _TaskResult("There is nothing to find.")
        if done:
            set_side(draft, draft.here, task.side, Side.DOOR)
        return _TaskResult(_FOUND if done else _MISSED, found_secret_door=done)
    if structure and task.beyond is not None:
        if task.door is not None:
            return _TaskResult(door_tasks.force_into(draft, task.beyond, done=done))
        words, player_text = door_tasks.listen_to(draft, task.beyond, "the door", done=done)
        return _TaskResult(words, player_text=player_text)
    if structure and task.door is not None and (door := structure.door(task.door)):
        return _TaskResult(door_tasks.force(draft, door, room, done=done))
    if structure and task.listens_at is not None and (door := structure.door(task.listens_at)):
        words, player_text = door_tasks.listen(draft, door, room, done=done)
        return _TaskResult(words, player_text=player_text)
    return _search(draft, structure, room, done=done) if structure and task.searches else _TaskResult()


def _search(draft: Draft, structure: Structure, number: int, *, done: bool) -> _TaskResult:
    doors = [door for door in structure.doors_of(number) if door.way is DoorKind.SECRET]
    secret, room = [door.number for door in doors if door.number not in structure.doors_opened], structure.room(number)
    if not done:
        return _TaskResult(_MISSED if secret else "")
    found = [_FOUND] if secret else []
    doorways.open_doors(draft, secret)
    if room:
        artifact = draft.get(Artifact, room.artifact)
        things = (
            room.contents,
            room.treasure and looting.treasure_words(draft, room),
            artifact and f"{artifact.title}.",
        )
        found += [f"Found: {thing}" for thing in (*things, *door_tasks.find_traps_and_keys(draft, room)) if thing]
    return _TaskResult("\n".join(found) or "There is nothing to find.", found_secret_door=bool(secret))


def _end_turn(draft: Draft, dice: Dice, step: PendingStep) -> None:
    draft.put(Tasks())


def _minutes_to_turn_end(campaign: Campaign, activity: Activity) -> int | None:
    board, turn = campaign.tasks, campaign.rules.time.turn_minutes
    if activity.scale is Scale.TOWN:  # time there is not counted out in turns
        return activity.left if board.tasks else None
    return turn - activity.passed % turn if board.tasks or board.sitting_out else None


def _before_the_die(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.is_due and not draft.rules.tasks.hazard_first:
        add_pending_step(draft, PendingKind.TASKS, tick.activity.scale)


def _after_the_die(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.is_due and draft.rules.tasks.hazard_first:
        add_pending_step(draft, PendingKind.TASKS, tick.activity.scale)
    if tick.is_due:
        add_pending_step(draft, PendingKind.TURN_ENDS, tick.activity.scale)


TASKS_BEFORE_THE_DIE = ClockSystem(
    scales={Scale.TURNS, Scale.TOWN}, minutes_until_due=_minutes_to_turn_end, pass_time=_before_the_die
)
"""Resolves the turn's tasks, under rules that do so before the hazard die is rolled."""

END_OF_TURN = ClockSystem(
    scales={Scale.TURNS, Scale.TOWN},
    minutes_until_due=_minutes_to_turn_end,
    pass_time=_after_the_die,
    pending_steps={PendingKind.TASKS: _resolve_tasks, PendingKind.TURN_ENDS: _end_turn},
)
"""Resolves the turn's tasks under rules that roll the die first, and then clears the task board."""
