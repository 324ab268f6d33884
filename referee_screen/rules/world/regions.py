"""Giving a hex its region, and making each region's record when it is first needed."""

from referee_screen.hexes.cells import cell_of, stone_of
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.table import Row
from referee_screen.model.world import HUES, Faction, Hex, Region
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.tables import decks
from referee_screen.rules.tables.table_rolls import filled_in, headline, is_unwritten, table_named

_HUE_ORDER = [(step * 5 + 1) % HUES for step in range(HUES)]  # so that neighbours are unlike
_MOST_IN_A_BAND = 7  # regions, in the first


def region_at(draft: Draft, dice: Dice, hex_: Hex) -> int | None:
    """The id of a hex's region. That is the one it has been given, or else the one that its place is in."""
    if hex_.region is not None or not draft.rules.regions.in_use:
        return hex_.region
    if (cell := cell_of(draft.setup.seed, *hex_.key)) is None:
        return None
    if made := draft.indexed(Region, (hex_.level, cell)):
        return made[0].id
    rules = draft.rules.regions
    if all(is_unwritten(draft, table) for table in (rules.names, *rules.characters)):
        return None
    return _make_region(draft, dice.unattended().at(hex_.level, CENTRE, f"region {cell}"), hex_.level, cell).id


def with_region(draft: Draft, dice: Dice, hex_: Hex) -> Hex:
    """The hex as it will be once somebody has come there. After that its region is for the referee to change."""
    return hex_ if hex_.peopled else hex_.replace(region=region_at(draft, dice, hex_))


def _make_region(draft: Draft, dice: Dice, level: int, cell: int) -> Region:
    """Makes a region's record. Its rows are dealt by its number, so that the order of exploring changes nothing."""
    rules = draft.rules.regions

    def card(table_id: str, number: int) -> Row:
        table = table_named(draft, table_id)
        return filled_in(draft, dice, decks.card(draft, table.id, table.rows, number), RollKind.DETAILS)

    name = headline(card(rules.names, (level - 1) * _MOST_IN_A_BAND + cell)) or f"Region {cell + 1}"
    taken = {one.hue for one in draft.all(Faction) if one.level == level}  # they are drawn on the same map
    hues = [hue for hue in _HUE_ORDER if hue not in taken] or _HUE_ORDER
    stone = stone_of(draft.setup.seed, level, cell)
    region = Region(id=draft.new_id(), name=name, hue=hues[cell % len(hues)], cell=(level, cell), stone=stone)
    depth = min(level, len(rules.characters))
    if not rules.characters or is_unwritten(draft, rules.characters[depth - 1]):
        return draft.put(region)
    table, number = table_named(draft, rules.characters[depth - 1]), (level - depth) * _MOST_IN_A_BAND + cell
    row = card(table.id, number)
    is_the_first = number < len(table.rows)
    return draft.put(
        region.replace(
            name=(headline(row) or name) if is_the_first else name,
            about=row.text,
            encounters=row.encounters,
            local_effects=row.local_effects,
            climate=row.climate,
        )
    )


def come_into_region(draft: Draft, dice: Dice, hex_: Hex) -> Hex:
    """Puts a hex that the party enters in its region, and describes the region if this is the party's first visit."""
    hex_ = draft.put(with_region(draft, dice, hex_))
    if (region := draft.get(Region, hex_.region)) and region.about and not region.entered:
        draft.edit(region, entered=True)
        draft.log(Topic.TRAVEL, f"A new region: {region.name}", read_aloud=region.about, player_text=region.about)
    return hex_
