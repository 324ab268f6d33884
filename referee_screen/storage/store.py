"""The store, through which the engine loads and saves a campaign's records, journal, pictures and history."""

import sqlite3
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Self, cast

from referee_screen.common.errors import Problem
from referee_screen.common.gc_pause import uncollected
from referee_screen.common.lazy_dict import LazyDict
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import KINDS, Campaign
from referee_screen.model.change import Change
from referee_screen.model.history import Act, Step
from referee_screen.model.invariants import faults
from referee_screen.model.journal import Entry
from referee_screen.model.party import Party
from referee_screen.model.record import Record
from referee_screen.model.reference import Reference
from referee_screen.model.world import Hex
from referee_screen.storage.backups.catalogue import BackupReason
from referee_screen.storage.backups.making import back_up, back_up_before_replacing
from referee_screen.storage.codec import LAZY_KINDS, Encoder, UnknownField, Unreadable, key_text, read_records
from referee_screen.storage.file import schema
from referee_screen.storage.file.batches import run_batch
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.file.database import Database
from referee_screen.storage.file.lock import CampaignLock
from referee_screen.storage.file.new_file import new_file, scratch_database
from referee_screen.storage.file.revisions import ADD_WRITER, Revision, remember_seen
from referee_screen.storage.file.schema import Damaged, unreadable
from referee_screen.storage.file.summary import Summary
from referee_screen.storage.history import History
from referee_screen.storage.pictures import PUT_PICTURE, check_picture, digest_of, is_picture
from referee_screen.storage.steps import read_steps, step_json
from referee_screen.storage.text_folding import folded

MAX_WORDS = 200  # SQLite refuses a very long condition
_RECORDS_AT_ONCE = 2_000
# In the order of the file, which is much quicker than that of the index. Only the ids are sorted, and not the text.
_OF_A_KIND = "FROM records WHERE rowid IN (SELECT rowid FROM records WHERE kind = ?) ORDER BY rowid"


@lru_cache(maxsize=512)
def _entry(row: tuple[str]) -> Entry:
    """Cached, because the panels read the latest page of the journal again after every act."""
    return cast(Entry, read_records(Entry.kind, [row])[0])


