"""Builds a sound campaign from a damaged file's sound rows, and finds what it can of the rest elsewhere.

A lost record is looked for in the file's own history, which has it exactly, and then in the newest backup. If play
needs it and neither has it, it gets a stand-in.
"""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from referee_screen.common.errors import Problem
from referee_screen.common.gc_pause import uncollected
from referee_screen.model.campaign import KINDS, Campaign, Counters
from referee_screen.model.change import Change
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Entry
from referee_screen.model.record import Record
from referee_screen.storage.backups.catalogue import backups_of
from referee_screen.storage.backups.restoring import unpack
from referee_screen.storage.backups.shared_pictures import SharedPictures
from referee_screen.storage.check import check
from referee_screen.storage.codec import Encoder, UnknownField, Unreadable, key_text, read_records
from referee_screen.storage.file import schema
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.revisions import Revision
from referee_screen.storage.file.schema import Damaged
from referee_screen.storage.file.summary import Summary
from referee_screen.storage.folders import backups_folder_of
from referee_screen.storage.migrations import upgraded
from referee_screen.storage.salvage import stand_ins
from referee_screen.storage.salvage.report import RecordKey, SalvageReport
from referee_screen.storage.salvage.sound_rows import read_sound_rows
from referee_screen.storage.steps import is_edited
from referee_screen.storage.store import Store


@dataclass(frozen=True)
class Salvaged:
    """A sound campaign in memory, which the caller closes, and sentences that say how it differs from the original."""

    store: Store
    missing: list[str]
    mended: list[str]
    reached: Revision  # the damaged file's own

    def summary(self) -> Summary:
        return self.store.summary()

    def save(self, path: Path, *, replace: bool = False) -> None:
        self.store.copy_to(path, replace=replace)

    def close(self) -> None:
        self.store.close()


def salvage(path: Path, new_campaign: Callable[[], Iterable[Record]]) -> Salvaged:
    """`new_campaign` gives the records of a new campaign, from which stand-ins are taken."""
    found = read_sound_rows(path)
    reached = found.database.revision
    with ExitStack() as on_failure, uncollected():
        database = on_failure.enter_context(closing(found.database))
        report = SalvageReport(set(found.lost_records), found.lost_pictures, found.has_unnamed_losses, found.acts)
        try:
            if database.version < schema.FORMAT_VERSION:
                database = on_failure.enter_context(closing(upgraded(database)))
                found.database.close()
            campaign = _mend(database, path, report, new_campaign)
            store = Store(database, path.name)
            check(store)
        except UnknownField:
            raise Problem(f"{path.name} is from a newer version of Referee Screen. Upgrade to salvage it.") from None
        except (Unreadable, Problem, ValueError):
            raise Problem(f"Too much of {path.name} is damaged to make a campaign of the rest.") from None
        report.acts_kept = len(store.history.acts)
        salvaged = Salvaged(store, report.missing(campaign, store), report.mended(campaign), reached)
        on_failure.pop_all()
    return salvaged


def _mend(
    database: Database, path: Path, report: SalvageReport, new_campaign: Callable[[], Iterable[Record]]
) -> Campaign:
    draft = Draft(Campaign(_readable_records(database, report)))
    if len(report.records) > len(draft.records()):
        raise Unreadable("most of its records are lost")
    entries = _readable_entry_ids(database)
    if counters := draft.get(Counters):
        report.records |= {(Entry.kind, str(id)) for id in range(1, counters.last_entry + 1) if id not in entries}
    for record in _from_history(database, report.records):
        report.take(draft.put(record), report.from_history)
    is_exact = not report.has_unnamed and all(kind == Entry.kind for kind, _ in report.records)
    pictures = _from_backup(path, database, draft, report) if report.pictures or not is_exact else []
    if not is_exact:
        fresh = Campaign(new_campaign())
        wanted = stand_ins.needed_but_absent(draft) or sorted(report.records)
        while wanted:
            made = [draft.put(one) for key in wanted if (one := stand_ins.stand_in(*key, draft, fresh))]
            for record in made:
                report.take(record, report.stood_in)
            wanted = (stand_ins.needed_but_absent(draft) or sorted(report.records)) if made else []
        stand_ins.fit_in(draft, [*report.from_backup, *report.stood_in], max(entries, default=0))
    database.write(Encoder().writes(Change(None, change.record) for change in draft.changes()))
    # History is stored as changes to the records, and would now be applied to different ones.
    if not is_exact or not _history_reads(database):
        database.write([("DELETE FROM acts", [()]), ("DELETE FROM steps", [()])])
    for picture in pictures:
        Store(database).add_picture(picture)
    return draft


