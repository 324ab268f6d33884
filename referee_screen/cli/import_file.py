"""`referee-screen import`: adds the tables, creatures, roster, pack or dungeon in a file to a campaign."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import assert_never

from referee_screen.cli.creatures import FALLING
from referee_screen.common.errors import Problem
from referee_screen.common.formatting import counted, listed
from referee_screen.content.packs.opening import open_pack
from referee_screen.engine.dungeons import import_dungeon
from referee_screen.engine.engine import Engine
from referee_screen.engine.packs import import_pack
from referee_screen.importers.creatures.read import read_creatures
from referee_screen.importers.dungeons.read import as_one_dungeon, load, read_dungeon
from referee_screen.importers.kinds import ImportKind, has_rolls_at, kind_of, kinds_in
from referee_screen.importers.parsing.source import Source, from_file
from referee_screen.importers.rosters.read import read_roster
from referee_screen.importers.rosters.recruits import recruits_from
from referee_screen.importers.tables.read import ImportableTable, read_tables
from referee_screen.model.table import Table
from referee_screen.rules.dungeons.destinations import Joining, destinations
from referee_screen.rules.dungeons.drop_target import DropTarget
from referee_screen.rules.dungeons.importing import preview_import
from referee_screen.rules.packs.placing import typed_address
from referee_screen.rules.party.characters import AddCharacters
from referee_screen.rules.tables.creature_imports import AddCreatures, SameName, arrivals
from referee_screen.rules.tables.library import AddTables
from referee_screen.storage.versions import CONVERTED

_MOST_NAMED = 8


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", metavar="CAMPAIGN", type=Path, help="a .delve file")
    add("file", metavar="FILE", type=Path, help="tables, creatures, a roster, a pack or a dungeon")
    add(
        "--hex", metavar="LABEL", help="where a dungeon goes, such as 5249 or '5249 level 2' (default: the party's hex)"
    )
    where = parser.add_mutually_exclusive_group().add_argument
    where("--new", action="store_true", help="make a new structure, even of a dungeon that has been imported before")
    where("--into", type=int, metavar="N", help="update structure N of the hex, or give it its key, plan or picture")
    where("--floor-of", type=int, metavar="N", help="add the dungeon to structure N of the hex, as another floor")
    add("--feet", type=int, choices=(5, 10), help="across a square of a dungeon (default: as its form has it)")
    add("--as", dest="kind", choices=[*map(str, ImportKind)], help="what the file is (default: as it seems)")
    tip = "for a creature that the bestiary has: give it the new numbers (the default), keep both, or skip the new one"
    add("--same-name", choices=[*map(str, SameName)], default=SameName.UPDATE, help=tip)
    add("--armour-class", choices=("rising", "falling"), help="how a lone number runs (default: as the file shows)")
    add("--rules", choices=("take", "keep"), help="a pack's rules (default: taken, unless you have changed yours)")
    add("--encoding", default="", metavar="NAME", help="such as cp1250 or shift-jis, if the letters come out wrong")


def run(options: Namespace) -> None:
    if options.file.suffix.lower() == ".zip":
        _add_pack(options)
        return
    source = (from_file if options.kind not in (None, ImportKind.DUNGEON) else load)(options.file, options.encoding)
    kind, *others = [ImportKind(options.kind)] if options.kind else kinds_in(source) or [ImportKind.TABLES]
    if options.hex or options.new or options.into or options.floor_of:  # which only a dungeon has a use for
        kind, others = kind if options.kind else kind_of(source, ImportKind.DUNGEON), []
        if kind is not ImportKind.DUNGEON:
            raise Problem(f"{source.display_name} would be imported as {kind}, and only a dungeon goes in a hex.")
    with closing(Engine.open(options.campaign)) as engine:
        match kind:
            case ImportKind.TABLES:
                report = _add_tables(engine, source)
            case ImportKind.CREATURES:
                report = _add_creatures(engine, source, SameName(options.same_name), FALLING[options.armour_class])
            case ImportKind.ROSTER:
                report = _add_roster(engine, source)
            case ImportKind.DUNGEON:
                report, others = _add_dungeon(engine, source, options), []
            case _:
                assert_never(kind)
        if kind is ImportKind.CREATURES and ImportKind.TABLES in others:  # a bestiary with its encounter tables
            others.remove(ImportKind.TABLES)
            report += _add_tables_among_creatures(engine, source)
        if engine.save_failure:
            raise Problem(f"The import could not be saved. {engine.save_failure}")
    _note_conversion(engine)
    for other in others:
        print(f"Note: {source.display_name} can also be imported with --as {other}.", file=sys.stderr)
    print("\n".join(report))


def _add_pack(options: Namespace) -> None:
    opened = open_pack(options.file)
    with closing(Engine.open(options.campaign)) as engine:
        added = import_pack(engine, opened, takes_rules=options.rules and options.rules == "take")
        if engine.save_failure:
            raise Problem(f"Nothing was imported. {engine.save_failure}")
    _note_conversion(engine)
    _warn(options.file.name, added.warnings)
    print(*added.lines, sep="\n")


def _note_conversion(engine: Engine) -> None:
    if engine.store.was_converted:
        print(f"Note: {CONVERTED}", file=sys.stderr)


def _add_dungeon(engine: Engine, source: Source, options: Namespace) -> list[str]:
    campaign = engine.campaign
    level, place = typed_address(options.hex, campaign.party.level).key if options.hex else campaign.here.key
    found = read_dungeon(source, campaign)
    files = as_one_dungeon([found])
    offered = destinations(campaign, files, DropTarget(level, place, is_chosen=bool(options.hex)))
    if number := options.into or options.floor_of:
        offered = [one for one in offered if (one.level, one.place, one.site) == (level, place, number)]
        offered = [one for one in offered if (one.joining is Joining.FLOOR) == bool(options.floor_of)]
        if not offered:
            raise Problem(
                f"{place.label} has no structure {number} that {source.display_name} can go into in that way."
            )
    chosen = next(one for one in offered if one.joining is Joining.NEW or not options.new)
    action = chosen.action(files, feet=options.feet)
    preview = preview_import(campaign, action)
    site = import_dungeon(engine, action, found.pictures)
    _warn(source.display_name, (*found.warnings, *preview.warnings))
    what = f"{chosen.words}: {preview.site.name}" if chosen.joining is Joining.NEW else chosen.words
    summary = "Nothing in the file has changed." if preview.changes_nothing else preview.summary
    return [f"{what}. {summary}", f"{chosen.place.label}/{site}"]


def _warn(name: str, warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {name}: {warning}", file=sys.stderr)


def _some(verb: str, noun: str, names: list[str]) -> list[str]:
    quoted = [f"“{name}”" for name in names]
    return [f"{verb} {counted(len(names), noun)}: {listed(quoted, _MOST_NAMED)}."] if names else []


def _add_tables(engine: Engine, source: Source) -> list[str]:
    offers = read_tables(source, known=[*engine.campaign.keyed(Table).values()])
    wanted = [offer for offer in offers if not offer.doubtful] or [offer for offer in offers if not offer.look_up]
    if not wanted:
        raise Problem(f"{source.display_name} has no table for rolling, no stat block and no roster.")
    for offer in offers:
        if offer not in wanted:
            _warn(offer.table.name, ["It does not seem to be for rolling on, and was left out."])
    return _add_offers(engine, wanted)


def _add_tables_among_creatures(engine: Engine, source: Source) -> list[str]:
    try:
        offers = read_tables(source, known=[*engine.campaign.keyed(Table).values()])
    except Problem as problem:
        _warn("No tables were added", [str(problem)])
        return []
    rolled = [one for one in offers if not one.doubtful and has_rolls_at(source, one.line)]
    return _add_offers(engine, rolled) if rolled else []


def _add_offers(engine: Engine, offers: list[ImportableTable]) -> list[str]:
    before = set(engine.campaign.keyed(Table))
    engine.do(AddTables(tables=tuple(offer.table for offer in offers)))
    for offer in offers:
        _warn(offer.table.name, offer.warnings)
    return _some("Added", "table", [one.name for key, one in engine.campaign.keyed(Table).items() if key not in before])


def _add_creatures(engine: Engine, source: Source, same_name: SameName, falling: bool | None) -> list[str]:
    found = read_creatures(source, engine.campaign.rules.game, falling=falling)
    action = AddCreatures(creatures=tuple(one.creature for one in found), same_name=same_name)
    results = list(arrivals(engine.campaign, action))
    if not all(one.changes_nothing for one in results):
        engine.do(action)
    for one in found:
        _warn(one.creature.name, one.warnings)
    ways = {"falling" if one.falling else "rising" for one in found if one.falling is not None}
    changed = [one for one in results if not one.changes_nothing]
    return [
        *([f"A lone armour class was read as {ways.pop()}."] if len(ways) == 1 and changed else []),
        *_some("Already had", "creature", [one.creature.name for one in results if one.changes_nothing]),
        *_some("Gave new numbers to", "creature", [one.creature.name for one in changed if one.replaces]),
        *_some("Added", "creature", [one.creature.name for one in changed if not one.replaces]),
    ]


def _add_roster(engine: Engine, source: Source) -> list[str]:
    roster = read_roster(source, engine.campaign.rules.money)
    engine.do(AddCharacters(recruits=tuple(recruits_from(engine.campaign, roster))))
    for one in roster:
        _warn(one.name, one.warnings)
    return _some("Added", "character", [one.name for one in roster])
