"""Filling the blanks of a plot's texts, such as `{place}`, with the names of real things."""

import math
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from referee_screen.common.formatting import NUMBER_WORDS, capitalised, uncapitalised
from referee_screen.hexes import layout
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.record import Frozen
from referee_screen.model.reference import Reference, to_hex
from referee_screen.rules.core.links import link
from referee_screen.rules.tables import bestiary

F = TypeVar("F", bound=Frozen)
Blanks = Mapping[str, str]

_BLANK = re.compile(r"(\b[Aa] )?\{(\w+)\}")
_POINTS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_NUMBERS = ("one hex", *(f"{number} hexes" for number in NUMBER_WORDS[2:9]))
_SHORT_FIELDS = ("name", "label")
_LONGEST_NAME = 120


def fill(text: str, blanks: Blanks) -> str:
    """The text with its blanks filled. One that is not known is left as it is."""

    def filled(found: re.Match[str]) -> str:
        if (words := blanks.get(found[2])) is None:
            return found[0]
        if found[1]:
            return f"{found[1][0]}{'n' if re.match('[aeiou]', words, re.I) else ''} {words}"
        before = text[: found.start()].rstrip(" “")
        return capitalised(words) if not before or before[-1] in ".!?" else words

    return _BLANK.sub(filled, text)


def fill_throughout(value: F, blanks: Blanks) -> F:
    """A plot, or a part of one, with the blanks of all its texts filled."""

    def filled(part: Any, field: str = "") -> Any:
        if isinstance(part, str):
            return fill(part, blanks)[: _LONGEST_NAME if field in _SHORT_FIELDS else None]
        if isinstance(part, dict):
            return {name: filled(one, name) for name, one in part.items()}
        return [filled(one) for one in part] if isinstance(part, list) else part

    return value.model_validate(filled(value.stored_fields()))


def named(draft: Draft, thing: Reference) -> str:
    """A link for a blank. Its words may reach the players, so they are never a hidden name."""
    return link(draft, thing, spoken=True)


def mid_sentence(name: str) -> str:
    """A name for the middle of a sentence. One with a capital further on is taken to be a proper name."""
    return name if any(map(str.isupper, name[1:])) else uncapitalised(name)


def foes_name(campaign: Campaign, name: str, number: str) -> str:
    creature = bestiary.creature_named(campaign, name) or bestiary.made_up(name, number)
    return mid_sentence(creature.called(1 if number == "1" else 2))


def directions(draft: Draft, start: Reference, end: Reference) -> str:
    """The way from one place to another as a dweller gives it: "two hexes north of Cinder Row (5149)"."""
    here, there = start.hex_key[1], end.hex_key[1]
    origin = named(draft, to_hex(*start.hex_key))
    if here == there:
        return f"in {origin}"
    return f"{bearing(here, there)} of {origin}"


def bearing(here: Place, there: Place) -> str:
    """Such as "two hexes north"."""
    (x, y), (far_x, far_y), distance = layout.centre(here), layout.centre(there), here.distance(there)
    point = _POINTS[round(math.atan2(far_y - y, far_x - x) / math.tau * len(_POINTS)) % len(_POINTS)]
    return f"{_NUMBERS[distance - 1] if distance <= len(_NUMBERS) else f'{distance} hexes'} {point}"
