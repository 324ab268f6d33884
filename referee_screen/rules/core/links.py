"""Links in text. A text is stored plain, beside `Mention`s that say which of its words point at what.

A rule makes one with `link`. The referee makes one by typing `[[a name]]` or `[[a name|other words]]`, and its mention
has those words, brackets and all. Either way, it is shown with the thing's name of today.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee_screen.common.formatting import capitalised
from referee_screen.common.link_names import comparable as comparable
from referee_screen.common.link_names import typeable as typeable
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import Mention, Reference, ReferenceKind, to_hex, to_room, to_structure
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Hex, Structure
from referee_screen.rules.core.references import RECORD_KINDS, exists, name_of, record_of, room_of, spoken_name

TYPED_LINK = re.compile(r"\[\[([^\[\]|\n]{1,400})(?:\|([^\[\]\n]{1,400}))?\]\]")
_NUMBER = r"(\d{4}|-?\d{1,3}\.-?\d{1,3})(?: on level (\d{1,3}))?"
_ON_THE_MAP = re.compile(rf"(?:(.*) \()?{_NUMBER}(?:, (?:room|corridor|the corridor)\b.{{0,40}}?)?\)?")
# Where two things have one name, a typed link means the one whose kind comes first.
_NAMED_KINDS = (
    *(ReferenceKind.PERSON, ReferenceKind.FACTION, ReferenceKind.PAGE, ReferenceKind.CHARACTER),
    *(ReferenceKind.ARTIFACT, ReferenceKind.CREATURE, ReferenceKind.LEAD),
)


class Piece(NamedTuple):
    """A run of a text as it is shown: plain words, a link, or a link to something that is not there."""

    words: str
    to: Reference | None = None
    is_broken: bool = False


def link_name(campaign: Campaign, to: Reference, *, spoken: bool = False) -> str:
    """The words of a link. A `spoken` one is fit for the players."""
    if not spoken and isinstance(lead := record_of(campaign, to), Lead):
        return _title_today(campaign, lead)
    name = spoken_name(campaign, to) if spoken else name_of(campaign, to)
    room = room_of(campaign, to) if to.kind is ReferenceKind.ROOM else None
    room_name = room and (room.players_name if spoken else room.name)
    return f"{room_name} in {in_a_sentence(name)}" if room_name else name


def _title_today(campaign: Campaign, lead: Lead) -> str:
    """A lead's title with today's names. Links to other leads stay as typed, since two could name each other."""
    mentions = [one for one in lead.mentions if one.to.kind is not ReferenceKind.LEAD]
    known = {one.words for one in mentions}
    title = TYPED_LINK.sub(lambda typed: typed[0] if typed[0] in known else typed[2] or typed[1], lead.title)
    return as_today(campaign, title, mentions)


def in_a_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def _cased_as(words: str, name: str) -> str:
    """The name, with a small "the" if the words of its link have one."""
    return in_a_sentence(name) if words.removeprefix("[[").startswith("the ") else name


def link(draft: Draft, to: Reference, *, spoken: bool = False) -> str:
    """A thing's name, for the middle of a sentence. It is a link in the entries that this draft goes on to write."""
    words = in_a_sentence(link_name(draft, to, spoken=spoken))
    draft.mentioned[words] = to
    return words


def pieces(campaign: Campaign, text: str, mentions: Sequence[Mention], *, spoken: bool = False) -> list[Piece]:
    """A stored text, cut at its links, each of which has today's name. A broken one keeps its old words."""
    found, done = [], 0
    for start, end, to in _links_in(campaign, text, mentions):
        words = text[start:end]
        typed = TYPED_LINK.fullmatch(words)
        if to is None or not exists(campaign, to):
            piece = Piece(typed[2] or typed[1] if typed else words, to, is_broken=True)
        elif typed:
            piece = Piece(typed[2] or _cased_as(words, link_name(campaign, to, spoken=spoken)), to)
        elif _is_a_short_name(campaign, words, to, spoken=spoken):
            piece = Piece(words, to)
        else:
            name = in_a_sentence(link_name(campaign, to, spoken=spoken))
            piece = Piece(capitalised(name) if _begins_a_sentence(text, start) else name, to)
        found += [Piece(text[done:start]), piece]
        done = end
    return [piece for piece in (*found, Piece(text[done:])) if piece.words]


def _is_a_short_name(campaign: Campaign, words: str, to: Reference, *, spoken: bool) -> bool:
    """True of a structure's name without its hex, and of a creature's plural, for as long as they are still right."""
    if to.kind is ReferenceKind.STRUCTURE:
        return link_name(campaign, to, spoken=spoken).startswith(f"{words} (")
    return (
        to.kind is ReferenceKind.CREATURE
        and isinstance(one := record_of(campaign, to), Creature)
        and one.called(2) == words
    )


def as_today(campaign: Campaign, text: str, mentions: Sequence[Mention], *, spoken: bool = False) -> str:
    """A stored text as plain words, with today's names."""
    return "".join(piece.words for piece in pieces(campaign, text, mentions, spoken=spoken))


def without_brackets(text: str) -> str:
    """A text with each typed link as only its words, which say nothing of what it points at."""
    return TYPED_LINK.sub(lambda typed: typed[2] or typed[1], text)


def retold(draft: Draft, text: str, mentions: Sequence[Mention], *, spoken: bool = False) -> str:
    """A stored text with today's names, which are links in the entries that this draft goes on to write."""
    found = pieces(draft, text, mentions, spoken=spoken)
    draft.mentioned |= {in_a_sentence(one.words): one.to for one in found if one.to and not one.is_broken}
    return "".join(piece.words for piece in found)


