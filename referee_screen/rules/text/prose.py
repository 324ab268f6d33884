"""Finding the links, dice, sums of coin and creatures in prose that has no markup."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from referee_screen.common import plurals
from referee_screen.common.formatting import NUMBER_WORDS
from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.common.markdown import MARKS
from referee_screen.dice.in_words import DICE, RANGE, find_dice, is_an_amount
from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.reference import Mention, Reference, to_hex
from referee_screen.rules.core.links import TYPED_LINK, Piece, pieces
from referee_screen.rules.core.references import exists
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.items.treasure_words import find_sums
from referee_screen.rules.text.name_index import NameIndex

_NUMBERS = {word: str(number) for number, word in enumerate(NUMBER_WORDS[1:], 1)}
_HOW_MANY = rf"{DICE}|{RANGE}|[1-9]\d{{0,2}}"
_COUNT_BEFORE = lazy_pattern(rf"(?<![\w,.:/–-])({_HOW_MANY}|(?i:{'|'.join(_NUMBERS)})) (?:([^\W\d][\w-]*) )?\Z")
_ARTICLE = lazy_pattern(r"\b(?:an?|the|each|another) (?:[\w-]+ )?\Z", re.IGNORECASE)
_COUNT_AFTER = lazy_pattern(rf" \(({_HOW_MANY})\)")
# One word may stand between a number and its creatures, as in "2d6 hungry ghouls", but not in "1d6 from ghouls".
_NOT_AN_ADJECTIVE = lazy_pattern(
    r"\w+(?<![su])s|a[st]?|and|or|but|if|the|of|to|for|from|by|with|in|on|per|against|when|while|then|until|unless"
    r"|before|after|damage|hp|xp|[csegp]p|feet|ft|turn|round|hour|day|each",
    re.I,
)
_WORD = re.compile(r"\w+")
_HEX_NUMBER = re.compile(
    r"(?<![\w,.:/+-])(\d{4})(?: on level (\d{1,3}))?(?![\w%]|[,.:/-]\d| (?i:[csegp]p|xp|hp|ft|feet|coins|years)\b)"
)
_MAY_BE_MARKED = re.compile(r"[*_#\[]")
_LOOK_BACK = 60  # characters


class SpanKind(StrEnum):
    """What a span of prose names."""

    DICE = "dice"
    SUM = "sum"
    CREATURE = "creature"
    LINK = "link"
    BROKEN_LINK = "broken link"


class Span(NamedTuple):
    """A part of some prose that can be clicked."""

    start: int
    end: int
    kind: SpanKind
    amount: str = ""  # the dice, the sum of coin, or how many creatures; empty for as many as usually appear
    creature: str = ""  # its name in the bestiary
    to: Reference | None = None  # what a link points at


class Stress(NamedTuple):
    """Words that were typed as Markdown's bold, italics or heading."""

    start: int
    end: int
    is_bold: bool  # or else italic


class LinkedText(NamedTuple):
    """A text as it is shown today, and the parts of it that can be clicked."""

    words: str = ""
    spans: tuple[Span, ...] = ()
    stresses: tuple[Stress, ...] = ()


def link_span(start: int, piece: Piece) -> Span:
    return Span(
        start, start + len(piece.words), SpanKind.BROKEN_LINK if piece.is_broken else SpanKind.LINK, to=piece.to
    )


def typed_links(campaign: Campaign, text: str, mentions: Sequence[Mention]) -> list[Span]:
    """The links of a text that is being edited, brackets and all."""
    known = {one.words: (one,) for one in mentions}
    return [
        link_span(typed.start(), pieces(campaign, typed[0], known.get(typed[0], ()))[0]._replace(words=typed[0]))
        for typed in TYPED_LINK.finditer(text)
    ]


def linked_text(
    campaign: Campaign,
    names: NameIndex,
    text: str,
    mentions: Sequence[Mention] = (),
    *,
    names_only: bool = False,
    level: int | None = None,
    spoken: bool = False,
) -> LinkedText:
    """A stored text with its links, and with any other name of a person or faction, or number of a hex, as a link too.

    `names_only` leaves out dice, sums and creatures. A bare number is of a hex on `level`, or else on the party's.
    Markdown loses its marks. `spoken` words give away no hidden name.
    """
    words, found = "", []
    for piece in pieces(campaign, text, mentions, spoken=spoken):
        if piece.to or piece.is_broken:
            found.append(link_span(len(words), piece))
        words += piece.words
    shown = LinkedText(words, tuple(found))
    for pattern in MARKS if _MAY_BE_MARKED.search(words) else ():
        shown = _without(pattern, shown)
    return shown._replace(spans=spans_in(campaign, names, shown.words, shown.spans, names_only=names_only, level=level))


