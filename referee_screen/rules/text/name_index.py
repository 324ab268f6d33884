"""An index of the names of people and factions, so that finding them in a text costs the same for any number."""

import re
from collections.abc import Iterable, Iterator

from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.record import Record
from referee_screen.model.reference import Reference, to_faction, to_person
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction

_WORD = re.compile(r"\w+")


class NameIndex:
    """Names by their first word. Whoever keeps one must give it every change to the campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._by_first_word: dict[str, dict[tuple[type[Record], int], str]] = {}
        for one in campaign.keyed(Person).values():
            self._names_like(one.name)[Person, one.id] = one.name
        for faction in campaign.keyed(Faction).values():
            self._names_like(faction.name)[Faction, faction.id] = faction.name

    def follow(self, changes: Iterable[Change]) -> None:
        for change in of_kinds(changes, Person, Faction):
            if isinstance(old := change.before, Person | Faction):
                self._names_like(old.name).pop((type(old), old.id), None)
            if isinstance(new := change.after, Person | Faction):
                self._names_like(new.name)[type(new), new.id] = new.name

    def _names_like(self, name: str) -> dict[tuple[type[Record], int], str]:
        first = _WORD.match(name.removeprefix("The "))
        return self._by_first_word.setdefault(first[0] if first else "", {})

    def found_in(self, text: str) -> Iterator[tuple[int, int, Reference]]:
        """Where each name stands, as it is written. One that two things share is passed over."""
        for word in _WORD.finditer(text):
            if word[0] not in self._by_first_word:
                continue
            found = []
            for (kind, number), name in self._by_first_word[word[0]].items():
                # "The Lamplighters" need their "the", since "two Lamplighters" are creatures.
                start = word.start() - len("The ") if name.startswith("The ") else word.start()
                end = start + len(name)
                if text[start:end] in (name, name.replace("The ", "the ", 1)) and not _WORD.match(text, end):
                    found.append((len(name), start, to_person(number) if kind is Person else to_faction(number)))
            found.sort(key=lambda one: -one[0])
            if len(found) == 1 or (found and found[0][0] > found[1][0]):
                length, start, to = found[0]
                yield start, start + length, to
