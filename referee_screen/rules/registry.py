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
from referee_screen.rules.dealings import bribes, consequences, deadlines, edits, errands, gifts, stocking, talk
from referee_screen.rules.dungeons import floor_edits, importing, room_numbers
from referee_screen.rules.encounters import (
    area_effects,
    attacks,
    combat,
    conditions,
    hazard,
    initiative,
    likeness,
    meetings,
    positions,
    signs,
    unknown_foes,
)
from referee_screen.rules.factions import contracts, goal_edits, meddling, news, turns
from referee_screen.rules.items import bookkeeping, carrying, treasure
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
    timers,
    wounds,
)
from referee_screen.rules.referee import (
    brush,
    house_rules,
    loose_rolls,
    moments,
    player_screen,
    prose,
    renamed_links,
    rulings,
    sessions,
    table_uses,
)
from referee_screen.rules.supplies import custom_resources, hunger, light, light_left, meals
from referee_screen.rules.tables import bestiary, creature_imports, library
from referee_screen.rules.time import activities, camp
from referee_screen.rules.town import advancement, days, descent, henchmen, holdings, shop, town
from referee_screen.rules.travel import (
    departure,
    door_actions,
    exploring,
    flight,
    pathfinding,
    pursuit,
    rooms,
    scouts,
    split_party,
    tasks,
    waiting,
    way_home,
)
from referee_screen.rules.world import (
    door_edits,
    hex_generation,
    level_generation,
    levels,
    map_edits,
    sides,
    structure_edits,
    structures,
    territories,
)
from referee_screen.rules.world.courses import edits as course_edits
from referee_screen.rules.world.courses import laying
