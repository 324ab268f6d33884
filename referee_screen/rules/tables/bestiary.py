"""The bestiary of monsters: finding its creatures by name, and in a table's rows."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from referee_screen.common import plurals
from referee_screen.common.formatting import capitalised, uncapitalised
from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.in_words import DICE_OR_RANGE, is_an_amount
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.encounters.encounter import HOW_MANY
from referee_screen.model.table import Row, Table
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.tables.stat_lines import from_stat_line, has_hit_dice

_LEADING = lazy_pattern(rf"\s*\[?({DICE_OR_RANGE}|\d{{1,3}})\]?(?=\s)", re.I)
_NAME_ENDS = lazy_pattern(r"[.,;:(\n]| [-–—] | (?:AC|HD)\b")
_BRACKETED = lazy_pattern(rf"\s*\(\[?({DICE_OR_RANGE})\]?\)", re.I)


@remembered(256)
def creature_named(campaign: Campaign, name: str) -> Creature | None:
    # Working out every creature's plurals is slow. They keep its first letter, unless it is as "Ant, Giant".
    first = name.strip().casefold()[:1]
    likely = (
        one
        for one in campaign.keyed(Creature).values()
        if "," in one.name or one.name.casefold().startswith(first) or one.plural.casefold().startswith(first)
    )
    return named_among(sorted(likely, key=lambda one: one.name.casefold()), name)


def named_among(these: Iterable[Creature], name: str) -> Creature | None:
    """The creature with exactly this name, or else one whose plural or spoken name it is."""
    name = name.strip().casefold()
    found = [one for one in these if name in names_of(one.name, one.plural)]
    return min(found, key=lambda one: one.name.casefold() != name, default=None)


def as_spoken(name: str) -> str:
    """“Giant Ant” for a book's “Ant, Giant”. Any other name is unchanged."""
    found = re.fullmatch(r"([^,(]+), (?!the |of )([^,(\d]+?)(?: \([^()\d]*\))?", name, re.I)
    return f"{found[2]} {found[1]}" if found else name


@lru_cache(maxsize=16_384)
def names_of(name: str, plural: str) -> frozenset[str]:
    """All that a table's row may call a creature, in lower case."""
    several = (plural or plurals.plural(name), plurals.plural(name), plurals.plural(as_spoken(name)))
    return frozenset(one.casefold() for one in (name, as_spoken(name), *several))


def creatures(campaign: Campaign) -> list[Creature]:
    return sorted(campaign.keyed(Creature).values(), key=lambda one: one.name.casefold())


def _mentioned(campaign: Campaign, text: str) -> Creature | None:
    text = text.casefold()
    named = [
        (len(name), one)
        for one in creatures(campaign)
        for name in names_of(one.name, one.plural)
        if name in text and re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text)
    ]
    return max(named, key=lambda pair: pair[0])[1] if named else None


def made_up(name: str, number: str) -> Creature:
    """A creature that is not in the bestiary, and so has no numbers. If there may be several, its name is a plural."""
    creature = replace_or_refuse(Creature(name="?", blank=tuple(Stat)), name=name)
    one = plurals.singular(creature.name)
    return creature if number == "1" or one == creature.name else creature.replace(name=one, plural=creature.name)


class Met(NamedTuple):
    """What a row of an encounter table brings."""

    name: str
    creature: Creature
    number: str
    about: str
    is_a_creature: bool
    choices: tuple[Choice, ...] = ()  # offered only if it is a hazard

    def called(self, count: int) -> str:
        """The row's name, made to agree with the count if it is only the name of its creature."""
        return self.creature.called(count) if named_among([self.creature], self.name) else self.name


def read_row(campaign: Campaign, row: Row) -> Met:
    """Parses a row of an encounter table.

    Built-in rows have a name, and their text begins with how many. Others may say "2d6 goblins" or "Goblins (2d6)".
    """
    found = _LEADING.match(row.text) or _bracketed_number(row.text[:80]) or _LEADING.match(row.name)
    found = found if found and (is_an_amount(found.string, *found.span(1)) or found[1].isdigit()) else None
    plain = _LEADING.sub("", row.name or row.text, 1) if found else row.name or row.text
    if row.name:
        name = (_BRACKETED.sub("", plain) if _bracketed_number(plain) else plain).strip()[:120]
    else:
        name = _NAME_ENDS.split(plain.strip())[0].strip()[:60]
    name = capitalised(name) or "Something"
    creature = creature_named(campaign, name)
    if not row.name and (creature is None or plain.strip()[len(name) :].startswith(",")):
        other = _mentioned(campaign, row.text[:200])  # “Ant, Giant” is no plain ant
        if creature is None or (other and plain.strip().casefold().startswith(other.name.casefold())):
            creature = other
    about = row.text
    if found and found.string is row.text:
        about = (
            row.text[: found.start()]
            + (HOW_MANY if found.re.pattern == _LEADING.pattern else f" ({HOW_MANY})")
            + row.text[found.end() :]
        )
    number = found[1] if found else creature.number if creature else "1"
    stats = from_stat_line(made_up(name, number), row.text, campaign.rules.game) if has_hit_dice(row.text) else None
    is_a_creature = bool(creature or stats or found or not row.name)
    return Met(name, creature or stats or made_up(name, number), number, about, is_a_creature, row.choices)


def _bracketed_number(words: str) -> re.Match[str] | None:
    return _BRACKETED.search(words) if "(" in words else None  # most games never need to compile it


def split_number(words: str) -> tuple[str, str]:
    """Splits words such as "2-8 bugbears" into the dice and the name. The dice may be empty."""
    found = _LEADING.match(words)
    if found and (is_an_amount(words, *found.span(1)) or found[1].isdigit()) and words[found.end() :].strip():
        return found[1], capitalised(words[found.end() :].strip())
    return "", words


def choices_of_hazard(campaign: Campaign, name: str) -> tuple[Choice, ...]:
    """The choices of the encounter row with this name. A hazard that waits somewhere has kept only its words."""
    tables = (campaign.one(Table, id) for id in campaign.keyed(Table) if str(id).startswith("encounters"))
    return next((row.choices for table in tables for row in table.rows if row.name == name and row.choices), ())


def is_the_referees_row(campaign: Campaign, name: str) -> bool:
    """True if the name comes from the referee's tables. In the built-in ones, a bare name is a hazard."""
    tables, folded = campaign.keyed(Table).values(), name.casefold()
    if not any(folded in row.words.casefold() for table in tables if table.own for row in table.rows):
        return False
    return not any(row.name == name for table in tables if not table.own for row in table.rows)


def with_count(about: str, count: int, creature: Creature) -> str:
    """A creature's description, with the count in place of its placeholder and the words after it made to agree."""
    if count != 1:
        return re.sub(r"^(?:It|He|She) wants\b", "Each wants", about).replace(HOW_MANY, str(count))
    mark, several = re.escape(HOW_MANY), re.escape(creature.called(2))

    def just_one(found: re.Match[str]) -> str:
        return creature.name if found[1][0].isupper() else uncapitalised(creature.name)

    about = re.sub(rf"^({several})(?= \({mark}\))", just_one, about, flags=re.I)
    about = re.sub(
        rf"^{mark} ({several}|{re.escape(creature.name)})(?!\w)",
        lambda found: f"1 {just_one(found)}",
        about,
        flags=re.I,
    )
    about = re.sub(rf"^{mark} (?:of (?=the))?", lambda found: "One of " if "of" in found[0] else "One of the ", about)
    return re.sub(r"^They want\b", "This one wants", about).replace(HOW_MANY, "1")
