"""The outcomes that touch characters. Each returns a sentence on those whom it changed, or nothing."""

from referee_screen.common.formatting import listed
from referee_screen.model.choices import ConditionOutcome, EffectOutcome, TimerOutcome
from referee_screen.model.clock import Timer
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.rules.party import experience, health
from referee_screen.rules.supplies import timers


def _names(who: list[Character]) -> str:
    return listed((one.name for one in who), 8) or "nobody"


def heal(draft: Draft, who: list[Character], amount: int) -> str:
    healed = [draft.edit(one, hp=hp) for one in who if (hp := health.hp_after_healing(one, amount)) != one.hp]
    return " ".join(f"{one.name} has {one.hp} of {one.full_hp} hp." for one in healed)


def change_exhaustion(draft: Draft, who: list[Character], by: int) -> str:
    after = health.shift_exhaustion(draft, who, by)
    return health.exhaustion_words(draft, [new for old, new in zip(who, after, strict=True) if new != old])


def change_fatigue(draft: Draft, who: list[Character], by: int) -> str:
    changed = [one for one in who if health.shift_fatigue(draft, one.id, by) != one]
    return f"{abs(by)} fatigue {'less' if by < 0 else 'more'} for {_names(changed)}." if changed else ""


def change_condition(draft: Draft, who: list[Character], outcome: ConditionOutcome) -> str:
    for one in who:
        if outcome.cured:
            draft.edit(one, conditions=health.without_condition(one.conditions, outcome.name))
        else:
            health.afflict(draft, one.id, outcome.name)
    changed = [one for one in who if draft.one(Character, one.id).conditions != one.conditions]
    return f"{_names(changed)}: {'no longer ' if outcome.cured else ''}{outcome.name}." if changed else ""


def start_countdown(draft: Draft, who: list[Character], outcome: EffectOutcome | TimerOutcome, count: int) -> str:
    """Starts a timer, or an effect. An effect that touches the whole party is one effect, and not one each."""
    length = max(1, min(timers.LONGEST, count)) * timers.unit_size(draft, outcome.unit)
    timer = Timer(id=1, name=outcome.name, unit=outcome.unit, length=length, left=length)
    lasting = timers.left_words(draft, timer)
    if isinstance(outcome, TimerOutcome):
        draft.put(timer.replace(id=draft.new_id()))
        return f"In {lasting}: {outcome.name}."
    is_for_all = len(who) != 1 and len(who) >= len(draft.people)
    for on in [None] if is_for_all else [one.id for one in who]:
        draft.put(timer.replace(id=draft.new_id(), is_effect=True, on=on, gives_light=outcome.gives_light))
    return f"{outcome.name if is_for_all else timers.effect_on(outcome.name, _names(who))}, for {lasting}."


def give_xp(draft: Draft, who: list[Character], xp: int) -> str:
    """It is earned like any other, so a prime score adds to it."""
    earned = experience.earn(draft, {one.id: xp for one in who}) if xp > 0 else {}
    for one in who if xp < 0 else ():
        experience.add_xp(draft, one.id, xp)
    is_plain = all(amount == xp for amount in earned.values())
    return f"{xp:,} XP for {_names(who)}." if is_plain else experience.earned_words(draft, earned)
