"""Passing time. Turns, travel, waiting, camp and town all advance the clock here, a step at a time."""

from referee_screen.common.formatting import DAY, duration
from referee_screen.model.activity import Activity, ActivityKind, PendingStep, Scale
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.rules.choices import offers
from referee_screen.rules.clock_systems import CLOCK_SYSTEMS
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import Tick
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings
from referee_screen.rules.supplies import hunger
from referee_screen.rules.time import activities
from referee_screen.rules.travel import arrival, costs, pathfinding, way_home


class Advance(Action):
    """One step of whatever is under way. The engine sends it, again and again, while the agenda is running."""


@rule("advance")
def advance(draft: Draft, action: Advance, dice: Dice) -> None:
    agenda = draft.agenda
    if agenda.pending:
        draft.edit(agenda, pending=agenda.pending[1:])
        _settle(draft, dice, agenda.pending[0])
    elif agenda.activity and agenda.activity.left:
        _pass_time(draft, dice, agenda.activity)
    elif agenda.activity:
        _finish(draft, dice, action, activities.end(draft, agenda.activity.kind))


def _settle(draft: Draft, dice: Dice, step: PendingStep) -> None:
    system = next(system for system in CLOCK_SYSTEMS if step.kind in system.pending_steps)
    system.pending_steps[step.kind](draft, dice, step)


def _pass_time(draft: Draft, dice: Dice, activity: Activity) -> None:
    """Moves the clock to the next moment at which a clock system is due, and tells each how much time has passed."""
    systems = [system for system in CLOCK_SYSTEMS if activity.scale in system.scales]
    due_in = [system.minutes_until_due(draft, activity) for system in systems]
    minutes = min(limit for limit in (activity.left, *due_in) if limit is not None)
    activity = activity.replace(passed=activity.passed + minutes)
    draft.edit(draft.agenda, activities=(*draft.agenda.activities[:-1], activity))
    if costs.stays_at_the_way_in(draft, activity):
        draft.edit(draft.party, entered_at=draft.clock.now + minutes)
    draft.edit(draft.clock, now=draft.clock.now + minutes)
    for system, due in zip(systems, due_in, strict=True):
        system.pass_time(draft, dice, Tick(activity, minutes, is_due=due == minutes))


def _finish(draft: Draft, dice: Dice, action: Action, activity: Activity) -> None:
    """Does what comes at the end of an activity, such as arriving."""
    match activity.kind:
        case ActivityKind.JOURNEY:
            arrival.arrive(draft, dice, activity)
            way_home.watch_vitals(draft)
            pathfinding.begin_next_leg(draft)
        case ActivityKind.HALT if draft.party.entered_at == draft.clock.now - activity.minutes:
            draft.edit(draft.party, entered_at=draft.clock.now)  # a rest on the doorstep keeps turning back free
        case ActivityKind.WAIT if activity.scale is Scale.TOWN:
            if activity.minutes % DAY:
                draft.log(Topic.TOWN, f"{duration(activity.minutes % DAY)} in town")
        case ActivityKind.DAY_OF_REST:
            hunger.finish_day_of_rest(draft, activity.minutes)
        case ActivityKind.WAIT:
            draft.log_bookkeeping(Topic.TIME, f"The party has waited {duration(activity.minutes)}")
        case ActivityKind.TURN | ActivityKind.TURNS:
            turns = activity.minutes // draft.rules.time.turn_minutes
            if activity.minutes:  # a few steps of corridor take none
                draft.log_bookkeeping(Topic.TIME, "A turn passes" if turns == 1 else f"{turns:,} turns pass")
            if activity.work:
                offers.finish_work(draft, dice, action, activity.work)
            meetings.meet_what_waits(draft, dice)
