"""Reads Foundry VTT's RollTable JSON, and the JSON that `referee-screen tables` prints."""

import re
from typing import Any

from referee_screen.common.errors import Problem
from referee_screen.dice.notation import is_dice
from referee_screen.importers.parsing.markup import from_html
from referee_screen.importers.parsing.parsed_table import (
    ParsedRow,
    ParsedTable,
    TableContext,
    by_key,
    by_weight,
    check_rows,
)
from referee_screen.importers.parsing.roll_ranges import RollRange, canonical, implied_dice, one_die
from referee_screen.importers.parsing.source import LONGEST_TEXT, Source, clean, json_of, quoted
from referee_screen.model.table import Row

_ROWS = ("results", "entries", "rows")
_LINK = re.compile(r"(@\w{1,30}|&[Rr]eference)\[((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,400}+)\](?:\{([^{}]{0,400})\})?")
_UNLABELLED = re.compile(r"@\w{1,30}\[(?:[\w.-]{0,200}\.)?[A-Za-z0-9]{16}\](?!\{)")
_ROLL = re.compile(r"\[\[(?:/\w+ )?((?:[^\[\]]|\[[^\[\]]{0,40}\]){1,200})\]\](?:\{([^{}]{0,200})\})?")


def json_tables(source: Source) -> list[ParsedTable]:
    if source.text.count('"results"') == 1:  # counting is much quicker than parsing
        check_rows(source.text.count('"range":'), 1)
    data = json_of(source)
    if isinstance(data, dict) and isinstance(pack := data.get("entries"), list) and any(map(_is_table, pack)):
        data = pack
    if isinstance(data, dict) and not _is_table(data):
        data = next((value for key, value in data.items() if key in ("tables", "items")), list(data.values()))
    if (
        isinstance(data, list)
        and len(data) > 1
        and all(isinstance(one, str) for one in data)
        and source.text.lstrip()[0] == "["
    ):
        check_rows(len(data), 1)
        return [by_weight([ParsedRow(1, _words(one)) for one in data], TableContext())]
    tables = [one for one in (data if isinstance(data, list) else [data]) if _is_table(one)]
    if not tables:
        raise Problem(f"{source.display_name} is JSON, but not a Foundry RollTable: it has no list of “results”.")
    found = [table for table in map(_table, tables) if table]
    empty = [f"The table {quoted(_words(one.get('name')))} has no results." for one in tables if not _results(one)]
    if not found:
        raise Problem(empty[0] if empty else f"{source.display_name} has no results that can be read.")
    found[0].warnings += empty
    return found


def _is_table(data: Any) -> bool:
    return isinstance(data, dict) and any(isinstance(data.get(key), list) for key in _ROWS)


def _results(table: dict[str, Any]) -> list[Any]:
    return list(next(table[key] for key in _ROWS if isinstance(table.get(key), list)))


def _whole(value: Any) -> int | None:
    found = re.fullmatch(r"\s*(-?[0-9]{1,9})(\.0*)?\s*", str(value)) if isinstance(value, int | float | str) else None
    return int(found[1]) if found else None


def _words(value: Any) -> str:
    """Foundry's rich text as plain text, with its links as their labels and its inline rolls as [dice]."""
    if not isinstance(value, str):
        return "" if _whole(value) is None else str(value)
    if len(value) > LONGEST_TEXT:
        raise Problem(f"The text {quoted(value)} has more than {LONGEST_TEXT:,} characters.")
    return _ROLL.sub(_inline, _LINK.sub(_linked, from_html(clean(value))))


def _linked(link: re.Match[str]) -> str:
    if link[3]:
        return link[3]
    if link[1] == "@Damage":  # as in 2d6[fire]
        return " ".join(re.sub(r"[\[\]]", " ", link[2]).split())
    return link[2].rpartition(".")[2]


def _inline(roll: re.Match[str]) -> str:
    dice = re.sub(r"\[[^\]]*\]|#.*", "", roll[1]).strip()
    if not is_dice(dice):
        return roll[2] or dice
    label = roll[2] or ""
    return f"[{dice}]" if not label or is_dice(label) else f"{label} ([{dice}])"


