"""What the recap says of jobs, promises and rumours. Each title is fitted into a sentence by its grammar."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from referee_screen.common.formatting import capitalised, uncapitalised
from referee_screen.model.campaign import Campaign
from referee_screen.model.story.leads import Lead, Told
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.model.things.item import Item
from referee_screen.players.recap_words import number_word, place_words
from referee_screen.rules.core.links import in_a_sentence

MOST_TOLD = 3  # of the rumours that are open, and of those that have been followed up
MOST_JOBS = 4

_VERBS = (
    "apologise|ask|avenge|be|break|bring|build|burn|bury|buy|call|carry|catch|clear|clock|close|collect|come|count|cut"
    "|deliver|destroy|drive|escort|evict|fetch|find|fix|follow|free|get|give|go|guard|help|keep|kill|leave|light|look"
    "|make|map|meet|mend|move|never|not|open|pay|put|read|recover|redeem|repair|repay|report|rescue|reset|return|save"
    "|say|search|see|sell|send|set|show|sign|silence|speak|stay|steal|stop|strike|take|talk|tell|visit|warn|watch"
)
_BEGINS_WITH_A_VERB = re.compile(rf"(?i:to )?((?i:{_VERBS})\b(?![’'-]).*)")
# "Free the miners" is an order, but "Free oil" is a thing.
_SURELY_AN_ORDER = re.compile(r"(?i:look|go) |\w+ (?:(?:an?|the|for|to|off|down|out|back|who|what|some)\b|[A-Z\d])")
_SUBJECT_ENDS = re.compile(r"^Wh(?:at|ere|o) |[,:]| (?:that|who|which|in|at|for|of|on|to|with|and|from|by) ")
_HAS_A_VERB = re.compile(
    r"^(?:We|I|They|You)\b| (?:can|cannot|is|are|was|were|has|have|had|will|must|lives|lies|hides|waits|knows)\b"
    r"| [a-z]+[^\Wsu]s (?:(?:an?|the|his|her|their|no|people|children|[a-z]+s)\b|[A-Z])"  # such as "eats cats"
)


class KnownLead(NamedTuple):
    """A lead as the players know it."""

    id: int
    sort: LeadSort
    told: Told
    is_open: bool = True
    promised_to: str = ""
    is_to_be_reported: bool = False
    prize: str = ""  # the name of the thing that they found by it

    @property
    def person(self) -> str:
        """Who gave it or, if it is a promise, was given it."""
        return self.promised_to or self.told.by


class LeadEnded(NamedTuple):
    """A lead that was done, or failed, in a session."""

    lead: KnownLead
    is_done: bool
    reward: str = ""


def known_leads(campaign: Campaign) -> Iterator[KnownLead]:
    for lead in campaign.all(Lead):
        if lead.told:
            # A rolled promise has words to read aloud, and its person is only somebody whom it concerns.
            is_typed_promise = lead.sort is LeadSort.PROMISE and not lead.told.text
            person = campaign.get(Person, lead.person) if is_typed_promise else None
            # The players' pin has moved to whoever pays, so they know that the work is done.
            is_to_be_reported = lead.sort is LeadSort.JOB and lead.accomplished
            found = campaign.get(Item, lead.thing) if lead.reached else None
            promised_to, prize = person.known_as if person else "", found.name if found else ""
            yield KnownLead(lead.id, lead.sort, lead.told, lead.is_open, promised_to, is_to_be_reported, prize)


class TitleForm(Enum):
    """What kind of phrase a lead's title is."""

    ORDER = auto()  # "fetch the valve"
    STATEMENT = auto()  # "Durgan can forge any paper"
    THING = auto()  # "a silver bird in the Mint"


