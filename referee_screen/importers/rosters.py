"""Reads the characters in a spreadsheet, a Markdown table, or the Purple Sorcerer generator's text or JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import Any

from referee_screen.errors import Problem
from referee_screen.importers import sheets
from referee_screen.importers.characters import SCORES, Newcomer, field_of, newcomer
from referee_screen.importers.markup import from_markdown
from referee_screen.importers.sheets import Line
from referee_screen.importers.source import Source, check_length, clean, json_of, looks_like_json, quoted
from referee_screen.model.party import MOST_CHARACTERS

_PAIR = re.compile(r"\s*([^\W_][^:,;\t|]{0,39}):(.*)")
_MOST_LINES = MOST_CHARACTERS * 200
_TOTALS = ("total", "totals", "sum", "average", "averages", "mean", "grand total")


def read_roster(source: Source) -> list[Newcomer]:
    found = list(islice(_newcomers(source), MOST_CHARACTERS + 1))
    if len(found) > MOST_CHARACTERS:
        raise _too_many(source)
    if not found:
        wanted = "a header row such as “name, class, hp, STR”, and a row for each character"
        raise Problem(f"{source.shown} has no characters in it. A roster needs {wanted}.")
    found[0].warnings[:0] = source.warnings
    # The generator gives no names, so each goes by its trade until the player thinks of one.
    stand_ins = Counter(one.career or one.calling or "Character" for one in found if not one.name)
    seen: Counter[str] = Counter()
    for one in found:
        if not one.name:
            seen[name := one.career or one.calling or "Character"] += 1
            one.name = f"{name[:110]} {seen[name]}" if stand_ins[name] > 1 else name
    return found


def _too_many(source: Source) -> Problem:
    return Problem(f"{source.shown} has more than {MOST_CHARACTERS} characters, the most that a campaign can have.")


def _newcomers(source: Source) -> Iterator[Newcomer]:
    if source.workbook:
        return chain.from_iterable(_in_grid(lines) for _, lines in sheets.workbook_sheets(source))
    if looks_like_json(source):
        if '"results"' in source.text and '"range"' in source.text:
            raise Problem(f"{source.shown} is a Foundry table, not a roster.")
        if max(map(source.text.count, ('"occTitle"', '"strengthScore"'))) > MOST_CHARACTERS:
            raise _too_many(source)
        return _in_json(json_of(source))
    top = source.text[:20_000].split("\n")[:60]
    labelled = {field_of(pair[1]) for line in top if (pair := _PAIR.match(line.replace("*", "")))} - {"", "notes"}
    headers = {mark: max(_known(line.split(mark)) for line in top) for mark in ",;\t|"}
    mark = max(headers, key=lambda mark: headers[mark])
    if len(labelled) >= 2 and len(labelled) > headers[mark]:
        return _in_text(source.text)
    if headers[mark] < 2:
        mark = sheets.separator_of(source) or sheets.NONE
    lines = sheets.csv_lines(source, mark)
    if mark == "|":
        lines = (
            Line(line.number, [from_markdown(cell[:2_000]) if len(cell) < 2_000 else cell for cell in line.cells])
            for line in lines
            if not re.fullmatch(r"[-:+= ]*", "".join(line.cells))
        )
    return _in_grid(lines)


def _known(cells: Iterable[str]) -> int:
    return len({field_of(cell[:80]) for cell in islice(cells, sheets.MOST_COLUMNS)} - {""})


def _in_grid(rows: Iterable[Line]) -> Iterator[Newcomer]:
    lines = (Line(line.number, [*map(sheets.tidied, line.cells)]) for line in rows if any(map(str.strip, line.cells)))
    top = list(islice(lines, 60))
    if not top:
        return
    at = max(range(len(top)), key=lambda at: _known(top[at].cells))
    across = _known(top[at].cells)
    if _known(line.cells[0] for line in top) > max(across, 2):  # a column for each character
        top += islice(lines, 1_000)
        for index, cells in enumerate(islice(zip_longest(*(line.cells for line in top), fillvalue=""), 1, None), 2):
            if any(cells):
                labels = [line.cells[0] or ("Name" if line is top[0] else "") for line in top]
                yield newcomer(zip(labels, cells, strict=True), f"Column {index}")
        return
    header = top[at].cells
    if not across or (
        across == 1 and "name" not in map(field_of, header) and not set(map(field_of, header)) & {*SCORES, "hp"}
    ):
        return
    if "name" not in map(field_of, header):
        spare = next(
            (index for index, label in enumerate(header) if label.lower() in ("player", "who")),
            0 if not header[0] else None,
        )
        header = [
            ("Name" if index == spare and (label or any(line.cells[0] for line in top[at + 1 :])) else label)
            for index, label in enumerate(header)
        ]
    yield from _rows(header, chain(top[at + 1 :], lines))


def _rows(header: list[str], lines: Iterable[Line]) -> Iterator[Newcomer]:
    last, skipped = None, []
    numeric = [at for at, label in enumerate(header) if field_of(label) in (*SCORES, "hp", "level", "speed")]
    for count, line in enumerate(lines):
        for cell in line.cells:
            check_length(cell, line.number)
        made = newcomer(zip_longest(header, line.cells, fillvalue=""), f"Line {line.number:,}")
        figures = [line.cells[at] for at in numeric if at < len(line.cells) and line.cells[at]]
        units = count == 0 and not made.name and figures and not any(map(str.isdigit, "".join(figures)))
        if line.cells == header and count < _MOST_LINES:
            continue
        if (
            units or line.filled[0].lower().rstrip(":") in _TOTALS or line.filled[0].startswith("# ")
        ) and count < 1_000:
            skipped.append(
                f"Line {line.number:,} is not a character, and was left out: {quoted(' '.join(line.filled))}."
            )
            continue
        if any(line.cells[len(header) :]):
            made.warnings.append(f"Line {line.number:,} has more cells than the header, so check that they line up.")
        if not made.name and "name" in map(field_of, header):
            made.warnings.append(f"Line {line.number:,} has no name.")
        made.warnings[:0], skipped = skipped, []
        yield (last := made)
    if last:
        last.warnings += skipped


def _in_text(text: str) -> Iterator[Newcomer]:
    """Lines of “Label: value”. A character ends where its first label comes round again."""
    pairs: list[tuple[str, str]] = []
    seen: set[str] = set()
    first, start = "", 0
    for number, line in enumerate(text.split("\n", _MOST_LINES), 1):
        if number > _MOST_LINES:
            raise Problem(f"A roster can have at most {_MOST_LINES:,} lines, for {MOST_CHARACTERS} characters.")
        check_length(line, number)
        for label, value in _pairs(line.replace("**", "").strip()):
            what = field_of(label)
            first = first or what
            if what and what in seen and (what == first or what in ("name", "Strength")):
                yield newcomer(pairs, f"The character on line {start:,}")
                pairs, seen = [], set()
            if first:  # above the first character are the generator's settings
                start = start if pairs else number
                seen.add(what)
                pairs.append((label, value))
                if label.lower().startswith("0-level"):
                    pairs.append(("Level", "0"))
    if pairs:
        yield newcomer(pairs, f"The character on line {start:,}")


def _pairs(line: str) -> Iterator[tuple[str, str]]:
    if line.lower().startswith(("generator settings", "source:")) or not any(map(str.isalnum, line)):
        return
    parts = re.split(r"[;,|] *(?=[^\W\d][\w ]{0,15}: *[-+−0-9])", line)
    for part in parts:
        pair = _PAIR.match(part)
        yield (pair[1].strip(), pair[2].strip()) if pair else ("", part.strip())


def _in_json(data: Any) -> Iterator[Newcomer]:
    if isinstance(data, dict):
        data = next((value for key, value in data.items() if key.lower() in ("characters", "party", "roster")), [data])
    for number, record in enumerate(data if isinstance(data, list) else [], 1):
        if not isinstance(record, dict):
            raise Problem(f"Character {number} is not a set of labelled values: {quoted(str(record))}.")
        pairs = list(_flattened(record))
        if not _known(label for label, _ in pairs):
            raise Problem(f"Entry {number} is not a character: it has no name, occupation, hit points or scores.")
        if "occTitle" in record and "level" not in record:
            pairs.append(("Level", "0"))
        yield newcomer(pairs, f"Character {number}")


def _flattened(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for label, value in record.items():
        if isinstance(value, dict) and label.lower() in ("scores", "stats", "abilities", "attributes"):
            yield from ((clean(name), _shown(score)) for name, score in value.items())
        elif isinstance(value, list):
            yield from (("item" if field_of(label) == "items" else clean(label), _shown(one)) for one in value)
        elif re.fullmatch(r"equipment[0-9]*", label):
            yield "item", _shown(value)
        else:
            yield clean(label), _shown(value)


def _shown(value: Any) -> str:
    text = "" if value is None else clean(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    check_length(text, 1)
    return text.strip()
