"""Game time, what is counting down, and what is under way."""

from enum import StrEnum

from referee_screen.hexes.grid import Direction, Place
from referee_screen.model.record import Count, Frozen, Name, Numbered, Points, Positive, Record
from referee_screen.model.world import LevelNumber


class Clock(Record):
    kind = "clock"

    now: Count  # minutes from midnight before day 1
    woke: Count  # the day's turns are counted from here
    turn_carry: Count = 0  # minutes played in turns since the die was last due
    hour_carry: Count = 0  # minutes of travel and waiting since the last full hour
    burn_carry: Count = 0  # minutes played in turns towards a burn step, under a die with no face that burns
    recovered: Count | None = None  # when a camp last took away exhaustion or fatigue
    unrested: Count = 0  # minutes played in turns since the last turn of rest


class Unit(StrEnum):
    TURNS = "turns"
    HOURS = "hours"
    BURNS = "burn steps"


class Timer(Numbered):
    """A timer stops time when it runs out. An effect, such as a spell or a poison, just ends."""

    kind = "timer"

    name: Name
    unit: Unit
    length: Positive  # like `left`, in minutes unless the unit is burn steps
    left: Positive
    repeats: bool = False
    public: bool = False
    is_effect: bool = False
    on: int | None = None  # the character whom an effect touches
    flickering: bool = False  # a foreshadowed effect has had its warning


class Scale(StrEnum):
    """How time is being spent, which decides when the die is rolled and which faces count."""

    TURNS = "turns"
    MOVING = "moving"
    WAITING = "waiting"
    CAMP = "camp"
    TOWN = "town"


class Doing(StrEnum):
    TURN = "turn"
    TURNS = "turns"
    HALT = "halt"
    WAIT = "wait"
    JOURNEY = "journey"
    CAMP = "camp"
    DAY_OF_REST = "day of rest"


class Span(Frozen):
    """A stretch of time that the party has begun and not finished."""

    doing: Doing
    name: str  # as in "resume the journey to 5248"
    scale: Scale
    minutes: Count
    passed: Count = 0
    paused: bool = False
    held: bool = False  # paused before it began
    # A journey with no side, level or new route is exploring and staying.
    side: Direction | None = None
    level: LevelNumber | None = None
    new_route: bool = False
    points: Points = 0
    explores: bool = False
    anyway: bool = False  # the referee has let the party through a side that is shut
    doused: tuple[int, ...] = ()  # lights put out for a camp

    @property
    def left(self) -> int:
        return max(0, self.minutes - self.passed)


class Owed(StrEnum):
    HAZARD_ROLL = "hazard roll"
    WEARINESS = "weariness"
    TASKS = "tasks"
    TURN_ENDS = "turn ends"
    EXPOSURE = "exposure"


class Due(Frozen):
    """Something to settle before more time passes. It is a step of its own, since it may have to ask the referee."""

    owed: Owed
    scale: Scale
    why: str = ""


class Agenda(Record):
    kind = "agenda"

    spans: tuple[Span, ...] = ()  # the last is in hand; those before it were interrupted
    due: tuple[Due, ...] = ()
    stopped: bool = False  # something has needed the referee since time was last set going
    bound_for: tuple[LevelNumber, Place] | None = None  # the end of a route of many hexes
    scene_from: Count = 0  # the first journal entry of what is happening now

    @property
    def span(self) -> Span | None:
        return self.spans[-1] if self.spans else None

    @property
    def is_running(self) -> bool:
        # With no time left there is nothing to choose, so even an interrupted journey arrives.
        span = self.span
        return bool(self.due) or (span is not None and (not span.paused or (span.left == 0 and not span.held)))


class Task(Frozen):
    name: Name
    who: tuple[int, ...] = ()
    rests: bool = False
    searches: bool = False  # the room or, with a side, that side of the hex
    side: Direction | None = None
    door: int | None = None  # to be forced


class Tasks(Record):
    """Who does what in the coming turn."""

    kind = "tasks"

    tasks: tuple[Task, ...] = ()
    sitting_out: tuple[int, ...] = ()


class WhenWeary(StrEnum):
    ASK = "ask"
    MARCH = "rest on the march"  # and ask in turns, or when something is running out
    REST = "rest"
    PUSH_ON = "push on"


class Orders(Record):
    """Standing orders."""

    kind = "orders"

    when_weary: WhenWeary = WhenWeary.MARCH
    fresh_torch: bool = False
    light_in_camp: bool = False
    stop_for_local: bool = False


class Stalker(Frozen):
    """What an encounter table brings at this total, its sign having been seen."""

    table: str
    level: LevelNumber
    total: int
    sign: str


class Hazard(Record):
    kind = "hazard"

    face: Positive | None = None
    outcome: str = ""
    burns_in_a_row: Count = 0
    noise_at: Count | None = None
    stalker: Stalker | None = None
