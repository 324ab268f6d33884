"""The ruleset record, which gathers every section of the rules."""

from collections.abc import Container, Mapping
from typing import Self, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from referee_screen.model.options import NamesATable, TableId, about
from referee_screen.model.record import Name, Record
from referee_screen.model.ruleset.city import CityRules, ExploringRules, StructureRules, TravelRules
from referee_screen.model.ruleset.doors import DoorRules
from referee_screen.model.ruleset.downtime import DowntimeRules
from referee_screen.model.ruleset.encounters import ArtifactRules, CombatRules, EncounterRules
from referee_screen.model.ruleset.game import GameRules
from referee_screen.model.ruleset.hardship import FlightRules, PrivationRules
from referee_screen.model.ruleset.load import ChoiceRules, LoadRules
from referee_screen.model.ruleset.money import MoneyRules
from referee_screen.model.ruleset.party import CharacterRules, ComplicationRules
from referee_screen.model.ruleset.story import FactionRules, PeopleRules, RegionRules
from referee_screen.model.ruleset.supplies import HungerRules, LightRules, ResourceRules, TownRules
from referee_screen.model.ruleset.time import CampRules, HazardRules, TaskRules, TimeRules, WearinessRules

STORY_SECTIONS = ("regions", "people", "factions")
"""The sections that need content which a campaign from before them does not have."""

SWITCHED_SECTIONS = ("choices", "doors", "load", "flight", "privation", "downtime", *STORY_SECTIONS)
"""The sections that have an `in_use`. Bringing a campaign up to date switches them on."""


def _names_tables(field: FieldInfo | None) -> bool:
    """True of a field that holds a table's id, or a list or a mapping of them."""
    return field is not None and (NamesATable in field.metadata or TableId in get_args(field.annotation))


class Ruleset(Record):
    """Every number, die and option of the game. Each campaign has its own copy."""

    kind = "ruleset"

    name: Name = about("Name")
    time: TimeRules = about("Time", "How long a turn is, and how the hours of a journey are played.")
    hazard: HazardRules = about(
        "The hazard die",
        "The wandering monster check. Its other faces can tire the party, burn its light or bring a sign.",
    )
    tasks: TaskRules = about(
        "Tasks", "What characters spend a turn on, such as searching, listening or forcing a door."
    )
    weariness: WearinessRules = about(
        "Weariness", "When the party has to rest, and the exhaustion that comes of pushing on."
    )
    camp: CampRules = about("Camp", "Sleeping in the dungeon.")
    resources: ResourceRules = about(
        "What is tracked",
        "How closely you keep count of light, food, encumbrance and coin. What you ignore leaves the screen.",
    )
    light: LightRules = about("Light", "Torches, lanterns and oil.")
    hunger: HungerRules = about("Hunger", "Rations, and going without them.")
    characters: CharacterRules = about(
        "Characters", "Their ability scores, what a new one begins with, and how they carry and heal."
    )
    complications: ComplicationRules = about(
        "Complications", "Dangers such as cold, a climb or a lock. Each piece of the right kit makes one safer."
    )
    city: CityRules = about("The city", "How new hexes are rolled. Those on the map stay as they are.")
    structures: StructureRules = about(
        "Structures", "The buildings, mines and caves in a hex, each a small dungeon: how they are placed and stocked."
    )
    travel: TravelRules = about("Travel", "How fast the party moves from hex to hex, and how far in a day.")
    exploring: ExploringRules = about("Getting lost", "In passages and mazes, whoever leads rolls to find the way.")
    encounters: EncounterRules = about("Encounters", "Distance, surprise and reaction.")
    combat: CombatRules = about("Combat", "Initiative, attacks and morale.")
    artifacts: ArtifactRules = about(
        "Artifacts", "Ancient devices, which a character works out by rolling a die that grows with each success."
    )
    town: TownRules = about("Town", "The shop, hiring and healing.")
    # A campaign that was stored without these sections has them switched off.
    choices: ChoiceRules = about(
        "Choices",
        "Buttons on a rolled result, which make its save, deal its damage or hand over its treasure.",
        default=ChoiceRules(),
    )
    doors: DoorRules = about("Doors and traps", default=DoorRules())
    load: LoadRules = about(
        "Load and caches",
        "Encumbrance, counted in slots, and the things that the party hides or drops.",
        default=LoadRules(),
    )
    flight: FlightRules = about("Flight", "Evasion and pursuit, whichever side is running.", default=FlightRules())
    privation: PrivationRules = about(
        "Doing without", "What hunger, darkness and exhaustion do to the party.", default=PrivationRules()
    )
    downtime: DowntimeRules = about(
        "Between expeditions",
        "Living costs, wages, going up a level, training, and property to buy.",
        default=DowntimeRules(),
    )
    regions: RegionRules = about(
        "Regions and variety",
        "Parts of a level with a character of their own, and what keeps descriptions from repeating.",
        default=RegionRules(),
    )
    people: PeopleRules = about(
        "People and leads",
        "Those who live in the city, and the rumours, jobs and papers that lead the party somewhere.",
        default=PeopleRules(),
    )
    factions: FactionRules = about(
        "Factions", "The powers of the city, which pursue their goals while the party is busy.", default=FactionRules()
    )
    game: GameRules = about("Your game", "What a sheet holds, and how it is rolled against.", default=GameRules())
    money: MoneyRules = about("Money", "The coins of your game.", default=MoneyRules())

    @property
    def has_every_section(self) -> bool:
        return all(getattr(self, name).in_use for name in SWITCHED_SECTIONS)

    def without_story(self) -> Self:
        """These rules with regions, people and factions switched off."""
        return self.replace(**{name: getattr(self, name).replace(in_use=False) for name in STORY_SECTIONS})

    def with_table(self, table_id: str, *, in_place_of: Container[str]) -> Self:
        """These rules, rolling on this table wherever they named one of those."""

        def changed(value: object, field: FieldInfo | None = None) -> object:
            if isinstance(value, BaseModel):
                return {name: changed(getattr(value, name), info) for name, info in type(value).model_fields.items()}
            if isinstance(value, Mapping):
                return {key: changed(one, field) for key, one in value.items()}
            if isinstance(value, tuple):
                return [changed(one, field) for one in value]
            return table_id if isinstance(value, str) and value in in_place_of and _names_tables(field) else value

        return self.model_validate(changed(self))

    def table_ids(self, *, even_if_off: bool = False) -> set[str]:
        """The ids of all the tables that these rules roll on or, `even_if_off`, would with every section on."""
        city, built = self.city, self.structures
        return {
            *(city.districts, city.landmarks, city.blockages, *city.names.values(), *city.lines.values()),
            *(table for depth in city.depths for table in (depth.encounters, depth.local_effects, depth.treasure)),
            *(face.table for face in self.hazard.faces),
            *(built.details, built.traps, built.specials, built.puzzles, built.warnings, built.wonders),
            *(table for kind in built.kinds for table in (kind.rooms, kind.names, kind.lines)),
            *(self.hunger.madness, self.exploring.lost_table, self.encounters.doing, self.town.hirelings),
            # An older campaign has none of these until it is brought up to date.
            *([self.doors.traps] if self.doors.in_use or even_if_off else ()),
            *(self.regions.table_ids() if self.regions.in_use or even_if_off else ()),
            *(self.people.table_ids() if self.people.in_use or even_if_off else ()),
            *([self.factions.goals] if self.factions.in_use or even_if_off else ()),
        } - {""}