def _readable_records(database: Database, report: SalvageReport) -> Iterator[Record]:
    """The records that can be read. Any other is taken out of the database, and counted as lost."""
    for kind, key, data in database.read("SELECT kind, key, data FROM records ORDER BY rowid"):
        if record := _read(kind, data):
            yield record
        else:
            report.records.add((kind, key))
            database.write([("DELETE FROM records WHERE kind = ? AND key = ?", [(kind, key)])])
    report.records = {key for key in report.records if key[0] in KINDS}


def _readable_entry_ids(database: Database) -> set[int]:
    ids = set()
    for id, data in database.read("SELECT id, data FROM journal"):
        if _read(Entry.kind, data):
            ids.add(id)
        else:
            database.write([("DELETE FROM journal WHERE id = ?", [(id,)])])
    return ids


def _read(kind: str, data: str) -> Record | None:
    try:
        return read_records(kind, [(data,)])[0]
    except UnknownField:
        raise
    except Unreadable:
        return None


def _from_history(database: Database, lost: set[RecordKey]) -> list[Record]:
    """Those of the lost records whose latest change is in history whole."""
    wanted, kinds, found = set(lost), {kind for kind, _ in lost}, []
    query = "SELECT data FROM steps JOIN acts ON act = id WHERE done ORDER BY act DESC, number DESC"
    with suppress(ValidationError, ValueError, LookupError, TypeError):
        for (data,) in database.read(query) if lost else ():
            for change in (change for change in json.loads(data)["changes"] if change[0] in kinds):
                if is_edited(change):
                    wanted.discard((change[0], change[1]))
                elif change[2]:
                    record = KINDS[change[0]].model_validate(change[2])
                    if (key := (record.kind, key_text(record.key))) in wanted:
                        wanted.remove(key)
                        found.append(record)
    return found


def _from_backup(path: Path, database: Database, draft: Draft, report: SalvageReport) -> list[bytes]:
    """Puts in the draft the lost records that the newest backup has. Returns the lost pictures that were found."""
    shared = SharedPictures(backups_folder_of(path))
    pictures = {digest: shared.read(digest) for digest in report.pictures}
    summary = database.summary()
    writers = {one.writer for one in summary.lineage}
    for backup in backups_of(path):
        # An earlier campaign may have had the same path.
        if backup.summary.name != summary.name and writers.isdisjoint(one.writer for one in backup.summary.lineage):
            continue
        with suppress(Problem, OSError), tempfile.TemporaryDirectory() as folder:
            unpack(backup, Path(folder, path.name))
            with closing(Store.open(Path(folder, path.name), to_write=False)) as store:
                pictures = {digest: data or store.picture(digest) for digest, data in pictures.items()}
                records = {(one.kind, key_text(one.key)): one for one in store.load().records()}
            report.backup = backup
            for key in sorted(report.records & records.keys()):
                report.take(draft.put(records[key]), report.from_backup)
            while needed := [key for key in stand_ins.needed_but_absent(draft) if key in records]:
                for key in needed:
                    report.take(draft.put(records[key]), report.from_backup)
            break
    report.pictures_found = [digest for digest, data in pictures.items() if data]
    return list(filter(None, pictures.values()))


def _history_reads(database: Database) -> bool:
    try:
        Store(database).check_history()
    except Damaged:
        return False
    return True
