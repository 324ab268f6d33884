"""Leads: the rumours, jobs, maps, keys, clues and promises that point from one thing in the city to another."""

from collections.abc import Hashable
from enum import StrEnum

from pydantic import Field

from referee_screen.model.choices import MAX_OUTCOMES, ItemOutcome, Outcome
from referee_screen.model.options import about
from referee_screen.model.record import Count, Frozen, Numbered, Positive
from referee_screen.model.reference import Mentions, Reference, ReferenceKind
from referee_screen.model.story.plots import Errand, Finding, LeadSort


class LeadState(StrEnum):
    """How far the party has come with a lead."""

    UNHEARD = "unheard"
    HEARD = "heard"
    DONE = "done"
    FAILED = "failed"
    WITHDRAWN = "withdrawn"  # its target has gone, or the referee has dropped it


class Truth(StrEnum):
    """Whether a lead's target holds what it says. Only the referee sees this."""

    TRUE = "true"
    TWISTED = "true but for one thing"
    FALSE = "false"


class Told(Frozen):
    """A lead as it reached the players. Their screen, recap and exports read only this."""

    minute: Count
    title: str
    text: str = ""
    by: str = ""
    mentions: Mentions = ()
    pin: Reference | None = None  # the hex that they were sent to
    due: Positive | None = None  # a day


class Lead(Numbered):
    """Something that points the party at a real place."""

    kind = "lead"

    title: str = about("In a few words", "Its line in the list of open leads.", min_length=1, max_length=400)
    text: str = about("What is said", "To read aloud.", default="")
    sort: LeadSort = about("Sort", default=LeadSort.RUMOUR)
    truth: Truth = about("Truth", default=Truth.TRUE)
    state: LeadState = about("State", default=LeadState.UNHEARD)
    pay: Count = about("Pay in sp", default=0)
    due: Positive | None = about("Due on day", default=None)
    source: Reference | None = None  # a person, a room, a hex, a side or town. With none, anybody may tell it.
    found_in: Reference | None = None  # the hex of its source, when it was made
    target: Reference | None = None  # a room, a structure or a hex. A promise may have none.
    errand: Errand = Errand.VISIT
    finding: Finding = Finding()  # what has been put at the target
    thing: int | None = None  # the item that lies at the target, or has to be delivered
    person: int | None = None  # who lives at the target, or has been made the promise
    gift: ItemOutcome | None = None  # handed over when it is heard
    reward: tuple[Outcome, ...] = Field(default=(), max_length=MAX_OUTCOMES)
    thanks: str = ""
    days: Count = 0  # from hearing it to its deadline; 0 is none
    against: int | None = None  # the faction that it harms
    unlocks: Reference | None = None  # the blocked side that it clears, or the artifact that it explains and mends
    mentions: Mentions = ()  # of the links in all its texts
    plot: str = ""  # the name of its kind, if it was rolled
    is_of_the_secret: bool = False  # it is a clue to its level's secret
    own: bool = False  # the referee made it
    arrived: bool = False  # the party has come to the target's hex, since it heard of it
    reached: bool = False  # the party has been to the target
    accomplished: bool = False  # the errand is done, and a job has only to be reported
    warned: bool = False  # time has been stopped for its deadline
    way_unsure: bool = False  # the way to the target runs through hexes that have been erased
    number: Count = 0  # on its pin, while it is open
    told: Told | None = None

    @property
    def is_live(self) -> bool:
        """True if it has yet to be heard, or is open."""
        return self.state in (LeadState.UNHEARD, LeadState.HEARD)

    @property
    def is_open(self) -> bool:
        return self.state is LeadState.HEARD

    @property
    def state_words(self) -> str:
        """Its state as the referee would say it, by which a promise is kept or broken."""
        endings = {LeadState.DONE: "kept", LeadState.FAILED: "broken"} if self.sort is LeadSort.PROMISE else {}
        return endings.get(self.state, self.state.value)

    @property
    def is_hidden(self) -> bool:
        """True if it is only a thing in the open, which a party that has not heard of it would walk past."""
        is_in_the_open = self.target is not None and self.target.kind is ReferenceKind.HEX
        is_plain_to_see = self.reached or self.finding.foe or self.finding.choices or not self.finding.thing
        return self.state is LeadState.UNHEARD and is_in_the_open and not is_plain_to_see

    @property
    def index_keys(self) -> tuple[Hashable, ...]:
        """A live lead is found by its state, by the key of its target's hex, and by what it depends on.

        One that was written in a room is always found by its level.
        """
        written = (("written on", self.source.hex_key[0]),) if self.source and self.source.is_indoors else ()
        if not self.is_live:
            return written
        target = self.target.hex_key if self.target and self.target.is_on_the_map else None
        return (
            *(*written, self.state, target, ("from", self.source), ("unlocks", self.unlocks)),
            *(("thing", self.thing), ("person", self.person), ("way unsure", self.way_unsure)),
        )
