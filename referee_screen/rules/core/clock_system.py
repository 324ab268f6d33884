"""A clock system is anything that changes as game time passes. `rules/clock_systems.py` lists them all."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field

from referee_screen.common.formatting import HOUR
from referee_screen.model.activity import Activity, PendingKind, PendingStep, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.rules.core.roller import Dice

EVERYWHERE = frozenset(Scale)
UNDERGROUND = EVERYWHERE - {Scale.TOWN}


@dataclass(frozen=True)
class Tick:
    """The time that has just passed, as one clock system is told of it. The clock has already moved."""

    activity: Activity  # its `passed` includes these minutes
    minutes: int
    is_due: bool  # the moment that this system's `minutes_until_due` named has come

    def periods_completed(self, length: int) -> int:
        """How many hours or days, counted from the start of the activity, have ended in this time."""
        return self.activity.passed // length - (self.activity.passed - self.minutes) // length


def never_due(campaign: Campaign, activity: Activity) -> None:
    """The `minutes_until_due` of a system that can take any amount of time at once."""


@dataclass(frozen=True, kw_only=True)
class ClockSystem:
    """Says when it is next due, and lets time pass. The clock never moves past a moment at which a system is due."""

    scales: Set[Scale]
    """It runs only while time is being spent in one of these ways."""
    minutes_until_due: Callable[[Campaign, Activity], int | None] = never_due
    """At least 1, or None if nothing is coming."""
    pass_time: Callable[[Draft, Dice, Tick], None]
    pending_steps: Mapping[PendingKind, Callable[[Draft, Dice, PendingStep], None]] = field(default_factory=dict)
    """How it settles each kind of step that it leaves with `interrupts.add_pending_step`."""


def minutes_to_first(campaign: Campaign, moments: Iterable[int]) -> int | None:
    """The `minutes_until_due` of things that fall due at these times. What is overdue is due in a minute."""
    return min((max(1, minute - campaign.clock.now) for minute in moments), default=None)


def minutes_to_full_hour(campaign: Campaign, activity: Activity) -> int:
    """The minutes until another hour of this activity is complete.

    A camp counts hours from its start. Travel and waiting share one count, which outlasts each journey.
    """
    if activity.scale is Scale.CAMP:
        return HOUR - activity.passed % HOUR
    return max(1, HOUR - campaign.clock.hour_carry)


def _count_towards_the_hour(draft: Draft, dice: Dice, tick: Tick) -> None:
    draft.edit(draft.clock, hour_carry=0 if tick.is_due else draft.clock.hour_carry + tick.minutes)


HOUR_COUNT = ClockSystem(
    scales={Scale.MOVING, Scale.WAITING}, minutes_until_due=minutes_to_full_hour, pass_time=_count_towards_the_hour
)
"""Keeps the count that `minutes_to_full_hour` reads."""
