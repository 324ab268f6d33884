"""Choices, and the closed list of outcomes that they can have. `rules/choices/outcomes.py` applies them.

An outcome that touches characters applies to each of them, with its dice rolled once for all. Any other applies once.
"""

from enum import StrEnum
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from referee_screen.model.clock import Unit
from referee_screen.model.options import Ability, MaybeDice, PublicName, Shift, Small, TableId, about
from referee_screen.model.record import Name, Notation, SharedValue

MAX_CHOICES = 12
MAX_OUTCOMES = 12


class BaseOutcome(SharedValue):
    """The base of every outcome. Its `do` is its stored name."""

    heading: ClassVar[str]  # what the editor calls it
    touches_characters: ClassVar[bool] = False

    do: str

    @model_serializer(mode="wrap")
    def _always_with_its_name(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Some records are stored without their defaults, but an outcome cannot be read back without its `do`."""
        return {"do": self.do, **serialize(self)}


class TimeOutcome(BaseOutcome):
    heading = "Time passes, or is saved"
    do: Literal["time"] = "time"
    turns: Notation = about("Turns", default="1")
    saved: bool = about("Taken off the march instead", "With no march under way, it comes off the next.", default=False)


class DamageOutcome(BaseOutcome):
    heading, touches_characters = "Damage", True
    do: Literal["damage"] = "damage"
    amount: Notation = about("Hit points lost", default="1d6")


class HealingOutcome(BaseOutcome):
    heading, touches_characters = "Healing", True
    do: Literal["healing"] = "healing"
    amount: Notation = about("Hit points regained", default="1d6")


class ExhaustionOutcome(BaseOutcome):
    heading, touches_characters = "Exhaustion", True
    do: Literal["exhaustion"] = "exhaustion"
    by: int = about("Exhaustion gained", "Less than 0 takes it away.", ge=-20, le=20, default=1)


class FatigueOutcome(BaseOutcome):
    heading, touches_characters = "Fatigue", True
    do: Literal["fatigue"] = "fatigue"
    by: int = about("Fatigue gained", "Less than 0 takes it away.", ge=-20, le=20, default=1)


class ConditionOutcome(BaseOutcome):
    heading, touches_characters = "A condition", True
    do: Literal["condition"] = "condition"
    name: Name = about("Condition", default="poisoned")
    cured: bool = about("Cured instead", default=False)


class EffectOutcome(BaseOutcome):
    heading, touches_characters = "An effect that wears off", True
    do: Literal["effect"] = "effect"
    name: Name = about("Effect", default="Blessed")
    lasts: Notation = about("Lasts", default="6")
    unit: Unit = about("Counted in", default=Unit.TURNS)
    gives_light: bool = about("It gives light", default=False)


class TimerOutcome(BaseOutcome):
    heading = "A secret timer"
    do: Literal["timer"] = "timer"
    name: Name = about("What happens when it runs out", default="Something comes due")
    lasts: Notation = about("Lasts", default="6")
    unit: Unit = about("Counted in", default=Unit.TURNS)


class XpOutcome(BaseOutcome):
    heading, touches_characters = "XP", True
    do: Literal["xp"] = "xp"
    amount: Notation = about("XP for each", default="50")


class CoinOutcome(BaseOutcome):
    heading = "Coin"
    do: Literal["coin"] = "coin"
    amount: Notation = about("Sum in sp", default="10")
    paid: bool = about("Paid, not gained", default=False)
    a_head: bool = about("For each character", default=False)


class SupplyOutcome(BaseOutcome):
    heading = "A supply"
    do: Literal["supply"] = "supply"
    supply: Name = about("Supply", "lumens, flasks, torches, rations, or a resource of your own.", default="lumens")
    amount: Notation = about("How many", default="1")
    paid: bool = about("Paid, not gained", default=False)


class MealOutcome(BaseOutcome):
    heading = "A meal for the party"
    do: Literal["meal"] = "meal"


class ItemOutcome(BaseOutcome):
    """Gains an item. It also describes one that is waiting to be found or bought."""

    heading = "An item gained"
    do: Literal["item"] = "item"
    name: PublicName = about("Name", default="Something")
    text: str = about("What it does", "For you alone.", default="", max_length=2_000)
    count: Notation = about("How many", default="1")
    slots: Small = about("Slots that each fills", "0 is a trifle.", default=1)
    value: MaybeDice = about("What town pays for each, in sp", default="")
    uses: MaybeDice = about("Uses", "Blank is no limit. Each press of one of its choices takes one.", default="")
    counts_as: tuple[Name, ...] = about("Counts as this kit", default=(), max_length=12)
    for_one: bool = about("As kit, it serves only one person", default=False)
    weapon: MaybeDice = about("Weapon die", "Its bearer fights with it, unless their own is better.", default="")
    to_hit: int = about("Bonus to hit", "With this weapon.", ge=-9, le=9, default=0)
    avoidance: int = about("Bonus to its bearer’s avoidance", ge=-9, le=9, default=0)
    choices: tuple["Choice", ...] = about("What can be done with it", default=(), max_length=MAX_CHOICES)


class LoseItemOutcome(BaseOutcome):
    heading, touches_characters = "An item lost, or left here", True
    do: Literal["lose item"] = "lose item"
    name: str = about("With these words in its name", "Blank is any, by the dice.", default="", max_length=120)
    left_here: bool = about("It is left here, and can be taken again", default=False)


class LightOutcome(BaseOutcome):
    heading = "Lights put out, or lit"
    do: Literal["light"] = "light"
    lit: bool = about("Lit, not put out", default=False)


class BurnOutcome(BaseOutcome):
    heading = "A burn step"
    do: Literal["burn"] = "burn"


class NoiseOutcome(BaseOutcome):
    heading = "Noise"
    do: Literal["noise"] = "noise"


class SignOutcome(BaseOutcome):
    heading = "A sign"
    do: Literal["sign"] = "sign"


class EncounterOutcome(BaseOutcome):
    heading = "An encounter"
    do: Literal["encounter"] = "encounter"
    creature: str = about("Creature", "Blank is rolled on the table of the place.", default="", max_length=120)
    number: MaybeDice = about("How many", "Blank is the creature’s usual number.", default="")


class DepartureOutcome(BaseOutcome):
    heading = "Those who wait here leave"
    do: Literal["departure"] = "departure"


class Destination(StrEnum):
    """Where an outcome moves the party."""

    BACK = "back the way it came"
    ANY_WAY = "out by any way"
    HOMEWARD = "one hex nearer the borehole"
    BOREHOLE = "to the borehole"


class MoveOutcome(BaseOutcome):
    heading = "The party is moved"
    do: Literal["move"] = "move"
    to: Destination = about("Where", "Indoors, the first two move it one room.", default=Destination.BACK)


class WayChange(StrEnum):
    """What an outcome does to a door indoors, or to a side of the hex in the open."""

    OPENED = "opened"
    CLOSED = "closed"
    REVEALED = "revealed"


class WayOutcome(BaseOutcome):
    heading = "A door or side opened, closed or revealed"
    do: Literal["way"] = "way"
    change: WayChange = about("It is", "On a blockage, opening clears it.", default=WayChange.OPENED)


class RevealOutcome(BaseOutcome):
    heading = "A hex revealed"
    do: Literal["reveal"] = "reveal"
    hexes: int = about("How many of the nearest unknown hexes", ge=1, le=18, default=1)


class AttitudeOutcome(BaseOutcome):
    heading = "A faction’s attitude"
    do: Literal["attitude"] = "attitude"
    faction: str = about("Faction", "Blank is whoever holds this hex.", default="", max_length=120)
    by: int = about("Changes by", ge=-6, le=6, default=1)


class HolderOutcome(BaseOutcome):
    heading = "This hex changes hands"
    do: Literal["holder"] = "holder"
    faction: str = about("It goes to", "Blank is nobody.", default="", max_length=120)


class AssetOutcome(BaseOutcome):
    heading = "A faction’s asset, gained or lost"
    do: Literal["asset"] = "asset"
    faction: str = about("Faction", "Blank is whoever holds this hex.", default="", max_length=120)
    name: str = about("Asset gained", "Blank takes away their newest instead.", default="", max_length=120)


class LeadOutcome(BaseOutcome):
    heading = "A lead"
    do: Literal["lead"] = "lead"
    table: TableId = about("From the table", default="leads-rumours")
    row: str = about("The row named", "Blank is any row.", default="", max_length=120)


class RuleOutcome(BaseOutcome):
    heading = "A number in the rules"
    do: Literal["rule"] = "rule"
    option: Name = about("Option", "As a ruleset file has it.", default="town.hit_points_a_day")
    by: Shift = about("Changes by", default=1)


class TableOutcome(BaseOutcome):
    heading = "A roll on a table"
    do: Literal["table"] = "table"
    table: TableId = about("Table", default="room-details")


class ComplicationOutcome(BaseOutcome):
    heading, touches_characters = "A complication", True
    do: Literal["complication"] = "complication"
    name: Name = about("Complication", default="Climb")
    degree: int = about("Degree", ge=0, le=3, default=3)
    harm: MaybeDice = about("Damage", "Blank is the complication’s own.", default="")


AnyOutcome = (
    TimeOutcome
    | DamageOutcome
    | HealingOutcome
    | ExhaustionOutcome
    | FatigueOutcome
    | ConditionOutcome
    | EffectOutcome
    | TimerOutcome
    | XpOutcome
    | CoinOutcome
    | SupplyOutcome
    | MealOutcome
    | ItemOutcome
    | LoseItemOutcome
    | LightOutcome
    | BurnOutcome
    | NoiseOutcome
    | SignOutcome
    | EncounterOutcome
    | DepartureOutcome
    | MoveOutcome
    | WayOutcome
    | RevealOutcome
    | AttitudeOutcome
    | HolderOutcome
    | AssetOutcome
    | LeadOutcome
    | RuleOutcome
    | TableOutcome
    | ComplicationOutcome
)
Outcome = Annotated[AnyOutcome, Field(discriminator="do")]
OUTCOME_KINDS: tuple[type[BaseOutcome], ...] = get_args(AnyOutcome)

# Treasure that is waiting to be found: items, and sums of coin.
Treasure = Annotated[ItemOutcome | CoinOutcome, Field(discriminator="do")]


class Whom(StrEnum):
    """Whom a choice touches. For one or some, the referee says who."""

    ONE = "one"
    SOME = "some"
    ALL = "all"


class Trial(StrEnum):
    """The roll that decides between a choice's success and its failure."""

    NONE = "nothing"
    CHECK = "a check"  # by each character
    SAVE = "a save"  # likewise
    CHANCE = "a chance in 6"  # once for all


class Afterwards(StrEnum):
    """What is still on offer once a choice has been taken."""

    NOTHING = "the choice is made"
    THE_OTHERS = "the others are still on offer"
    EVERYTHING = "it can be taken again"


class Choice(SharedValue):
    """One button: something that the party may do or suffer, and what follows from it."""

    label: Name = about("Button")
    whom: Whom = about("It touches", default=Whom.ALL)
    outcomes: tuple[Outcome, ...] = about("Whatever is rolled", default=(), max_length=MAX_OUTCOMES)
    trial: Trial = about("Roll", default=Trial.NONE)
    ability: Ability = about("It tests", default=Ability.PHYSICAL_GRACE_DEFENCE)
    save: str = about("The save is", "In a game that has several. Blank goes by the button’s words.", default="")
    in_six: int = about("The chance in 6", ge=1, le=5, default=3)
    success: tuple[Outcome, ...] = about("On a success", default=(), max_length=MAX_OUTCOMES)
    failure: tuple[Outcome, ...] = about("On a failure", default=(), max_length=MAX_OUTCOMES)
    success_text: str = about("Words for a success", "Or for what happens, with no roll.", default="", max_length=2_000)
    failure_text: str = about("Words for a failure", default="", max_length=2_000)
    afterwards: Afterwards = about("Afterwards", default=Afterwards.NOTHING)

    @property
    def every_outcome(self) -> tuple[AnyOutcome, ...]:
        return *self.outcomes, *self.success, *self.failure

    @property
    def needs_a_pick(self) -> bool:
        """True if the referee has to say whom it touches."""
        return self.whom is not Whom.ALL


Choices = Annotated[tuple[Choice, ...], Field(max_length=MAX_CHOICES)]
