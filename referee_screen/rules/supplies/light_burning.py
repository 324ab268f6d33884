"""Burning lights down, by each method, and the burn step, in which effects and stocks run down too."""

from referee_screen.common.formatting import capitalised, counted
from referee_screen.dice.notation import die_of
from referee_screen.model.activity import Activity, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Light, LightSource
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import LightMethod
from referee_screen.rules.core.clock_system import UNDERGROUND, ClockSystem, Tick, minutes_to_full_hour
from referee_screen.rules.core.expedition_totals import add_to_expedition
from referee_screen.rules.core.resource_modes import light_method, tracks_light
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.supplies import custom_resources, light, timers


def burn_step(draft: Draft, dice: Dice, title: str = "", *, effects: bool = True, asleep: bool = False) -> None:
    """Runs down lights once and, with `effects`, effects and stocks too.

    The hazard die gives a `title` for the journal. The hourly step has none, and is noticed only if a light fails.
    """
    before, method = light.lit_lights(draft), light_method(draft)
    burning = [] if method in (None, LightMethod.CLOCK) else before
    said = [_burn(draft, dice, one, method, foreseen=not title) for one in burning]
    if method is LightMethod.LUMENS:
        said.insert(0, _oil_burnt(draft, before))
    idle = "Effects tick once." if effects else "No light is any the worse."
    _report(draft, before, said, title, idle if before or not tracks_light(draft) else "Nothing is lit.")
    if effects:
        timers.count_burn_step(draft, dice)
    if effects and not asleep:
        custom_resources.count_burn_step(draft)


def _report(draft: Draft, before: list[Light], said: list[str], title: str = "", idle: str = "") -> None:
    text, now = " ".join(filter(None, said)), light.lit_lights(draft)
    if title:
        draft.log(Topic.LIGHT if tracks_light(draft) else Topic.TIME, title, text or idle)
    elif text:
        worse = len(now) < len(before) or (
            not draft.party.flasks and sum(one.failing for one in now) > sum(one.failing for one in before)
        )
        draft.log(Topic.LIGHT, text.rstrip("."), weight=Weight.PLAIN if worse else Weight.QUIET)
    if before and not now:
        light.darkness_falls(draft)


def _oil_burnt(draft: Draft, before: list[Light]) -> str:
    still_lit = {one.id for one in light.lit_lights(draft)}
    burnt = sum(one.rate for one in before if one.source is LightSource.LANTERN and one.id in still_lit)
    add_to_expedition(draft, lumens=burnt)
    return f"{counted(burnt, 'lumen')} burnt, {draft.party.lumens:,} left." if burnt else ""


def _burn(draft: Draft, dice: Dice, one: Light, method: LightMethod | None, *, foreseen: bool) -> str:
    name, is_lantern = capitalised(light.light_name(draft, one)), one.source is LightSource.LANTERN
    if method is LightMethod.LUMENS:
        if is_lantern and one.rate <= draft.party.lumens:
            draft.edit(draft.party, lumens=draft.party.lumens - one.rate)
            return ""
        if not is_lantern and one.steps_left > 1:
            draft.edit(one, steps_left=one.steps_left - 1)
            return ""
    elif not one.failing and (is_lantern or method is LightMethod.FORESHADOWED):
        draft.edit(one, failing=True)
        return f"{name} {'dims' if method is LightMethod.DIMS else 'gutters'}."
    elif method is LightMethod.FORESHADOWED:
        die = die_of(draft.rules.light.ends_one_in)
        if dice.roll(f"light-ends/{one.id}", f"{name} ends", die, RollKind.DETAILS, detail="Only on a 1.") != 1:
            return f"{name} gutters again."
    return _go_out(draft, one, foreseen=foreseen)


def _go_out(draft: Draft, one: Light, *, foreseen: bool) -> str:
    name, party, method = capitalised(light.light_name(draft, one)), draft.party, light_method(draft)
    if one.source is LightSource.TORCH:
        draft.remove(one)
        if draft.orders.fresh_torch and party.torches:
            light.take_torch(draft, one.bearer)
            return f"{name} dies and a fresh one is lit: {draft.party.torches} left."
        return f"{name} dies."
    # By the clock the players can see it coming, so there is nothing to ask.
    if method is not LightMethod.LUMENS and party.flasks and (foreseen or draft.orders.fresh_torch):
        light.fill(draft, one)
        return f"{name} is refilled: {counted(draft.party.flasks, 'flask')} left."
    draft.edit(one, lit=False, failing=False, dry=method is not LightMethod.LUMENS)
    return f"{name} runs dry."


def _minutes_to_next_light(campaign: Campaign, activity: Activity) -> int | None:
    if light_method(campaign) is not LightMethod.CLOCK:
        return None
    return min((light.minutes_in(campaign, one) for one in light.lit_lights(campaign)), default=None)


def _burn_minutes(draft: Draft, dice: Dice, tick: Tick) -> None:
    if light_method(draft) is not LightMethod.CLOCK:
        return
    before, said = light.lit_lights(draft), []
    hours_before = light.hours_of_light(draft)
    for one in before:
        if tick.minutes >= light.minutes_in(draft, one):
            said.append(_go_out(draft, one, foreseen=True))
        else:
            draft.edit(one, burnt=one.burnt + tick.minutes)
    _report(draft, before, said)
    hours, low = light.hours_of_light(draft), draft.rules.light.low_hours
    if hours and hours_before and hours < low <= hours_before:
        draft.log(Topic.LIGHT, f"Light is running low: under {low} h in all")


def _burn_on_the_hour(draft: Draft, dice: Dice, tick: Tick) -> None:
    if tick.is_due:
        burn_step(draft, dice, asleep=tick.activity.scale is Scale.CAMP)


LIGHT_BY_THE_CLOCK = ClockSystem(scales=UNDERGROUND, minutes_until_due=_minutes_to_next_light, pass_time=_burn_minutes)
"""Burns each light by the minute, under rules in which light goes by the clock."""

HOURLY_BURN = ClockSystem(
    scales={Scale.MOVING, Scale.WAITING, Scale.CAMP},
    minutes_until_due=minutes_to_full_hour,
    pass_time=_burn_on_the_hour,
)
"""Takes a burn step for each full hour of travel, waiting or camp."""