def _phrase(lead: KnownLead) -> tuple[TitleForm, str]:
    """The title as it goes in the middle of a sentence."""
    title = " ".join(lead.told.title.split()).rstrip(".!?")
    for place in (one.words for one in lead.told.mentions if one.to.is_on_the_map):
        title = re.sub(rf"(?<= )(?<![Tt]he ){re.escape(place)}", lambda found: place_words(found[0]), title)
    is_a_task = lead.sort in (LeadSort.JOB, LeadSort.PROMISE)
    if is_a_task and lead.person:
        title = _without_the_name(title, lead.person)
    if lead.sort is LeadSort.PROMISE:
        title = re.sub(r"\b[Oo]ur\b", "your", re.sub(r"^(?:We|I)\b", "You", title))
    if _begins_with_a_name(title, lead):
        words = in_a_sentence(title)
    elif (order := _BEGINS_WITH_A_VERB.match(title)) and (is_a_task or _SURELY_AN_ORDER.match(order[1])):
        return TitleForm.ORDER, uncapitalised(order[1])
    else:
        words = title if title[1:2].isupper() else uncapitalised(title)
    return TitleForm.STATEMENT if _HAS_A_VERB.search(_SUBJECT_ENDS.split(title)[0]) else TitleForm.THING, words


def _without_the_name(title: str, name: str) -> str:
    """A title for a sentence that has named the person already."""
    called = "|".join(map(re.escape, (name, *(part for part in name.split() if part.istitle() and part != "The"))))
    title = re.sub(rf"(?<=\S),? for (?i:{called})$", "", title)
    title = re.sub(rf"(?<= )(?:{called})[’']s\b", "their", title)
    return re.sub(rf"(?<=[a-z] )(?:{called})(?=$|,| [a-z])", "them", title)


def _begins_with_a_name(title: str, lead: KnownLead) -> bool:
    first = re.split(r"\W", title)[0]
    return (
        any(title.startswith(capitalised(one.words)) for one in lead.told.mentions)
        or first in lead.person.split()
        or (first not in ("A", "An") and re.search(rf"[a-z,] {first}\b", lead.told.text) is not None)
    )


def _which_was(lead: KnownLead) -> str:
    """What a job was, to follow the words "a job"."""
    form, words = _phrase(lead)
    return f", which was to {words}" if form is TitleForm.ORDER else f": {words}"


def _ended_promise(ended: LeadEnded) -> str:
    (form, words), to = _phrase(ended.lead), ended.lead.person
    if form is TitleForm.ORDER:
        what = f"that you would {words}" if to else f"to {words}"
    elif form is TitleForm.STATEMENT:
        what = f"that {re.sub(r'(?<= )will(?= )', 'would', words)}"
    else:
        what = f"about {re.sub('^an? ', 'the ', words)}"
    return f"You {'kept' if ended.is_done else 'broke'} your promise {f'to {to} ' if to else ''}{what}."


def _ended_job(ended: LeadEnded) -> str:
    by, what = ended.lead.person, _which_was(ended.lead)
    if not ended.is_done:
        return f"You never finished {f'the job for {by}' if by else 'one job'}{what}."
    paid = f", and were paid {ended.reward}" if ended.reward else ""
    return f"You finished a job{f' for {by}' if by else ''}{what}{paid}."


def _rumour(lead: KnownLead) -> str:
    """Any lead but a job or a promise, as something that can be followed up."""
    form, words = _phrase(lead)
    if form is TitleForm.ORDER:
        return f"the plan to {words}"
    noun = {LeadSort.RUMOUR: "the rumour", LeadSort.CLUE: "the clue"}.get(lead.sort, "word")
    return f"{noun} {'that' if form is TitleForm.STATEMENT else 'of'} {words}"


def _and(clauses: Sequence[str]) -> str:
    """A list of long phrases, in which the last comma gives the reader a breath."""
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if clauses[1:] else clauses[0]


