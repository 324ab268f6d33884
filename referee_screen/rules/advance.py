"""The one clock. Turns, travel, waiting and camp all pass through `advance`, a step at a time."""

from referee_screen.common.formatting import DAY, HOUR, duration
from referee_screen.model.activity import Activity, ActivityKind, PendingKind, PendingStep, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.ruleset import HourScale
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import hazard, meetings
from referee_screen.rules.party import climate, timers
from referee_screen.rules.supplies import custom_resources, hunger, light_burning
from referee_screen.rules.time import activities, camp, weariness
from referee_screen.rules.travel import arrival, pathfinding, tasks, town, way_home


class Advance(Action):
    """The engine's own: it is run for as long as the agenda is running."""


@rule("advance")
def advance(draft: Draft, action: Advance, dice: Dice) -> None:
    agenda = draft.agenda
    if agenda.pending:
        draft.edit(agenda, pending=agenda.pending[1:])
        _settle(draft, dice, agenda.pending[0])
    elif agenda.activity and agenda.activity.left:
        _pass_time(draft, dice, agenda.activity)
    elif agenda.activity:
        _finish(draft, dice, activities.end(draft, agenda.activity.kind))


def _settle(draft: Draft, dice: Dice, step: PendingStep) -> None:
    match step.kind:
        case PendingKind.HAZARD_ROLL:
            hazard.roll_due_hazard(draft, dice, step.scale)
        case PendingKind.WEARINESS:
            weariness.settle_weariness(draft, dice, step)
        case PendingKind.TASKS:
            tasks.resolve_tasks(draft, dice)
        case PendingKind.TURN_ENDS:
            tasks.end_turn(draft)
        case PendingKind.EXPOSURE:
            climate.settle_exposure(draft, dice)


def _move_clock(draft: Draft, activity: Activity, *limits: int | None) -> int:
    """To the next moment at which anything can happen. Gives the minutes that have passed."""
    minutes = min(limit for limit in (activity.left, timers.minutes_to_next_timer(draft), *limits) if limit is not None)
    draft.edit(
        draft.agenda, activities=(*draft.agenda.activities[:-1], activity.replace(passed=activity.passed + minutes))
    )
    draft.edit(draft.clock, now=draft.clock.now + minutes)
    timers.count_minutes(draft, minutes)
    return minutes


