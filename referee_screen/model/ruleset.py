"""Every number, die and option of the game. The values are in resources/rulesets, and each campaign has a copy."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from referee_screen.hexes.terms import Going, Terrain
from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Notation, Points, Positive, Record


class HourScale(StrEnum):
    """When the hazard die is rolled in travel and waiting."""

    HOURLY = "hourly"
    TURNS = "turns"
    NEVER = "never"


class Effect(StrEnum):
    """What a face of the hazard die can do."""

    ENCOUNTER = "encounter"
    WEARINESS = "weariness"
    BURN = "burn"
    SIGN = "sign"
    LOCAL = "local effect"


class Ability(StrEnum):
    """Rules ask for one of these, and the campaign's scheme says which score answers."""

    PHYSICAL_FORCE_ATTACK = "physical force attack"
    PHYSICAL_FORCE_DEFENCE = "physical force defence"
    PHYSICAL_GRACE_ATTACK = "physical grace attack"
    PHYSICAL_GRACE_DEFENCE = "physical grace defence"
    MENTAL_FORCE_ATTACK = "mental force attack"
    MENTAL_GRACE_ATTACK = "mental grace attack"
    MENTAL_FORCE_DEFENCE = "mental force defence"
    MENTAL_GRACE_DEFENCE = "mental grace defence"


class TimeRules(Frozen):
    turn_minutes: Positive
    starting_hour: int = Field(ge=0, le=23)
    hour_scale: HourScale


class CampRules(Frozen):
    hours: Positive
    roll_after_hours: Positive
    faces_that_count: tuple[Effect, ...]
    recovery_every_hours: Count
    camps_in_day_of_rest: Positive


class Face(Frozen):
    name: Name
    effects: tuple[Effect, ...] = ()
    table: str = ""
    note: str = ""


class HazardRules(Frozen):
    every_turns: Count  # 0 is never
    most_burns_in_a_row: Count  # 0 is no limit
    faces: tuple[Face, ...] = Field(min_length=1, max_length=30)

    @property
    def die(self) -> str:
        return f"d{len(self.faces)}"


class WearinessRules(Frozen):
    death_at: int = Field(ge=1, le=20)
    orders_push_up_to: Count
    reminders: tuple[str, ...]


class LightRules(Frozen):
    starting_lumens: Count
    starting_torches: Count
    lantern_rate: Positive
    torch_steps: Positive
    darkness: str


class HungerStage(Frozen):
    name: Name
    hours: Count  # the last stage has no end
    price: Count
    rest_holds_it_back: bool = False
    exhaustion_for_passing_up: Count = 0
    exhaustion_for_day_of_rest: Count = 0
    exhaustion_every_hours: Count = 0
    eating_clears_exhaustion: bool = False
    camp_removes_exhaustion: bool = False
    reminder: str = ""


class HungerRules(Frozen):
    stages: tuple[HungerStage, ...] = Field(min_length=1)


class CharacterRules(Frozen):
    scores: tuple[Name, ...] = Field(min_length=1)
    scheme: FrozenMap[Ability, Name]
    modifiers: tuple[tuple[int, int], ...] = Field(min_length=1)  # the lowest score that earns each modifier
    score_dice: Notation
    hit_point_dice: Notation
    check_die: Notation
    save_die: Notation
    save: Positive
    starting_coin: Count

    @model_validator(mode="after")
    def _every_ability_has_a_score(self) -> Self:
        for ability in Ability:
            if self.scheme.get(ability) not in self.scores:
                raise ValueError(f"no score answers for {ability}")
        return self


class Depth(Frozen):
    """The tables of one level. Levels below the last listed use the last."""

    encounters: Name
    local_effects: Name


class CityRules(Frozen):
    radius: Positive
    terrain: tuple[Terrain, ...] = Field(min_length=1)  # by face of the die
    going: FrozenMap[Terrain, Annotated[tuple[Going, ...], Field(min_length=1)]]  # likewise
    exit_dice: Notation
    secret_door_one_in: int = Field(ge=1, le=10_000)
    blockage_one_in: int = Field(ge=1, le=10_000)
    districts: Name
    landmarks: Name
    blockages: Name
    names: FrozenMap[Terrain, Name]
    lines: FrozenMap[Terrain, Name]
    depths: tuple[Depth, ...] = Field(min_length=1)


class Price(Frozen):
    points: Points
    minutes: Count


class Ground(Frozen):
    """One row of the travel table."""

    hexes: tuple[tuple[Going, Terrain], ...]
    explore: Price
    cross: Price


class TravelRules(Frozen):
    speeds: FrozenMap[Name, Count]
    usual_ancestry: Name
    armour: FrozenMap[Name, int]
    least_speed: Count
    grounds: tuple[Ground, ...]
    other_ground: Ground
    change_level: Price
    forced_march_check: Ability

    @model_validator(mode="after")
    def _usual_ancestry_has_a_speed(self) -> Self:
        if self.usual_ancestry not in self.speeds:
            raise ValueError(f"there is no speed for {self.usual_ancestry}")
        return self


class Ruleset(Record):
    kind = "ruleset"

    name: Name
    time: TimeRules
    camp: CampRules
    hazard: HazardRules
    weariness: WearinessRules
    light: LightRules
    hunger: HungerRules
    characters: CharacterRules
    city: CityRules
    travel: TravelRules

    def table_ids(self) -> set[str]:
        city = self.city
        return {
            *(city.districts, city.landmarks, city.blockages, *city.names.values(), *city.lines.values()),
            *(table for depth in city.depths for table in (depth.encounters, depth.local_effects)),
            *(face.table for face in self.hazard.faces if face.table),
        }
