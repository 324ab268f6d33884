"""A stat block as a reader finds it, before the file as a whole has shown which way its armour class runs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee_screen.common.errors import Problem
from referee_screen.common.numerals import plain_numerals
from referee_screen.model.encounters.creature import Creature
from referee_screen.rules.stat_blocks import figures
from referee_screen.rules.stat_blocks.labels import Stated, StatLabel, key_of
from referee_screen.rules.stat_blocks.plain_text import plain
from referee_screen.rules.stat_blocks.scanning import stated_in

MAX_CREATURES = 10_000

Columns = tuple[tuple[str, StatLabel], ...]
"""The heading of each column of a spreadsheet, and what it is read as."""

_OF_ATTACKS = (StatLabel.ATTACKS, StatLabel.DAMAGE)
_NONE_ROAM = (StatLabel.NUMBER, "0")  # so the next column, for the wilderness, counts
_SCORES = {"STR", "DEX", "CON", "INT", "WIS", "CHA"}
_SAVES = {*map(str.lower, _SCORES), "wil", "fort", "ref", "will", "ch", *"dwpbsci"}
_LONG_NAMES = {"strength": "STR", "dexterity": "DEX", "willpower": "WIL", "fortitude": "Fort", "reflex": "Ref"}
_LONG_NAMES |= {"constitution": "CON", "wisdom": "WIS", "charisma": "CHA"}
_LONG_NAMES |= {"death": "D", "wands": "W", "paralysis": "P", "breath": "B", "spells": "S"}


@dataclass
class FoundBlock:
    name: str
    line: int  # 0 if the file is not one of lines
    stated: Stated = field(default_factory=dict)
    stat_line: str = ""
    plural: str = ""
    notes: str = ""
    warnings: list[str] = field(default_factory=list)
    under: str = ""  # the heading above its own, which tells two of one name apart
    is_a_row: bool = False  # of a table for rolling
    is_of_a_kind: bool = False  # its hit points may be only the average of its hit dice
    columns: Columns = ()
    exported: Creature | None = None  # one of our own exports, which needs no interpreting


def check_count(count: int) -> None:
    if count > MAX_CREATURES:
        raise Problem(
            f"There are more than {MAX_CREATURES:,} creatures, which is the most that can be imported at once."
        )


def save_named(heading: str) -> str:
    """The save or score that a column or a key of this name holds, if any."""
    key = key_of(heading[:40])
    return heading.strip() if key in _SAVES else _LONG_NAMES.get(key, "")


def as_typed(cell: str) -> str:
    """A number as it was typed, before a spreadsheet or a program showed it as 3.0 or 1.8E+02."""
    number = plain_numerals(cell) if len(cell) < 16 else ""
    if re.fullmatch(r"-?\d+(?:\.0{1,2}|(?:\.\d+)?[eE][-+]\d\d)?", number):
        return f"{float(number):.15g}"
    return cell


def from_fields(fields: Iterable[tuple[str, StatLabel, str]], line: int) -> FoundBlock:
    """The block in a spreadsheet's row or a program's record: each value, after its heading and what that means."""
    found = FoundBlock("", line, is_of_a_kind=True)
    typed, notes, saves = [], [], []
    for heading, label, value in fields:
        if not (value := as_typed(value.strip())):
            continue
        if label is StatLabel.NAME and not found.name:
            found.name = plain(value[:400])
        elif label is StatLabel.NOTES:
            notes.append(value)
        elif label is StatLabel.STAT_LINE:
            typed.append(value)
            found.stated = stated_in(value) | found.stated
        else:
            words = " ".join(plain(value[:2_000]).split())
            typed.append(f"{heading.rstrip(': ')}: {value}" if heading else value)
            if label is StatLabel.OTHER and save_named(heading) and figures.whole_number(words, -99, 99) is not None:
                saves.append(f"{save_named(heading)} {words}")
            elif label in found.stated and (label in _OF_ATTACKS or (label, found.stated[label]) == _NONE_ROAM):
                found.stated[label] += f", {words}"
            elif not figures.states_nothing(words):
                found.stated.setdefault(label, words)
    if saves and not figures.saves(found.stated.get(StatLabel.SAVES, "")).keys() - _SCORES:
        found.stated[StatLabel.SAVES] = ", ".join(saves)
    found.stat_line, found.notes = "\n".join(typed), "\n\n".join(notes)
    return found
