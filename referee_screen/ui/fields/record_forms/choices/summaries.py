"""Choices and treasure in a line or two, for the places from which their editors are opened."""

from collections.abc import Sequence

from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice, CoinOutcome
from referee_screen.rules.choices.wording import choice_words, outcome_words
from referee_screen.rules.items.treasure_words import Part


def choice_summary(campaign: Campaign, choice: Choice) -> str:
    """Such as "Jump clear: Save, or 1d6 damage."."""
    words = choice_words(campaign, choice)
    return f"{choice.label}: {words}" if words else choice.label


def treasure_summary(campaign: Campaign, parts: Sequence[Part]) -> str:
    """Such as "2,120 sp, and Silver cup (1 slot, 500 sp)"."""
    amounts = [part.amount for part in parts if isinstance(part, CoinOutcome)]
    numbers = [int(amount) for amount in amounts if amount.isdigit()]
    money, dice = campaign.rules.money, [amount for amount in amounts if not amount.isdigit()]
    sums = [money.in_a_field(sum(numbers))] if numbers else []
    coin = [money.words(" + ".join((*sums, *dice)) if dice else sum(numbers))] if amounts else []
    *first, last = [*coin, *(outcome_words(campaign, one) for one in parts if not isinstance(one, CoinOutcome))] or [""]
    return f"{', '.join(first)}, and {last}" if first else last
