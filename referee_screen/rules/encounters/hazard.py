"""The hazard die (also called the event die or wandering monster check): when it is rolled, and what each face does."""

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import HOUR, capitalised
from referee_screen.model.activity import Activity, PendingKind, PendingStep, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import MAX_CHOICES
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.hazard import HazardResult
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Effect, HazardFace, HourScale
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.clock_system import ClockSystem, Tick, minutes_to_full_hour
from referee_screen.rules.core.happenings import offer_choices
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.resource_modes import tracks_light
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import local_effects, signs
from referee_screen.rules.supplies import custom_resources, timers
from referee_screen.rules.supplies.light_burning import burn_step
from referee_screen.rules.tables.table_rolls import roll_on, setting_of

_BY_THE_HOUR = {Effect.BURN, Effect.DEPLETE, Effect.EXPIRE}
_DWINDLE = "supplies dwindle"
_WHEN = {Scale.TURNS: "", Scale.MOVING: "on the march", Scale.WAITING: "while waiting", Scale.CAMP: "in camp"}
_WHY_DUE = {
    Scale.TURNS: "The turn is over.",
    Scale.MOVING: "An hour on the march.",
    Scale.WAITING: "An hour of waiting.",
    Scale.CAMP: "The middle of the night.",
}


def turns_to_next_roll(campaign: Campaign) -> int | None:
    every, turn = campaign.rules.hazard.every_turns, campaign.rules.time.turn_minutes
    return max(1, every - campaign.clock.turn_carry // turn) if every else None


def die_burns(campaign: Campaign) -> bool:
    """True if a face of the die runs down light or effects. If none does, each hour of turns takes a burn step."""
    return any(effect in _BY_THE_HOUR for face in campaign.rules.hazard.faces for effect in face.effects)


def _roll_due_hazard(draft: Draft, dice: Dice, step: PendingStep) -> None:
    rules, scale = draft.rules.hazard, step.scale
    face = dice.roll("hazard", rules.name, rules.die, RollKind.HAZARD, detail=_WHY_DUE[scale])
    _resolve(draft, dice, face, scale, f"{rules.word} {face}")


class RollHazard(Action):
    """An extra roll of the hazard die, which does not change when the next is due."""

    moves_play_on = True

    face: int | None = None
    noise: bool = False


@rule("roll-hazard")
def roll_hazard(draft: Draft, action: RollHazard, dice: Dice) -> None:
    draft.name_act("noise" if action.noise else "hazard roll")
    detail = "The party has been noisy." if action.noise else ""
    rules, structure = draft.rules.hazard, draft.structure
    if draft.party.in_town:
        raise Refusal("The die is not rolled in town.")
    if action.noise and structure and structure.soundproof:
        action.refuse_unless_overridden("These doors are soundproof, so nothing hears.")
    if action.noise:
        draft.edit(draft.hazard, noise_at=draft.clock.now)
    face = dice.roll("hazard", rules.name, rules.die, RollKind.HAZARD, detail=detail, typed=action.face)
    heading = f"Noise! {rules.word} {face}" if action.noise else f"{rules.word} {face}"
    _resolve(draft, dice, face, Scale.TURNS, heading, asked=True)


def _effects_that_count(campaign: Campaign, face: HazardFace, scale: Scale) -> list[Effect]:
    """The face's effects, without those that are ignored while time is being spent in this way."""
    quiet = {
        Scale.TURNS: set(),
        Scale.MOVING: _BY_THE_HOUR,
        Scale.WAITING: {*_BY_THE_HOUR, Effect.WEARINESS},
        Scale.CAMP: set(Effect) - set(campaign.rules.camp.faces_that_count),
    }[scale] | (set() if tracks_light(campaign) or custom_resources.spent_by_the_die(campaign) else {Effect.DEPLETE})
    return [effect for effect in face.effects if effect not in quiet]


def _resolve(draft: Draft, dice: Dice, number: int, scale: Scale, heading: str, *, asked: bool = False) -> None:
    rules = draft.rules.hazard
    face = rules.faces[number - 1]
    effects = _effects_that_count(draft, face, scale)
    if Effect.DEPLETE in effects and not tracks_light(draft):
        face = face.replace(name=_DWINDLE)
    dice.so_far = f"{heading}: {face.name}."
    burns = draft.hazard.burns_in_a_row + 1 if Effect.BURN in effects else 0
    if 0 < rules.most_burns_in_a_row < burns:
        draft.edit(draft.hazard, face=number, result=HazardResult.FREE_TURN, outcome="free turn", burns_in_a_row=0)
        draft.log(Topic.HAZARD, f"{heading}: a free turn", f"That makes {burns} burns in a row, so nothing happens.")
        return
    if rules.ignore_repeats and number == draft.hazard.face and draft.hazard.result is not HazardResult.REPEAT:
        draft.edit(draft.hazard, result=HazardResult.REPEAT, outcome="repeat, ignored", burns_in_a_row=0)
        draft.log(Topic.HAZARD, f"{heading}: ignored", "It is the same face twice running.")
        return
    has_choices = bool(face.choices) and draft.rules.choices.in_use
    is_quiet = not (effects or face.table or face.note or has_choices)
    result, outcome = (HazardResult.QUIET, "quiet") if is_quiet else (HazardResult.APPLIED, face.name)
    draft.edit(draft.hazard, face=number, result=result, outcome=outcome, burns_in_a_row=burns)
    if is_quiet and scale is Scale.TURNS:
        draft.log(Topic.HAZARD, f"{heading}: nothing happens")
    elif is_quiet:
        draft.log_bookkeeping(Topic.HAZARD, f"{heading}: quiet {_WHEN[scale]}")
    for effect in effects:
        _take_effect(draft, dice, effect, scale, heading, asked=asked)
    if face.table or face.note or has_choices:
        row = roll_on(draft, dice, face.table, RollKind.ENCOUNTERS, setting=setting_of(draft)) if face.table else None
        text = f"{face.note} {row.words if row else ''}".strip()
        draft.log(Topic.HAZARD, f"{heading}: {face.name}", text, is_prose=True)
        offer_choices(draft, capitalised(face.name), text, (*face.choices, *(row.choices if row else ()))[:MAX_CHOICES])


def _take_effect(draft: Draft, dice: Dice, effect: Effect, scale: Scale, heading: str, *, asked: bool) -> None:
    match effect:
        case Effect.ENCOUNTER:
            signs.bring_encounter(draft, dice, heading)
        case Effect.SIGN:
            signs.show_sign(draft, dice, heading, asked=asked)
        case Effect.LOCAL:
            local_effects.bring_local_effect(draft, dice, heading)
        case Effect.BURN:
            burn_step(draft, dice, f"{heading}: {'lights burn down' if tracks_light(draft) else 'effects tick'}")
        case Effect.DEPLETE:
            if tracks_light(draft):
                burn_step(draft, dice, f"{heading}: light depletes", effects=False)
            else:
                draft.log(Topic.HAZARD, f"{heading}: {_DWINDLE}")
            custom_resources.count_burn_step(draft)
        case Effect.EXPIRE:
            timers.expire_effects(draft, f"{heading}: effects expire")
        case Effect.WEARINESS:
            draft.log_bookkeeping(Topic.HAZARD, f"{heading}: weary")
            add_pending_step(draft, PendingKind.WEARINESS, scale, f"{heading}: weary")


def _minutes_to_roll(campaign: Campaign, activity: Activity) -> int | None:
    if activity.scale is not Scale.TURNS:
        return minutes_to_full_hour(campaign, activity)
    cadence = campaign.rules.hazard.every_turns * campaign.rules.time.turn_minutes
    return max(1, cadence - campaign.clock.turn_carry) if cadence else None


def _count_towards_roll(draft: Draft, dice: Dice, tick: Tick) -> None:
    in_turns = tick.activity.scale is Scale.TURNS
    if in_turns:
        restarts = tick.is_due or not draft.rules.hazard.every_turns
        draft.edit(draft.clock, turn_carry=0 if restarts else draft.clock.turn_carry + tick.minutes)
    if tick.is_due and (in_turns or draft.rules.time.hour_scale is not HourScale.NEVER):
        add_pending_step(draft, PendingKind.HAZARD_ROLL, tick.activity.scale)


HAZARD_DIE = ClockSystem(
    scales={Scale.TURNS, Scale.MOVING, Scale.WAITING},
    minutes_until_due=_minutes_to_roll,
    pass_time=_count_towards_roll,
    pending_steps={PendingKind.HAZARD_ROLL: _roll_due_hazard},
)
"""Calls for a roll every so many turns, or each hour of travel and waiting. `camp.SLEEP` calls for the night's."""


def _minutes_to_burn(campaign: Campaign, activity: Activity) -> int | None:
    return None if die_burns(campaign) else max(1, HOUR - campaign.clock.burn_carry)


def _burn_without_the_die(draft: Draft, dice: Dice, tick: Tick) -> None:
    if not die_burns(draft):
        draft.edit(draft.clock, burn_carry=0 if tick.is_due else draft.clock.burn_carry + tick.minutes)
    if tick.is_due:
        burn_step(draft, dice)


BURN_WITHOUT_THE_DIE = ClockSystem(
    scales={Scale.TURNS}, minutes_until_due=_minutes_to_burn, pass_time=_burn_without_the_die
)
"""Takes a burn step for each hour of turns, under a hazard die that has no face that burns."""
