"""The entry point for importing creatures: works out the format of a file or a paste, and calls its reader."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from referee_screen.common import plurals
from referee_screen.common.errors import Problem
from referee_screen.importers.creatures import exported, foundry, grids, names, records
from referee_screen.importers.creatures.document_lines import from_cells, lines_of
from referee_screen.importers.creatures.documents import blocks_in
from referee_screen.importers.creatures.found import Columns, FoundBlock, check_count
from referee_screen.importers.parsing import spreadsheets
from referee_screen.importers.parsing.html_tables import is_page, page_as_markdown
from referee_screen.importers.parsing.source import LONGEST_TEXT, Source, json_of, looks_like_json, quoted
from referee_screen.importers.parsing.spreadsheets import SheetRow
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset.game import GameRules
from referee_screen.rules.stat_blocks.block import StatBlock, most_fall, read_block
from referee_screen.rules.stat_blocks.labels import StatLabel
from referee_screen.rules.tables.bestiary import as_spoken
from referee_screen.rules.tables.stat_lines import falls_in, with_block

UNNAMED = "Unnamed creature"
_AN_ARMOUR_CLASS = re.compile(r"\b(?:ac|armou?r class)\W{0,6}\d", re.I)
_YAML_LIST = re.compile(r"(?:(?:#.*|---|\w+:)? *\n)* *- +name: .*\n +\w+: ", re.I)


@dataclass(frozen=True)
class ImportableCreature:
    """A creature that was found, with what the preview says about it."""

    creature: Creature
    block: StatBlock
    warnings: tuple[str, ...]
    falling: bool | None  # how its armour class was read, if that is a lone number
    columns: Columns  # of the spreadsheet that it came from


def read_creatures(
    source: Source, game: GameRules | None = None, *, falling: bool | None = None, chosen: grids.Chosen | None = None
) -> list[ImportableCreature]:
    """All the creatures in the source, or a Problem if it has none.

    `falling` overrules the way that the file shows lone armour classes to run. `chosen` says what some columns of a
    spreadsheet are. If it is given, even empty, a spreadsheet with no heading that we know is read too.
    """
    found, game = find_blocks(source, chosen), game or GameRules()
    if not found:
        wanted = "A creature needs a name, with its hit dice, hit points or armour class, as in “Ogre: AC 5, HD 4+1”"
        raise Problem(f"{source.display_name} has no stat block in it. {wanted}.")
    check_count(len(found))
    found = _named(found, source.name if len(found) == 1 else "")
    found[0].warnings[:0] = source.warnings
    blocks = [_block(one) for one in found]
    usually = most_fall([block for one, block in zip(found, blocks, strict=True) if not one.exported])
    usually = falls_in(game) if usually is None else usually
    return [_importable(one, block, game, falling, usually) for one, block in zip(found, blocks, strict=True)]


def find_blocks(source: Source, chosen: grids.Chosen | None = None) -> list[FoundBlock]:
    """Detects the format, and finds the stat blocks with the reader for it."""
    if source.workbook:
        sheets = [_filled(rows) for _, rows in spreadsheets.workbook_sheets(source)]
        found = [one for rows in sheets for one in _in_sheet(rows, chosen or {})]
        return found or [one for rows in sheets[:1] for one in _in_strange_sheet(rows, chosen)]
    text = source.text
    if looks_like_json(source):
        return _in_records(json_of(source))
    if exported.is_our_markdown(text):
        return _in_our_markdown(text)
    is_yaml = source.suffix in (".yaml", ".yml") or _YAML_LIST.match(text[:2_000])
    if is_yaml and (found := _in_records(records.yaml_of(text))):
        return found
    if separator := _separator(source):
        rows = _filled(spreadsheets.csv_lines(source, separator))
        return _in_sheet(rows, chosen or {}) or _in_strange_sheet(rows, chosen)
    check_count(sum(1 for _ in _AN_ARMOUR_CLASS.finditer(text)))  # counting is much quicker than reading
    found = blocks_in(lines_of(page_as_markdown(text) if is_page(text[:200_000]) else text, chosen or {}))
    if not found and chosen is not None and (separator := spreadsheets.separator_of(source)) == "\t":
        return _in_strange_sheet(_filled(spreadsheets.csv_lines(source, separator)), chosen)
    return found


def _in_records(data: object) -> list[FoundBlock]:
    if actors := foundry.actors_in(data):
        return foundry.from_actors(actors)
    found = []
    for record in records.records_in(data):
        found.append(records.from_record(record, 0))
        check_count(len(found))
    return found


def _in_our_markdown(text: str) -> list[FoundBlock]:
    found = []
    for line, section in exported.sections(text):
        if exported.is_our_markdown(section) and section.startswith("## "):
            found.append(exported.from_markdown(section, line))
        else:  # added since it was exported
            found += [replace(one, line=one.line + line - 1) for one in blocks_in(lines_of(section, {}))]
    return found


def _separator(source: Source) -> str:
    """The delimiter of a spreadsheet of creatures. Empty if the text is a document."""
    top = source.text[:60_000].split("\n")[:60]
    is_a_sheet = source.suffix in spreadsheets.SUFFIXES
    for separator in "\t;,|" if is_a_sheet else "\t;,":
        rows = [[cell.strip('" ') for cell in line.split(separator)] for line in top if line.strip(f'{separator}" ')]
        at = next((at for at, cells in enumerate(rows[:-1]) if grids.is_header(cells)), None)
        if at is not None and (is_a_sheet or (at < 6 and len(rows[at + 1]) > 1 and not top[0].startswith("# "))):
            return separator
    return (spreadsheets.separator_of(source) or spreadsheets.NO_SEPARATOR) if is_a_sheet else ""


def _filled(rows: Iterable[SheetRow]) -> list[SheetRow]:
    """The rows that hold anything, without any empty columns at their left."""
    filled = [
        SheetRow(row.number, [*map(spreadsheets.tidied, row.cells)]) for row in rows if any(map(str.strip, row.cells))
    ]
    margin = min((row.cells.index(row.filled[0]) for row in filled), default=0)
    return [SheetRow(row.number, row.cells[margin:]) for row in filled]


def _in_sheet(rows: Sequence[SheetRow], chosen: grids.Chosen) -> list[FoundBlock]:
    check_count(len(rows) - 100)  # less its titles and headers
    return blocks_in(from_cells(rows, chosen)) if rows else []


def _in_strange_sheet(rows: Sequence[SheetRow], chosen: grids.Chosen | None) -> list[FoundBlock]:
    """The rows of a sheet whose headings we do not know, so that the referee can say what its columns are."""
    header_at = next((at for at, row in enumerate(rows) if len(row.filled) > 2), None)
    return (
        [] if chosen is None or header_at is None else grids.by_rows(rows, chosen, header_at=header_at, keeps_all=True)
    )


def _named(found: Sequence[FoundBlock], file_name: str) -> list[FoundBlock]:
    """The blocks, each with a name of its own. One that is only repeated, as in an adventure, is kept once."""
    kept: dict[object, FoundBlock] = {}
    for at, one in enumerate(found):
        if not one.exported:
            one.name, one.plural, number, level = names.tidied(one.name or file_name)
            one.stated = {StatLabel.NUMBER: number, StatLabel.LEVEL: level} | one.stated
        is_like_no_other = one.exported or not one.name
        first = kept.setdefault(at if is_like_no_other else _fingerprint(one), one)
        if one.notes not in first.notes:
            first.notes = f"{first.notes}\n\n{one.notes}".strip()
        if not one.name:
            one.name = UNNAMED
            one.warnings.append(f"No name was found for the stat block{f' on line {one.line:,}' if one.line else ''}.")
    _tell_twins_apart(list(kept.values()))
    return list(kept.values())


def _fingerprint(found: FoundBlock) -> object:
    block = read_block(found.stated)
    numbers = (block.life, block.level, block.armour_class, block.armour, block.damage, block.morale, block.number)
    return found.name.casefold(), found.under, numbers


def _tell_twins_apart(found: Sequence[FoundBlock]) -> None:
    """Where names are the same, adds the heading above, or else the hit dice, or else a number."""
    twins: defaultdict[str, list[FoundBlock]] = defaultdict(list)
    for one in found:
        twins[one.name.casefold()].append(one)
    for group in (group for group in twins.values() if group[1:]):
        sizes = [one.stated.get(StatLabel.HIT_DICE, "").partition(" ")[0].rstrip("*")[:9] for one in group]
        by_heading = len({one.under for one in group} - {""}) == len(group)
        by_size = len(set(sizes) - {""}) == len(group)
        for number, (one, size) in enumerate(zip(group, sizes, strict=True), 1):
            if by_heading:
                one.name, one.plural = f"{one.name[:70]} ({one.under[:40]})", ""
            elif number > 1:
                one.warnings.append(f"Another creature above it is also called {quoted(one.name)}.")
                one.name, one.plural = f"{one.name[:100]} ({size} HD)" if by_size else f"{one.name[:110]} {number}", ""


def _block(found: FoundBlock) -> StatBlock:
    if not (creature := found.exported):
        block = read_block(found.stated)
        life = block.life
        # A list of kinds gives the average beside the dice, and each one that is met should still be rolled.
        if found.is_of_a_kind and life.points and (dice := re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", life.dice or "")):
            average = int(dice[1]) * (int(dice[2]) + 1) / 2 + int(dice[3] or 0)
            block.life = life._replace(is_average=life.is_average or abs(life.points - average) < 1)
        return block
    stated = {
        StatLabel.NUMBER: ("number", creature.number),
        StatLabel.HIT_POINTS: ("hit_points", creature.hit_points),
        StatLabel.HIT_DICE: ("hit_points", creature.hit_dice if creature.hit_points.isdigit() else ""),
        StatLabel.RISING_CLASS: ("armour_class", "" if creature.armour_class is None else str(creature.armour_class)),
        StatLabel.DAMAGE: ("damage", creature.damage),
        StatLabel.MORALE: ("morale", str(creature.morale)),
    }
    return read_block({label: value for label, (name, value) in stated.items() if name not in creature.blank})


def _importable(
    found: FoundBlock, block: StatBlock, game: GameRules, overruled: bool | None, usually: bool
) -> ImportableCreature:
    if found.exported:
        return ImportableCreature(found.exported.replace(name=found.name), block, tuple(found.warnings), None, ())
    falling = next(way for way in (overruled, block.falls, usually) if way is not None)
    warnings = [*found.warnings, *block.warnings]
    lone = block.lone_class
    if (
        overruled is None
        and lone is not None
        and (falling != usually or (block.falls is None and lone < 8 and not falling))
    ):
        way, others = ("falling" if falling else "rising"), ("unlike" if falling != usually else "like")
        warnings.append(f"Armour class {lone} was read as {way}, {others} most in the file.")
    if block.hit_points is None and not block.stated.keys() & {StatLabel.HIT_DICE, StatLabel.HIT_POINTS}:
        warnings.append("No hit dice or hit points were found.")
    if len(found.notes) > LONGEST_TEXT:
        warnings.append(f"Only the first {LONGEST_TEXT:,} characters of its notes were kept.")
    plural = found.plural or (plurals.plural(spoken) if (spoken := as_spoken(found.name)) != found.name else "")
    unknown = Creature(name=found.name, plural=plural[:120], notes=found.notes[:LONGEST_TEXT], blank=tuple(Stat))
    creature = with_block(unknown, block, game, falling=falling, stat_line=found.stat_line[:LONGEST_TEXT])
    return ImportableCreature(creature, block, tuple(warnings), None if lone is None else falling, found.columns)