def leads_ended(ended: Sequence[LeadEnded]) -> Iterator[str]:
    """Every job and promise, and the last few rumours."""
    others = [one for one in ended if one.lead.sort not in (LeadSort.JOB, LeadSort.PROMISE)]
    done = [(one.lead, *_phrase(one.lead)) for one in others if one.is_done][-MOST_TOLD:]
    if rumours := [_rumour(lead) for lead, form, _ in done if form is not TitleForm.ORDER]:
        yield f"You followed up {_and(rumours)}."
    if errands := [f"to {words}" for _, form, words in done if form is TitleForm.ORDER]:
        yield f"You went {_and(errands)}."
    if failed := [_rumour(one.lead) for one in others if not one.is_done][-MOST_TOLD:]:
        yield f"Nothing came of {_and(failed)}."
    yield from (_ended_job(one) for one in ended if one.lead.sort is LeadSort.JOB)
    yield from (_ended_promise(one) for one in ended if one.lead.sort is LeadSort.PROMISE)


def _by_its_day(lead: KnownLead) -> str:
    return f" by day {lead.told.due:,}" if lead.told.due else ""


def _open_job(lead: KnownLead) -> str:
    (form, words), by = _phrase(lead), lead.person
    if lead.is_to_be_reported:
        return f"You have still to report back{f' to {by}' if by else ' on a job'}{_by_its_day(lead)}."
    if form is TitleForm.ORDER:
        return f"{f'{capitalised(by)} wants you' if by else 'You have been asked'} to {words}{_by_its_day(lead)}."
    return f"You have a job to do{f' for {by}' if by else ''}{_by_its_day(lead)}: {words}."


def _open_promise(lead: KnownLead) -> str:
    (form, words), to = _phrase(lead), lead.person
    if form is TitleForm.THING and not to:
        return f"You have a promise to keep{_by_its_day(lead)}: {words}."
    opening = {TitleForm.ORDER: "that you will" if to else "to", TitleForm.STATEMENT: "that"}.get(form)
    return f"You have promised {' '.join(filter(None, (to, opening, words)))}{_by_its_day(lead)}."


def _open_rumours(leads: Sequence[KnownLead]) -> Iterator[str]:
    heard, advice, clues = [], [], []
    for lead in leads:
        form, words = _phrase(lead)
        words += f" (you have until day {lead.told.due:,})" if lead.told.due else ""
        if form is TitleForm.ORDER:
            advice.append(words)
        elif lead.sort is LeadSort.CLUE:
            clues.append(words)
        else:
            heard.append(f"{'that' if form is TitleForm.STATEMENT else 'of'} {words}")
    if heard:
        yield f"You have heard {_and(heard)}."
    if advice:
        yield f"You could still {', or '.join(advice)}."
    if clues:
        yield f"You have {'a clue' if len(clues) == 1 else 'clues'} to follow: {'; '.join(clues)}."


def _most_pressing_first(leads: Sequence[KnownLead]) -> list[KnownLead]:
    """The open leads: the soonest, and then the newest."""
    return sorted(
        (one for one in leads if one.is_open),
        key=lambda one: (one.told.due is None, one.told.due, -one.told.minute, -one.id),
    )


def _besides(left_out: Sequence[KnownLead], noun: str) -> Iterator[str]:
    if left_out:
        yield f"You have {number_word(len(left_out))} more {noun}{'s' if left_out[1:] else ''} besides."


def tasks_still_open(leads: Sequence[KnownLead]) -> Iterator[str]:
    """Every promise, since an unkept one has a price, and then a few jobs."""
    ordered = _most_pressing_first(leads)
    jobs = [one for one in ordered if one.sort is LeadSort.JOB]
    yield from (_open_promise(one) for one in ordered if one.sort is LeadSort.PROMISE)
    yield from map(_open_job, jobs[:MOST_JOBS])
    yield from _besides(jobs[MOST_JOBS:], "job")


def rumours_still_open(leads: Sequence[KnownLead]) -> Iterator[str]:
    """A few of the other leads. The clues to one place were told alike, and count as one."""
    others = (one for one in _most_pressing_first(leads) if one.sort not in (LeadSort.JOB, LeadSort.PROMISE))
    rumours = list({one.told.title: one for one in others}.values())
    yield from _open_rumours(rumours[:MOST_TOLD])
    yield from _besides(rumours[MOST_TOLD:], "lead")
