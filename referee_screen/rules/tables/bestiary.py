"""The bestiary of monsters: editing it, and finding its creatures in a table's rows."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from referee_screen.common import plurals
from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import capitalised, listed, uncapitalised
from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.in_words import DICE_OR_RANGE, is_an_amount
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice
from referee_screen.model.draft import Draft
from referee_screen.model.encounter import HOW_MANY, Creature, Stat
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Hex, Part, Prepared, Structure
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.remembering import remembered
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import plot_names
from referee_screen.rules.tables.outcome_names import Nameable, choices_naming, follow_rename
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


class PutCreature(Action):
    creature: Creature
    was: str = ""  # its name before this edit


@rule("put-creature")
def put_creature(draft: Draft, action: PutCreature, dice: Dice) -> None:
    creature, old = action.creature, draft.get(Creature, action.was)
    draft.name_act(f"{'change' if old else 'add'} {creature.name}")
    if any(one is not old and one.name.casefold() == creature.name.casefold() for one in creatures(draft)):
        raise Refusal(f"The bestiary already has a creature called {creature.name}.")
    if creature.taint and draft.get(Table, creature.taint) is None:
        raise Refusal(f"The table “{creature.taint}” is not in this campaign.")
    # A copy of another creature keeps whatever has been changed since its line was pasted.
    if creature.stat_line not in {one.stat_line for one in ([old] if old else creatures(draft))} | {""}:
        creature = from_stat_line(creature, creature.stat_line, draft.rules.game)
    if old:
        draft.remove(old)
    draft.put(creature)
    if old and (old.name, old.plural) != (creature.name, creature.plural):
        _follow_rename(draft, old, creature)


def _follow_rename(draft: Draft, old: Creature, new: Creature) -> None:
    """Renames a creature in the built-in tables and wherever it waits. The referee's own rows stay as typed."""
    follow_rename(draft, Nameable.CREATURE, lambda name: named_among([old], name), new.name)
    plot_names.follow_creatures_rename(draft, lambda name: named_among([old], name), new.name)
    names = {old.plural: new.plural or new.name, old.name: new.name}
    built_in = [table for table in draft.keyed(Table).values() if not table.own]
    rows = {row.name for table in built_in for row in table.rows}
    names = {was: now for was, now in names.items() if was and was != now and was in rows}
    for table in built_in:
        if any(row.name in names for row in table.rows):
            draft.edit(table, rows=[row.replace(name=names.get(row.name, row.name)) for row in table.rows])

    def renamed(waiting: Prepared | None) -> Prepared | None:
        if waiting is None:
            return None
        theirs = {"creature": new.name, "plural": new.plural}
        survivors = [one.replace(**theirs) if one.creature == old.name else one for one in waiting.survivors]
        return waiting.replace(
            name=names.get(waiting.name, new.name) if is_renamed(waiting) else waiting.name, survivors=survivors
        )

    def is_renamed(waiting: Prepared | None) -> bool:
        return bool(waiting and (waiting.name in names or (waiting.by_rules and named_among([old], waiting.name))))

    for hex_ in list(draft.keyed(Hex).values()):
        if is_renamed(hex_.prepared):
            draft.edit(hex_, prepared=renamed(hex_.prepared))
    for structure in list(draft.keyed(Structure).values()):
        if any(is_renamed(room.occupants) for room in structure.rooms):
            draft.edit(structure, rooms=[room.replace(occupants=renamed(room.occupants)) for room in structure.rooms])


class RemoveCreature(Action):
    name: str


@rule("remove-creature")
def remove_creature(draft: Draft, action: RemoveCreature, dice: Dice) -> None:
    draft.name_act(f"remove {action.name}")
    creature = draft.one(Creature, action.name)
    if where := list(dict.fromkeys(_own_uses(draft, creature))):
        action.refuse_unless_overridden(f"That would leave {creature.name} with no numbers in {listed(where)}.")
    draft.remove(creature)


def _own_uses(campaign: Campaign, creature: Creature) -> Iterator[str]:
    """Where the referee has put a creature: the hexes and rooms that it waits in, and their own tables."""
    for hex_ in campaign.keyed(Hex).values():
        if hex_.prepared and named_among([creature], hex_.prepared.name):
            yield f"{hex_.place.label} of level {hex_.level}"
    for structure in campaign.keyed(Structure).values():
        for room in structure.rooms:
            may_be_own = room.own is None or Part.OCCUPANTS in room.own
            if room.occupants and may_be_own and named_among([creature], room.occupants.name):
                yield f"{structure.place_name(room.number)} in {structure.place.label} of level {structure.level}"
    names = names_of(creature.name, creature.plural)
    for table in campaign.keyed(Table).values():
        likely = (row for row in table.rows if table.own and any(name in row.words.casefold() for name in names))
        if any(read_row(campaign, row).creature == creature for row in likely):
            yield f"the table “{table.name}”"
    yield from plot_names.uses_of_creature(campaign, lambda name: named_among([creature], name))
    if campaign.rules.choices.in_use:
        yield from choices_naming(campaign, Nameable.CREATURE, lambda name: named_among([creature], name))