def for_editing(campaign: Campaign, text: str, mentions: Sequence[Mention]) -> tuple[str, tuple[Mention, ...]]:
    """A stored text with each link as the referee would type it today, and the mentions that go with that."""
    parts, kept, done = [], {}, 0
    for start, end, to in _links_in(campaign, text, mentions):
        words = text[start:end]
        typed = TYPED_LINK.fullmatch(words)
        if to and exists(campaign, to):
            alias = f"|{typed[2]}" if typed and typed[2] else ""
            words = f"[[{typeable(_cased_as(words, link_name(campaign, to)))}{alias}]]"
        if to:
            kept[words] = Mention(words=words, to=to)
        parts += [text[done:start], words]
        done = end
    return "".join((*parts, text[done:])), tuple(kept.values())


def mentions_typed(campaign: Campaign, texts: Sequence[str], known: Sequence[Mention] = ()) -> tuple[Mention, ...]:
    """The mentions for texts that the referee has typed. Those already `known` keep pointing where they did."""
    found = {one.words: one for one in known if any(one.words[1:] in text for text in texts)}
    for typed in (one for text in texts for one in TYPED_LINK.finditer(text)):
        if typed[0] not in found and (to := thing_called(campaign, typed[1])):
            found[typed[0]] = Mention(words=typed[0], to=to)
    return tuple(found.values())


def mentions_after_editing(campaign: Campaign, old: Sequence[Mention], texts: Sequence[str]) -> tuple[Mention, ...]:
    """The mentions for a record's texts, of which some may have been typed over since `for_editing` gave them."""
    as_typed = (one for mention in old for one in for_editing(campaign, mention.words, [mention])[1])
    return mentions_typed(campaign, texts, (*old, *as_typed))


def linked_to(campaign: Campaign, text: str, mentions: Sequence[Mention]) -> list[Reference]:
    """What a stored text links to, whether or not it is still there."""
    return [to for _, _, to in _links_in(campaign, text, mentions) if to]


def _begins_a_sentence(text: str, start: int) -> bool:
    before = text[:start].rstrip(" “")
    return not before or before[-1] in ".!?\n"


def _links_in(
    campaign: Campaign, text: str, mentions: Sequence[Mention]
) -> Iterator[tuple[int, int, Reference | None]]:
    """Where each link is. One that was typed before its thing existed is looked up by name."""
    if not (mentions or "[[" in text):
        return
    known = {words: one.to for one in mentions for words in (capitalised(one.words), one.words)}
    typed = {found.span(): found[1] for found in TYPED_LINK.finditer(text)}
    plain = [span for words in known if not words.startswith("[[") for span in _whole_words(text, words)]
    done = 0
    # Of those that overlap, the first counts. Of those that begin together, a typed one, or else the longest.
    for start, end in sorted((*typed, *plain), key=lambda span: (span[0], span not in typed, -span[1])):
        if start >= done:
            yield start, end, known.get(text[start:end]) or thing_called(campaign, typed[start, end])
            done = end


def _whole_words(text: str, words: str) -> Iterator[tuple[int, int]]:
    """Where the words are, but not as part of longer ones. A pattern would have to be compiled for each new name."""
    start = -1
    while (start := text.find(words, start + 1)) >= 0:
        end = start + len(words)
        if not any(beside.isalnum() or beside == "_" for beside in (text[start - 1 : start], text[end : end + 1])):
            yield start, end


def places_in(campaign: Campaign, hex_: Hex) -> Iterator[Reference]:
    """A hex, each of its structures that has a name, and each of their rooms."""
    if hex_.terrain is not Terrain.ROCK:
        yield to_hex(*hex_.key)
    for site in hex_.sites:
        if site.name:
            yield to_structure(*hex_.key, site.number)
        if structure := campaign.get(Structure, (*hex_.key, site.number)):
            yield from (to_room(*structure.key, room.number) for room in structure.keyed_rooms)


def _record_called(campaign: Campaign, wanted: str) -> Reference | None:
    """The thing off the map that has this `comparable` name. Pages are indexed, since an import may bring thousands."""
    for kind in _NAMED_KINDS:
        records = campaign.indexed(Page, wanted) if kind is ReferenceKind.PAGE else None
        for record in campaign.keyed(RECORD_KINDS[kind]).values() if records is None else records:
            name = record.title if isinstance(record, Lead) else getattr(record, "name", "")
            if comparable(name) == wanted and not (isinstance(record, Lead) and record.state is LeadState.WITHDRAWN):
                key = record.key
                return Reference(kind=kind, id=(key,)) if isinstance(key, int) else Reference(kind=kind, name=str(key))
    return None


def thing_called(campaign: Campaign, name: str) -> Reference | None:
    """What a typed name means. A place is known by its hex's number or, failing that, by its bare name."""
    wanted = comparable(name)
    if found := _record_called(campaign, wanted):
        return found
    if numbered := _ON_THE_MAP.fullmatch(name.strip()):
        hex_ = to_hex(int(numbered[3] or 1), Place.from_label(numbered[2]))
        rolled = campaign.get(Hex, hex_.hex_key)
        within = places_in(campaign, rolled) if rolled else ()
        exact = next((to for to in within if comparable(link_name(campaign, to)) == wanted), None)
        return exact or (hex_ if exists(campaign, hex_) else None)
    for rolled in campaign.keyed(Hex).values():
        if rolled.name and comparable(rolled.name) == wanted:
            return to_hex(*rolled.key)
        if site := next((one for one in rolled.sites if one.name and comparable(one.name) == wanted), None):
            return to_structure(*rolled.key, site.number)
    return None
