"""What the party is doing: activities under way, steps still to settle, tasks and standing orders."""

from enum import StrEnum

from referee_screen.hexes.grid import Direction, Place
from referee_screen.model.record import Count, Frozen, Name, Points, Record
from referee_screen.model.world import LevelNumber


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
