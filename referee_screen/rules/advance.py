"""The one clock. Turns, travel, waiting and camp all pass through `advance`, a step at a time."""

from referee_screen.common.formatting import DAY, HOUR, duration
from referee_screen.model.activity import Doing, Due, Owed, Scale, Span
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.ruleset import HourScale
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.interrupts import owe
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import hazard, meetings
from referee_screen.rules.party import climate, timers
from referee_screen.rules.supplies import custom_resources, hunger, light_burning
from referee_screen.rules.time import activities, camp, weariness
from referee_screen.rules.travel import arrival, pathfinding, tasks, town, way_home


class Advance(Action):
    """The engine's own: it is run for as long as the agenda is running."""


@rule
def advance(draft: Draft, action: Advance, dice: Dice) -> None:
    agenda = draft.agenda
    if agenda.due:
        draft.edit(agenda, due=agenda.due[1:])
        _settle(draft, dice, agenda.due[0])
    elif agenda.span and agenda.span.left:
        _pass_time(draft, dice, agenda.span)
    elif agenda.span:
        _finish(draft, dice, activities.end(draft, agenda.span.doing))


def _settle(draft: Draft, dice: Dice, due: Due) -> None:
    match due.owed:
        case Owed.HAZARD_ROLL:
            hazard.roll_due_hazard(draft, dice, due.scale)
        case Owed.WEARINESS:
            weariness.settle_weariness(draft, dice, due)
        case Owed.TASKS:
            tasks.resolve_tasks(draft, dice)
        case Owed.TURN_ENDS:
            tasks.end_turn(draft)
        case Owed.EXPOSURE:
            climate.settle_exposure(draft, dice)


def _move_clock(draft: Draft, span: Span, *limits: int | None) -> int:
    """To the next moment at which anything can happen. Gives the minutes that have passed."""
    minutes = min(limit for limit in (span.left, timers.minutes_to_next_timer(draft), *limits) if limit is not None)
    draft.edit(draft.agenda, spans=(*draft.agenda.spans[:-1], span.but(passed=span.passed + minutes)))
    draft.edit(draft.clock, now=draft.clock.now + minutes)
    timers.count_minutes(draft, minutes)
    return minutes


def _pass_time_in_town(draft: Draft, span: Span) -> None:
    """With no die to burn them, effects wear off by the hour."""
    minutes = _move_clock(draft, span)
    timers.wear_off(draft, (span.passed % HOUR + minutes) // HOUR)
    if span.doing is Doing.WAIT and (days := (span.passed % DAY + minutes) // DAY):
        town.days_have_passed(draft, days)
    if draft.tasks.tasks:
        owe(draft, Owed.TASKS, span.scale)
        owe(draft, Owed.TURN_ENDS, span.scale)


def _pass_time(draft: Draft, dice: Dice, span: Span) -> None:
    if span.scale is Scale.TOWN:
        _pass_time_in_town(draft, span)
        return
    resting = any(one.doing is Doing.DAY_OF_REST for one in draft.agenda.spans)  # a fight is part of the day
    in_turns, turn = span.scale is Scale.TURNS, draft.rules.time.turn_minutes
    to_beat, board = _minutes_to_beat(draft, span), draft.tasks
    to_burn = max(1, HOUR - draft.clock.burn_carry) if in_turns and not hazard.die_burns(draft) else None
    to_turn_end = turn - span.passed % turn if in_turns and (board.tasks or board.sitting_out) else None
    minutes = _move_clock(
        draft,
        span,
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
    elif span.scale is not Scale.CAMP:
        draft.edit(clock, hour_carry=0 if on_the_beat else clock.hour_carry + minutes)
    hunger.grow_hungry(draft, minutes, resting=resting)
    if to_burn:
        draft.edit(clock, burn_carry=0 if minutes == to_burn else clock.burn_carry + minutes)
    if minutes == to_burn:
        light_burning.burn_step(draft, dice)
    light_burning.burn_minutes(draft, minutes)
    custom_resources.count_minutes(draft, minutes)
    climate.be_exposed(draft, minutes, span.scale)
    if turn_ends and not draft.rules.tasks.hazard_first:
        owe(draft, Owed.TASKS, span.scale)
    if on_the_beat:
        _beat(draft, dice, span.but(passed=span.passed + minutes))
    if turn_ends and draft.rules.tasks.hazard_first:
        owe(draft, Owed.TASKS, span.scale)
    if turn_ends:
        owe(draft, Owed.TURN_ENDS, span.scale)
    if in_turns:
        weariness.count_toil(draft, minutes, resting=span.doing is Doing.HALT or tasks.is_all_rest(draft))
    way_home.watch_vitals(draft)


def _minutes_to_beat(campaign: Campaign, span: Span) -> int | None:
    """Until the die is due in turns, or the hour is full at any other scale."""
    if span.scale is Scale.CAMP:
        return HOUR - span.passed % HOUR
    if span.scale is not Scale.TURNS:
        return max(1, HOUR - campaign.clock.hour_carry)
    cadence = campaign.rules.hazard.every_turns * campaign.rules.time.turn_minutes
    return max(1, cadence - campaign.clock.turn_carry) if cadence else None


def _beat(draft: Draft, dice: Dice, span: Span) -> None:
    if span.scale is not Scale.TURNS:
        light_burning.burn_step(draft, dice, asleep=span.scale is Scale.CAMP)
    if span.scale is Scale.CAMP:
        rules = draft.rules.camp
        hour = (span.passed // HOUR - 1) % rules.hours + 1
        if hour == min(rules.roll_after_hours, rules.hours):
            owe(draft, Owed.HAZARD_ROLL, span.scale)
        if hour == rules.hours:
            camp.wake(draft, last_camp=span.left == 0)
    elif span.scale is Scale.TURNS or draft.rules.time.hour_scale is not HourScale.NEVER:
        owe(draft, Owed.HAZARD_ROLL, span.scale)


def _finish(draft: Draft, dice: Dice, span: Span) -> None:
    match span.doing:
        case Doing.JOURNEY:
            arrival.arrive(draft, dice, span)
            way_home.watch_vitals(draft)
            pathfinding.press_on(draft)
        case Doing.HALT if draft.party.entered_at == draft.clock.now - span.minutes:
            draft.edit(draft.party, entered_at=draft.clock.now)  # a rest on the doorstep keeps turning back free
        case Doing.WAIT if span.scale is Scale.TOWN:
            if span.minutes % DAY:
                draft.log(Topic.TOWN, f"{duration(span.minutes % DAY)} in town")
        case Doing.DAY_OF_REST:
            hunger.finish_day_of_rest(draft, span.minutes)
        case Doing.WAIT:
            draft.jot(Topic.TIME, f"The party has waited {duration(span.minutes)}")
        case Doing.TURN | Doing.TURNS:
            turns = span.minutes // draft.rules.time.turn_minutes
            draft.jot(Topic.TIME, "A turn passes" if turns == 1 else f"{turns:,} turns pass")
            meetings.meet_what_waits(draft, dice)
