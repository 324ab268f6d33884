"""Dealing from a table as from a deck of cards: no row comes again until all the others have."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Deck, Row
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables.table_rolls import filled_in, table_named


@lru_cache(maxsize=64)
def _shuffled(seed: int, pile: str, size: int, times_through: int) -> tuple[int, ...]:
    def rank(index: int) -> bytes:
        return blake2b(f"{seed}/deck/{pile}/{times_through}/{index}".encode(), digest_size=8).digest()

    return tuple(sorted(range(size), key=rank))


def card(campaign: Campaign, pile: str, rows: Sequence[Row], number: int) -> Row:
    """The row that is dealt after this many others. The pile is shuffled again each time that it runs out."""
    times_through, index = divmod(number, len(rows))
    return rows[_shuffled(campaign.setup.seed, pile, len(rows), times_through)[index]]


def deal_suitable(draft: Draft, pile: str, rows: Sequence[Row], suits: Callable[[Row], object]) -> Row | None:
    """The next row that suits, as it is written. Those passed over are spent. With none, nothing is dealt."""
    deck = draft.get(Deck, pile) or Deck(table=pile)
    for number in range(deck.dealt, deck.dealt + 2 * len(rows)):  # which holds one whole shuffle
        if suits(row := card(draft, pile, rows, number)):
            draft.put(deck.replace(dealt=number + 1))
            return row
    return None


def deal(draft: Draft, dice: Dice, table_id: str) -> Row:
    """The next row, with the dice and tables in its brackets rolled."""
    table = table_named(draft, table_id)
    deck = draft.get(Deck, table.id) or Deck(table=table.id)
    draft.put(deck.replace(dealt=deck.dealt + 1))
    return filled_in(draft, dice, card(draft, table.id, table.rows, deck.dealt), RollKind.DETAILS)
