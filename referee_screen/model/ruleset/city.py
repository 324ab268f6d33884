"""Options for generating the undercity and its structures, for travel, and for getting lost."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from referee_screen.hexes.terms import Going, Terrain
from referee_screen.model.options import (
    Ability,
    AtLeastOne,
    MaybeTable,
    OneIn,
    PublicName,
    Shift,
    Small,
    TableId,
    about,
    each_name_once,
)
from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Notation, Points


class Depth(Frozen):
    """The tables that a new level starts with."""

    encounters: TableId = about("Encounters")
    local_effects: TableId = about("Local effects")
    treasure: TableId = about("Treasure")


class Sealed(StrEnum):
    """How a region that is walled off from the rest of its level can be reached, if at all."""

    ROCK = "solid rock"
    STAIRS = "by stairs"
    DOOR = "by a secret door"
    BOTH = "by both"


class CityRules(Frozen):
    """How new levels and hexes are rolled."""

    radius: int = about("Radius of a new level", "In hexes.", ge=1, le=114)
    terrain: tuple[Terrain, ...] = about("Terrain, by face of the die", min_length=1, max_length=100)
    going: FrozenMap[Terrain, Annotated[tuple[Going, ...], Field(min_length=1, max_length=100)]] = about(
        "Going, by face of the die"
    )
    exit_dice: Notation = about("Dice for exits", "d4 makes an open city, and d3 more dead ends.")
    secret_door_one_in: OneIn = about("A wall hides a secret door one time in", "0 is never.")
    blockage_one_in: OneIn = about("An opening is blocked one time in", "0 is never.")
    sealed: tuple[Sealed, ...] = about("A sealed region, by face of the die", min_length=1, max_length=100)
    faction_seat_one_in: OneIn = about("A faction holds a neighborhood or landmark one time in")
    faction_spreads_one_in: OneIn = about("And the next hex too, one time in")
    districts: TableId = about("Table of districts")
    landmarks: TableId = about("Table of landmarks")
    blockages: TableId = about("Table of blockages")
    names: FrozenMap[Terrain, TableId] = about("Names of hexes")
    lines: FrozenMap[Terrain, TableId] = about("Lines to read aloud")
    depths: tuple[Depth, ...] = about("Tables for new levels", "Deeper ones use the last.", min_length=1)

    @model_validator(mode="after")
    def _only_ground_is_rolled(self) -> Self:
        if wrong := {Terrain.BOREHOLE, Terrain.ROCK} & set(self.terrain):
            raise ValueError(f"a hex cannot be rolled as {min(wrong)}")
        return self

    def depth(self, level: int) -> Depth:
        return self.depths[min(level, len(self.depths)) - 1]


class Layout(StrEnum):
    """How the floor plan of a kind of structure is made."""

    STOCK = "stock"
    MINE = "mine"
    CAVE = "cave"
    LARGE = "large"
    MAZE = "maze"


class Stocking(StrEnum):
    """What a newly rolled room holds."""

    EMPTY = "empty"
    CREATURE = "creature"
    TRAP = "trap"
    SPECIAL = "special"


class StructureKind(Frozen):
    """One kind of structure, with the tables and floor plan that it is made from."""

    name: Name = about("Name", "Stock floor plans and map marks go by this.")
    title: PublicName = about("Called")
    layout: Layout = about("Floor plan", default=Layout.STOCK)
    rooms: TableId = about("Rooms")
    names: MaybeTable = about("Names", default="")
    lines: MaybeTable = about("Lines to read from outside", default="")
    hoard: bool = about("Its last room always has treasure", default=False)
    artifact_one_in: OneIn = about("Holds an artifact one time in", default=0)


class Spread(Frozen):
    """How many structures a hex of some terrain has, where they stand, and of which kinds."""

    dice: Notation = about("How many")
    central_one_in: OneIn = about("Central one time in", "1 is always, and 0 is always at an exit.")
    kinds: tuple[Name, ...] = about("Kinds, by face of the die", min_length=1, max_length=100)


class StructureRules(Frozen):
    """How structures are placed, stocked and restocked."""

    by_terrain: FrozenMap[Terrain, Spread] = about("Structures in each terrain")
    across_one_in: OneIn = about("One at an exit is across the way one time in")
    mine_rooms: Notation = about("Rooms in mine works")
    stocking: tuple[Stocking, ...] = about("What a room holds, by face of the die", min_length=1, max_length=100)
    treasure_one_in: FrozenMap[Stocking, OneIn] = about("A room has treasure one time in", "By what it holds.")
    restock_days: Small = about("Restock after this many days")
    maze_puzzles: Notation = about("Puzzles in a maze of one-way doors")
    maze_warning: bool = about("Such a maze has a warning over its entrance")
    maze_soundproof: bool = about("Such a maze’s doors are soundproof")
    maze_binding: bool = about("Such a maze’s doors are binding", "While held, one hides the next room’s other doors.")
    details: TableId = about("Table for empty rooms")
    traps: TableId = about("Table of traps")
    specials: TableId = about("Table of specials")
    puzzles: TableId = about("Table of puzzles")
    warnings: TableId = about("Table of warnings")
    wonders: TableId = about("Table of lost wonders")
    kinds: tuple[StructureKind, ...] = about("Kinds of structure", min_length=1, max_length=100)

    @model_validator(mode="after")
    def _every_kind_is_there(self) -> Self:
        names = [kind.name for kind in self.kinds]
        each_name_once(names, "kinds of structure")
        for wanted in ("landmark", "wonder", *(name for spread in self.by_terrain.values() for name in spread.kinds)):
            if wanted not in names:
                raise ValueError(f"there is no kind of structure called {wanted}")
        return self

    def kind(self, name: str) -> StructureKind:
        """The kind with this name, or the first kind if the rules no longer have it."""
        return next((kind for kind in self.kinds if kind.name == name), self.kinds[0])


class Price(Frozen):
    """What a move costs, in movement points and minutes."""

    points: Points = about("Points")
    minutes: int = about("Minutes", ge=0, le=10_000)


class Footing(Frozen):
    """A terrain with its going: one sort of hex that a row of the travel table covers."""

    going: Going = about("Going")
    terrain: Terrain = about("Terrain")


class Ground(Frozen):
    """One row of the travel table."""

    hexes: tuple[Footing, ...] = about("Hexes", default=())
    explore: Price = about("To explore")
    cross: Price = about("To cross, once explored")


class Day(StrEnum):
    """What a day's march is counted in."""

    POINTS = "points"
    HOURS = "hours"


