"""The party: who is in it, what it carries, and where it stands."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from referee_screen.hexes.grid import CENTRE, Direction, Place
from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Numbered, Points, Positive, Record, stored_as
from referee_screen.model.ruleset.parts import MaybeDice
from referee_screen.model.world import LevelNumber

MAX_CHARACTERS = 200

Score = Annotated[int, Field(ge=-99, le=99)]
Words = Annotated[str, Field(max_length=200)]


class Role(StrEnum):
    PLAYER = "player character"
    HENCHMAN = "henchman"
    ANIMAL = "animal"


class Fatigue(Frozen):
    cause: Words = ""
    halves: bool = False  # whoever carries it has half their hit points


class Character(Numbered):
    kind = "character"

    name: Name
    role: Role = Role.PLAYER
    order: Count = 0  # in the march, from the front
    good_at: Words = ""
    career: Words = ""
    character_class: Annotated[Words, stored_as("calling")] = ""  # the class
    level: int = Field(default=1, ge=0, le=99)
    xp: Count = 0
    ancestry: Name
    armour: Words = ""
    shield: bool = False
    augur: int = Field(default=0, ge=-15, le=15)  # a birth augur's change to speed
    speed: int | None = Field(default=None, ge=0, le=999)  # set by the referee, in place of the sum
    mount: int | None = None
    trained: bool = False  # in finding the way
    chef: bool = False
    hp: int = Field(ge=-9_999, le=9_999)
    max_hp: Annotated[int, stored_as("most_hp")] = Field(ge=1, le=9_999)
    hp_withheld: Count = 0  # by cold or heat, until their fatigue is slept off
    save: int = Field(ge=0, le=99)
    scores: FrozenMap[str, Score] = {}  # a blank score is absent
    exhaustion: int = Field(default=0, ge=0, le=20)
    fatigue: tuple[Fatigue, ...] = Field(default=(), max_length=999)  # the oldest first
    conditions: tuple[Name, ...] = Field(default=(), max_length=99)
    items: tuple[Words, ...] = Field(default=(), max_length=999)
    kit: tuple[Name, ...] = ()  # as last ticked for a complication
    coin: Count = 0
    weapon: MaybeDice = ""
    weapon_speed: int = Field(default=0, ge=-20, le=20)  # added to initiative
    target_number: int | None = Field(default=None, ge=0, le=99)  # in place of the class's
    culture: int | None = Field(default=None, ge=1, le=7)  # its tech level
    artifact_bonus: int = Field(default=0, ge=-20, le=50)
    specialist_bonus: MaybeDice = ""
    notes: str = ""
    scouted: Points = 0  # spare points spent today
    room: Count = 0  # in the structure that the party is inside
    dead: bool = False
    retired: Words = ""  # as what
    heir: int | None = None

    @property
    def is_gone(self) -> bool:
        return self.dead or bool(self.retired)

    @property
    def is_halved(self) -> bool:
        return any(one.halves for one in self.fatigue)

    @property
    def full_hp(self) -> int:
        return -(-self.max_hp // 2) if self.is_halved else self.max_hp

    @property
    def slots_filled(self) -> int:
        return len(self.items) + len(self.fatigue)


class Party(Record):
    kind = "party"

    level: LevelNumber = 1
    place: Place = CENTRE
    entered_by: Direction | None = None
    entered_at: Count = 0
    exit_is_free: Annotated[bool, stored_as("paid")] = False  # it has explored this hex and stayed, so leaving is free
    barred_at: Direction | None = None  # it has come as far as this exit, and found a structure across it
    at_wonder: bool = False  # being lost has brought it to one
    inside: int | None = None  # the number of a structure in this hex
    room: Count = 0  # of those who last moved in it
    in_town: bool = False
    leader: int | None = None
    points_spent: float = Field(default=0, ge=-10_000, le=10_000)
    minutes_marched: Count = 0
    halted: bool = False  # it has had the day's short halt
    purse: Count = 0
    haul: Count = 0  # treasure in the purse that has not been shared out
    lumens: Count = 0
    flasks: Count = 0
    torches: Count = 0
    rations: Count = 0
    stocks: FrozenMap[str, Count] = {}  # one that is absent is as a new party's


class Hunger(Record):
    kind = "hunger"

    minutes: Count = 0  # since the start of the first stage
    held: Count = 0  # spent in a day of rest, and charged only if it is spoiled
    since_ration: Count = 0
    unfed: tuple[int, ...] = ()  # who went without the last ration


class Upkeep(Record):
    """Minutes towards whatever else comes round by the clock."""

    kind = "wear"

    stocks: FrozenMap[str, Count] = {}
    exposure: FrozenMap[str, Count] = {}
    warned: tuple[str, ...] = ()  # vital resources whose last moment has been called


class LightSource(StrEnum):
    LANTERN = "lantern"
    TORCH = "torch"


class Light(Numbered):
    kind = "light"

    source: LightSource
    bearer: int | None
    lit: bool = True
    rate: int = Field(default=1, ge=1, le=99)  # a lantern's lumens for each burn step
    steps_left: Positive = 1  # a torch's
    failing: bool = False  # dim, or guttering
    dry: bool = False  # it needs a flask
    burnt: Count = 0  # minutes, by the clock


class Careers(Record):
    kind = "careers"

    cells: FrozenMap[str, Name] = {}  # by "highest/lowest"


class Expedition(Numbered):
    """Its id counts expeditions."""

    kind = "expedition"

    began: Count
    ended: Count | None = None
    hexes: Count = 0
    lumens: Count = 0
    flasks: Count = 0
    torches: Count = 0
    treasure: Count = 0
    dead: tuple[str, ...] = ()
