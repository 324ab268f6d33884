"""The party: its characters, supplies, lights, hunger and position, and its expeditions."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from referee_screen.hexes.grid import CENTRE, Direction, Place
from referee_screen.model.options import MaybeDice, Small
from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Numbered, Points, Positive, Record, stored_as
from referee_screen.model.world import LevelNumber

MAX_CHARACTERS = 200
MAX_LEVEL = 99
CRITICAL = "critical damage"  # the condition of one who is down, in a game where 0 hit points is not enough

Score = Annotated[int, Field(ge=-99, le=99)]
Words = Annotated[str, Field(max_length=200)]


class Role(StrEnum):
    """Whether a character is a player's, a henchman or an animal."""

    PLAYER = "player character"
    HENCHMAN = "henchman"
    ANIMAL = "animal"


class Fatigue(Frozen):
    """One fatigue, which fills one of a character's slots."""

    cause: Words = ""
    halves: bool = False  # whoever carries it has half their hit points


class Study(Frozen):
    """Training that a character has paid for and not yet finished."""

    name: Name
    counts_as: Name  # the piece of kit that it will be
    days_left: Positive  # only days in town count


class Character(Numbered):
    """The sheet of a player character, henchman or animal. The dead and retired keep theirs."""

    kind = "character"

    name: Name
    role: Role = Role.PLAYER
    order: Count = 0  # place in the marching order, from the front
    good_at: Words = ""
    career: Words = ""
    character_class: Annotated[Words, stored_as("calling")] = Field(default="", title="Class")
    level: int = Field(default=1, ge=0, le=MAX_LEVEL)
    xp: Count = Field(default=0, title="XP")
    ancestry: Name
    armour: Words = ""
    shield: bool = False
    augur: int = Field(default=0, ge=-15, le=15, title="Birth augur")  # a birth augur's change to speed
    speed: int | None = Field(default=None, ge=0, le=999)  # set by the referee, in place of the calculated speed
    mount: int | None = None
    trained: bool = False  # in finding the way
    chef: bool = False
    hp: int = Field(ge=-9_999, le=9_999, title="Hit points")
    max_hp: Annotated[int, stored_as("most_hp")] = Field(ge=1, le=9_999, title="Maximum hit points")
    hp_withheld: Count = 0  # by cold or heat, until their fatigue is slept off
    hp_awaits_class: bool = False  # they were rolled on the usual dice, since no class had been given
    save: int = Field(ge=0, le=99)
    scores: FrozenMap[str, Score] = {}  # a blank score is absent
    exhaustion: int = Field(default=0, ge=0, le=20)
    fatigue: tuple[Fatigue, ...] = Field(default=(), max_length=999)  # the oldest first
    conditions: tuple[Name, ...] = Field(default=(), max_length=99)
    items: tuple[Words, ...] = Field(default=(), max_length=999)  # by name; see `rules/items/gear_lists.py`
    training: tuple[Name, ...] = Field(default=(), max_length=99)  # each counts as that piece of kit, for good
    study: Study | None = None
    kit: tuple[Name, ...] = ()  # as last ticked for a complication
    coin: Count = Field(default=0, title="Own coin")
    weapon: MaybeDice = Field(default="", title="Weapon die")
    weapon_speed: int = Field(default=0, ge=-20, le=20)  # added to initiative
    target_number: int | None = Field(default=None, ge=0, le=99)  # in place of the class's
    culture: int | None = Field(default=None, ge=1, le=7, title="Culture’s tech level")
    artifact_bonus: int = Field(default=0, ge=-20, le=50)
    specialist_bonus: MaybeDice = Field(default="", title="Class’s bonus")
    notes: str = ""
    scouted: Points = 0  # spare points spent today
    room: Count = 0  # in the structure that the party is inside
    stays_in_town: bool = False
    loyalty: int | None = Field(default=None, ge=0, le=99)  # a henchman's, once it is no longer the usual one
    wage: Count | None = None  # a henchman's for a day, in place of the usual one
    wages_owed: Count = 0
    dead: bool = False
    retired: Words = ""  # what they retired as; empty if they have not
    heir: int | None = None
    # The numbers of another game's sheet. Each is set by the referee, in place of what the class and gear give.
    armour_class: int | None = Field(default=None, ge=-20, le=99)  # always stored as rising
    attack_bonus: int | None = Field(default=None, ge=-20, le=99)
    saves: FrozenMap[Name, Score] = {}
    skills: FrozenMap[Name, Small] = {}
    daily: FrozenMap[Name, Small] = Field(default={}, title="Uses a day")
    used_today: FrozenMap[Name, Small] = {}
    picture: str = ""  # by its hash
    wounds: Count = 0  # taken off a score by damage past 0 hit points, and given back by days in town

    @property
    def is_gone(self) -> bool:
        return self.dead or bool(self.retired)

    @property
    def is_halved(self) -> bool:
        return any(one.halves for one in self.fatigue)

    @property
    def full_hp(self) -> int:
        """The most hit points that the character can have at present."""
        return -(-self.max_hp // 2) if self.is_halved else self.max_hp


class Party(Record):
    """Where the party is, how far it has marched today, and the coin and supplies that it shares."""

    kind = "party"

    level: LevelNumber = 1
    place: Place = CENTRE
    entered_by: Direction | None = None
    entered_at: Count = 0
    exit_is_free: Annotated[bool, stored_as("paid")] = False  # it has explored this hex and stayed, so leaving is free
    barred_at: Direction | None = None  # it has come as far as this exit, and found a structure across it
    at_wonder: bool = False  # being lost has brought it to a lost wonder
    inside: int | None = None  # the number of a structure in this hex
    room: Count = 0  # the room of those who last moved in that structure
    came_from_room: Count = 0  # the room that they were in before that; 0 is outside
    corridor_feet: Count = 0  # walked since the last room or the last full turn of corridor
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
    stocks: FrozenMap[str, Count] = {}  # an absent stock is at its starting amount
    holdings: tuple[Name, ...] = ()
    not_for_sale: tuple[int, ...] = ()  # the items that selling all the treasure leaves out
    coin_to_take: Count | None = None  # on next going down; None is what the rules propose
    buys_provisions: bool = True  # on next going down; proposed afresh on coming up


class Hunger(Record):
    """How long the party has gone without eating."""

    kind = "hunger"

    minutes: Count = Field(default=0, title="Minutes without food")  # since the start of the first stage
    held: Count = 0  # spent in a day of rest, and charged only if it is spoiled
    since_ration: Count = 0
    unfed: tuple[int, ...] = ()  # who went without the last ration


class Upkeep(Record):
    """Minutes counted towards the next use of each stock, and the next harm from cold or heat."""

    kind = "wear"

    stocks: FrozenMap[str, Count] = {}
    exposure: FrozenMap[str, Count] = {}
    warned: tuple[str, ...] = ()  # vital resources for which the warning to turn back has been given


class LightSource(StrEnum):
    """The kind of thing that a light is."""

    LANTERN = "lantern"
    TORCH = "torch"


class Light(Numbered):
    """One lantern or torch, lit or not."""

    kind = "light"

    source: LightSource
    bearer: int | None
    lit: bool = True
    rate: int = Field(default=1, ge=1, le=99)  # a lantern's lumens for each burn step
    steps_left: Positive = 1  # burn steps left in a torch
    failing: bool = False  # dim, or guttering
    dry: bool = False  # it needs a flask
    burnt: Count = 0  # minutes, by the clock


class Careers(Record):
    """The career matrix, which gives a new character a career by their highest and lowest scores."""

    kind = "careers"

    cells: FrozenMap[str, Name] = {}  # by "highest/lowest"
    gear: FrozenMap[Name, tuple[Name, ...]] = {}  # what a career starts with, by its name


class Expedition(Numbered):
    """One trip down from town and back, with its running totals. Ids count up from 1."""

    kind = "expedition"

    began: Count
    ended: Count | None = None
    hexes: Count = 0
    lumens: Count = 0
    flasks: Count = 0
    torches: Count = 0
    treasure: Count = 0  # all that was found
    carried_down: Count = 0  # unshared coin of earlier trips that the party set out with
    valuables_carried_down: tuple[int, ...] = ()  # and the unsold items
    brought_up: Count | None = None  # None if treasure was not carried home, or the party is still below
    left_below: tuple[str, ...] = ()  # the caches at its end, in words
    dead: tuple[str, ...] = ()
    came_back: tuple[int, ...] = ()  # the characters who did, and so share its haul
