"""Reads the parts of a pack from its files. docs/packs.md describes them."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import cycle
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from referee_screen.common.errors import Problem
from referee_screen.common.resources import resource
from referee_screen.content.pack_format.dungeons import DungeonReader, check_area, read_address
from referee_screen.content.pack_format.entries import TomlEntry, entries_in, file_entry
from referee_screen.content.pack_format.files import MANIFEST, PackFiles
from referee_screen.content.pack_format.pictures import PackPictures
from referee_screen.content.pack_format.tables import read_table
from referee_screen.floors.generators.stock_plans import read_drawing
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.added import PackPart
from referee_screen.model.packs.contents import (
    FIELDS,
    FORMAT,
    NO_ID,
    Home,
    Manifest,
    PackedArtifact,
    PackedDungeon,
    PackedFaction,
    PackedPage,
    PackedPerson,
)
from referee_screen.model.party import Careers
from referee_screen.model.story.people import Person
from referee_screen.model.table import Table
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import HUES, Faction, StockPlan

K = TypeVar("K", Table, Creature, StockPlan)

RULES_FILE = "rules.toml"
MOST = {
    **dict.fromkeys((PackPart.TABLES, PackPart.CREATURES, PackPart.PEOPLE, PackPart.PAGES), 10_000),
    **dict.fromkeys((PackPart.DUNGEONS, PackPart.ARTIFACTS, PackPart.PLANS, PackPart.FACTIONS), 1_000),
}
"""How many things of each kind a pack may hold."""
_PAGE_NAME = re.compile(r"\s*---[ \t]*\nname:(.*)\n---[ \t]*(?:\n|$)", re.IGNORECASE)


class ReadManifest(NamedTuple):
    manifest: Manifest
    rules_file: str | None


@cache
def built_in_files() -> PackFiles:
    paths = (*resource().glob("*.toml"), *resource().glob("*/*.toml"))
    return PackFiles({path.relative_to(resource()).as_posix(): path.read_bytes for path in paths}, is_ours=True)


def read_manifest(files: PackFiles) -> ReadManifest:
    entry = file_entry(files, files.find(MANIFEST) or MANIFEST)
    if entry.get("format", FORMAT) > FORMAT:
        raise Problem("This pack is from a newer version of Referee Screen. Upgrade to use it.")
    entry.allow_only(Manifest.model_fields, ["rules"])
    version = entry.fields.get("version", "")
    manifest = entry.as_a(Manifest, Manifest.model_fields, version=str(version) if type(version) is int else version)
    rules_file = files.find(entry.get("rules", RULES_FILE))
    if rules_file is None and "rules" in entry.fields:
        raise entry.mistake("rules", "The pack has no file of that name.")
    return ReadManifest(manifest, rules_file)


def _each_once(entries: Iterable[TomlEntry], read: Callable[[TomlEntry], K], key: str) -> tuple[K, ...]:
    found: dict[str, K] = {}
    for entry in entries:
        record = read(entry)
        if found.setdefault(record.key.casefold(), record) is not record:
            raise entry.mistake(key, f"The pack already has a {record.kind} with the {key} “{record.key}”.")
    return tuple(found.values())


def read_tables(files: PackFiles) -> tuple[Table, ...]:
    return _each_once(entries_in(files, "table", MOST[PackPart.TABLES], "tables"), read_table, "id")


def read_creatures(files: PackFiles, pictures: PackPictures) -> tuple[Creature, ...]:
    return _each_once(
        entries_in(files, "creature", MOST[PackPart.CREATURES], "bestiary", "creatures"),
        lambda one: one.as_a(Creature, picture=pictures.named_by(one)),
        "name",
    )


def read_plans(files: PackFiles) -> tuple[StockPlan, ...]:
    def read(entry: TomlEntry) -> StockPlan:
        plan = entry.as_a(StockPlan)
        try:
            read_drawing(plan.drawing)
        except Problem as problem:
            raise entry.mistake("drawing", str(problem)) from None
        return plan

    return _each_once(entries_in(files, "plan", MOST[PackPart.PLANS], "plans"), read, "id")


def read_factions(files: PackFiles) -> tuple[PackedFaction, ...]:
    found, hues = [], cycle((*range(0, HUES, 2), *range(1, HUES, 2)))
    for entry, hue in zip(entries_in(files, "faction", MOST[PackPart.FACTIONS], "factions"), hues, strict=False):
        entry.allow_only(FIELDS[Faction], ("rival", "leader"))
        faction = entry.as_a(Faction, FIELDS[Faction], id=NO_ID, hue=entry.fields.get("hue", hue))
        found.append(PackedFaction(faction=faction, rival=entry.get("rival", ""), leader=entry.get("leader", "")))
    return tuple(found)


def read_artifacts(files: PackFiles) -> tuple[PackedArtifact, ...]:
    def read(entry: TomlEntry) -> PackedArtifact:
        entry.allow_only(FIELDS[Artifact], ["like"])
        return PackedArtifact(artifact=entry.as_a(Artifact, FIELDS[Artifact], id=NO_ID), like=entry.get("like", ""))

    return tuple(map(read, entries_in(files, "artifact", MOST[PackPart.ARTIFACTS], "artifacts")))


def read_people(files: PackFiles, pictures: PackPictures) -> tuple[PackedPerson, ...]:
    def read(entry: TomlEntry) -> PackedPerson:
        entry.allow_only(FIELDS[Person], ("faction", "in_town", "dungeon", "room", "level", "hex"))
        home = entry.as_a(Home, ("in_town", "dungeon", "room")).replace(hex=read_address(entry))
        if sum(map(bool, (home.in_town, home.dungeon, home.hex))) > 1:
            raise entry.mistake("", "A person has one home: give only one of in_town, dungeon and hex.")
        person = entry.as_a(Person, FIELDS[Person], id=NO_ID, picture=pictures.named_by(entry))
        return PackedPerson(person=person, faction=entry.get("faction", ""), home=home)

    return tuple(map(read, entries_in(files, "person", MOST[PackPart.PEOPLE], "people")))


def read_careers(files: PackFiles) -> tuple[Careers, ...]:
    if (name := files.find("careers.toml")) is None:
        return ()
    entry = file_entry(files, name)
    entry.allow_only(("careers", "gear"))
    return (entry.as_a(Careers, ["gear"], cells=entry.fields.get("careers", {})),)


def read_pages(files: PackFiles) -> tuple[PackedPage, ...]:
    def read(file: str) -> PackedPage:
        text = files.text(file)
        named = _PAGE_NAME.match(text)
        name = named[1] if named else PurePosixPath(file).stem[:120]
        return TomlEntry(file, (), {"name": name, "text": text[named.end() if named else 0 :].strip("\n")}).as_a(
            PackedPage
        )

    names = files.of_part("pages", suffix=".md")
    if len(names) > MOST[PackPart.PAGES]:
        raise Problem(f"A pack holds at most {MOST[PackPart.PAGES]:,} pages.")
    return tuple(map(read, names))


def read_dungeons(files: PackFiles, pictures: PackPictures) -> tuple[PackedDungeon, ...]:
    reader = DungeonReader(pictures)
    entries = list(entries_in(files, "dungeon", MOST[PackPart.DUNGEONS], "dungeons"))
    check_area(entries)
    return tuple(map(reader.read, entries))