class Store:
    """One campaign's database, in terms of records, journal entries and acts rather than rows."""

    def __init__(self, database: Database, name: str = "The campaign") -> None:
        self._database = database
        self.name = name
        self.was_converted = False  # opening it rewrote its file, which was of an older format
        with _reading(self.name):
            self.history = History(database)

    @classmethod
    def in_memory(cls, records: Iterable[Record]) -> Self:
        store = cls(Database.in_memory())
        store.write([Change(None, record) for record in records])
        return store

    @classmethod
    def open(cls, path: Path, *, to_write: bool = True) -> Self:
        return cls.from_database(Database.open(path, to_write=to_write), path)

    @classmethod
    def from_database(cls, database: Database, path: Path) -> Self:
        """Takes over an open database, and migrates an older format.

        If it is open for writing, the file is backed up and then converted. Otherwise it is converted only in memory.
        """
        to_write = database.path is not None
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(database))
            if database.version == schema.FORMAT_VERSION:
                store = cls(database, path.name)
                on_failure.pop_all()
                return store
            from referee_screen.storage.migrations import upgraded

            with _reading(path.name), uncollected():
                new = on_failure.enter_context(closing(upgraded(database)))
            store = cls(new, path.name)
            store.load()  # the old file stays until the new one is known to open
            if to_write:
                back_up(path, BackupReason.UPGRADE, database)
            database.close()
            if to_write:
                new.move_to(path, back_up_before_replacing)
                store.was_converted = True
            on_failure.pop_all()
            return store

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def failure(self) -> str:
        """Why the latest changes are not in the file; empty when they are."""
        return self._database.failure

    @property
    def is_disturbed(self) -> bool:
        return self._database.is_disturbed

    @property
    def is_overtaken(self) -> bool:
        return self._database.is_overtaken

    def summary(self) -> Summary:
        return self._database.summary()

    def load(self, levels: Collection[int] | None = None, *, lazily: bool = False) -> Campaign:
        """The campaign. Given `levels`, it has no other level's hexes but the boreholes and the party's own.

        Load `lazily` only a file whose records are known to parse, since a fault would be met in the middle of play.
        """
        read, records = self._database.read, []
        with _reading(self.name), uncollected():
            lazy = {kind: self._lazy_records(kind) for kind in LAZY_KINDS} if lazily else {}
            for (kind,) in read("SELECT DISTINCT kind FROM records"):
                if KINDS.get(kind) not in lazy and (kind != Hex.kind or levels is None):
                    records += read_records(kind, read(f"SELECT data {_OF_A_KIND}", kind))
            campaign = Campaign(records, lazy)
            if levels is not None:
                campaign.apply(Change(None, hex_) for hex_ in self._some_hexes(campaign, levels))
        if fault := next(faults(campaign), None):
            raise Damaged(self.name, fault)
        return campaign

    def _lazy_records(self, kind: type[Record]) -> LazyDict[Hashable, Record]:
        name, key_from = self.name, LAZY_KINDS[kind]

        def parse(text: bytes) -> Record:
            with _reading(name):
                return read_records(kind.kind, [(text.decode(),)])[0]

        rows = self._database.read(f"SELECT key, CAST(data AS BLOB) {_OF_A_KIND}", kind.kind)
        return LazyDict({key_from(key): text for key, text in rows}, parse)

    def _some_hexes(self, campaign: Campaign, levels: Collection[int]) -> Iterator[Record]:
        for level in levels:
            yield from self.hexes(level)
        needed = [(level.number, CENTRE) for level in campaign.levels]
        needed += [(party.level, party.place) for party in campaign.keyed(Party).values()]
        yield from filter(None, (self._stored_record(Hex.kind, key_text(key)) for key in needed))

    def hex_counts(self) -> dict[int, int]:
        """How many hexes are stored for each level."""
        query = "SELECT CAST(key AS INTEGER), count(*) FROM records WHERE kind = ? GROUP BY 1"
        with _reading(self.name):
            return dict(self._database.read(query, Hex.kind))

    def hexes(self, level: int) -> list[Record]:
        # A hex's key is "level/q/r", and "0" comes straight after "/".
        query = "SELECT data FROM records WHERE kind = ? AND key > ? AND key < ? ORDER BY rowid"
        with _reading(self.name), uncollected():
            return read_records(Hex.kind, self._database.read(query, Hex.kind, f"{level}/", f"{level}0"))

    def _stored_record(self, kind: str, key: str) -> Record | None:
        rows = self._database.read("SELECT data FROM records WHERE kind = ? AND key = ?", kind, key)
        return read_records(kind, rows)[0] if rows else None

    def entries(self, *, since: int = 0, before: int = 2**62, most: int = -1) -> list[Entry]:
        """Journal entries with ids from `since` and below `before`, newest first."""
        query = "SELECT data FROM journal WHERE id >= ? AND id < ? ORDER BY id DESC LIMIT ?"
        return self._entries(query, since, before, most)

    def told_entries(self, topics: Collection[str], *, before: int, most: int) -> list[Entry]:
        """The entries that have words for the players, and all those of these topics. Newest first."""
        wanted = """instr(data, '"told":') OR instr(?, '|' || topic || '|')"""
        query = f"SELECT data FROM journal WHERE id < ? AND ({wanted}) ORDER BY id DESC LIMIT ?"
        return self._entries(query, before, f"|{'|'.join(topics)}|", most)

    def search_entries(
        self,
        words: str | Iterable[str],
        *,
        before: int = 2**62,
        since: int = 0,
        most: int = -1,
        session: int | None = None,
        topics: Iterable[str] = (),
    ) -> list[Entry]:
        """The journal entries that hold every one of the words, whatever their case or accents. Newest first."""
        wanted = sorted(set(folded(words if isinstance(words, str) else " ".join(words)).split()))
        tests: list[tuple[str, object]] = [("id < ?", before), ("id >= ?", since)]
        if session is not None:
            tests.append(("session = ?", session))
        if topics := [f"|{topic}|" for topic in topics]:
            tests.append(("instr(?, '|' || topic || '|')", "".join(topics)))
        tests += [("instr(words, ?)", word) for word in wanted[:MAX_WORDS]]
        query = f"SELECT data FROM journal WHERE {' AND '.join(sql for sql, _ in tests)} ORDER BY id DESC LIMIT ?"
        return self._entries(query, *(value for _, value in tests), most)

    def entries_linking_to(
        self, thing: Reference, *, before: int = 2**62, since: int = 0, most: int = -1
    ) -> list[Entry]:
        """The journal entries with a mention of this thing. Newest first."""
        query = "SELECT data FROM journal WHERE id < ? AND id >= ? AND instr(data, ?) ORDER BY id DESC LIMIT ?"
        return self._entries(query, before, since, f'"to":{thing.stored_json(exclude_defaults=True)}', most)

    def _entries(self, query: str, *values: object) -> list[Entry]:
        with _reading(self.name):
            return [_entry(row) for row in self._database.read(query, *values)]

    def add_picture(self, data: bytes) -> str:
        check_picture(data)
        digest = digest_of(data)
        if not self._database.read("SELECT 1 FROM pictures WHERE digest = ?", digest):
            self._database.write([(PUT_PICTURE, [with_checksum(digest, data)])])
        return digest

    def picture(self, digest: str) -> bytes | None:
        with _reading(self.name):
            rows = self._database.read("SELECT CAST(data AS BLOB) FROM pictures WHERE digest = ?", digest)
            # Qt reads any format it knows, and an SVG from a stranger could name other files.
            if rows and not is_picture(rows[0][0]):
                raise Unreadable("one of its pictures is not a PNG, JPEG or WebP")
        return rows[0][0] if rows else None

    def pictures(self) -> list[str]:
        """The hashes of all the stored pictures."""
        with _reading(self.name):
            return [str(digest) for (digest,) in self._database.read("SELECT digest FROM pictures ORDER BY digest")]

    def latest_act(self) -> Act | None:
        return self.history.latest

    def steps(self, first_act: int, last_act: int) -> list[Step]:
        """The steps of these acts, oldest first."""
        present = latest.id if (latest := self.history.latest) else 0
        with uncollected():
            done = [step for act, step in self._walk_history(first_act, backwards=True) if act <= last_act]
            undone = self._walk_history(last_act, backwards=False) if last_act > present else ()
            return [*reversed(done), *(step for act, step in undone if act >= first_act)]

    def done_steps(self) -> Iterator[tuple[int, Step]]:
        """The steps that are done, the latest first, each with its act's id. Each is read only when it is reached."""
        return self._walk_history(0, backwards=True)

    def check_history(self) -> None:
        """Reads every step, and raises Damaged if one cannot be read."""
        for _ in chain(self._walk_history(0, backwards=True), self._walk_history(2**62, backwards=False)):
            pass

    def _walk_history(self, as_far_as: int, *, backwards: bool) -> Iterator[tuple[int, Step]]:
        """Each step with its act's id, going from the present as far as that act."""
        present = latest.id if (latest := self.history.latest) else 0
        query = "SELECT act, data FROM steps WHERE act BETWEEN ? AND ? ORDER BY act, number"
        with _reading(self.name):
            rows = self._database.read(query, *((as_far_as, present) if backwards else (present + 1, as_far_as)))
            if backwards:
                rows.reverse()
            steps = read_steps((data for _, data in rows), self._stored_record, backwards=backwards)
            yield from zip((act for act, _ in rows), steps, strict=True)

    def record(self, act: Act, steps: Sequence[Step], changes: Sequence[Change]) -> None:
        """Saves an act's steps to history, together with the changes that they make."""
        encoder = Encoder()
        with uncollected():
            self.history.add(act, [step_json(step, encoder) for step in steps], encoder.writes(changes))

    def move_history(self, done: int, changes: Sequence[Change]) -> None:
        """Saves an undo or a redo: these changes, after which `done` acts are done."""
        with uncollected():
            self.history.move(done, Encoder().writes(changes))

    def write(self, changes: Sequence[Change]) -> None:
        """Saves changes that are outside history, and so cannot be undone."""
        with uncollected():
            self._database.write(Encoder().writes(changes))

    def back_up(self, why: BackupReason, copied: Callable[[], object] = lambda: None) -> None:
        """Backs up the campaign as it is being played, even if its file cannot be written. Safe on any thread.

        `copied` is called as soon as the store is no longer needed.
        """
        if path := self.path:
            back_up(path, why, self._database, copied)

    def retry(self) -> None:
        """Tries again to save what could not be written to the file."""
        self._database.flush()

    def copy_to(self, path: Path, *, replace: bool = False) -> None:
        """Saves a copy, and carries on in the same file."""
        with claimed(path, replace=replace), new_file(path, replace=replace) as scratch:
            self._database.write_whole(scratch)
        remember_seen(path, self._database.revision)

    def move_to(self, path: Path) -> None:
        """Save as: carries on in a new file, leaving the old one as it is."""
        self._database.move_to(path, back_up_before_replacing)
        self.name = path.name
        remember_seen(path, self._database.revision)

    def close(self) -> None:
        self._database.close()


