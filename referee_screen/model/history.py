"""Acts and steps: the units of undo, redo and overruling."""

from dataclasses import dataclass

from referee_screen.model.change import Change
from referee_screen.model.rolls import Answer


@dataclass(frozen=True)
class Act:
    """One thing the referee did. Its steps undo together."""

    id: int
    name: str
    origin: int  # its own id, or that of the act in which it overrules a roll
    minute: int  # the time in the game when it began
    made: int  # the real time, in seconds since 1970
    size: int = 0  # the length of its steps, as they are stored


@dataclass(frozen=True)
class Step:
    """One run of one rule."""

    action: str  # as JSON; empty for the engine's own steps
    answers: tuple[Answer, ...]
    changes: tuple[Change, ...]
    takes_back: int = 0  # how many of the steps before it an overruling takes back
