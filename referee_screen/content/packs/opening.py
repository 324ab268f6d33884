"""Opens a pack's zip, and checks all that is in it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.content import ruleset_file
from referee_screen.content.pack_format import reading
from referee_screen.content.pack_format.files import zipped_files
from referee_screen.content.pack_format.pictures import PackPictures
from referee_screen.content.packs.built_in import built_in_table_ids
from referee_screen.model.packs.added import PackPart
from referee_screen.model.packs.contents import Pack
from referee_screen.rules.packs.unplayed import with_rows_unused


class OpenedPack(NamedTuple):
    pack: Pack
    pictures: Mapping[str, bytes]  # by hash
    warnings: tuple[str, ...] = ()

    @property
    def is_a_whole_setting(self) -> bool:
        """True if it has rules and every table that they use, so that it needs nothing that is built in."""
        ids = {table.id for table in self.pack.tables}
        return any(rules.table_ids() <= ids for rules in self.pack.rules)


def open_pack(path: Path) -> OpenedPack:
    files = zipped_files(path)
    manifest, rules_file = reading.read_manifest(files)
    rules = ruleset_file.from_text(files.text(rules_file), rules_file) if rules_file else None
    pictures = PackPictures(files)
    dungeons = reading.read_dungeons(files, pictures)
    # A ruleset that was saved from the rules editor has its tables in it.
    tables = {one.id.casefold(): one for one in (*(rules.tables if rules else ()), *reading.read_tables(files))}
    pack = Pack(
        manifest=manifest.written_in(rules.rules.money) if rules and not manifest.coin else manifest,
        rules=(rules.rules,) if rules else (),
        tables=tuple(
            with_rows_unused(one if one.own or one.id in built_in_table_ids() else one.replace(own=True))
            for one in tables.values()
        ),
        creatures=reading.read_creatures(files, pictures),
        factions=reading.read_factions(files),
        people=reading.read_people(files, pictures),
        pages=reading.read_pages(files),
        dungeons=dungeons,
        artifacts=reading.read_artifacts(files),
        plans=reading.read_plans(files),
        careers=reading.read_careers(files),
    )
    unread = files.unread()
    warnings = (f"Not read, as no part of a pack has such a name: {listed(unread, 4)}.",) if unread else ()
    if not any(map(pack.part, PackPart)):
        raise Problem(" ".join((f"{path.name} has nothing in it to add.", *warnings)))
    return OpenedPack(pack, pictures.found, warnings)
