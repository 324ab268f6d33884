"""Adds the creatures and the table of wandering monsters that come with a dungeon's file."""

from referee_screen.common.formatting import listed
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world.imported import ImportedFile
from referee_screen.rules.dungeons.arrival import DungeonArrival
from referee_screen.rules.dungeons.dungeon_file import DungeonFile
from referee_screen.rules.packs.fingerprints import fingerprints_of
from referee_screen.rules.tables import library


def add_creatures(draft: Draft, arrival: DungeonArrival, file: DungeonFile, last: ImportedFile) -> ImportedFile:
    """Adds the file's creatures. One that is there is updated only if it came from this file and is unedited."""
    there = {one.name.casefold(): one for one in draft.keyed(Creature).values()}
    given, kept = dict(last.creatures), []
    for new in file.creatures:
        old, was = there.get(new.name.casefold()), given.get(new.name)
        if was == _fingerprint(new) or (was and old is None):
            continue
        if old is None or _fingerprint(old) == was:
            there[new.name.casefold()] = draft.put(new)
            given[new.name] = _fingerprint(new)
        elif old != new:
            kept.append(old.name)
    if kept:
        arrival.warnings.append(f"These keep the numbers that they have in the bestiary: {listed(kept, 20)}.")
    return last.replace(creatures=given)


def add_wandering(draft: Draft, arrival: DungeonArrival, file: DungeonFile, last: ImportedFile) -> ImportedFile:
    if file.wandering is None or (given := _fingerprint(file.wandering)) in last.table_given[:1]:
        return last
    old = draft.get(Table, last.table)
    if not last.table:
        [table] = library.add(draft, [file.wandering])
        if draft.get(Table, arrival.structure.encounters):
            arrival.warnings.append(f"The structure keeps its wandering monsters. “{table.name}” is among your tables.")
        else:
            arrival.structure = arrival.structure.replace(encounters=table.id)
    elif old and _fingerprint(old) in last.table_given:
        table = draft.put(file.wandering.replace(id=old.id, name=old.name, own=True))
    else:
        arrival.warnings.append("The file’s wandering monsters have changed, but so has your table, which stays.")
        return last
    return last.replace(table=table.id, table_given=(given, _fingerprint(table)))


def _fingerprint(thing: Creature | Table) -> str:
    return fingerprints_of(thing).writing
