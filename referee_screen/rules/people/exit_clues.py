"""The clue at each exit: something true of the hex beyond, whether or not it has been rolled."""

from zlib import crc32

from referee_screen.hexes.grid import Direction
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.tables.table_rolls import table_named
from referee_screen.rules.world import hex_generation

# The names of rows that tell of something other than a terrain or a district's art.
DISTRICT_OR_LANDMARK, LANDMARK, LAIR, HELD = "district or landmark", "landmark", "lair", "held"


def _subjects(campaign: Campaign, here: Hex, side: Direction) -> list[str]:
    """What a clue could tell of, the most telling first."""
    place = here.place.beyond(side)
    if (beyond := campaign.hex(here.level, place)) is None:
        if RollKind.MAP in campaign.setup.own_dice:
            return []
        terrain = hex_generation.terrain_to_come(campaign, here.level, place)
        return [DISTRICT_OR_LANDMARK if terrain in (Terrain.SPECIAL, Terrain.UNIQUE) else terrain.value]
    ground = {Terrain.SPECIAL: [beyond.art, DISTRICT_OR_LANDMARK], Terrain.UNIQUE: [LANDMARK]}
    has_lair = any(site.kind == "lair" and not site.hidden for site in beyond.sites)
    is_a_border = beyond.faction is not None and beyond.faction != here.faction
    return [*[HELD] * is_a_border, *[LAIR] * has_lair, *ground.get(beyond.terrain, [beyond.terrain.value])]


def clues_at(campaign: Campaign, here: Hex) -> dict[Direction, str]:
    """A clue for each exit that leads where the party has not been. No two are alike, if there are enough."""
    rules = campaign.rules.people
    if not (rules.in_use and rules.exit_clues):
        return {}
    rows, clues = table_named(campaign, rules.clues).rows, dict[Direction, str]()
    known = set[Direction]()
    for side in here.exits:
        beyond = campaign.hex(here.level, place := here.place.beyond(side))
        if beyond and beyond.known is not Known.ROLLED:
            known.add(side)  # it still takes its clue, or that would pass to another exit
        holder = campaign.get(Faction, beyond.faction if beyond else None)
        for subject in _subjects(campaign, here, side):
            texts = [row.text for row in rows if row.name == subject]
            if subject == HELD and holder and holder.clue:
                texts = [holder.clue]
            first = crc32(f"{campaign.setup.seed}/{here.level}/{place.label}".encode()) % max(1, len(texts))
            unused = [text for text in texts[first:] + texts[:first] if text not in clues.values()]
            if texts:
                clues[side] = (unused or texts)[0]
            if unused:
                break
    return {side: clue for side, clue in clues.items() if side not in known}
