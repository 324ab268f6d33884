"""Dealing from a table as from a deck of cards: no row comes again until all the others have."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b

from referee_screen.dice.notation import die_of
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.table import Deck, Row, Table


@lru_cache(maxsize=512)
def _shuffled(seed: int, pile: str, size: int) -> tuple[int, ...]:
    def rank(index: int) -> bytes:
        return blake2b(f"{seed}/deck/{pile}/0/{index}".encode(), digest_size=8).digest()

    return tuple(sorted(range(size), key=rank))


def card(campaign: Campaign, pile: str, rows: Sequence[Row], number: int) -> Row:
    """The row that is dealt after this many others. A pile is never reshuffled, which could repeat a row at once."""
    return rows[_shuffled(campaign.setup.seed, pile, len(rows))[number % len(rows)]]


def dealt_from(campaign: Campaign, pile: str) -> int:
    deck = campaign.get(Deck, pile)
    return deck.dealt if deck else 0


def has_dealt(campaign: Campaign, pile: str, rows: Sequence[Row], row: Row) -> bool:
    dealt = range(min(dealt_from(campaign, pile), len(rows)))
    return any(card(campaign, pile, rows, number) is row for number in dealt)


def next_suitable(campaign: Campaign, pile: str, rows: Sequence[Row], suits: Callable[[Row], object]) -> int | None:
    """The number of the next card that suits, if any does."""
    first = dealt_from(campaign, pile)
    return next((one for one in range(first, first + len(rows)) if suits(card(campaign, pile, rows, one))), None)


def deal_suitable(draft: Draft, pile: str, rows: Sequence[Row], suits: Callable[[Row], object]) -> Row | None:
    """The next row that suits, as it is written. Those passed over are spent. With none, nothing is dealt."""
    if (number := next_suitable(draft, pile, rows, suits)) is None:
        return None
    return _take(draft, pile, rows, number)


def deal(draft: Draft, pile: str, rows: Sequence[Row]) -> Row:
    """The next row, as it is written."""
    return _take(draft, pile, rows, dealt_from(draft, pile))


def _take(draft: Draft, pile: str, rows: Sequence[Row], number: int) -> Row:
    deck = draft.get(Deck, pile)
    draft.put(Deck(table=pile, dealt=number + 1, heard=deck.heard if deck else ()))
    return card(draft, pile, rows, number)


def can_be_dealt(table: Table) -> bool:
    """True if each row has one face of one die. In any other table the odds are meant, so it is rolled."""
    size, last = len(table.rows), table.rows[-1]
    return table.dice.removeprefix("1") == die_of(size) and last.low == last.high == size
