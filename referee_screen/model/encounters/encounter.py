"""The current encounter and its fight, and the spoils that a fight leaves."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from referee_screen.floors.plan import FARTHEST
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.options import MaybeDice
from referee_screen.model.record import Count, Frozen, FrozenMap, Name, Positive, Record, stored_as
from referee_screen.model.reference import Reference
from referee_screen.model.ruleset import Initiative
from referee_screen.model.world import Prepared
from referee_screen.model.world.survivor import Survivor

MAX_FOES = 200
HOW_MANY = "[#]"  # stands for their number in what is said about them
GRAPPLED = "grappled"
HOSTILE = "hostile"


class Aspect(StrEnum):
    """One of the things that are rolled to set up an encounter."""

    WHAT = "what"
    NUMBER = "how many"
    DOING = "doing"
    DISTANCE = "distance"
    THEY_SURPRISE = "they surprise"
    WE_SURPRISE = "the party surprises"
    REACTION = "reaction"


class EncounterPart(Frozen):
    """The result for one aspect of an encounter, which is one line of its card."""

    words: str
    why: str = ""
    dice: MaybeDice = ""
    total: int | None = None
    holds: bool = False  # for the two surprise aspects: that side does surprise


class Fate(StrEnum):
    """Whether a foe is still in the fight and, if not, why."""

    FIGHTING = "fighting"
    DEAD = "dead"
    FLED = "fled"
    SURRENDERED = "surrendered"


class Foe(Frozen):
    """One individual creature in an encounter."""

    id: int = Field(lt=0)  # negative, so that one number names a foe or a character
    name: str
    creature: Count  # an index into the encounter's creatures
    hp: int = Field(ge=-9_999, le=9_999, title="Hit points")
    max_hp: Annotated[int, stored_as("most_hp")] = Field(ge=1, le=9_999, title="Most hit points")
    conditions: tuple[Name, ...] = Field(default=(), max_length=99)
    fate: Fate = Fate.FIGHTING
    person: int | None = None  # who it is, once the party has talked to them
    hp_unknown: bool = False  # its hit points mean nothing yet, and are asked for before any fight
    wounds: Count = 0  # taken off its Strength, in a game where damage goes on past 0 hit points
    unshown: bool = False  # it joined after the players were shown the rest

    @property
    def full_hp(self) -> int:
        """As `Character.full_hp`, so that a rule can treat all fighters alike."""
        return self.max_hp


class CombatSide(StrEnum):
    """The side that acts in a go."""

    PARTY = "party"
    FOES = "foes"
    BOTH = "both"


class Go(Frozen):
    """One place in the initiative order of a round."""

    side: CombatSide
    who: int | None = None  # None is the whole side
    phase: str = ""
    roll: str = ""


class Position(Frozen):
    """The square of the plan on which a fighter's token stands."""

    who: int
    x: int = Field(ge=-3 * FARTHEST, le=3 * FARTHEST)
    y: int = Field(ge=-3 * FARTHEST, le=3 * FARTHEST)


class TimedCondition(Frozen):
    """A fighter's condition that ends after some rounds."""

    who: int
    name: Name
    rounds: Positive
    last_round: Positive


class StrikeMade(Frozen):
    """One of a fighter's several attacks, and the go in which it was made."""

    who: int
    using: Count  # an index into the fighter's attacks
    round: Count
    up: Count


