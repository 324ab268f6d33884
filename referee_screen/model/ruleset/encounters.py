"""Options for encounters, combat and artifacts."""

from enum import StrEnum
from typing import Annotated

from referee_screen.dice.rolling import extremes
from referee_screen.model.options import (
    AtLeastOne,
    ListOf,
    MaybeDice,
    PublicName,
    Shift,
    Small,
    TableId,
    Worded,
    about,
)
from referee_screen.model.record import Frozen, FrozenMap, Name, Notation, stored_as
from referee_screen.model.ruleset.party import Rung


class EncounterRules(Frozen):
    """How an encounter's distance, surprise and reaction are rolled."""

    harsh: bool = about(
        "Monsters can come with no sign first", "An even number on an encounter table then brings its monster at once."
    )
    always_announced: bool = about(
        "Every monster is preceded by a sign",
        "Even when the hazard die shows an encounter, its tracks or noise come first.",
    )
    distance: Notation = about("Distance in feet")
    surprise_die: Notation = about("Die for surprise")
    surprises_from: Small = about("A side surprises the other on this or more", "On a d6, 5 is a chance of 2 in 6.")
    surprise_is_low: bool = about(
        "Surprise is on low rolls instead",
        "The chance is the same: on a d6, 5 or more becomes 2 or less.",
        default=False,
    )
    reaction_dice: Notation = about("Dice for a reaction roll")
    hostile_to: Shift = about("Hostile on this or less")
    friendly_from: Shift = about("Friendly on this or more")
    doing: TableId = about("Table of what monsters are doing", "For a creature that has no list of its own.")

    @property
    def surprise_limit(self) -> int:
        """The least roll that surprises or, if low rolls do, the most."""
        return sum(extremes(self.surprise_die)) - self.surprises_from if self.surprise_is_low else self.surprises_from

    @property
    def surprise_words(self) -> str:
        return f"{self.surprise_limit} or {'less' if self.surprise_is_low else 'more'}"


class Initiative(Worded):
    """How the order of a round is decided."""

    SIDES = "by side, every round"
    SIDES_ONCE = "by side, once", "by side, once a fight"
    EACH = "one by one, every round", "individual, every round"
    EACH_ONCE = "one by one, once", "individual, once a fight"
    DEXTERITY = "by falling Dexterity", "highest Dexterity first"
    PHASES = "in phases", "no roll: each round has phases"
    NONE = "none", "none: you call the order"


class CombatDepth(Worded):
    """How much of a fight the program works out."""

    HIT_POINTS = "hit points and conditions", "by you, at the table"
    TARGET_NUMBERS = "target numbers", "against a target number, with armour dice"
    ARMOUR_CLASS = "a d20 against armour class", "with a d20 against armour class"
    ALWAYS_HIT = "damage, with no roll to hit", "as damage, with no roll to hit"


class Prowess(Frozen):
    """A class's target number, and how it improves with level."""

    first: Small = about("To hit at level 1")
    falls_every: AtLeastOne = about("Improves every so many levels")


class CombatRules(Frozen):
    """Initiative, attacks, armour and morale."""

    depth: CombatDepth = about("Attacks are resolved", "Hit points and conditions are always kept.")
    initiative: Initiative = about("Initiative")
    initiative_die: Notation = about("Die for initiative")
    phases: tuple[PublicName, ...] = about("Phases of a round", min_length=1)
    morale_dice: Notation = about("Dice for morale", "If the roll is over their morale, the monsters flee.")
    turns: Small = about("Turns on the clock that a fight takes")
    attack_die: Notation = about("Die for an attack")
    target_numbers: Annotated[FrozenMap[Name, Prowess], ListOf("class", "Class")] = about(
        "Target numbers by class", "An attack hits on this or more, plus the defender’s Dexterity modifier and shield."
    )
    other_classes: Prowess = about("Target number of any other class")
    shield: Shift = about("A shield makes its bearer harder to hit by")
    usual_weapon: Notation = about("Damage of a weapon that lists none")
    armour_dice: Annotated[FrozenMap[Name, Notation], ListOf("armour", "Armour", "Die")] = about(
        "Armour dice", "Rolled for each hit, and taken off its damage."
    )