class TravelRules(Frozen):
    """The party's speed, the length of its day, and the cost of each sort of hex."""

    day: Day = about("A day’s march is counted in")
    march_hours: AtLeastOne = about("Hours before a march is forced", "When the day is counted in hours.")
    slow_march_hours: AtLeastOne = about("Hours for a slow party")
    slow_under: Small = about("A party is slow under this speed")
    halt_halfway: bool = about("A short halt halfway through the day")
    forced_march_check: Ability = about("A forced march checks")
    speeds: FrozenMap[Name, Small] = about("Speeds", "By ancestry, or kind of animal.")
    usual_ancestry: Name = about("Usual ancestry")
    armour: FrozenMap[Name, Shift] = about("What armour does to speed")
    least_speed: Small = about("Least speed")
    change_level: Price = about("Cost of changing level")
    grounds: tuple[Ground, ...] = about("Cost of a hex", "In movement points and minutes.")
    other_ground: Ground = about("Cost of any other hex")

    @model_validator(mode="after")
    def _usual_ancestry_has_a_speed(self) -> Self:
        if self.usual_ancestry not in self.speeds:
            raise ValueError(f"there is no speed for {self.usual_ancestry}")
        return self


class ExploringRules(Frozen):
    """The leader's check for finding the way, and what happens when the party is lost."""

    trained_die: int = about("Sides of a trained leader’s die", ge=2, le=100)
    untrained_die: int = about("Sides of an untrained leader’s die", ge=2, le=100)
    always_trained: tuple[Name, ...] = about("Ancestries that are always trained")
    check: Ability = about("The leader adds the modifier of")
    passages_lose_on: Small = about("Passages lose the party on a natural", "Or less.")
    maze_loses_under: Small = about("A maze loses the party on a total under")
    check_explored: bool = about("Explored hexes need a check too, at +1d")
    wandering: bool = about("The check doubles as the wandering monster check")
    wandering_on: Small = about("Which brings an encounter on a natural", "Or less.")
    lost_die: Notation = about("Die for being lost", "Plus the leader’s luck modifier.")
    still_inside_to: Shift = about("Lost and still inside, on up to")
    back_to: Shift = about("Back where they came from, on up to")
    outside_to: Shift = about("Outside a random exit, on up to", "Any more is a lost wonder.")
    lost_table: MaybeTable = about("Or, instead, roll on", default="")
    lost_teaches: bool = about("Each time lost in a maze gives +1d there")
    chain: tuple[Annotated[Count, Field(ge=2, le=100)], ...] = about(
        "The dice chain", "+1d is one step along it.", min_length=1
    )

    def stepped(self, sides: int, steps: int) -> int:
        """The sides of the die that is so many steps (+1d each) up the dice chain."""
        for _ in range(min(steps, len(self.chain))):
            sides = min((more for more in self.chain if more > sides), default=sides)
        return sides
