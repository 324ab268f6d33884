"""Days in town: they heal, they count towards training, and they cost upkeep."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import DAY, HOUR, counted, listed
from referee_screen.model.activity import Activity, ActivityKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.rules.core import resource_modes
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import ClockSystem, Tick
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party.health import hp_after_healing, shift_fatigue
from referee_screen.rules.party.wounds import heal_wounds
from referee_screen.rules.time import activities
from referee_screen.rules.town import advancement
from referee_screen.rules.town.spending import coin_in_all, fetch_stored_coin, pay_into_purse, spend

LONGEST_STAY = 3_650
_DAYLIGHT = 12 * HOUR  # from the hour at which the campaign began


def days_to_recover(campaign: Campaign) -> int:
    a_day = campaign.rules.town.hit_points_a_day
    return max(
        (
            max(one.exhaustion, one.wounds, len(one.fatigue), -(-(one.max_hp - one.hp) // a_day) if a_day else 0)
            for one in campaign.living
        ),
        default=0,
    )


def upkeep_a_day(campaign: Campaign) -> int:
    """What a day in town costs the whole party."""
    rules = campaign.rules.downtime
    shares = sum(max(1, one.level) if rules.upkeep_by_level else 1 for one in campaign.people)
    return rules.upkeep * shares if rules.in_use and resource_modes.tracks_coin(campaign) else 0


def minutes_to_morning(campaign: Campaign) -> int:
    """How much is left of the night in town. It is 0 by day."""
    since_morning = (campaign.clock.now - campaign.rules.time.starting_hour * HOUR) % DAY
    return DAY - since_morning if since_morning >= _DAYLIGHT else 0


class PassDays(Action):
    moves_play_on = ends_encounter = True

    days: int


@rule("pass-days")
def pass_days(draft: Draft, action: PassDays, dice: Dice) -> None:
    if not draft.party.in_town:
        raise Refusal("The party is not in town.")
    if not 1 <= action.days <= LONGEST_STAY:
        raise Refusal(f"Pass from 1 to {LONGEST_STAY:,} days at a time.")
    draft.name_act(f"{counted(action.days, 'day')} in town")
    activities.begin(
        draft, Activity(kind=ActivityKind.WAIT, name="stay in town", scale=Scale.TOWN, minutes=action.days * DAY)
    )


def _rest(draft: Draft, who: list[Character], days: int) -> str:
    """Heals these characters, and returns a sentence on it. Each day also takes one exhaustion and one fatigue."""
    better = []
    for before in who:
        heal_wounds(draft, before.id, days)
        one = shift_fatigue(draft, before.id, -days)
        hp = hp_after_healing(one, days * draft.rules.town.hit_points_a_day)
        if draft.edit(one, hp=hp, exhaustion=max(0, one.exhaustion - days), used_today={}) != before:
            better.append(one.name)
    return f"The better for it: {listed(better)}." if better else ""


def _pay_upkeep(draft: Draft, dice: Dice, days: int) -> str:
    """Pays from the purse, and then from the characters' own coin. Returns a sentence on it."""
    if not (due := days * upkeep_a_day(draft)):
        return ""
    if due > draft.party.purse:
        fetch_stored_coin(draft)
    # The poorest pay first, so that what they cannot find falls evenly on the rest.
    payers = sorted(draft.people, key=lambda one: one.coin)
    for left, one in zip(range(len(payers), 0, -1), payers, strict=True):
        pay_into_purse(draft, one, -(-(due - draft.party.purse) // left))
    paid = min(due, draft.party.purse)
    spend(draft, dice, Action(), paid, "Upkeep")
    if paid == due:
        return f"Upkeep: {draft.rules.money.words(paid)}."
    return (
        f"Upkeep: {draft.rules.money.words(paid)}, and the rest is waived."
        if paid
        else "Upkeep is waived for the penniless."
    )


def catch_up_with_those_who_stayed(draft: Draft, days: int) -> None:
    """Heals and trains those who stayed in town, for the days that the rest were below."""
    stayed = [one for one in draft.living if one.stays_in_town]
    if days and (rested := _rest(draft, stayed, days)):
        draft.log_bookkeeping(Topic.TOWN, f"{counted(days, 'day')} in town for those who stayed", rested)
    advancement.study_for(draft, stayed, days)


def _pass_time(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.activity.kind is ActivityKind.WAIT and (days := tick.periods_completed(DAY)):
        rested = _rest(draft, draft.living, days)
        text = f"{rested} {_pay_upkeep(draft, dice, days)}".strip()
        if tick.activity.passed // DAY < tick.activity.minutes // DAY:  # something has cut the stay into parts
            draft.log_bookkeeping(Topic.TOWN, f"{counted(days, 'day')} in town", text)
        else:
            stay = tick.activity.passed // DAY
            if days < stay and upkeep_a_day(draft):
                words, a_day = draft.rules.money.words, upkeep_a_day(draft)
                paid = words(stay * a_day) if coin_in_all(draft) else f"{words(a_day)} a day, while it lasted"
                text = f"{rested} Upkeep: {paid}.".strip()
            draft.log(Topic.TOWN, f"{counted(stay, 'day')} in town", text)
        advancement.study_for(draft, draft.living, days)


DAYS_IN_TOWN = ClockSystem(scales={Scale.TOWN}, pass_time=_pass_time)
"""Heals, trains and charges the party for each whole day that it waits in town."""