def create_file(
    path: Path, records: Iterable[Record], pictures: Iterable[bytes] = (), *, replace: bool = False
) -> None:
    """Makes a campaign file. The records are written as they come, so they need not all be in memory at once."""
    revision, to_come = Revision.of_new_writer(), iter(records)
    with claimed(path, replace=replace), new_file(path, replace=replace) as scratch, scratch_database(scratch) as file:
        schema.create_tables(file, schema.FORMAT_VERSION)
        file.execute(ADD_WRITER, (revision.token,))
        while some := [Change(None, record) for record in islice(to_come, _RECORDS_AT_ONCE)]:
            run_batch(file, Encoder().writes(some))
        for picture in pictures:
            check_picture(picture)
            file.execute(PUT_PICTURE, with_checksum(digest_of(picture), picture))
    remember_seen(path, revision)


@contextmanager
def claimed(path: Path, *, replace: bool) -> Iterator[None]:
    """Keeps other windows from a path that is about to be written, and backs up any campaign that is to be replaced."""
    with closing(CampaignLock(path)):
        if replace:
            back_up_before_replacing(path)
        yield


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turns the errors of reading a campaign into Problems that name its file."""
    try:
        yield
    except UnknownField as error:
        raise Problem(f"{name} is from a newer version of Referee Screen ({error}). Upgrade to open it.") from None
    except Unreadable as error:
        raise Damaged(name, str(error)) from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise unreadable(name, error) from None
