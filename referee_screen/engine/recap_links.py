"""Links for the recap that the referee reads aloud. Its words stay just as the players know them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from referee_screen.model.campaign import Campaign
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character
from referee_screen.model.reference import Mention, Reference, to_character, to_faction, to_hex, to_person, to_structure
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Hex
from referee_screen.players.recap_words import place_words
from referee_screen.rules.core.links import TYPED_LINK, in_a_sentence
from referee_screen.rules.core.references import spoken_name
from referee_screen.rules.items.caches import pinned_caches


def with_links(
    campaign: Campaign, entries: Sequence[Entry], paragraphs: Iterable[str]
) -> list[tuple[str, list[Mention]]]:
    """Each paragraph of the recap of these entries, with every name as a link that keeps its words."""
    meanings = defaultdict[str, set[Reference]](set)
    for name, to in (*_places(campaign, entries), *_people(campaign)):
        meanings[name].add(to)
    return [_linked(paragraph, meanings) for paragraph in paragraphs]


def _linked(paragraph: str, meanings: dict[str, set[Reference]]) -> tuple[str, list[Mention]]:
    names = sorted((name for name in meanings if name and name in paragraph), key=len, reverse=True)
    mentions = []

    def as_a_link(found: re.Match[str]) -> str:
        to, typed = meanings.get(found[0], set()), f"[[{found[0]}|{found[0]}]]"
        if len(to) != 1 or not TYPED_LINK.fullmatch(typed):
            return found[0]  # a link already, or a name that two things share
        mentions.append(Mention(words=typed, to=next(iter(to))))
        return typed

    pattern = "|".join((TYPED_LINK.pattern, *(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names)))
    return re.sub(pattern, as_a_link, paragraph), mentions


def _people(campaign: Campaign) -> Iterator[tuple[str, Reference]]:
    yield from ((one.name, to_character(one.id)) for one in campaign.all(Character))
    yield from ((one.known_as, to_person(one.id)) for one in campaign.all(Person) if one.known_as)
    for to in map(to_faction, (one.id for one in campaign.all(Faction))):
        yield in_a_sentence(spoken_name(campaign, to)), to


def _places(campaign: Campaign, entries: Sequence[Entry]) -> Iterator[tuple[str, Reference]]:
    """The hexes that the party went through, was told of or cached things in, and their structures."""
    told = (mention for lead in campaign.all(Lead) if lead.told for mention in lead.told.mentions)
    things = [one.to for one in (*told, *(mention for entry in entries for mention in entry.mentions))]
    things += (cache.place for cache in pinned_caches(campaign))
    keys = {campaign.here.key, *((one.level, one.place) for one in entries)}
    keys |= {to.hex_key for to in things if to.is_on_the_map}
    for hex_ in filter(None, (campaign.get(Hex, key) for key in keys)):
        named = {site.players_name: to_structure(*hex_.key, site.number) for site in hex_.sites}
        named[hex_.players_name] = to_hex(*hex_.key)  # a landmark has the name of its hex
        for name, to in named.items():
            for words in {in_a_sentence(name), place_words(name)} if name else ():
                yield words.removeprefix("the "), to
                yield f"{words.removeprefix('the ')} ({hex_.place.label})", to
