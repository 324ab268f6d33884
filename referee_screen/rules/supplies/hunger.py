"""Hunger and starvation: by stages since the party last got food or, under rules that count them, by daily rations."""

from collections.abc import Iterator
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, counted, duration, listed
from referee_screen.model.activity import Activity, ActivityKind
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.ruleset import HungerStage
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.clock_system import UNDERGROUND, ClockSystem, Tick
from referee_screen.rules.core.interrupts import stop_time
from referee_screen.rules.core.resource_modes import hunger_has_stages
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.health import exhaust

_MOST_HOURS = 9_999


class Stretch(NamedTuple):
    """A stage of hunger, with its start and end in minutes since the last meal. The last stage has no end."""

    number: int
    stage: HungerStage
    start: int
    end: int | None


def stretches(campaign: Campaign) -> Iterator[Stretch]:
    stages, start = campaign.rules.hunger.stages, 0
    for number, stage in enumerate(stages):
        end = start + stage.hours * HOUR
        yield Stretch(number, stage, start, end if number + 1 < len(stages) else None)
        start = end


def stretch_now(campaign: Campaign) -> Stretch:
    return _stretch_at(campaign, campaign.hunger.minutes)


def _stretch_at(campaign: Campaign, minutes: int) -> Stretch:
    # A stage ends only once its hours are exceeded.
    return next(one for one in stretches(campaign) if one.end is None or minutes <= one.end)


def stage_now(campaign: Campaign) -> HungerStage:
    return stretch_now(campaign).stage


def minutes_left(campaign: Campaign) -> int | None:
    """The minutes left in this stage of hunger, or None in the last stage."""
    end = stretch_now(campaign).end
    return None if end is None else end - campaign.hunger.minutes


def minutes_to_exhaustion(campaign: Campaign) -> int | None:
    now = stretch_now(campaign)
    every = now.stage.exhaustion_every_hours * HOUR
    return every - (campaign.hunger.minutes - now.start) % every if every else None


def _minutes_to_next_change(campaign: Campaign) -> int | None:
    """The minutes until the next ration, stage or exhaustion.

    A new stage is noticed one turn past its mark, just as it would be if played turn by turn.
    """
    if not hunger_has_stages(campaign):
        return _minutes_to_ration(campaign) if campaign.rules.resources.food.is_counted else None
    left = minutes_left(campaign)
    to_next_stage = None if left is None else left + campaign.rules.time.turn_minutes
    return min(filter(None, (to_next_stage, minutes_to_exhaustion(campaign))), default=None)


def _minutes_to_ration(campaign: Campaign) -> int:
    return max(1, campaign.rules.hunger.ration_hours * HOUR - campaign.hunger.since_ration)


def minutes_of_food(campaign: Campaign) -> int | None:
    """The minutes until hunger next costs anything, or None if it never will."""
    if hunger_has_stages(campaign):
        return minutes_left(campaign) or 0
    if not campaign.rules.resources.food.is_counted or not campaign.people:
        return None
    days = campaign.party.rations // len(campaign.people)
    return _minutes_to_ration(campaign) + days * campaign.rules.hunger.ration_hours * HOUR


def is_held_back(campaign: Campaign) -> bool:
    """True if a day of rest stops hunger from growing in the present stage."""
    return hunger_has_stages(campaign) and stage_now(campaign).rest_holds_it_back


def _count_rations(draft: Draft, minutes: int) -> None:
    due = minutes >= _minutes_to_ration(draft)
    draft.edit(draft.hunger, since_ration=0 if due else draft.hunger.since_ration + minutes)
    people, rations = draft.people, draft.party.rations
    if not due or not people:
        return
    left = draft.edit(draft.party, rations=max(0, rations - len(people))).rations
    draft.edit(draft.hunger, unfed=[one.id for one in people[rations:]])
    if unfed := people[rations:]:
        exhaust(draft, unfed, 1, Topic.HUNGER, f"No ration for {listed(one.name for one in unfed)}")
        stop_time(draft)
    elif left < len(people):
        draft.log_public(Topic.HUNGER, "The rations will not last another day", f"{counted(left, 'ration')} left.")
    else:
        draft.log_bookkeeping(Topic.HUNGER, f"A ration each is eaten: {left:,} left")


