"""Choices that take time before they bring anything, so that giving up halfway gains nothing."""

from collections.abc import Sequence

from referee_screen.model import choices as kinds
from referee_screen.model.activity import Work
from referee_screen.model.choices import AnyOutcome, Choice
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.reference import Reference
from referee_screen.rules.choices.outcomes import carry_out, proposed
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice

_GAINS = (
    kinds.HealingOutcome,
    kinds.XpOutcome,
    kinds.MealOutcome,
    kinds.ItemOutcome,
    kinds.DepartureOutcome,
    kinds.MoveOutcome,
    kinds.RevealOutcome,
    kinds.TableOutcome,
    kinds.EffectOutcome,
    kinds.LeadOutcome,
)


def _is_price(outcome: AnyOutcome) -> bool:
    match outcome:
        case kinds.TimeOutcome():
            return not outcome.saved
        case kinds.CoinOutcome() | kinds.SupplyOutcome():
            return outcome.paid
        case kinds.LightOutcome():
            return not outcome.lit
    return isinstance(outcome, kinds.LoseItemOutcome | kinds.NoiseOutcome | kinds.BurnOutcome)


def _is_gain(outcome: AnyOutcome) -> bool:
    match outcome:
        case kinds.CoinOutcome() | kinds.SupplyOutcome():
            return not outcome.paid
        case kinds.ExhaustionOutcome() | kinds.FatigueOutcome():
            return outcome.by < 0
        case kinds.ConditionOutcome():
            return outcome.cured
        case kinds.WayOutcome():
            return outcome.change is not kinds.WayChange.CLOSED
        case kinds.AttitudeOutcome():
            return outcome.by > 0
    return isinstance(outcome, _GAINS)


def is_work(choice: Choice) -> bool:
    """True if the choice takes time whatever is rolled, and has something to be gained by it."""
    takes_time = any(isinstance(one, kinds.TimeOutcome) and not one.saved for one in choice.outcomes)
    return takes_time and any(map(_is_gain, (*choice.outcomes, *choice.success)))


def begin_choice(
    draft: Draft,
    dice: Dice,
    action: Action,
    choice: Choice,
    who: Sequence[int],
    *,
    title: str,
    source: Reference,
    topic: Topic = Topic.LOCAL,
    still_on_offer: bool = False,
) -> None:
    """Carries out a choice. If it is work, its price is paid now and the rest waits for the time to pass."""
    if not is_work(choice):
        carry_out(draft, dice, action, choice, who, title=title, source=source, topic=topic)
        return
    price = Choice(label=choice.label, whom=choice.whom, outcomes=tuple(filter(_is_price, choice.outcomes)))
    who = who or [one.id for one in proposed(draft, choice)]
    work = Work(title=title, choice=choice, who=tuple(who), source=source, topic=topic, still_on_offer=still_on_offer)
    carry_out(draft, dice, action, price, who, title=title, source=source, topic=topic, then=work)


def reward(draft: Draft, dice: Dice, action: Action, work: Work) -> None:
    """Rolls and applies what was left of a choice, for those of its workers who are still there."""
    rest = work.choice.replace(outcomes=[one for one in work.choice.outcomes if not _is_price(one)])
    if who := [one.id for one in draft.present if one.id in work.who]:
        carry_out(draft, dice, action, rest, who, title=work.title, source=work.source, topic=work.topic)
