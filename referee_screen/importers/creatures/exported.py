"""Writes creatures as Markdown and CSV with every field, and reads those forms back exactly."""

import re
from collections.abc import Iterable, Sequence

from pydantic import ValidationError

from referee_screen.importers.creatures.found import FoundBlock, as_typed, check_count
from referee_screen.importers.parsing.markup import escaped
from referee_screen.importers.parsing.source import check_length, quoted
from referee_screen.importers.parsing.spreadsheets import SheetRow, csv_of
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.rules.stat_blocks.labels import key_of

NOT_KNOWN = "?"
_RISING = "Armour class (always rising)"  # no book has this heading, so it also marks the form as ours
_FIRST = ("name", "number", "hit_dice", "hit_points", "armour_class", "attack_bonus", "attacks", "damage", "movement")
_WRITTEN = [name for name in (*_FIRST, *Creature.model_fields) if name not in ("blank", "picture")]
_HEADINGS = {name: name.replace("_", " ").capitalize() for name in _WRITTEN}
_HEADINGS |= {"number": "Number appearing", "armour_class": _RISING, "armour": "Armour die", "xp": "XP"}
_FIELDS = {key_of(heading): name for name, heading in _HEADINGS.items()}
_STATS = {stat.value: stat for stat in Stat}
_ROW = re.compile(r"\|((?:[^|\\]|\\.)*)\|((?:[^|\\]|\\.)*)\|\s*")


def _written(creature: Creature, name: str) -> str:
    value = getattr(creature, name)
    if _STATS.get(name) in creature.blank:
        return NOT_KNOWN
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return "\n".join(f"{save}: {number}" for save, number in value.items())
    return "\n".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def as_csv(creatures: Sequence[Creature]) -> str:
    """The creatures as CSV, with a row for each."""
    rows = ([_written(creature, name) for name in _HEADINGS] for creature in creatures)
    return csv_of([_HEADINGS.values(), *rows])


def as_markdown(creatures: Sequence[Creature]) -> str:
    """For each creature a heading, a table of whatever is not as usual, and its notes as a quotation."""
    parts, usual = [], Creature(name="?")
    for creature in creatures:
        rows = [
            f"| {heading} | {escaped(_written(creature, name))} |"
            for name, heading in _HEADINGS.items()
            if name not in ("name", "notes") and (name in _STATS or getattr(creature, name) != getattr(usual, name))
        ]
        parts += [f"## {escaped(creature.name)}", "\n".join(["| | |", "| --- | --- |", *rows])]
        if creature.notes:
            parts.append("\n".join(f"> {line}" if line else ">" for line in creature.notes.split("\n")))
    return "\n\n".join(parts) + "\n"


def is_ours(headings: Iterable[str]) -> bool:
    return key_of(_RISING) in map(key_of, headings)


def is_our_markdown(text: str) -> bool:
    return bool(re.search(rf"^\| *{re.escape(_RISING)} *\|", text, re.I | re.M))


def from_row(headings: Sequence[str], row: SheetRow) -> FoundBlock:
    return _read(zip(headings, row.cells, strict=False), row.number)


def from_markdown(section: str, line: int) -> FoundBlock:
    """The creature under one heading."""
    heading, *lines = section.split("\n")
    fields = [("Name", _unescaped(heading.lstrip("#")))]
    notes = []
    for text in lines:
        if not (row := _ROW.fullmatch(text)):
            notes += [re.sub("^> ?", "", text)] if text.strip() else []
        elif row[1].strip(" -:"):
            fields.append((row[1].strip(), _unescaped(row[2])))
    return _read([*fields, ("Notes", "\n".join(notes))], line)


def sections(text: str) -> Iterable[tuple[int, str]]:
    """The text under each heading of the level that we write, with the number of its first line."""
    line = 1
    for count, section in enumerate(re.split(r"^(?=## )", text, flags=re.M)):
        check_count(count)
        yield line, section
        line += section.count("\n")


def _unescaped(text: str) -> str:
    return re.sub(r"\\([^\w\s]|_)|<br>", lambda found: found[1] or "\n", text.strip())


def _value(name: str, text: str) -> object:
    usual = Creature.model_fields[name].default
    if isinstance(usual, dict):
        return {save.strip(): number for save, _, number in (line.rpartition(":") for line in text.split("\n"))}
    if isinstance(usual, tuple):
        return text.split("\n")
    if name in _STATS or not isinstance(usual, str):
        return as_typed(text)
    return text.lower() if name == "stops_for" else text


def _read(fields: Iterable[tuple[str, str]], line: int) -> FoundBlock:
    """A creature from its fields. The file may have been edited since it was written."""
    values: dict[str, object] = {}
    typed, others, warnings = {}, [], []
    for heading, text in fields:
        check_length(text, line)
        if (name := _FIELDS.get(key_of(heading))) is None:
            others += [f"{heading}: {text}"] if text else []
        else:
            typed[name] = text
            if text and not (name in _STATS and text == NOT_KNOWN):
                values[name] = _value(name, text)
    try:
        Creature.model_validate({"name": "?"} | values)
    except ValidationError as error:
        for name in dict.fromkeys(str(fault["loc"][0]) for fault in error.errors()):
            warnings.append(f"{_HEADINGS[name]} {quoted(typed[name])} cannot be used, and was left out.")
            del values[name]
    # With no armour class of its own, one of our creatures has it worked out, which is not the same as not known.
    worked_out = {"armour_class"} if typed.get("armour_class") == "" else set()
    blank = [stat for name, stat in _STATS.items() if name not in values.keys() | worked_out]
    notes = "\n\n".join(filter(None, [str(values.get("notes", "")), *others]))
    creature = Creature.model_validate({"name": "?"} | values | {"blank": blank, "notes": notes})
    return FoundBlock(str(values.get("name", "")), line, warnings=warnings, exported=creature)
