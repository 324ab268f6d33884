"""Territories on the map: factions and regions."""

from collections.abc import Hashable

from pydantic import Field

from referee_screen.hexes.terms import Stone
from referee_screen.model.named import Named
from referee_screen.model.record import Count, Frozen, Name, Numbered
from referee_screen.model.reference import Mentions, Reference
from referee_screen.model.story.plots import MAX_STEPS, Aim
from referee_screen.model.world.hex_map import Climate, LevelNumber

HUES = 12
MAX_ASSETS = 2


class Land(Named, Numbered):
    """The base of factions and regions: a named, coloured territory. Each hex says which it belongs to."""

    name: Name
    hue: int = Field(default=0, ge=0, lt=HUES)
    encounters: str = ""


class Goal(Frozen):
    """What a faction is working towards. Only the referee sees it."""

    aim: Aim
    title: str = Field(min_length=1, max_length=400)
    why: str = ""
    target: Reference  # a hex, a side, or the room in which a thing lies
    steps: int = Field(ge=1, le=MAX_STEPS)
    done: int = Field(default=0, ge=0, le=MAX_STEPS)
    step_news: tuple[str, ...] = ()  # of each step but the last
    steps_told: Count = 0  # how many of those have been news, since a step can be lost and made again
    ending: str = ""
    trace: str = ""
    doing: str = ""
    then: Aim | None = None
    thing: int | None = None  # the item to seize
    foe: str = ""  # the creature to drive out
    asset: str = ""  # to gain or to ruin
    against: int | None = None  # the faction whose asset that is
    blockage: str = ""
    mentions: Mentions = ()
    is_an_answer: bool = False  # it answers a grievance, so finishing it causes no new one
    own: bool = False  # the referee wrote it


class PlannedGoal(Frozen):
    """A goal from a pack, which has no target until its faction has a seat. Its fields are as in `Goal`."""

    aim: Aim
    title: str = Field(min_length=1, max_length=400)
    why: str = ""
    steps: int = Field(default=3, ge=1, le=MAX_STEPS)
    step_news: tuple[str, ...] = ()
    ending: str = ""
    trace: str = ""
    doing: str = ""
    then: Aim | None = None
    asset: str = Field(default="", max_length=120)  # to gain


class Grievance(Frozen):
    """A wrong that another faction has done, which the next goal answers."""

    by: int
    aim: Aim  # of the goal that did it
    target: Reference


class Contract(Frozen):
    """A blockage that a faction has been paid to clear."""

    side: Reference
    due: Count  # a minute


class Faction(Land):
    """A group that holds hexes, has an attitude to the party, and works towards a goal."""

    kind = "faction"

    about: str = ""
    attitude: int = Field(default=0, ge=-6, le=6)  # added to reaction rolls
    wants: str = ""  # as its people would say it
    clue: str = ""  # what gives its land away, at an exit that leads there
    members: tuple[Name, ...] = Field(default=(), max_length=20)  # creatures. Its leader and gangs are of the first.
    level: LevelNumber | None = None  # where it has its seat. With none, it takes the party's level.
    price: Count = 1_000  # for clearing a blockage
    assets: tuple[Name, ...] = Field(default=(), max_length=MAX_ASSETS)
    rival: int | None = None
    seat: Reference | None = None  # a hex. It has none, and takes no turns, until the party reaches its level.
    leader: int | None = None
    goal: Goal | None = None
    planned_goal: PlannedGoal | None = None  # its next, as soon as that can be tried
    past_goals: tuple[str, ...] = ()  # the names of the last few rows that it was dealt, which are not repeated
    grievance: Grievance | None = None
    contracts: tuple[Contract, ...] = ()
    mentions: Mentions = ()  # of the links in `about`


class Region(Land):
    """Hexes that share tables or a climate."""

    kind = "region"

    about: str = ""  # read aloud when the party first comes into it
    entered: bool = False
    local_effects: str = ""
    climate: Climate | None = None
    cell: tuple[LevelNumber, Count] | None = None  # its level and its number there, unless the referee made it
    stone: Stone | None = None  # which the players can see

    @property
    def index_keys(self) -> tuple[Hashable, ...]:
        return (self.cell,)