def _pass_time_in_town(draft: Draft, activity: Activity) -> None:
    """With no die to burn them, effects wear off by the hour."""
    minutes = _move_clock(draft, activity)
    timers.wear_off(draft, (activity.passed % HOUR + minutes) // HOUR)
    if activity.kind is ActivityKind.WAIT and (days := (activity.passed % DAY + minutes) // DAY):
        town.days_have_passed(draft, days)
    if draft.tasks.tasks:
        add_pending_step(draft, PendingKind.TASKS, activity.scale)
        add_pending_step(draft, PendingKind.TURN_ENDS, activity.scale)


def _pass_time(draft: Draft, dice: Dice, activity: Activity) -> None:
    if activity.scale is Scale.TOWN:
        _pass_time_in_town(draft, activity)
        return
    resting = any(one.kind is ActivityKind.DAY_OF_REST for one in draft.agenda.activities)  # a fight is part of the day
    in_turns, turn = activity.scale is Scale.TURNS, draft.rules.time.turn_minutes
    to_beat, board = _minutes_to_beat(draft, activity), draft.tasks
    to_burn = max(1, HOUR - draft.clock.burn_carry) if in_turns and not hazard.die_burns(draft) else None
    to_turn_end = turn - activity.passed % turn if in_turns and (board.tasks or board.sitting_out) else None
    minutes = _move_clock(
        draft,
        activity,
        to_beat,
        to_turn_end,
        to_burn,
        None if resting and hunger.is_held_back(draft) else hunger.minutes_to_next_pang(draft),
        weariness.minutes_to_rest(draft) if in_turns else None,
        light_burning.minutes_to_next_light(draft),
        custom_resources.minutes_to_next_spend(draft),
        climate.minutes_to_exposure(draft),
        turn if way_home.has_vitals(draft) else None,
    )
    clock, on_the_beat, turn_ends = draft.clock, minutes == to_beat, minutes == to_turn_end
    if in_turns:
        draft.edit(clock, turn_carry=0 if on_the_beat or to_beat is None else clock.turn_carry + minutes)
    elif activity.scale is not Scale.CAMP:
        draft.edit(clock, hour_carry=0 if on_the_beat else clock.hour_carry + minutes)
    hunger.grow_hungry(draft, minutes, resting=resting)
    if to_burn:
        draft.edit(clock, burn_carry=0 if minutes == to_burn else clock.burn_carry + minutes)
    if minutes == to_burn:
        light_burning.burn_step(draft, dice)
    light_burning.burn_minutes(draft, minutes)
    custom_resources.count_minutes(draft, minutes)
    climate.be_exposed(draft, minutes, activity.scale)
    if turn_ends and not draft.rules.tasks.hazard_first:
        add_pending_step(draft, PendingKind.TASKS, activity.scale)
    if on_the_beat:
        _beat(draft, dice, activity.replace(passed=activity.passed + minutes))
    if turn_ends and draft.rules.tasks.hazard_first:
        add_pending_step(draft, PendingKind.TASKS, activity.scale)
    if turn_ends:
        add_pending_step(draft, PendingKind.TURN_ENDS, activity.scale)
    if in_turns:
        weariness.count_toil(draft, minutes, resting=activity.kind is ActivityKind.HALT or tasks.is_all_rest(draft))
    way_home.watch_vitals(draft)


def _minutes_to_beat(campaign: Campaign, activity: Activity) -> int | None:
    """Until the die is due in turns, or the hour is full at any other scale."""
    if activity.scale is Scale.CAMP:
        return HOUR - activity.passed % HOUR
    if activity.scale is not Scale.TURNS:
        return max(1, HOUR - campaign.clock.hour_carry)
    cadence = campaign.rules.hazard.every_turns * campaign.rules.time.turn_minutes
    return max(1, cadence - campaign.clock.turn_carry) if cadence else None


def _beat(draft: Draft, dice: Dice, activity: Activity) -> None:
    if activity.scale is not Scale.TURNS:
        light_burning.burn_step(draft, dice, asleep=activity.scale is Scale.CAMP)
    if activity.scale is Scale.CAMP:
        rules = draft.rules.camp
        hour = (activity.passed // HOUR - 1) % rules.hours + 1
        if hour == min(rules.roll_after_hours, rules.hours):
            add_pending_step(draft, PendingKind.HAZARD_ROLL, activity.scale)
        if hour == rules.hours:
            camp.wake(draft, last_camp=activity.left == 0)
    elif activity.scale is Scale.TURNS or draft.rules.time.hour_scale is not HourScale.NEVER:
        add_pending_step(draft, PendingKind.HAZARD_ROLL, activity.scale)


def _finish(draft: Draft, dice: Dice, activity: Activity) -> None:
    match activity.kind:
        case ActivityKind.JOURNEY:
            arrival.arrive(draft, dice, activity)
            way_home.watch_vitals(draft)
            pathfinding.press_on(draft)
        case ActivityKind.HALT if draft.party.entered_at == draft.clock.now - activity.minutes:
            draft.edit(draft.party, entered_at=draft.clock.now)  # a rest on the doorstep keeps turning back free
        case ActivityKind.WAIT if activity.scale is Scale.TOWN:
            if activity.minutes % DAY:
                draft.log(Topic.TOWN, f"{duration(activity.minutes % DAY)} in town")
        case ActivityKind.DAY_OF_REST:
            hunger.finish_day_of_rest(draft, activity.minutes)
        case ActivityKind.WAIT:
            draft.log_quiet(Topic.TIME, f"The party has waited {duration(activity.minutes)}")
        case ActivityKind.TURN | ActivityKind.TURNS:
            turns = activity.minutes // draft.rules.time.turn_minutes
            draft.log_quiet(Topic.TIME, "A turn passes" if turns == 1 else f"{turns:,} turns pass")
            meetings.meet_what_waits(draft, dice)
