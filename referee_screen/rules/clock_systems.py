"""Everything that changes as time passes, in town and underground, in the order in which it happens."""

from referee_screen.rules.core.clock_system import HOUR_COUNT, ClockSystem
from referee_screen.rules.dealings import deadlines
from referee_screen.rules.encounters import hazard
from referee_screen.rules.factions import contracts, raids, turns
from referee_screen.rules.indoors import tasks
from referee_screen.rules.supplies import custom_resources, hunger, light_burning, timers
from referee_screen.rules.time import camp, climate, weariness
from referee_screen.rules.town import days
from referee_screen.rules.travel import way_home

CLOCK_SYSTEMS: tuple[ClockSystem, ...] = (
    HOUR_COUNT,
    timers.TIMERS,
    timers.EFFECTS_IN_TOWN,
    days.DAYS_IN_TOWN,
    hunger.HUNGER,
    hazard.BURN_WITHOUT_THE_DIE,
    light_burning.LIGHT_BY_THE_CLOCK,
    custom_resources.RESOURCES_BY_THE_CLOCK,
    climate.EXPOSURE,
    raids.RAIDS,
    turns.FACTION_TURNS,
    contracts.CONTRACTS,
    deadlines.DEADLINES,
    tasks.TASKS_BEFORE_THE_DIE,
    light_burning.HOURLY_BURN,
    camp.SLEEP,
    hazard.HAZARD_DIE,
    tasks.END_OF_TURN,
    weariness.TURNS_WITHOUT_REST,
    way_home.LAST_CHANCE_WARNING,
)
