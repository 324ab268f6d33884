"""Options for time, camp, the hazard die, tasks and weariness."""

from enum import StrEnum
from typing import Self

from pydantic import model_validator

from referee_screen.model.choices import Choices
from referee_screen.model.options import AtLeastOne, MaybeTable, Small, about
from referee_screen.model.record import Frozen, Name, Notation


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
    EXPIRE = "effects expire"
    DEPLETE = "light depletes"
    SIGN = "sign"
    LOCAL = "local effect"


class TimeRules(Frozen):
    """The length of a turn, and how the hours are played."""

    turn_minutes: AtLeastOne = about("Minutes in a turn")
    starting_hour: int = about("Hour at which a campaign begins", ge=0, le=23)
    hour_scale: HourScale = about(
        "The die in travel and waiting", "Once for each full hour, by turns as always, or never."
    )


class CampRules(Frozen):
    """How long a camp lasts, what can disturb it, and how often it restores the party."""

    hours: AtLeastOne = about("Hours in a camp")
    roll_after_hours: AtLeastOne = about("Hours into a camp that the die is rolled")
    faces_that_count: tuple[Effect, ...] = about("Effects that count in camp", "Any other is a quiet night.")
    recovery_every_hours: Small = about("Hours between recoveries", "Sleep removes one fatigue and one exhaustion.")
    camps_in_day_of_rest: int = about("Camps in a day of rest", ge=1, le=12)


class HazardFace(Frozen):
    """One face of the hazard die."""

    name: Name = about("Name")
    effects: tuple[Effect, ...] = about("Effects", "What the rules do by themselves.", default=())
    table: MaybeTable = about("Rolls on", default="")
    note: str = about("Note", "Shown to you when it comes up.", default="")
    choices: Choices = about("Choices", "Buttons on its card.", default=())


class HazardRules(Frozen):
    """The hazard die: its faces, and how often it is rolled."""

    name: Name = about("Its name")
    every_turns: Small = about("Turns between rolls", "1 is every turn. With 0, it waits for you to roll it.")
    most_burns_in_a_row: Small = about("Most burns in a row", "One more is a free turn. 0 is no limit.")
    ignore_repeats: bool = about("Ignore the same face twice running")
    faces: tuple[HazardFace, ...] = about(
        "Faces", "A face can have effects, a table, a note, or none.", min_length=1, max_length=30
    )

    @property
    def die(self) -> str:
        return f"d{len(self.faces)}"

    @property
    def word(self) -> str:
        """The die's short name, as in "Hazard 2"."""
        return self.name.removesuffix(" die")


class TaskRules(Frozen):
    """How the tasks of a turn are given out and rolled for."""

    board: bool = about("Show the task board", "Who does what this turn, and who is on watch.")
    usual: tuple[Name, ...] = about("Usual tasks", "One that begins with “Search” can find secret doors.")
    most_characters: AtLeastOne = about("Most characters on a task", "3 in the 1974 game.")
    die: Notation = about("Die for each character")
    succeeds_from: Small = about("Succeeds on this or more", "5 is the 1974 game’s 2-in-6.")
    hazard_first: bool = about("Roll the die before resolving tasks")


class WearinessRules(Frozen):
    """The degrees of exhaustion, and how the party rests."""

    death_at: int = about("Exhaustion that kills", "0 is never: it stops at the last named state.", ge=0, le=20)
    states: tuple[Name, ...] = about("Named states", "From the freshest. With none, it is a number.", max_length=21)
    each_chooses: bool = about("Each character chooses whether to rest", "Otherwise the party halts, or none does.")
    rest_steps_back: bool = about("A turn of rest steps back one")
    rest_every_turns: Small = about("Rest one turn in so many", "Or take an exhaustion. 0 leaves it to the die.")
    orders_push_up_to: Small = about("Standing orders push on up to", "Degrees of exhaustion.")
    reminders: tuple[str, ...] = about("What each degree does", "From the first. These words are only shown.")

    @model_validator(mode="after")
    def _it_has_an_end(self) -> Self:
        if not self.death_at and len(self.states) < 2:
            raise ValueError("weariness that never kills needs at least two named states")
        if self.rest_every_turns == 1:
            raise ValueError("resting one turn in 1 leaves no time for anything else")
        return self

    @property
    def most(self) -> int:
        """The highest exhaustion that a character can reach."""
        return self.death_at or len(self.states) - 1

    def kills(self, exhaustion: int) -> bool:
        return 0 < self.death_at <= exhaustion

    def words(self, exhaustion: int) -> str:
        return self.states[exhaustion] if exhaustion < len(self.states) else f"exhaustion {exhaustion}"
