"""The last roll of the hazard die, what is stalking the party, and the results whose choices are still on offer."""

from enum import StrEnum

from referee_screen.model.choices import Choices
from referee_screen.model.record import Count, Frozen, Numbered, Positive, Record
from referee_screen.model.world import LevelNumber


class Stalker(Frozen):
    """The creature whose sign has been seen, and which is met next. It is known by its table and total."""

    table: str
    level: LevelNumber
    total: int
    sign: str


class HazardResult(StrEnum):
    """What became of the face that was rolled."""

    APPLIED = "applied"
    QUIET = "quiet"  # it does nothing, or nothing while time is being spent in this way
    FREE_TURN = "free turn"  # one burn too many in a row
    REPEAT = "repeat"  # ignored, as the same face twice running


class Hazard(Record):
    """The latest roll of the hazard die, and what carries over to the next."""

    kind = "hazard"

    face: Positive | None = None
    result: HazardResult = HazardResult.APPLIED
    outcome: str = ""  # the result in words
    burns_in_a_row: Count = 0
    noise_at: Count | None = None
    stalker: Stalker | None = None
    sighted: tuple[str, ...] = ()  # the creatures that a scout has seen, which cannot surprise the party


class Happening(Numbered):
    """A passing result, such as a local effect, whose choices are on offer until the party plays on."""

    kind = "happening"

    title: str
    text: str = ""
    choices: Choices
    entry: Count = 0  # the id of the journal entry that reported it