def _without(pattern: re.Pattern[str], text: LinkedText) -> LinkedText:
    """The text with one kind of Markdown's marks taken off, and its spans and stresses moved to match."""
    marked = list(pattern.finditer(text.words))
    cut = [
        at for one in marked for at in (*range(one.start(), one.start("words")), *range(one.end("words"), one.end()))
    ]
    stressed = (Stress(*one.span(), one["mark"] not in ("*", "_")) for one in marked if "mark" in pattern.groupindex)

    def moved(at: int) -> int:
        return at - bisect_left(cut, at)

    return LinkedText(
        pattern.sub(r"\g<words>", text.words),
        tuple(one._replace(start=moved(one.start), end=moved(one.end)) for one in text.spans),
        tuple(one._replace(start=moved(one.start), end=moved(one.end)) for one in (*text.stresses, *stressed)),
    )


def spans_in(
    campaign: Campaign,
    names: NameIndex,
    words: str,
    links: Iterable[Span],
    *,
    names_only: bool = False,
    level: int | None = None,
) -> tuple[Span, ...]:
    """All that can be clicked in the words as they are shown: these links, and whatever is found between them."""
    found = list(links)
    found += (Span(start, end, SpanKind.LINK, to=to) for start, end, to in names.found_in(words))
    if not names_only:
        found += find_spans(campaign, words)
    for number in _HEX_NUMBER.finditer(words):
        key = int(number[2] or level or campaign.party.level), Place.from_label(number[1])
        if campaign.hex(*key) and exists(campaign, to_hex(*key)):
            found.append(Span(*number.span(), SpanKind.LINK, to=to_hex(*key)))
    return tuple(_without_overlaps(found))


def find_spans(campaign: Campaign, text: str) -> list[Span]:
    """What can be clicked in the text, in order. Dice that count coin or creatures go with what they count."""
    if not campaign.rules.choices.in_use:
        return []
    found = list(_creatures(campaign, text))
    if any(map(str.isdigit, text)) or "d%" in text:
        sums = find_sums(campaign, text) if tracks_coin(campaign) else ()
        found[:0] = (Span(one.start, one.end, SpanKind.SUM, one.amount) for one in sums if one.amount != "0")
        found += (Span(*one.span(), SpanKind.DICE, one[0]) for one in find_dice(text))
    return _without_overlaps(found)


def _without_overlaps(found: Iterable[Span]) -> list[Span]:
    """The spans in order. Of two that overlap, the one that was found first is kept."""
    spans, taken = [], set[int]()
    for span in found:
        if taken.isdisjoint(letters := range(span.start, span.end)):
            taken.update(letters)
            spans.append(span)
    return sorted(spans)


class _Spelling(NamedTuple):
    """One way in which a creature's name is written."""

    words: str
    creature: str
    is_singular: bool


def _folded(text: str) -> str:
    return text.lower().replace("’", "'")


@lru_cache(maxsize=2)
def _spellings(names: tuple[tuple[str, str], ...]) -> dict[str, list[_Spelling]]:
    """The spellings of these names and plurals by their first word, the longest first. It is kept between cards."""
    spellings = [_Spelling(plural.strip() or plurals.plural(name), name, False) for name, plural in names]
    spellings += [_Spelling(name, name, True) for name, _ in names]
    by_first_word: dict[str, list[_Spelling]] = {}
    for one in sorted(spellings, key=lambda one: -len(one.words)):
        if first := _WORD.match(one.words):
            by_first_word.setdefault(_folded(first[0]), []).append(one)
    return by_first_word


def _creatures(campaign: Campaign, text: str) -> Iterator[Span]:
    spellings = _spellings(tuple([(one.name, one.plural) for one in campaign.keyed(Creature).values()]))
    for word in _WORD.finditer(text):
        for one in spellings.get(word[0].lower(), ()):
            start, end = word.start(), word.start() + len(one.words)
            if _folded(text[start:end]) == _folded(one.words) and not _WORD.match(text, end):
                span = _with_its_number(text, start, end, one)
                # A name such as Upright is an ordinary word too, unless something marks it as a creature.
                is_a_bare_word = one.is_singular and text[start:end].islower() and " " not in one.words
                if (
                    not is_a_bare_word
                    or span.start < start
                    or span.end > end
                    or _ARTICLE.search(text, max(0, start - _LOOK_BACK), start)
                ):
                    yield span
                break


def _with_its_number(text: str, start: int, end: int, spelling: _Spelling) -> Span:
    before, after = _COUNT_BEFORE.search(text, max(0, start - _LOOK_BACK), start), _COUNT_AFTER.match(text, end)
    amount = "1" if spelling.is_singular else ""
    if after and _is_a_count(after):
        amount, end = after[1], after.end()
    elif before and not (before[2] and _NOT_AN_ADJECTIVE.fullmatch(before[2])):
        count = _NUMBERS.get(before[1].lower(), before[1])
        if count.isdigit() or _is_a_count(before):
            amount, start = count, before.start()
    return Span(start, end, SpanKind.CREATURE, amount, spelling.creature)


def _is_a_count(found: re.Match[str]) -> bool:
    return found[1].isdigit() or is_an_amount(found.string, *found.span(1))
