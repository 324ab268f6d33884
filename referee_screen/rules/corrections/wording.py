"""Saying exactly what the opposite of an act changes."""

from collections import Counter
from collections.abc import Iterator

from pydantic import JsonValue

from referee_screen.common.formatting import capitalised, listed, or_blank
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer
from referee_screen.model.party import Expedition, Light, Party
from referee_screen.model.reference import Reference, ReferenceKind, to_character
from referee_screen.rules.core.references import name_of
from referee_screen.rules.corrections.differences import Differences, FieldDifference
from referee_screen.rules.items.stowing import supply_words
from referee_screen.rules.supplies import timers
from referee_screen.rules.supplies.light import light_name


def field_name(campaign: Campaign, one: FieldDifference) -> str:
    """The field and whose it is, as in "Ilse, hit points"."""
    owner = one.owner
    if one.kind == Light.kind:
        light = campaign.get(Light, one.id)
        owner = light_name(campaign, light) if light else "a light"
    elif one.kind == Expedition.kind:
        owner = f"expedition {one.id}"
    return capitalised(", ".join(filter(None, (owner, one.key or one.spec.words))))


def running_name(campaign: Campaign, one: Timer | Light) -> str:
    return capitalised(timers.timer_name(campaign, one) if isinstance(one, Timer) else light_name(campaign, one))


def place_words(campaign: Campaign, place: Reference) -> str:
    return f"{'with' if place.kind is ReferenceKind.CHARACTER else 'in'} {name_of(campaign, place)}"


def starting_amount(campaign: Campaign, one: FieldDifference) -> int | None:
    """What a number of a mapping is while it is absent: a stock's starting amount, or None for a blank score."""
    stocks = campaign.rules.resources.others if one.kind == Party.kind else ()
    return next((stock.starting for stock in stocks if stock.name == one.key), None)


def sentences(campaign: Campaign, differences: Differences) -> list[str]:
    """A sentence for each difference. Those that would be the same are counted."""
    alike = Counter(_phrases(campaign, differences))
    return [f"{words}." if count == 1 else f"{words} (× {count})." for words, count in alike.items()]


def _phrases(campaign: Campaign, differences: Differences) -> Iterator[str]:
    for field in differences.fields:
        yield _field_words(campaign, field)
    for item in differences.items:
        if item.was and item.became:
            yield f"{item.became.name}: back {place_words(campaign, item.became.place)}"
        elif item.became:
            yield f"{item.became.name}: restored, {place_words(campaign, item.became.place)}"
        elif item.was:
            yield f"{item.was.name}: no longer {place_words(campaign, item.was.place)}"
    for line in differences.gear:
        bearer = name_of(campaign, to_character(line.bearer))
        words = f"{line.name}: {'restored,' if line.became > line.was else 'no longer'} with {bearer}"
        yield from [words] * abs(line.became - line.was)
    for heap in differences.heaps:
        more = "more" if heap.amount > 0 else "less"
        what = supply_words(campaign, heap.supply, abs(heap.amount))
        yield f"Lying {place_words(campaign, heap.place)}: {what} {more}"
    for one in differences.ended:
        yield f"{running_name(campaign, one)}: {'ended' if isinstance(one, Timer) else 'taken away'}"
    for one in differences.begun:
        left = f", with {timers.left_words(campaign, one)} left" if isinstance(one, Timer) else ""
        yield f"{running_name(campaign, one)}: restored{left}"


def _field_words(campaign: Campaign, one: FieldDifference) -> str:
    was, became = one.was, one.became
    if isinstance(became, bool):
        owner = field_name(campaign, one).removesuffix(f", {one.spec.words}")
        return f"{owner}: {'now' if became else 'no longer'} {one.spec.words}"
    if was is None and one.key:
        was = starting_amount(campaign, one)
    return f"{field_name(campaign, one)}: {_value_words(was)} → {_value_words(became)}"


def _value_words(value: JsonValue) -> str:
    if isinstance(value, dict):
        return str(value.get("name", "set"))
    if isinstance(value, list):
        names = [one for one in value if isinstance(one, str)]
        return listed(names, 99) if names else str(len(value) or "none")
    return f"{value:,}" if isinstance(value, int) else or_blank(value)
