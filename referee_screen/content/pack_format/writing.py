"""Writes the parts of a pack as files, and those as a zip. The same pack always gives the same bytes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import tomli_w

from referee_screen.content.pack_format.dungeons import written_address, written_dungeon, written_fields
from referee_screen.content.pack_format.files import MANIFEST, check_sizes
from referee_screen.content.pack_format.tables import written_table
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.packs.contents import Pack, Packed, packed_name, pictures_in
from referee_screen.storage.atomic_write import whole_file

_SUFFIXES = {b"\x89": ".png", b"\xff": ".jpg", b"R": ".webp"}  # by a picture's first byte


def files_of(pack: Pack, pictures: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Each file but that of the rules, with its name."""
    yield MANIFEST, _toml({"format": pack.manifest.format} | pack.manifest.stored_fields(exclude_defaults=True))
    for stem, table in zip(_stems(one.id for one in pack.tables), pack.tables, strict=True):
        yield f"tables/{stem}.toml", _toml({"table": [written_table(table)]})
    picture_files = _picture_files(pack, pictures)
    yield from ((name, pictures[digest]) for digest, name in picture_files.items())
    lists = {
        ("bestiary", "creature"): [
            written_fields(one, [*Creature.model_fields], picture=picture_files.get(one.picture))
            for one in pack.creatures
        ],
        ("factions", "faction"): [
            written_fields(one.faction, rival=one.rival, leader=one.leader) | {"hue": one.faction.hue}
            for one in pack.factions
        ],
        ("people", "person"): [
            written_fields(
                one.person,
                faction=one.faction,
                picture=picture_files.get(one.person.picture),
                **dict(one.home) | {"hex": None},
            )
            | written_address(one.home.hex)
            for one in pack.people
        ],
        ("artifacts", "artifact"): [written_fields(one.artifact, like=one.like) for one in pack.artifacts],
        ("plans", "plan"): [one.stored_fields() for one in pack.plans],
    }
    yield from ((f"{stem}.toml", _toml({key: entries})) for (stem, key), entries in lists.items() if entries)
    for careers in pack.careers:
        yield "careers.toml", _toml({"careers": careers.cells, "gear": careers.gear})
    for stem, page in zip(_stems(one.name for one in pack.pages), pack.pages, strict=True):
        yield f"pages/{stem}.md", f"---\nname: {' '.join(page.name.splitlines())}\n---\n\n{page.text}\n".encode()
    for stem, dungeon in zip(_stems(one.site.name for one in pack.dungeons), pack.dungeons, strict=True):
        yield f"dungeons/{stem}.toml", _toml({"dungeon": [written_dungeon(dungeon, picture_files)]})


def _picture_files(pack: Pack, pictures: Mapping[str, bytes]) -> dict[str, str]:
    """The name of each picture's file, by its hash. It is named for the first thing that has it."""
    things: list[Packed] = [*pack.dungeons, *filter(pictures_in, pack.people), *filter(pictures_in, pack.creatures)]
    files: dict[str, str] = {}
    for stem, thing in zip(_stems(map(packed_name, things)), things, strict=True):
        for number, digest in enumerate(pictures_in(thing), 1):
            if digest in pictures:
                files.setdefault(digest, f"pictures/{stem}.{number}{_SUFFIXES[pictures[digest][:1]]}")
    return files


def _toml(fields: Mapping[str, Any]) -> bytes:
    return tomli_w.dumps(fields, multiline_strings=True, indent=2).encode()


def _stems(names: Iterable[str]) -> Iterator[str]:
    """A file name for each, which any system can unpack. Those of one name sort in the order in which they came."""
    taken = set()
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = first = "-".join(re.findall("[a-z0-9]+", plain))[:60] or "untitled"
        number = 1
        while stem in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):
            number += 1
            stem = f"{first}_{number:04}"
        taken.add(stem)
        yield stem


def write_zip(path: Path, files: Mapping[str, bytes], *, replace: bool) -> None:
    check_sizes(path.name, {name: len(data) for name, data in files.items()})
    with whole_file(path, replace=replace) as scratch, ZipFile(scratch, "w") as archive:
        for name in sorted(files, key=lambda name: (name != MANIFEST, name)):
            member = ZipInfo(name)  # which has a fixed date
            member.create_system, member.external_attr = 3, 0o100644 << 16  # the same on every system
            archive.writestr(member, files[name], ZIP_DEFLATED)
