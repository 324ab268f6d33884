"""The one clock. Turns, travel, waiting and camp all pass through `advance`, a step at a time."""

from referee_screen.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Doing, Owed, Scale, Span
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.ruleset import HourScale
from referee_screen.rules import camp, hazard, hunger, spans, timers, travel
from referee_screen.rules.action import Action, rule
from referee_screen.rules.agenda import owe
from referee_screen.rules.burning import burn_step
from referee_screen.rules.dice import Dice
from referee_screen.words import DAY, HOUR, counted, duration

MOST_TURNS = 1_000
LONGEST_WAIT = 30 * DAY


def turn_of_the_day(campaign: Campaign) -> int:
    """Turns since the party last broke camp."""
    return max(0, campaign.clock.now - campaign.clock.woke) // campaign.rules.time.turn_minutes


class TakeTurns(Action):
    moves_play_on = True

    turns: int = 1

    def starts_a_scene(self, campaign: Campaign) -> bool:
        # With a journey interrupted, the turn is being spent on whatever interrupted it.
        return campaign.agenda.span is None


@rule
def take_turns(draft: Draft, action: TakeTurns, dice: Dice) -> None:
    if not 1 <= action.turns <= MOST_TURNS:
        raise Refusal(f"Take from 1 to {MOST_TURNS:,} turns at a time.")
    draft.call("next turn" if action.turns == 1 else counted(action.turns, "turn"))
    minutes = action.turns * draft.rules.time.turn_minutes
    doing = Doing.TURN if action.turns == 1 else Doing.TURNS
    spans.begin(draft, Span(doing=doing, name="work in hand", scale=Scale.TURNS, minutes=minutes))


class Wait(Action):
    moves_play_on = True

    minutes: int


@rule
def wait(draft: Draft, action: Wait, dice: Dice) -> None:
    if not 1 <= action.minutes <= LONGEST_WAIT:
        raise Refusal(f"Wait from 1 minute to {LONGEST_WAIT // DAY} days at a time.")
    draft.call(f"wait {duration(action.minutes)}")
    scale = spans.hour_scale(draft, Scale.WAITING)
    spans.begin(draft, Span(doing=Doing.WAIT, name="wait", scale=scale, minutes=action.minutes))


class Advance(Action):
    """The engine's own: it is run for as long as the agenda is running."""


@rule
def advance(draft: Draft, action: Advance, dice: Dice) -> None:
    agenda = draft.agenda
    if agenda.due:
        due = agenda.due[0]
        draft.edit(agenda, due=agenda.due[1:])
        settle = hazard.roll_due_hazard if due.owed is Owed.HAZARD_ROLL else hazard.settle_weariness
        settle(draft, dice, due.scale)
    elif agenda.span and agenda.span.left:
        _pass_time(draft, agenda.span)
    elif agenda.span:
        _finish(draft, dice, spans.end(draft, agenda.span.doing))


def _pass_time(draft: Draft, span: Span) -> None:
    """Moves the clock to the next moment at which anything can happen."""
    resting = span.doing is Doing.DAY_OF_REST
    hunger_waits = resting and hunger.stage_now(draft).rest_holds_it_back
    to_beat = _minutes_to_beat(draft, span)
    limits = (
        span.left,
        to_beat,
        timers.minutes_to_next_timer(draft),
        None if hunger_waits else hunger.minutes_to_next_pang(draft),
    )
    minutes = min(limit for limit in limits if limit is not None)
    span = span.but(passed=span.passed + minutes)
    draft.edit(draft.agenda, spans=(*draft.agenda.spans[:-1], span))
    clock = draft.edit(draft.clock, now=draft.clock.now + minutes)
    on_the_beat = minutes == to_beat
    if span.scale is Scale.TURNS:
        draft.edit(clock, turn_carry=0 if on_the_beat or to_beat is None else clock.turn_carry + minutes)
    elif span.scale is not Scale.CAMP:
        draft.edit(clock, hour_carry=0 if on_the_beat else clock.hour_carry + minutes)
    timers.count_minutes(draft, minutes)
    hunger.grow_hungry(draft, minutes, resting=resting)
    if on_the_beat:
        _beat(draft, span)


def _minutes_to_beat(campaign: Campaign, span: Span) -> int | None:
    """Until the die is due in turns, or the hour is full at any other scale."""
    if span.scale is Scale.CAMP:
        return HOUR - span.passed % HOUR
    if span.scale is not Scale.TURNS:
        return max(1, HOUR - campaign.clock.hour_carry)
    cadence = campaign.rules.hazard.every_turns * campaign.rules.time.turn_minutes
    return max(1, cadence - campaign.clock.turn_carry) if cadence else None


def _beat(draft: Draft, span: Span) -> None:
    if span.scale is not Scale.TURNS:
        burn_step(draft)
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
            travel.arrive(draft, dice, span)
        case Doing.DAY_OF_REST:
            hunger.finish_day_of_rest(draft, span.minutes)
        case Doing.WAIT:
            draft.jot(Topic.TIME, f"The party has waited {duration(span.minutes)}")
        case Doing.TURN | Doing.TURNS:
            turns = span.minutes // draft.rules.time.turn_minutes
            draft.jot(Topic.TIME, "A turn passes" if turns == 1 else f"{turns:,} turns pass")
