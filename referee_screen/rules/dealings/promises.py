"""Promises, which the referee types as one line."""

import re
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import NUMBER_WORDS, capitalised, day_of
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.reference import ReferenceKind, to_person
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import LeadSort
from referee_screen.rules.core import links
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.references import hex_of, party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import talk
from referee_screen.rules.people import leads

_NUMBER_WORDS = ("a", *NUMBER_WORDS[2:11])
_WHEN = re.compile(
    r"[,;]?\s*\b(?:(?:(?:by|on|before|until) )?day (?P<day>\d{1,3}(?:,\d{3})|\d{1,6})"
    rf"|(?:with)?in (?P<count>\d{{1,4}}|one|{'|'.join(_NUMBER_WORDS)}) (?P<unit>day|week)s?"
    r"|(?:by )?(?P<soon>today|tonight|tomorrow))\b",
    re.I,
)


class Promise(NamedTuple):
    """What a typed line promises, to whom, and by which day."""

    words: str
    person: Person | None
    day: int | None


def read_promise(campaign: Campaign, line: str) -> Promise:
    """Reads a line such as "a pump valve for Oda by day 12". The person may be whoever they are talking to."""
    today, when, day = day_of(campaign.clock.now), _WHEN.search(line), None
    if when and when["day"]:
        day = int(when["day"].replace(",", ""))
    elif when and when["count"]:
        word = when["count"].lower()
        count = int(word) if word.isdigit() else _NUMBER_WORDS.index(word) + 1 if word in _NUMBER_WORDS else 1
        day = today + count * (7 if when["unit"].lower() == "week" else 1)
    elif when:
        day = today + (when["soon"].lower() == "tomorrow")
    words = " ".join(_WHEN.sub("", line, count=1).split()).rstrip(".,;")
    return Promise(words, _person_in(campaign, words) or talk.talking_to(campaign), day)


def _person_in(campaign: Campaign, words: str) -> Person | None:
    """The person who is linked or named. A first name will do. If two share it, the one met last is meant."""
    linked = [to.number for to in links.linked_to(campaign, words, ()) if to.kind is ReferenceKind.PERSON]
    if linked:
        return campaign.get(Person, linked[0])

    def has(name: str) -> bool:
        return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.I) is not None

    def parts(person: Person) -> list[str]:
        return [part for part in person.name.split() if part[0].isupper() and part != "The" and len(part) > 2]

    living = [one for one in campaign.all(Person) if not one.dead]
    in_full = [one for one in living if has(one.name)]
    in_part = [one for one in living if (one.known_as or one.own) and any(map(has, parts(one)))]
    return max(in_full or in_part, key=lambda one: one.met or 0, default=None)


class MakePromise(Action):
    line: str


@rule("make-promise")
def make_promise(draft: Draft, action: MakePromise, dice: Dice) -> None:
    draft.name_act("make a promise")
    words, person, day = read_promise(draft, action.line)
    if not draft.rules.people.in_use:
        raise Refusal("Under these rules there are no leads or promises.")
    if not words or len(words) > 300:
        raise Refusal("Say in one line what is promised, such as “a pump valve for Oda by day 12”.")
    if day is not None and day < day_of(draft.clock.now):
        raise Refusal(f"Day {day:,} has passed. Today is day {day_of(draft.clock.now):,}.")
    title = capitalised(words)
    if person and _person_in(draft, words) is None:
        title += f", for {links.link(draft, to_person(person.id), spoken=True)}"
    lead = Lead(
        id=draft.new_id(),
        title=title[:400],
        sort=LeadSort.PROMISE,
        due=day,
        found_in=hex_of(party_place(draft)),
        target=person.home if person else None,
        person=person.id if person else None,
        mentions=(*draft.mentions_in(title), *links.mentions_typed(draft, [title])),
        own=True,
    )
    leads.hear(draft, dice, draft.put(lead))
    talk.remember(draft, person, "The party made them a promise.")