def grow_hungry(draft: Draft, minutes: int, *, resting: bool = False) -> None:
    if draft.rules.resources.food.is_counted:
        _count_rations(draft, minutes)
    if not hunger_has_stages(draft):
        return
    hunger, was = draft.hunger, stretch_now(draft)
    if resting and was.stage.rest_holds_it_back:
        draft.edit(hunger, held=hunger.held + minutes)
        return
    before, after = hunger.minutes, hunger.minutes + minutes
    draft.edit(hunger, minutes=after)
    if not draft.living:
        return
    now = stretch_now(draft)
    if now.number != was.number:
        draft.log_public_title(Topic.HUNGER, f"The party is {now.stage.name}", now.stage.reminder, weight=Weight.ALERT)
        stop_time(draft)
    if every := now.stage.exhaustion_every_hours * HOUR:
        pangs = (after - now.start) // every - max(0, before - now.start) // every
        if pangs:
            exhaust(draft, draft.living, pangs, Topic.HUNGER, f"{now.stage.name} of hunger")
            stop_time(draft)


def hours_in_rations(campaign: Campaign, rations: int) -> int:
    """How long so many rations would feed the whole party, rounded up."""
    return -(-rations * campaign.rules.hunger.ration_hours // max(1, len(campaign.people)))


def change_food(draft: Draft, rations: int, *, paid: bool) -> str:
    """Under stages of hunger no rations are counted, so those that are spent or gained are hours of food."""
    minutes = min(hours_in_rations(draft, rations), _MOST_HOURS) * HOUR
    if paid:
        grow_hungry(draft, minutes)
        return f"Spent: {minutes // HOUR} h of food."
    minutes = min(minutes, draft.hunger.minutes)
    draft.edit(draft.hunger, minutes=draft.hunger.minutes - minutes)
    return f"Eaten: {duration(minutes)} of food." if minutes else "The party could not eat another bite."


def finish_day_of_rest(draft: Draft, minutes: int) -> None:
    now = draft.edit(draft.hunger, held=0).minutes
    # Passing into a worse stage during the day does not let the party off.
    stages = (_stretch_at(draft, when).stage for when in (now - minutes, now))
    stage = max(stages, key=lambda one: one.exhaustion_for_day_of_rest)
    if hunger_has_stages(draft) and stage.exhaustion_for_day_of_rest and draft.living:
        exhaust(
            draft, draft.living, stage.exhaustion_for_day_of_rest, Topic.HUNGER, f"A day spent idle and {stage.name}"
        )


def spoil_day_of_rest(draft: Draft) -> None:
    """Charges the hunger that a day of rest was holding back, because the day has been cut short."""
    held = draft.hunger.held
    draft.edit(draft.hunger, held=0)
    draft.log(Topic.CAMP, "The day of rest is spoiled", f"Its {duration(held)} count towards hunger." if held else "")
    grow_hungry(draft, held)


class SetHunger(Action):
    """Puts the party in a stage of hunger, by default at its start."""

    stage: int
    hours_left: int | None = None


@rule("set-hunger")
def set_hunger(draft: Draft, action: SetHunger, dice: Dice) -> None:
    draft.name_act("change hunger")
    if not hunger_has_stages(draft):
        raise Refusal("These rules have no stages of hunger.")
    wanted = next((one for one in stretches(draft) if one.number == action.stage), None)
    if wanted is None:
        raise Refusal("There is no such stage of hunger.")
    earliest = wanted.start + (draft.rules.time.turn_minutes if wanted.number else 0)
    minutes = earliest
    if action.hours_left is not None and wanted.end is not None:
        if not 0 <= action.hours_left <= wanted.stage.hours:
            raise Refusal(
                f"{wanted.stage.name} lasts {wanted.stage.hours} hours, so give from 0 to {wanted.stage.hours}."
            )
        minutes = max(earliest, wanted.end - action.hours_left * HOUR)
    if minutes != draft.hunger.minutes:
        draft.put(replace_or_refuse(draft.hunger, minutes=minutes))
        draft.log_bookkeeping(Topic.RULING, f"The party is {wanted.stage.name}, {duration(minutes)} from its last meal")


def _is_day_of_rest(campaign: Campaign) -> bool:
    """True during a day of rest, even while something such as a fight has interrupted it."""
    return any(one.kind is ActivityKind.DAY_OF_REST for one in campaign.agenda.activities)


def _minutes_until_due(campaign: Campaign, activity: Activity) -> int | None:
    return None if _is_day_of_rest(campaign) and is_held_back(campaign) else _minutes_to_next_change(campaign)


def _pass_time(draft: Draft, dice: Dice, tick: Tick) -> None:
    grow_hungry(draft, tick.minutes, resting=_is_day_of_rest(draft))


HUNGER = ClockSystem(scales=UNDERGROUND, minutes_until_due=_minutes_until_due, pass_time=_pass_time)
"""Moves the party through the stages of hunger, or eats its rations."""