class Encounter(Record):
    """The encounter that is under way, with the state of its fight if there is one."""

    kind = "encounter"

    about: str = ""
    table: str = ""
    creatures: tuple[Creature, ...] = Field(min_length=1)  # copies, so that the bestiary can change meanwhile
    parts: FrozenMap[Aspect, EncounterPart] = {}
    foes: tuple[Foe, ...] = Field(default=(), max_length=MAX_FOES)
    faction: int | None = None
    circumstance: int = Field(default=0, ge=-9, le=9)
    noise: bool = False  # the party was making some
    shown: bool = False
    round: Count = 0  # 0 until it comes to blows
    order: tuple[Go, ...] = ()
    method: Initiative | None = None  # how the order was decided
    up: Count = 0  # the index in `order` of the current go
    acted: tuple[int, ...] = ()  # who has made all their attacks in this go
    strikes_made: tuple[StrikeMade, ...] = ()
    morale_checks: Count = 0
    last_blow: str = ""
    waited: Prepared | None = None  # the prepared encounter that this came from, if any
    entry: Count = 0  # the id of the journal entry that described the meeting
    room: Count = 0  # the room where it was waiting; 0 in the open
    fought_before: bool = False  # some of them have lived through a fight with the party
    positions: tuple[Position, ...] = ()
    positions_in: Reference | None = None  # the hex or room that they are of, since a chase can take the fight on
    timed_conditions: tuple[TimedCondition, ...] = ()

    @property
    def title(self) -> str:
        return self.creatures[0].called(self.count)

    @property
    def count(self) -> int:
        """How many there are of the creature that was first met."""
        return sum(foe.creature == 0 for foe in self.foes)

    @property
    def is_all_shown(self) -> bool:
        return self.shown and not any(foe.unshown for foe in self.foes)

    def shows(self, who: int) -> bool:
        """True if the players have been shown this foe."""
        return self.shown and (foe := self.foe(who)) is not None and not foe.unshown

    @property
    def as_shown(self) -> Self:
        """The encounter without the foes that have joined since it was shown, whom the players must not count."""
        return self if self.is_all_shown else self.replace(foes=[foe for foe in self.foes if not foe.unshown])

    @property
    def is_hostile(self) -> bool:
        """True if that was their reaction, or it has come to blows."""
        reaction = self.parts.get(Aspect.REACTION)
        return bool(self.round or (reaction and reaction.words == HOSTILE))

    @property
    def go(self) -> Go | None:
        """The go that is being played, if any."""
        return self.order[self.up] if self.up < len(self.order) else None

    @property
    def standing(self) -> list[Foe]:
        """The foes that are still fighting."""
        return [foe for foe in self.foes if foe.fate is Fate.FIGHTING]

    @property
    def leader(self) -> Foe | None:
        """The one whose name the party has learnt, if any."""
        return next((foe for foe in self.foes if foe.person is not None), None)

    def foe(self, who: int) -> Foe | None:
        return next((foe for foe in self.foes if foe.id == who), None)

    def with_foe(self, foe: Foe) -> Self:
        """The encounter, with this in place of the foe that has its id."""
        return self.replace(foes=[foe if one.id == foe.id else one for one in self.foes])

    def with_aspect(self, aspect: Aspect, part: EncounterPart) -> Self:
        """The encounter, with this as the result for one of its aspects."""
        return self.replace(parts={**self.parts, aspect: part})

    def names_of(self, foes: Sequence[Foe]) -> list[str]:
        """The names of some of its foes, with several of one kind counted: "4 Goblins", "Ogre 2"."""
        kinds: dict[Creature, list[Foe]] = {}
        for foe in foes:
            kinds.setdefault(self.creature_of(foe), []).append(foe)
        return [kind.so_many(len(some)) if some[1:] else some[0].name for kind, some in kinds.items()]

    def creature_of(self, foe: Foe) -> Creature:
        return self.creatures[min(foe.creature, len(self.creatures) - 1)]


class Rout(Record):
    """Foes that have just fled, and where to. They can be chased until the party moves on."""

    kind = "rout"

    origin: Reference
    about: str = ""
    shown: bool = False  # the players know their name
    running: tuple[Survivor, ...] = ()  # those who have yet to be put in the refuge
    gone: tuple[Survivor, ...] = ()
    refuge: Reference | None = None
    door: int | None = None  # the one that they left by
    way: str = ""  # as in "they run north, to 5248"


class Carcass(Frozen):
    """A dead creature that the party could eat."""

    creature: Creature
    hp: Positive
    shown: bool = False  # the players know its name


class Spoils(Record):
    """The carcass and coin that a fight leaves. They are on offer until the party moves on."""

    kind = "spoils"

    carcass: Carcass | None = None
    coin: Count = 0
    source: str = ""
