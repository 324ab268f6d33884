"""What a button is worth to the party, in sp: its gains less its costs, each by its chance."""

from functools import cache

from referee_screen.dice.odds import odds_of
from referee_screen.model import choices as kinds
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import AnyOutcome, Choice, Trial, Whom

A_TURN, A_HIT_POINT, AN_EXHAUSTION, A_SUPPLY, A_MEAL = 5, 15, 60, 5, 400
A_BOON, A_MISHAP = 50, 50  # anything else that is good, or bad
SAVES, PASSES = 0.3, 0.5


@cache
def mean(notation: str) -> float:
    return float(odds_of(notation).mean) if notation else 0


def _worth(outcome: AnyOutcome) -> float:
    """What an outcome is worth to one character, or to the party if it happens once. A cost is less than 0."""
    match outcome:
        case kinds.TimeOutcome():
            return mean(outcome.turns) * (A_TURN if outcome.saved else -A_TURN)
        case kinds.DamageOutcome():
            return -A_HIT_POINT * mean(outcome.amount)
        case kinds.HealingOutcome():
            return A_HIT_POINT * mean(outcome.amount)
        case kinds.ExhaustionOutcome():
            return -AN_EXHAUSTION * outcome.by
        case kinds.FatigueOutcome():
            return -A_HIT_POINT * outcome.by
        case kinds.XpOutcome():
            return mean(outcome.amount)
        case kinds.CoinOutcome():
            return mean(outcome.amount) * (-1 if outcome.paid else 1)
        case kinds.SupplyOutcome():
            return mean(outcome.amount) * (-A_SUPPLY if outcome.paid else A_SUPPLY)
        case kinds.MealOutcome():
            return A_MEAL
        case kinds.ItemOutcome():
            return mean(outcome.count) * max(mean(outcome.value), A_BOON if outcome.choices else A_SUPPLY)
        case kinds.BurnOutcome():
            return -A_SUPPLY
        case kinds.SignOutcome():
            return 0
    return A_BOON if _is_good(outcome) else -A_MISHAP


def _is_good(outcome: AnyOutcome) -> bool:
    match outcome:
        case kinds.ConditionOutcome():
            return outcome.cured
        case kinds.LightOutcome():
            return outcome.lit
        case kinds.WayOutcome():
            return outcome.change is not kinds.WayChange.CLOSED
        case kinds.AttitudeOutcome():
            return outcome.by > 0
        case kinds.MoveOutcome():
            return outcome.to in (kinds.Destination.HOMEWARD, kinds.Destination.BOREHOLE)
    good = kinds.EffectOutcome | kinds.RevealOutcome | kinds.LeadOutcome | kinds.TableOutcome | kinds.RuleOutcome
    return isinstance(outcome, good)


def has_gain(choice: Choice) -> bool:
    # What comes only of a failed roll is no gain, even if it is an effect or a roll on a table.
    return any(_worth(one) > 0 for one in (*choice.outcomes, *choice.success))


def has_cost(choice: Choice) -> bool:
    """True if it can cost more than a turn, or what that is worth."""
    costs = [worth for one in (*choice.outcomes, *choice.success) if (worth := _worth(one)) < 0]
    return -sum(costs) + sum(abs(_worth(one)) for one in choice.failure) > A_TURN


def worth_of(campaign: Campaign, choice: Choice) -> float:
    """What pressing it is worth as the party now stands. Healing is nothing to the well, nor a meal to the fed."""
    people = campaign.present
    heads = 1 if choice.whom is Whom.ONE else len(people)
    wounds = sorted((one.full_hp - one.hp for one in people), reverse=True)[:heads]

    def worth(outcome: AnyOutcome) -> float:
        if isinstance(outcome, kinds.HealingOutcome):
            return A_HIT_POINT * sum(min(wound, mean(outcome.amount)) for wound in wounds)
        if isinstance(outcome, kinds.MealOutcome):
            return A_MEAL * campaign.hunger.minutes / (60 * campaign.rules.hunger.stages[0].hours)
        is_each = outcome.touches_characters or (isinstance(outcome, kinds.CoinOutcome) and outcome.a_head)
        return _worth(outcome) * (heads if is_each else 1)

    chance = {Trial.NONE: 1, Trial.SAVE: SAVES, Trial.CHECK: PASSES, Trial.CHANCE: choice.in_six / 6}[choice.trial]
    failing = sum(-abs(worth(one)) for one in choice.failure)
    return sum(map(worth, choice.outcomes)) + chance * sum(map(worth, choice.success)) + (1 - chance) * failing


def heals(choice: Choice) -> bool:
    return any(isinstance(one, kinds.HealingOutcome) for one in (*choice.outcomes, *choice.success))
