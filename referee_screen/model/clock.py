"""Game time, and the timers that count it down."""

from enum import StrEnum

from referee_screen.model.record import Count, Name, Numbered, Positive, Record


class Clock(Record):
    """The time in the game, and the minutes carried towards the next hazard roll, burn step and rest."""

    kind = "clock"

    now: Count  # minutes from midnight before day 1
    woke: Count  # the day's turns are counted from here
    turn_carry: Count = 0  # minutes played in turns since the die was last due
    hour_carry: Count = 0  # minutes of travel and waiting since the last full hour
    burn_carry: Count = 0  # minutes played in turns towards a burn step, under a die with no face that burns
    recovered: Count | None = None  # when a camp last took away exhaustion or fatigue
    unrested: Count = 0  # minutes played in turns since the last turn of rest


class Unit(StrEnum):
    """What a timer counts."""

    TURNS = "turns"
    HOURS = "hours"
    BURNS = "burn steps"


class Timer(Numbered):
    """A countdown. A timer stops time when it runs out; an effect, such as a spell or a poison, just ends."""

    kind = "timer"

    name: Name
    unit: Unit
    length: Positive  # this and `left` are in minutes, unless the unit is burn steps
    left: Positive
    repeats: bool = False
    public: bool = False
    is_effect: bool = False
    on: int | None = None  # the character whom an effect touches
    gives_light: bool = False
    flickering: bool = False  # a foreshadowed effect has had its warning
