"""The referee's say in factions' goals: setting them going, and setting, changing, moving or rerolling a goal."""

from pydantic import Field, JsonValue

from referee_screen.common.errors import Refusal
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.record import FrozenMap
from referee_screen.model.reference import Reference, ReferenceKind, to_hex
from referee_screen.model.story.plots import MAX_STEPS, Aim
from referee_screen.model.world import Faction, Level
from referee_screen.model.world.factions import Goal
from referee_screen.rules.core import links
from referee_screen.rules.core.action import Action, only_fields, replace_or_refuse, rule
from referee_screen.rules.core.references import rolled_hex
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import aims, goals, progress, seats
from referee_screen.rules.people import residents, targets

_TEXTS = ("title", "why", "ending", "trace", "doing")
_WHY_NOT = {
    Aim.TAKE: "It must be a hex that is not theirs already, locked, the borehole, a seat, or land that you gave.",
    Aim.OPEN: "It must be a wall or a blockage between two rolled hexes, neither locked, and not one that you drew.",
    Aim.BLOCK: "It must be an open way between two rolled hexes, neither locked, with a short way round it.",
    Aim.SEIZE: "It must be a hex that is not locked, with a rolled structure that has a free room.",
    Aim.RUIN: "They need a rival that has an asset.",
    Aim.BUILD: "They have two assets already, or the hex is locked.",
}


def _seated(draft: Draft, dice: Dice, number: int) -> Faction:
    """The faction, given its seat first if it has none."""
    if not draft.rules.factions.in_use:
        raise Refusal("Under these rules factions do not act.")
    faction = draft.one(Faction, number)
    if seats.seat_of(draft, faction) is None and (faction.level or 1) in (level.number for level in draft.levels):
        seats.seat_factions(draft, dice, faction.level or draft.party.level)
    if seats.seat_of(draft, faction := draft.one(Faction, number)) is None:
        raise Refusal(
            f"{faction.name} have no seat yet. Give them one, or wait until there is a level {faction.level}."
        )
    return faction


class StartFactions(Action):
    """Gives a level's factions their seats, leaders and first goals, without waiting for the party to get there."""

    level: int


@rule("start-factions")
def start_factions(draft: Draft, action: StartFactions, dice: Dice) -> None:
    level = draft.one(Level, action.level)
    if not draft.rules.factions.in_use:
        raise Refusal("Under these rules factions do not act.")
    seats.seat_factions(draft, dice.unattended(), level.number)
    if not draft.has_changed(Faction):
        raise Refusal(f"No faction is waiting for a seat on {level.name}, or there is no free hex to give it.")
    draft.name_act(f"set the factions of {level.name} going")


class RerollGoal(Action):
    faction: int


@rule("reroll-goal")
def reroll_goal(draft: Draft, action: RerollGoal, dice: Dice) -> None:
    faction = _seated(draft, dice, action.faction)
    draft.name_act(f"roll the goal of {faction.name} again")
    if faction.goal:
        goals.clear_away(draft, faction, faction.goal, as_if_never=True)
    if goals.set_next_goal(draft, dice, faction, after=faction.goal.aim if faction.goal else None) is None:
        raise Refusal(f"There is nothing else within reach for {faction.name} to try.")


class SetGoal(Action):
    """A goal of the referee's own. With no title, it is worded from the table like a rolled one."""

    faction: int
    aim: Aim
    target: Reference | None = None  # a hex or, for a way, a side. With none, it is found as a rolled goal's is.
    title: str = Field(default="", max_length=400)
    steps: int = Field(default=3, ge=1, le=MAX_STEPS)
    asset: str = Field(default="", max_length=120)  # to gain


@rule("set-goal")
def set_goal(draft: Draft, action: SetGoal, dice: Dice) -> None:
    faction, aim = _seated(draft, dice, action.faction), action.aim
    draft.name_act(f"set the goal of {faction.name}")
    if faction.goal:
        goals.clear_away(draft, faction, faction.goal, as_if_never=True)
    faction, dice = draft.edit(faction, goal=None), residents.dice_for(dice, "goal", draft.new_id())
    target = _target_for(draft, dice, faction, aim, action.target)
    goal = goals.deal_goal(draft, dice, faction, aim, target) if target else None
    if goal and (title := action.title.strip()):
        own = {"why": "", "step_news": (), "ending": "", "trace": "", "doing": "", "then": None, "own": True}
        goal = goal.replace(title=title, steps=action.steps, mentions=links.mentions_typed(draft, [title]), **own)
    if goal and aim is Aim.BUILD and action.asset.strip():
        goal = goal.replace(asset=action.asset.strip())
    if goal is None or not aims.is_possible(draft, faction, goal):
        raise Refusal(f"{faction.name} cannot {aim} there. {_WHY_NOT.get(aim, _WHY_NOT[Aim.TAKE])}")
    draft.edit(faction, goal=goal)


def _target_for(draft: Draft, dice: Dice, faction: Faction, aim: Aim, given: Reference | None) -> Reference | None:
    if given is None:
        seat = seats.seat_of(draft, faction)
        return aims.find_target(draft, dice, faction, seat, aim) if seat else None
    hex_ = rolled_hex(draft, given)
    if hex_ is None:
        raise Refusal("A goal needs a hex that has been rolled.")
    if aim in (Aim.OPEN, Aim.BLOCK):
        return given if given.kind is ReferenceKind.SIDE else None
    return targets.room_in(draft, dice, hex_, is_fresh=False) if aim is Aim.SEIZE else to_hex(*hex_.key)


def _goal_of(faction: Faction) -> Goal:
    if faction.goal is None:
        raise Refusal(f"{faction.name} have no goal.")
    return faction.goal


class EditGoal(Action):
    """Changes a goal's words, which may have `[[links]]`, or how long it is."""

    faction: int
    changes: FrozenMap[str, JsonValue]


@rule("edit-goal")
def edit_goal(draft: Draft, action: EditGoal, dice: Dice) -> None:
    faction = draft.one(Faction, action.faction)
    draft.name_act(f"change the goal of {faction.name}")
    old = _goal_of(faction)
    goal = replace_or_refuse(old, **only_fields(action.changes, *_TEXTS, "steps", "step_news"))
    mentions = links.mentions_after_editing(
        draft, old.mentions, [*(getattr(goal, name) for name in _TEXTS), *goal.step_news]
    )
    draft.edit(faction, goal=goal.replace(done=min(goal.done, goal.steps - 1), mentions=mentions))


class StepGoal(Action):
    """A ruling that moves a goal on by so many steps, or back. The last step finishes it."""

    faction: int
    by: int = Field(ge=-MAX_STEPS, le=MAX_STEPS)


@rule("step-goal")
def step_goal(draft: Draft, action: StepGoal, dice: Dice) -> None:
    faction = draft.one(Faction, action.faction)
    draft.name_act(f"move the goal of {faction.name} {'on' if action.by > 0 else 'back'}")
    if action.by == 0 or (action.by < 0 and _goal_of(faction).done == 0):
        raise Refusal("There is no step to take back.")
    line = progress.reconsider(draft, dice, faction) or progress.take_steps(
        draft, dice.unattended(), faction, action.by
    )
    draft.log(Topic.FACTION, f"A ruling on {faction.name}", line)
