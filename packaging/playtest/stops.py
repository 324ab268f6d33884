"""Telling when the game has halted for the referee, and whether the table then had anything to decide."""

from collections.abc import Sequence
from typing import NamedTuple

from playtest.appraisal import has_cost, has_gain
from referee_screen.model.activity import Agenda
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.choices import Afterwards, Choice
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.encounters.hazard import Happening
from referee_screen.model.journal import Entry, Topic, Weight
from referee_screen.model.rolls import Question


class Stop(NamedTuple):
    kind: str
    is_idle: bool  # it has one option, or one that any table would take
    name: str = ""  # of the row that brought it


def stop_in(campaign: Campaign, changes: Sequence[Change]) -> Stop | None:
    """The stop with which the act that made these changes has ended, if any."""
    new = [change.after for change in changes if change.after is not None]
    if question := next((one for one in new if isinstance(one, Question)), None):
        if question.slot.id in ("rest-or-push-on", "who-rests"):
            return Stop("rest or push on", True)
        return Stop("another question", len(question.options) < 2 and not question.several)
    if not any(_is_halted(change) for change in changes):
        return None
    if any(isinstance(one, Encounter) for one in new):
        return Stop("an encounter", False)
    if cards := [_card(one) for one in new if isinstance(one, Happening)]:
        return min(cards, key=lambda card: card.is_idle)
    entries = [one for one in new if isinstance(one, Entry) and one.topic is not Topic.FACTION]
    cause = max(entries, key=lambda entry: (entry.weight is Weight.ALERT, entry.id), default=None)
    if cause and cause.topic is Topic.ENCOUNTER:
        return Stop("a hazard that is only read out", True, cause.title.partition(". ")[2])
    where = " in town" if campaign.party.in_town else ""
    return Stop(f"a notice{where}", True, cause.topic if cause else Topic.TIME)


def _is_halted(change: Change) -> bool:
    """True if time has run, or been set going, and has stopped with the rest still to be resumed."""
    before, after = change.before, change.after
    if not (isinstance(before, Agenda) and isinstance(after, Agenda) and after.stopped and after.activity):
        return False
    return before.activities != after.activities


def _card(happening: Happening) -> Stop:
    kind, is_idle = kind_of_card(happening.choices)
    return Stop(kind, is_idle, happening.title)


def kind_of_card(choices: Sequence[Choice]) -> tuple[str, bool]:
    """What sort of card these buttons make, and whether it leaves nothing to decide."""
    gains, free = [one for one in choices if has_gain(one)], [one for one in choices if not has_cost(one)]
    if len(choices) == 1:
        if gains:
            return ("a lone button, all gain", True) if free else ("a lone button, gain at a cost", False)
        return "a lone button, no gain", True
    if any(all(other is one for other in gains) for one in free):
        return "several buttons, one plainly best", True
    if len(free) == len(choices) and all(one.afterwards is Afterwards.THE_OTHERS for one in choices):
        return "several buttons, all free to take", True
    return "several buttons", False
