"""What to offer while a link is being typed: anything in the campaign whose name has words that begin like these."""

import re
from collections.abc import Collection, Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Hex, Structure
from referee_screen.rules.core.links import link_name, typeable
from referee_screen.storage.text_folding import folded

MOST_OFFERS = 30
_MOST_COMPARED = 300  # matches, from which the best are offered
_GAP = re.compile(r"[^\w.']+")

_Kind = ReferenceKind


class LinkOffer(NamedTuple):
    """One thing that could be linked to, with its name as it is typed."""

    name: str
    to: Reference


_Candidate = tuple[str, ReferenceKind, Hashable]
"""Words to search, and a reference's kind and id. Making the reference itself would be too slow for a large level."""


def _searchable(name: str) -> str:
    """The words of a name, each after a space."""
    return f" {_GAP.sub(' ', folded(name)).strip().removeprefix('the ')}"


class LinkOffers:
    """One search, while one link is typed. It reads no more of the campaign than it must, and reads nothing twice."""

    def __init__(self, campaign: Campaign, near: tuple[int, Place], kinds: Collection[ReferenceKind] = ()) -> None:
        """Places in the hex `near` come first, and then those on its level. With `kinds`, only those are offered."""
        self._campaign = campaign
        self._read: list[_Candidate] = []
        self._unread = (one for one in self._candidates(near) if not kinds or one[1] in kinds)

    def matching(self, typed: str) -> list[LinkOffer]:
        """The best offers: first those whose names begin with what is typed."""
        wanted = _searchable(typed)
        first, *others = [f" {word}" for word in wanted.split()] or [""]
        matches = (one for one in self._all() if first in one[0] and all(word in one[0] for word in others))
        best = sorted(islice(matches, _MOST_COMPARED), key=lambda one: not one[0].startswith(wanted))
        return [self._offer(kind, key) for _, kind, key in best[:MOST_OFFERS]]

    def _all(self) -> Iterator[_Candidate]:
        yield from self._read
        for one in self._unread:
            self._read.append(one)
            yield one

    def _offer(self, kind: ReferenceKind, key: Hashable) -> LinkOffer:
        to = Reference(kind=kind, id=key) if isinstance(key, tuple) else Reference(kind=kind, name=str(key))
        return LinkOffer(typeable(link_name(self._campaign, to)), to)

    def _candidates(self, near: tuple[int, Place]) -> Iterator[_Candidate]:
        campaign = self._campaign
        named = (
            (_Kind.PAGE, ((one.id, one.name) for one in campaign.keyed(Page).values() if not one.binned)),
            (_Kind.CHARACTER, ((one.id, one.name) for one in campaign.keyed(Character).values())),
            (_Kind.FACTION, ((one.id, one.name) for one in campaign.keyed(Faction).values())),
            (_Kind.PERSON, ((one.id, one.name) for one in campaign.keyed(Person).values())),
            (_Kind.ARTIFACT, ((one.id, one.name) for one in campaign.keyed(Artifact).values())),
        )
        for kind, things in named:
            yield from ((_searchable(name), kind, (number,)) for number, name in things)
        yield from ((_searchable(one.name), _Kind.CREATURE, one.name) for one in campaign.keyed(Creature).values())
        if hex_ := campaign.hex(*near):
            yield from self._places_in(hex_)
        for is_its_level in (True, False):
            for hex_ in campaign.keyed(Hex).values():
                if (hex_.level == near[0]) is is_its_level and hex_.key != near:
                    yield from self._places_in(hex_)
        for lead in campaign.keyed(Lead).values():
            if lead.state is not LeadState.WITHDRAWN:
                yield _searchable(lead.title), _Kind.LEAD, (lead.id,)

    def _places_in(self, hex_: Hex) -> Iterator[_Candidate]:
        if hex_.terrain is Terrain.ROCK:
            return
        number, at = f" {hex_.place.label}", (hex_.level, *hex_.place)
        yield number + (_searchable(hex_.name) if hex_.name else ""), _Kind.HEX, at
        for site in hex_.sites:
            if site.name:
                within = _searchable(site.name) + number
                yield within, _Kind.STRUCTURE, (*at, site.number)
                if (structure := self._campaign.get(Structure, (*hex_.key, site.number))) is None:
                    continue
                for room in structure.keyed_rooms:
                    place = structure.place_name(room.number).casefold()
                    words = f"{_searchable(room.name) if room.name else ''}{within} {place}"
                    yield words, _Kind.ROOM, (*at, site.number, room.number)