class Repair(StrEnum):
    """The state of an artifact, from best to worst."""

    SOUND = "in working order"
    EMPTY = "empty"
    INERT = "inert"
    MINOR = "needs minor repair"
    MAJOR = "needs major repair"
    DESTROYED = "destroyed"


class Skill(Worded):
    """Whether a character can do some job on an artifact, and whether it takes a check."""

    CANNOT = "cannot", "no"
    CHECK = "with a check", "with a check"
    FREELY = "with no check", "with no check"


class Insight(Frozen):
    """One row of the table for studying an artifact: what that total teaches, and what it does to the device."""

    lowest: Shift = about("From this total")
    name: PublicName = about("Result")
    die: int = about("Sides of the die for the next study", "0 leaves it as it is.", ge=0, le=100, default=0)
    leaves_it: Repair = about("The artifact is left", default=Repair.SOUND)
    harm: MaybeDice = about("Damage to the user and assistants", default="")
    uses: MaybeDice = about("Works so many times", default="")
    sessions: MaybeDice = about("Works for so many game sessions", default="")
    then: Repair = about("After that it is", default=Repair.SOUND)
    reloads: bool = about("Can be reloaded", default=False)
    minor_repair: Skill = about("They can make a minor repair", default=Skill.CANNOT)
    major_repair: Skill = about("They can make a major repair", default=Skill.CANNOT)
    copying: Skill = about("They can copy it", default=Skill.CANNOT)
    mastered: bool = about("Mastered", default=False)


class Sort(StrEnum):
    """The category of an artifact, which decides who is a specialist in it."""

    ARMS = "arms"
    MEDICAL = "medical"
    DOORS = "doors"
    OTHER = "other"


class Specialist(Frozen):
    """A character class's bonus with one sort of artifact."""

    character_class: Annotated[Name, stored_as("calling")] = about("Class")
    sort: Sort = about("Kind of artifact", default=Sort.OTHER)
    bonus: MaybeDice = about("Bonus", "Unless the character has a bonus of their own.", default="")
    steps: Small = about("Sizes larger for the die", default=0)


class ArtifactRules(Frozen):
    """How artifacts are studied, repaired and taught."""

    culture: int = about(
        "Tech level that characters grew up with", "From 1 to 7. An artifact at or below it needs no study.", ge=1, le=7
    )
    limits: Annotated[tuple[Rung, ...], ListOf("row", "Intelligence from", "Tech level")] = about(
        "Highest tech level that a character can grasp", min_length=1
    )
    first_die: int = about("Sides of the die for a first study", ge=2, le=100)
    lesser_die: int = about("Sides of that die for a simple artifact", ge=2, le=100)
    true_at: int = about("Its true nature is learnt when the die has this many sides", ge=2, le=100)
    assistants: tuple[Small, ...] = about(
        "Intelligence needed for one, two or three assistants", "The best of them must have this much.", max_length=6
    )
    usual_damage: Notation = about("Damage of an artifact that lists none")
    check_die: int = about("Sides of the die for the checks below", ge=2, le=100)
    check_dc: Small = about("Number needed to restart, repair, copy or design one")
    teaching_dc: Small = about("Number needed to learn from a teacher")
    principles_dc: Small = about("Number needed to grasp how it works")
    specialists: tuple[Specialist, ...] = about("Classes with a knack for artifacts")
    results: Annotated[tuple[Insight, ...], ListOf("result")] = about(
        "Results of studying one", min_length=1, max_length=50
    )

    def result(self, total: int) -> Insight:
        """The row for this total. A total below them all takes the lowest row."""
        rows = sorted(self.results, key=lambda row: row.lowest)
        return next((row for row in reversed(rows) if total >= row.lowest), rows[0])
