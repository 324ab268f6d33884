"""What the party is doing: activities under way, steps still to settle, tasks and standing orders."""

from enum import StrEnum
from typing import Annotated

from referee_screen.hexes.grid import Direction, Place
from referee_screen.model.choices import Choice
from referee_screen.model.journal import Topic
from referee_screen.model.record import Count, Frozen, Name, Points, Positive, Record, stored_as
from referee_screen.model.reference import Reference
from referee_screen.model.world import LevelNumber


class Scale(StrEnum):
    """How time is being spent, which decides when the die is rolled and which faces count."""

    TURNS = "turns"
    MOVING = "moving"
    WAITING = "waiting"
    CAMP = "camp"
    TOWN = "town"


class ActivityKind(StrEnum):
    """What the party is spending the time on. Each has a row in `rules/time/activities.py`."""

    TURN = "turn"
    TURNS = "turns"  # several in a row
    HALT = "halt"
    WAIT = "wait"
    JOURNEY = "journey"
    CAMP = "camp"
    DAY_OF_REST = "day of rest"


class Work(Frozen):
    """A choice whose price has been paid, and whose roll and gains wait until its time has passed."""

    title: str  # of what offered it
    choice: Choice
    who: tuple[int, ...]
    source: Reference
    topic: Topic
    still_on_offer: bool = False  # the choice stays on offer in its place until the work is done


class Activity(Frozen):
    """A stretch of time that the party has begun and not finished."""

    kind: Annotated[ActivityKind, stored_as("doing")]
    name: str  # as in "resume the journey to 5248"
    scale: Scale
    minutes: Count
    passed: Count = 0
    paused: bool = False
    must_be_resumed: Annotated[bool, stored_as("held")] = False  # even with no time left
    # A journey with no side, level or new route is exploring and staying.
    side: Direction | None = None
    level: LevelNumber | None = None
    new_route: bool = False
    points: Points = 0
    explores: bool = False
    slowed: Positive = 1  # how many times as long what is left of it takes, for exploring in the dark
    between_rooms: bool = False  # the party is already in the new room, and only the turns are left to pass
    anyway: bool = False  # the referee has let the party through a side that is shut
    doused: tuple[int, ...] = ()  # lights put out for a camp
    work: Work | None = None

    @property
    def left(self) -> int:
        return max(0, self.minutes - self.passed)


class PendingKind(StrEnum):
    """What a pending step has to settle."""

    HAZARD_ROLL = "hazard roll"
    WEARINESS = "weariness"
    TASKS = "tasks"
    TURN_ENDS = "turn ends"
    EXPOSURE = "exposure"
    RAIDS = "raids"
    FACTION_TURN = "faction turn"


class PendingStep(Frozen):
    """Something to settle before more time passes. It is a step of its own, since it may have to ask the referee."""

    kind: Annotated[PendingKind, stored_as("owed")]
    scale: Scale
    why: str = ""


class Agenda(Record):
    """The activities and pending steps. Time runs until it is empty or paused."""

    kind = "agenda"

    # The last is the current one; those before it were interrupted.
    activities: Annotated[tuple[Activity, ...], stored_as("spans")] = ()
    pending: Annotated[tuple[PendingStep, ...], stored_as("due")] = ()
    stopped: bool = False  # something has needed the referee since time was last set going
    bound_for: tuple[LevelNumber, Place] | None = None  # the end of a route of many hexes
    head_start: Count = 0  # minutes that a choice has saved for the next march
    now_panel_from: Annotated[Count, stored_as("scene_from")] = 0  # the first journal entry that Now shows

    @property
    def activity(self) -> Activity | None:
        return self.activities[-1] if self.activities else None

    @property
    def is_running(self) -> bool:
        """True if time should go on passing without the referee doing anything."""
        # With no time left there is nothing to choose, so even an interrupted journey arrives.
        activity = self.activity
        return bool(self.pending) or (
            activity is not None and (not activity.paused or (activity.left == 0 and not activity.must_be_resumed))
        )


class Task(Frozen):
    """One job for the coming turn, and the characters who are doing it."""

    name: Name
    who: tuple[int, ...] = ()
    rests: bool = False
    searches: bool = False  # the room or, with a side, that side of the hex
    side: Direction | None = None
    door: int | None = None  # the door that is to be forced
    listens_at: int | None = None  # a door
    beyond: int | None = None  # the room behind a door that is on no plan, whose number is then 0


class Tasks(Record):
    """Who does what in the coming turn."""

    kind = "tasks"

    tasks: tuple[Task, ...] = ()
    sitting_out: tuple[int, ...] = ()


class WhenWeary(StrEnum):
    """What the party does when the hazard die brings weariness."""

    ASK = "ask"
    MARCH = "rest on the march"  # rest unasked, unless something is running out
    REST = "rest"
    PUSH_ON = "push on"


class StandingOrders(Record):
    """The referee's standing answers to routine questions, so that play need not stop for them."""

    kind = "orders"

    when_weary: WhenWeary = WhenWeary.MARCH
    fresh_torch: bool = False
    light_in_camp: bool = False
    stop_for_local: bool = False
