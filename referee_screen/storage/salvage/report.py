"""What a salvaged campaign has lost, and what was found again, in a referee's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from referee_screen.common.formatting import counted, game_time, listed
from referee_screen.common.real_time import real_time
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.record import Record
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.world import Hex, Note, Structure
from referee_screen.storage.backups.catalogue import Backup
from referee_screen.storage.codec import key_text
from referee_screen.storage.store import Store

RecordKey = tuple[str, str]
"""A record's kind and stored key."""

_ALL = 10**9
# The kinds of which there is only one, where "the" and the stored name would not tell a referee what it is.
_WORDS = {
    "campaign": "the campaign’s name and seed",
    "counters": "the count of dice rolled",
    "ruleset": "the rules",
    "agenda": "what the party was in the middle of",
    "orders": "the standing orders",
    "hazard": "the state of the hazard die",
    "party": "the party’s place, purse and supplies",
    "wear": "the party’s upkeep",
    "city": "the list of landmarks used, and when the factions next act",
    "showing": "what the players’ screen shows",
    "conversation": "who the party was talking to",
}
# The kinds whose numbers a referee never sees, as one and as several. Lost ones are counted.
_COUNTED = {
    "person": ("person", "people"),
    "lead": ("lead", "leads"),
    "news": ("piece of news", "pieces of news"),
    "page": ("page of your notes", "pages of your notes"),
    "deck": ("count of the rows dealt from a table", "counts of the rows dealt from tables"),
}


@dataclass
class SalvageReport:
    """Filled in as a salvage goes on. A record leaves `records` when something takes its place."""

    records: set[RecordKey]
    pictures: list[str]
    has_unnamed: bool
    acts: int
    acts_kept: int = 0
    from_history: list[Record] = field(default_factory=list)
    from_backup: list[Record] = field(default_factory=list)
    stood_in: list[Record] = field(default_factory=list)
    pictures_found: list[str] = field(default_factory=list)
    backup: Backup | None = None

    def take(self, record: Record, source: list[Record]) -> None:
        self.records.discard((record.kind, key_text(record.key)))
        source.append(record)

    def missing(self, campaign: Campaign, store: Store) -> list[str]:
        """A sentence for each way in which the copy is not the campaign as it was."""
        lines = []
        if lost := sorted(key for key in self.records if key[0] != Entry.kind):
            lines.append(f"Lost: {listed(_all_words([(*key, '') for key in lost]), _ALL)}.")
        if self.stood_in:
            lines.append(f"Lost, and now blank or as in a new campaign: {_named(self.stood_in)}.")
        if self.from_backup and self.backup:
            lines.append(f"As in the backup from {real_time(self.backup.made)}: {_named(self.from_backup)}.")
        if self.has_unnamed:
            lines.append("Other records or pictures may be lost: the list of them is damaged too.")
        if pictures := [one for one in self.pictures if one not in self.pictures_found]:
            lines.append(f"Lost: {_pictures(pictures, campaign)}.")
        lines += _lost_entries(sorted(int(key) for kind, key in self.records if kind == Entry.kind), store)
        if self.acts_kept < self.acts:
            gone = f"{self.acts - self.acts_kept:,} of the {counted(self.acts, 'act')} in the undo history"
            lines.append(f"Lost: {gone if self.acts_kept else 'the undo history'}. What was played is still there.")
        return lines

    def mended(self, campaign: Campaign) -> list[str]:
        """A sentence for each kind of damage that cost nothing."""
        lines = []
        if self.from_history:
            lines.append(f"Found whole in the undo history: {_named(self.from_history)}.")
        if self.pictures_found:
            lines.append(f"Found whole in the backups: {_pictures(self.pictures_found, campaign)}.")
        return lines


def _named(records: list[Record]) -> str:
    entries = sum(isinstance(one, Entry) for one in records)
    names = _all_words([(one.kind, key_text(one.key), _name(one)) for one in records if not isinstance(one, Entry)])
    return listed([*names, *([counted(entries, "journal entry", "journal entries")] if entries else [])], _ALL)


def _name(record: Record) -> str:
    return record.title if isinstance(record, Lead) else getattr(record, "name", "")


def _all_words(records: list[tuple[str, str, str]]) -> list[str]:
    """Words for records that are given by kind, key and name."""
    nameless = Counter(kind for kind, _, name in records if kind in _COUNTED and not name)
    named = [_words(kind, key, name) for kind, key, name in records if name or kind not in _COUNTED]
    return [*named, *(counted(count, *_COUNTED[kind]) for kind, count in nameless.items())]


def _words(kind: str, key: str, name: str = "") -> str:
    """A record as a referee would call it."""
    if kind in (Hex.kind, Structure.kind, Note.kind):
        level, q, r, *inside = map(int, key.split("/"))
        parts = [f"{what} {number}" for what, number in zip(("structure", "room"), inside, strict=False) if number]
        where = " of ".join([*reversed(parts), f"hex {Place(q, r).label} on level {level}"])
        return f"your note on {where}" if kind == Note.kind else where
    if not key:
        return _WORDS.get(kind, f"the {kind}")
    return f"{kind} {key}" if key.isdigit() and not name else f"the {kind} “{name or key}”"


def _pictures(digests: Iterable[str], campaign: Campaign) -> str:
    names = {one.digest: f"the picture “{one.name}”" for one in campaign.one(PlayerScreenState).pictures}
    for structure in campaign.keyed(Structure).values():
        words = f"the picture of {_words(structure.kind, key_text(structure.key))}"
        names |= dict.fromkeys(structure.pictures, words)
    owners: list[Character | Person | Creature] = [*campaign.all(Character), *campaign.all(Person)]
    owners += campaign.keyed(Creature).values()
    names |= {one.picture: f"the picture of {one.name}" for one in owners}
    return listed((names.get(digest, "a picture that is not in use") for digest in digests), _ALL)


def _lost_entries(ids: list[int], store: Store) -> Iterator[str]:
    for _, pairs in groupby(enumerate(ids), key=lambda pair: pair[1] - pair[0]):
        run = [id for _, id in pairs]
        before, after = store.entries(before=run[0], most=1), store.entries(since=run[-1], before=run[-1] + 2)
        start = game_time(before[0].minute) if before else "the beginning"
        end = game_time(after[0].minute) if after else "the end"
        lost = counted(len(run), "journal entry", "journal entries")
        yield f"Lost: {lost}, on {start}." if start == end else f"Lost: {lost}, between {start} and {end}."
