"""The registry of every rule, so that any action can be read back from a campaign's history.

It is slow to import, so `running.read_action` does that only on meeting an id that it does not know.
"""

# Importing a subject is what registers its rules.
# ruff: noqa: F401

from referee_screen.rules import advance, up_to_date
from referee_screen.rules.artifacts import studying, tinkering
from referee_screen.rules.choices import offers, traps
from referee_screen.rules.core import happenings, interrupts
from referee_screen.rules.corrections import amending, opposite
from referee_screen.rules.dealings import (
    bribes,
    consequences,
    deadlines,
    edits,
    errands,
    gifts,
    promises,
    stocking,
    talk,
)
from referee_screen.rules.dungeons import floor_edits, importing, room_numbers
from referee_screen.rules.encounters import encounter_edits, hazard, meetings, signs, unknown_foes
from referee_screen.rules.factions import contracts, goal_edits, meddling, news, turns
from referee_screen.rules.fights import area_effects, attacks, combat, conditions, initiative, positions
from referee_screen.rules.indoors import door_actions, looting, rooms, split_party, tasks
from referee_screen.rules.items import bookkeeping, carrying, sharing, treasure
from referee_screen.rules.packs import adding
from referee_screen.rules.party import (
    arms,
    careers,
    characters,
    complications,
    encumbrance,
    experience,
    funnel,
    group_actions,
    scores,
    sheet_rolls,
    wounds,
)
from referee_screen.rules.referee import house_rules, loose_rolls, rulings, sessions, table_uses
from referee_screen.rules.showing import brush, moments, player_screen, portraits
from referee_screen.rules.structures import door_edits, structure_edits, structures
from referee_screen.rules.supplies import custom_resources, hunger, light, light_left, meals, timers
from referee_screen.rules.tables import bestiary, bestiary_edits, creature_imports, library
from referee_screen.rules.text import renamed_links
from referee_screen.rules.time import activities, camp
from referee_screen.rules.town import advancement, days, descent, henchmen, holdings, inheritance, shop, town
from referee_screen.rules.travel import departure, exploring, flight, pathfinding, pursuit, scouts, waiting, way_home
from referee_screen.rules.world import hex_generation, level_generation, levels, map_edits, sides, territories
from referee_screen.rules.world.courses import edits as course_edits
from referee_screen.rules.world.courses import laying
