"""Options for time, camp, the hazard die, tasks and weariness."""

from typing import Annotated, Self

from pydantic import model_validator

from referee_screen.model.choices import Choices
from referee_screen.model.options import AtLeastOne, ListOf, MaybeTable, Small, Worded, about
from referee_screen.model.record import Frozen, Name, Notation


class HourScale(Worded):
    """When the hazard die is rolled in travel and waiting."""

    HOURLY = "hourly", "once an hour"
    TURNS = "turns", "as often as in turns"
    NEVER = "never"


class Effect(Worded):
    """What a face of the hazard die can do."""

    ENCOUNTER = "encounter", "encounter"
    WEARINESS = "weariness", "the party tires"
    BURN = "burn", "light and spells wane"
    EXPIRE = "effects expire", "spells run out"
    DEPLETE = "light depletes", "lights burn down"
    SIGN = "sign", "sign of a monster"
    LOCAL = "local effect"


class TimeRules(Frozen):
    """The length of a turn, and how the hours are played."""

    turn_minutes: AtLeastOne = about("Minutes in a turn")
    starting_hour: int = about("Hour at which a campaign begins", ge=0, le=23)
    hour_scale: HourScale = about(
        "Roll for trouble while travelling or waiting", "The hazard die, when hours pass and not turns."
    )


class CampRules(Frozen):
    """How long a camp lasts, what can disturb it, and how often it restores the party."""

    hours: AtLeastOne = about("Hours in a camp")
    roll_after_hours: AtLeastOne = about("Hours into a camp that the hazard die is rolled")
    faces_that_count: tuple[Effect, ...] = about("Results that disturb a camp", "Any other is a quiet night.")
    recovery_every_hours: Small = about(
        "Sleep restores once in so many hours", "It removes one fatigue and one level of exhaustion."
    )
    camps_in_day_of_rest: int = about("Camps in a day of rest", ge=1, le=12)


class HazardFace(Frozen):
    """One face of the hazard die."""

    name: Name = about("Name")
    effects: tuple[Effect, ...] = about("What happens", "What the program does by itself.", default=())
    table: MaybeTable = about("Rolls on", default="")
    note: str = about("Note", "Shown to you when it comes up.", default="")
    choices: Choices = about("Buttons", "Offered when it comes up.", default=())


class HazardRules(Frozen):
    """The hazard die: its faces, and how often it is rolled."""

    name: Name = about("What your table calls it")
    every_turns: Small = about(
        "Turns between rolls", "For wandering monsters and other trouble. With 0, it waits for you to roll it."
    )
    most_burns_in_a_row: Small = about(
        "Most rolls in a row that burn lights down", "One more does nothing. 0 is no limit."
    )
    ignore_repeats: bool = about("Ignore the same face twice running")
    faces: Annotated[tuple[HazardFace, ...], ListOf("face")] = about(
        "Faces",
        "A face can make things happen, roll on a table, show you a note, or do nothing.",
        min_length=1,
        max_length=30,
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

    board: bool = about("Show the Tasks panel", "Who does what this turn, and who is on watch.")
    usual: tuple[Name, ...] = about("Usual tasks", "One that begins with “Search” can find secret doors.")
    most_characters: AtLeastOne = about("Most characters on a task", "3 in the 1974 game.")
    die: Notation = about("Die that each of them rolls")
    succeeds_from: Small = about("Succeeds on this or more", "On a d6, 5 is a chance of 2 in 6, and 6 is 1 in 6.")
    hazard_first: bool = about("Roll the hazard die before the tasks")


class WearinessRules(Frozen):
    """The degrees of exhaustion, and how the party rests."""

    death_at: int = about(
        "Level of exhaustion that kills",
        "With 0 it never kills, and stops at the last of the names below.",
        ge=0,
        le=20,
    )
    states: tuple[Name, ...] = about(
        "Names for the levels of exhaustion", "From the freshest. With none, each is a number.", max_length=21
    )
    each_chooses: bool = about("Each character chooses whether to rest", "Otherwise the party halts, or none does.")
    rest_steps_back: bool = about("A turn of rest removes a level of exhaustion")
    rest_every_turns: Small = about(
        "Rest one turn in so many", "Or gain a level of exhaustion. B/X has 6. With 0, the hazard die says when."
    )
    orders_push_up_to: Small = about(
        "Ask before pushing on past this exhaustion", "Even if the party’s standing order is to push on."
    )
    reminders: tuple[str, ...] = about(
        "What each level of exhaustion does", "From the first. These are reminders, which you apply."
    )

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

    @property
    def most_survived(self) -> int:
        """The highest exhaustion that does not kill."""
        return self.death_at - 1 if self.death_at else self.most

    def kills(self, exhaustion: int) -> bool:
        return 0 < self.death_at <= exhaustion

    def words(self, exhaustion: int) -> str:
        return self.states[exhaustion] if exhaustion < len(self.states) else f"exhaustion {exhaustion}"
