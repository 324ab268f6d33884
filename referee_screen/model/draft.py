"""The draft on which a rule makes its changes, and writes in the journal."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from referee_screen.common.progress import Progress
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign, Counters, N, R
from referee_screen.model.change import Change
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.record import Record
from referee_screen.model.reference import Mention, Reference
from referee_screen.model.rolls import Roll
from referee_screen.model.world import Note


class Draft(Campaign):
    """A campaign as a rule sees it. Changes are kept on top of the base campaign, and can be thrown away."""

    def __init__(self, base: Campaign, progress: Progress | None = None) -> None:
        self._base = base
        self.progress = progress or Progress()  # for a rule that may take seconds
        self._replaced: defaultdict[type[Record], dict[Hashable, Any]] = defaultdict(dict)
        self.act_name = ""
        self.unreported: list[Roll] = []  # rolls that the next journal entry will carry
        self.mentioned: dict[str, Reference] = {}  # names that are links wherever this draft's entries have them

    def get(self, kind: type[R], key: Hashable = "") -> R | None:
        replaced = self._replaced[kind]
        return replaced[key] if key in replaced else self._base.get(kind, key)

    def keyed(self, kind: type[R]) -> Mapping[Hashable, R]:
        if not self._replaced[kind]:
            return self._base.keyed(kind)
        merged = {**self._base.keyed(kind), **self._replaced[kind]}
        return {key: record for key, record in merged.items() if record is not None}

    def indexed(self, kind: type[N], index_key: Hashable) -> list[N]:
        found, replaced = self._base.indexed(kind, index_key), self._replaced[kind]
        if not replaced:
            return found
        new = (record for record in replaced.values() if record is not None and index_key in record.index_keys)
        return sorted((*(one for one in found if one.key not in replaced), *new), key=lambda record: record.id)

    def notes_in(self, level: int, place: Place) -> list[Note]:
        return self._base.notes_in(level, place)  # as they were: only a pack changes notes in a rule

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self._replaced[type(change.record)][change.record.key] = change.after

    def changes(self) -> list[Change]:
        """How the draft differs from its base."""
        pairs = (
            Change(self._base.get(kind, key), record)
            for kind, replaced in self._replaced.items()
            if replaced
            for key, record in replaced.items()
        )
        return [change for change in pairs if change.matters]

    def has_changed(self, *kinds: type[Record]) -> bool:
        """True if a record of any of these kinds has been put or removed."""
        return any(self._replaced[kind] for kind in kinds)

    def changed(self, kind: type[R]) -> list[tuple[R | None, R | None]]:
        """Each record of this kind that has been put or removed, as it was before and as it is."""
        replaced = self._replaced[kind]
        return [(self._base.get(kind, key), record) for key, record in replaced.items()] if replaced else []

    @property
    def base(self) -> Campaign:
        """The whole campaign as it was when this draft was begun."""
        return self._base

    def before(self, kind: type[R], key: Hashable = "") -> R | None:
        """The record as it was when this draft was begun."""
        return self._base.get(kind, key)

    def put(self, record: R) -> R:
        """Adds the record, or replaces the one with its key."""
        self._replaced[type(record)][record.key] = record
        return record

    def edit(self, record: R, /, **changes: Any) -> R:
        """Changes the record as it now stands, even if the one passed in has since been replaced."""
        return self.put(self.one(type(record), record.key).replace(**changes))

    def remove(self, record: Record) -> None:
        self._replaced[type(record)][record.key] = None

    def forget(self, record: Record) -> None:
        """Drops the draft's change to this record, as if it had never been made, and so frees its memory."""
        del self._replaced[type(record)][record.key]

    def new_id(self) -> int:
        counters = self.one(Counters)
        return self.edit(counters, last_id=counters.last_id + 1).last_id

    def name_act(self, name: str) -> None:
        """Names the act, as in "Undo: move to 5248"."""
        self.act_name = name

    def log(
        self,
        topic: Topic,
        title: str,
        text: str = "",
        *,
        read_aloud: str = "",
        weight: Weight = Weight.PLAIN,
        player_text: str = "",
        is_prose: bool = False,
    ) -> None:
        """Writes a journal entry, with the dice rolled since the last one. The players see only `player_text`."""
        counters, party = self.one(Counters), self.party
        all_words = "\n".join((title, text, read_aloud, player_text))
        self.put(
            Entry(
                id=self.edit(counters, last_entry=counters.last_entry + 1).last_entry,
                minute=self.clock.now,
                level=party.level,
                place=party.place,
                topic=topic,
                weight=weight,
                title=title,
                text=text,
                read_aloud=read_aloud,
                rolls=tuple(self.unreported),
                session=counters.session,
                player_text=player_text,
                is_prose=is_prose,
                mentions=self.mentions_in(all_words),
            )
        )
        self.unreported.clear()

    @contextmanager
    def holding_rolls(self) -> Iterator[None]:
        """Keeps the rolls made so far out of any entry that is written inside the `with`, for the one that follows."""
        held, self.unreported = self.unreported, []
        yield
        self.unreported = held

    def mentions_in(self, *texts: str) -> tuple[Mention, ...]:
        """A mention of each name in these texts that `links.link` has given out."""
        # A name that begins a sentence has been given a capital.
        found = (one for one in self.mentioned.items() if any(one[0][1:] in text for text in texts))
        return tuple(Mention(words=words, to=to) for words, to in found)

    def log_public(self, topic: Topic, title: str, text: str = "", *, weight: Weight = Weight.PLAIN) -> None:
        """Writes a journal entry whose title and text are both known to the players."""
        self.log(topic, title, text, weight=weight, player_text=f"{title}. {text}".strip())

    def log_public_title(self, topic: Topic, title: str, text: str = "", *, weight: Weight = Weight.PLAIN) -> None:
        """Writes a journal entry of which the players know only the title."""
        self.log(topic, title, text, weight=weight, player_text=f"{title}.")

    def log_bookkeeping(self, topic: Topic, title: str, text: str = "") -> None:
        """Writes bookkeeping that belongs in the journal but is not worth the referee's attention."""
        self.log(topic, title, text, weight=Weight.QUIET)
