"""Finding the creatures that the referee's tables and keys name, but that nobody has given any numbers."""

import re
from collections.abc import Iterator

from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Stat
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Faction, Level, Prepared, Region
from referee_screen.rules.tables import bestiary

NOT_LISTED = "Not in the bestiary"
_SOUNDS_LIKE_ENCOUNTERS = re.compile(r"encounter|wandering|monster", re.I)


def _lacks_numbers(campaign: Campaign, met: bestiary.Met) -> bool:
    creature = met.creature
    return Stat.HIT_POINTS in creature.blank and bestiary.creature_named(campaign, creature.name) is None


def is_unknown(campaign: Campaign, waiting: Prepared) -> bool:
    """True if those who wait in a hex or room are creatures, not a hazard, and have no hit points anywhere."""
    if waiting.survivors or bestiary.creature_named(campaign, waiting.name):
        return False
    met = bestiary.read_row(campaign, Row(low=0, high=0, name=waiting.name, text=waiting.text))
    is_a_creature = met.is_a_creature or bool(waiting.dice) or waiting.count > 1 or not waiting.text
    is_a_creature = is_a_creature or f"({waiting.count})" in waiting.text
    return _lacks_numbers(campaign, met) and (is_a_creature or bestiary.is_the_referees_row(campaign, met.name))


def _brings_encounters(campaign: Campaign, table: Table) -> bool:
    places: list[Level | Region | Faction] = [*campaign.levels, *campaign.all(Region), *campaign.all(Faction)]
    return any(one.encounters == table.id for one in places) or bool(_SOUNDS_LIKE_ENCOUNTERS.search(table.name))


def in_table(campaign: Campaign, table: Table) -> Iterator[tuple[int, str]]:
    """The index of each row of an encounter table that names an unknown creature, with a sentence that says so."""
    for at, row in enumerate(table.rows if _brings_encounters(campaign, table) else ()):
        if row.words.strip() and not (table.paired and row.low % 2):
            met = bestiary.read_row(campaign, row)
            if (met.is_a_creature or table.own) and "[" not in met.name and _lacks_numbers(campaign, met):
                yield at, f"{NOT_LISTED}: {met.name}. Bring in its stat block, or you will be asked when it fights."
