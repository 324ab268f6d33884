"""Timers and effects, such as spell durations: named countdowns in turns, hours or burn steps."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, duration
from referee_screen.model.activity import Activity, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer, Unit
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.rolls import RollKind
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.clock_system import EVERYWHERE, ClockSystem, Tick
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.roller import Dice

LONGEST = 99_999


def unit_size(campaign: Campaign, unit: Unit) -> int:
    return {Unit.TURNS: campaign.rules.time.turn_minutes, Unit.HOURS: HOUR, Unit.BURNS: 1}[unit]


def units_left(campaign: Campaign, timer: Timer) -> int:
    return -(-timer.left // unit_size(campaign, timer.unit))


def left_words(campaign: Campaign, timer: Timer) -> str:
    if timer.unit is Unit.HOURS:
        return duration(timer.left)
    count = units_left(campaign, timer)
    return f"{count:,} {unit_word(timer.unit, count)}"


def unit_word(unit: Unit, count: int) -> str:
    if unit is Unit.HOURS:
        return "h"
    word = "turn" if unit is Unit.TURNS else "burn"
    return word if count == 1 else f"{word}s"


def timer_name(campaign: Campaign, timer: Timer) -> str:
    character = campaign.get(Character, timer.on)
    return effect_on(timer.name, character.name) if character else timer.name


def effect_on(name: str, who: str) -> str:
    """As in "Bless on Brann" or, for a name that explains itself, "Drunk (Brann): checks at a disadvantage"."""
    head, colon, rest = name.partition(": ")
    return f"{head} ({who}): {rest}" if colon else f"{name} on {who}"


def _minutes_to_next_timer(campaign: Campaign, activity: Activity) -> int | None:
    return min((timer.left for timer in campaign.all(Timer) if timer.unit is not Unit.BURNS), default=None)


def _count_minutes(draft: Draft, dice: Dice, tick: Tick) -> None:
    for timer in draft.all(Timer):
        if timer.unit is not Unit.BURNS:
            _count_down(draft, timer, tick.minutes)


def count_burn_step(draft: Draft, dice: Dice) -> None:
    rules = draft.rules.light
    for timer in draft.all(Timer):
        if timer.unit is not Unit.BURNS:
            continue
        name = timer_name(draft, timer)
        if not (timer.is_effect and rules.effects_foreshadowed):
            _count_down(draft, timer, 1)
        elif timer.flickering and dice.one_in(f"effect-ends/{timer.id}", f"{name} ends", rules.ends_one_in):
            _count_down(draft, timer, timer.left)
        else:
            draft.edit(timer, flickering=True)
            draft.log(Topic.TIME, f"{name} flickers")


def _wear_off(draft: Draft, dice: Dice, tick: Tick) -> None:
    steps = tick.periods_completed(HOUR)
    for timer in draft.all(Timer) if steps else ():
        if timer.unit is Unit.BURNS and timer.is_effect and not timer.repeats:
            _count_down(draft, timer, steps)


def expire_effects(draft: Draft, title: str) -> None:
    """Ends every effect that is counted in burn steps, and takes one step off each timer that is."""
    by_the_die = [timer for timer in draft.all(Timer) if timer.unit is Unit.BURNS]
    draft.log(Topic.TIME, title, "" if any(timer.is_effect for timer in by_the_die) else "None is running.")
    for timer in by_the_die:
        _count_down(draft, timer, timer.left if timer.is_effect else 1)


def _count_down(draft: Draft, timer: Timer, by: int) -> None:
    if timer.left > by:
        draft.edit(timer, left=timer.left - by)
        return
    name, again = timer_name(draft, timer), ""
    if timer.repeats:
        again = f"Again in {left_words(draft, draft.edit(timer, left=timer.length))}."
    else:
        draft.remove(timer)
    if timer.is_effect:
        draft.log(Topic.TIME, f"{name} {'comes round' if timer.repeats else 'ends'}", again)
    else:
        draft.log(Topic.TIME, f"Time is up: {name}", again, weight=Weight.ALERT)
        stop_time(draft)


def _length(campaign: Campaign, count: int, unit: Unit) -> int:
    if not 1 <= count <= LONGEST:
        raise Refusal(f"A countdown runs for 1 to {LONGEST:,} {unit}.")
    return count * unit_size(campaign, unit)


class StartTimer(Action):
    name: str
    count: int | str  # a number, or dice
    unit: Unit = Unit.TURNS
    repeats: bool = False
    public: bool = False
    is_effect: bool = False
    on: int | None = None


@rule("start-timer")
def start_timer(draft: Draft, action: StartTimer, dice: Dice) -> None:
    if not action.name.strip():
        raise Refusal(f"{'An effect' if action.is_effect else 'A timer'} needs a name.")
    if action.on is not None:
        draft.one(Character, action.on)
    count = (
        action.count
        if isinstance(action.count, int)
        else max(1, dice.roll("timer-length", "How long", action.count, RollKind.LOOSE))
    )
    length = _length(draft, count, action.unit)
    blank = Timer(id=draft.new_id(), name="?", unit=action.unit, length=length, left=length)
    timer = draft.put(
        replace_or_refuse(blank, **action.model_dump(include={"name", "repeats", "public", "is_effect", "on"}))
    )
    draft.name_act(f"start “{timer.name}”")
    draft.log_bookkeeping(
        Topic.RULING,
        f"{'Effect' if timer.is_effect else 'Timer'}: {timer_name(draft, timer)}, {left_words(draft, timer)}",
    )


class EditTimer(Action):
    timer: int
    count: int | None = None
    public: bool | None = None


@rule("edit-timer")
def edit_timer(draft: Draft, action: EditTimer, dice: Dice) -> None:
    timer = draft.one(Timer, action.timer)
    draft.name_act(f"change “{timer.name}”")
    if action.count is not None:
        timer = draft.edit(timer, left=_length(draft, action.count, timer.unit))
        draft.log_bookkeeping(Topic.RULING, f"{timer_name(draft, timer)} now has {left_words(draft, timer)} left")
    if action.public is not None:
        draft.edit(timer, public=action.public)


class EndTimer(Action):
    timer: int


@rule("end-timer")
def end_timer(draft: Draft, action: EndTimer, dice: Dice) -> None:
    timer = draft.one(Timer, action.timer)
    draft.name_act(f"end “{timer.name}”")
    draft.remove(timer)
    draft.log_bookkeeping(Topic.RULING, f"{timer_name(draft, timer)} is ended early")


TIMERS = ClockSystem(scales=EVERYWHERE, minutes_until_due=_minutes_to_next_timer, pass_time=_count_minutes)
"""Counts down the timers and effects that are measured in turns or hours."""

EFFECTS_IN_TOWN = ClockSystem(scales={Scale.TOWN}, pass_time=_wear_off)
"""Town has no burn steps, so there the effects that are measured in them lose one each hour."""