def _entry(result: dict[str, Any], number: int, once: bool) -> ParsedRow:
    if "low" in result:
        return ParsedRow(number, clean(str(result.get("text") or "")))
    name = _words(result.get("name"))
    text = _words(result.get("description")) or _words(result.get("text"))
    target = " ".join(str(result.get(key)) for key in ("documentUuid", "documentCollection", "collection"))
    if "RollTable" in target and not set("[]|") & set(name or text) and 0 < len(name or text) <= 120:
        name, text = "", f"[{name}] {text}".strip() if name else f"[{text}]"
    if not text or name == text:
        name, text = "", name
    return ParsedRow(number, text, name=name, more={"once": True} if once else {})


def _table(data: dict[str, Any]) -> ParsedTable | None:
    name, results = _words(data.get("name")), _results(data)
    check_rows(len(results), 1, name)
    entries, unranged, warnings = [], [], []
    for number, result in enumerate(results, 1):
        result = {"text": result} if isinstance(result, str) else result
        if not isinstance(result, dict):
            warnings.append(f"Result {number:,} was left out, as it is not a result: {quoted(str(result))}.")
            continue
        entry = _entry(result, number, data.get("replacement") is False)
        entry.weight = max(1, _whole(result.get("weight")) or 1)
        ends = result.get("range") or [
            result.get("rangeL", result.get("low")),
            result.get("rangeH", result.get("high")),
        ]
        numbers = [end for end in map(_whole, ends) if end is not None] if isinstance(ends, list) else []
        if len(numbers) == 2:
            entry.key = RollRange(min(numbers), max(numbers))
            entries.append(entry)
        else:
            unranged.append(entry)
        if _UNLABELLED.search(" ".join(str(result.get(key)) for key in ("text", "description"))):
            warnings.append(f"Result {number:,} has a link with no label, so it shows only Foundry’s id for it.")
        if not entry.text:
            warnings.append(f"Result {number:,} has no words.")
    formula = data.get("formula") or data.get("dice") or ""
    formula = clean(formula).strip() if isinstance(formula, str) else ""
    if entries and all(entry.key == RollRange(0, 0) for entry in entries):
        found = _each_by_chance(entries + unranged)
    elif entries:
        entries.sort(key=lambda entry: entry.key)
        dice = canonical(formula) if is_dice(formula) else implied_dice([entry.key for entry in entries])
        if dice in ("d66", "d666") and data.get("formula") and entries[0].key.low == 1:
            dice = one_die(int(dice[1:]))  # to Foundry it is one die, of that many sides
        found = by_key(entries, TableContext(), exact=dice) if dice else by_weight(entries, TableContext())
        if not dice:
            warnings.append("No dice fit its ranges, so its results were numbered by weight.")
        elif formula and not is_dice(formula):
            warnings.append(f"Its formula {quoted(formula)} is not dice that can be rolled here, so {dice} is used.")
        warnings += [f"Result {one.line:,} was left out, as it has no range: {quoted(one.text)}." for one in unranged]
    elif unranged:
        found = by_weight(unranged, TableContext())
        warnings.append("Its results have no ranges, so they were numbered by weight.")
    else:
        return None
    found.name, found.notes = name, _words(data.get("description") or data.get("notes"))
    found.warnings += warnings
    return found


def _each_by_chance(entries: list[ParsedRow]) -> ParsedTable:
    """The stand-in for a Foundry table whose results are each checked separately, by percentage."""
    lines = [f"{entry.weight}%: {entry.row(0, 0).words}" for entry in entries]
    rows = [Row(low=at, high=at, text=line) for at, line in enumerate(lines, 1)]
    warning = (
        "This is not a one-roll table: every range is 0 to 0, so each result is meant to be checked separately. "
        "Each row shows its weight as a percentage chance."
    )
    return ParsedTable("", 1, implied_dice([RollRange(1, len(rows))]), rows, [warning], doubtful=True)
