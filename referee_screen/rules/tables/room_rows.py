"""Which rows of its table describe a structure's rooms. A landmark has rooms of its own among them."""

from collections.abc import Iterator, Sequence

from referee_screen.model.draft import Draft
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Deck, Row, Table
from referee_screen.model.world import Hex, Site
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import decks
from referee_screen.rules.tables.table_rolls import NO_ROW, filled_in, is_unwritten, table_named, take_row

_MOST_ROOMS = 14  # of a rolled structure, which must not have a row twice


def rows_for(draft: Draft, dice: Dice, hex_: Hex, site: Site, how_many: int) -> Iterator[Row]:
    """A row for each room, from the entrance inward, with its brackets rolled."""
    table = table_named(draft, draft.rules.structures.kind(site.kind).rooms)
    if is_unwritten(draft, table.id):
        yield from [NO_ROW] * how_many
        return
    names = {site.name, site.cover_name}
    own = _spread([row for row in table.rows if names.intersection(row.goes_with)], how_many)
    pile, rows = _pile(draft, table, hex_.art)
    for position in range(how_many):
        if position in own:
            row = own[position]
        elif draft.rules.regions.in_use:
            row = _deal(draft, table, pile, rows)
        else:
            row = dice.pick("room-row", "Room", rows, RollKind.DETAILS)
            rows = [other for other in rows if other is not row] or rows
        if row.once:
            row = take_row(draft, dice, table_named(draft, table.id), row.low, RollKind.DETAILS)
        yield filled_in(draft, dice, row, RollKind.DETAILS)


def _deal(draft: Draft, table: Table, pile: str, rows: Sequence[Row]) -> Row:
    """The next row of a pile. The first time through, one that another pile has already given is passed over."""

    def has_come_elsewhere(row: Row) -> bool:
        others = (_pile(draft, table, art) for art in row.goes_with)
        return any(other != pile and decks.has_dealt(draft, other, its_rows, row) for other, its_rows in others)

    if decks.dealt_from(draft, pile) >= len(rows):
        return _deal_again(draft, table, pile, rows)
    row = decks.deal(draft, pile, rows)
    return _deal(draft, table, pile, rows) if has_come_elsewhere(row) else row


def _deal_again(draft: Draft, table: Table, pile: str, rows: Sequence[Row]) -> Row:
    """The next row of a pile that has been gone through. Those that the players have heard are put off."""
    deck = draft.get(Deck, table.id)
    heard = set(deck.heard) if deck else set()
    if deck and sum(row.name not in heard for row in rows) < _MOST_ROOMS:
        heard -= {row.name for row in rows}
        draft.edit(deck, heard=sorted(heard))
    return decks.deal_suitable(draft, pile, rows, lambda row: row.name not in heard) or decks.deal(draft, pile, rows)


def note_as_heard(draft: Draft, kind: str, name: str) -> None:
    """Notes that a room of this kind of structure has been read to the players."""
    table = draft.rules.structures.kind(kind).rooms
    if draft.rules.regions.in_use and name and not is_unwritten(draft, table):
        deck = draft.get(Deck, table) or Deck(table=table)
        draft.put(deck.replace(heard=sorted({*deck.heard, name})))


def _spread(rows: Sequence[Row], how_many: int) -> dict[int, Row]:
    """The rows by their positions among so many rooms, with the first at the entrance and the last at the end."""
    return {round(at * (how_many - 1) / max(1, len(rows) - 1)): row for at, row in enumerate(rows)}


def _pile(draft: Draft, table: Table, art: str) -> tuple[str, list[Row]]:
    """The name and rows of the pile for a hex with this picture, without the rows that are kept for other places."""
    rows = [row for row in table.rows if not row.used] or list(table.rows)
    if any(art in row.goes_with for row in rows):
        return f"{table.id}/{art}", [row for row in rows if art in row.goes_with or not row.goes_with]
    landmarks = {row.name for row in table_named(draft, draft.rules.city.landmarks).rows}
    return table.id, [row for row in rows if landmarks.isdisjoint(row.goes_with)] or rows
