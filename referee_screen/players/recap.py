"""The recap of a game session for the players. Of the journal's text, it uses only `Entry.player_text`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from referee_screen.common import plurals
from referee_screen.common.formatting import capitalised, day_of, listed, time_of
from referee_screen.common.markdown import escaped
from referee_screen.model.campaign import Campaign
from referee_screen.model.journal import Entry, Session
from referee_screen.model.story.leads import Lead, Told
from referee_screen.players.session_events import Fight, SessionEvents, events_of
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.town.town import caches_below
from referee_screen.rules.world.sites import players_site_title

# How many of each a listener can take in.
MOST_PLACES = MOST_PEOPLE = MOST_LEADS = 4
MOST_FIGHTS = MOST_FINDS = MOST_CACHES = 3
MOST_NEWS = MOST_NOTES = 2
LONGEST_QUOTATION = 240

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ENDINGS = {
    "they flee": " until they fled",
    "it flees": " until it fled",
    "they surrender": " until they surrendered",
    "it surrenders": " until it surrendered",
    "the party flees": " and had to run",
    "the party surrenders": " and had to surrender",
}
_HEX_NUMBER = re.compile(r" \((?:\d{4}|-?\d+\.-?\d+)(?: on level \d+)?(?:, room \d+)?\)")


def last_time_in(campaign: Campaign, entries: Iterable[Entry]) -> list[str]:
    """`last_time`, with where the party now is and what it has left open, as the players know those."""
    party, here = campaign.party, campaign.here
    site = here.site(party.inside)
    where = players_site_title(campaign, site) if site else here.players_name
    leads = [one.told for one in campaign.all(Lead) if one.is_open and one.told]
    return last_time(entries, caches_below(campaign), leads, "town" if party.in_town else where)


def last_time(
    entries: Iterable[Entry], caches: Sequence[str] = (), leads: Sequence[Told] = (), where: str = ""
) -> list[str]:
    """A few paragraphs to read aloud about a session: what mattered, where it ended, and what is still open."""
    entries = list(entries)
    if not _known(entries):
        return []
    events, last = events_of(entries), max(entries, key=lambda entry: entry.id)
    where = where or ("town" if events.in_town else events.ended_in)
    paragraphs = (
        (*_journey(events), *_meetings(events)),
        (*_fights(events), *_comings_and_goings(events)),
        (*_gains(events), *_tidings(events)),
        (_left_off(events, where, last), *_still_open(leads), *_caches(caches)),
    )
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def _some(names: Iterable[str], most: int, noun: str, mattered: Sequence[str] = ()) -> str:
    """Lists up to `most` names in order. Those that `mattered` are kept first, and then the latest."""
    names = list(dict.fromkeys(names))
    if len(names) <= most + 1:
        return listed(names, len(names))
    kept = sorted(reversed(names), key=lambda name: name not in mattered)[:most]
    return listed([*(name for name in names if name in kept), f"{_number(len(names) - most)} other {noun}"], most + 1)


def _common_noun(name: str) -> str:
    """A kind of thing as it is said in a sentence: "Pit ponies" loses its capital, and "Orm’s seal" keeps it."""
    first = name.split(" ")[0]
    is_proper = "’s" in first or "'s" in first or name[1:] != name[1:].lower()
    return name[0].lower() + name[1:] if first in ("A", "An", "The") or not is_proper else name


def _creature(name: str) -> str:
    """ "pit ponies", "an ogre" or "the Quorum"."""
    words = _common_noun(name)
    if words == name or re.match("(an?|the) ", words) or plurals.looks_plural(name):
        return words
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _thing(name: str, count: int = 1) -> str:
    """ "the brass key", "a silver drum" or "three tin ingots"."""
    words = _common_noun(name)
    if count > 1:
        return f"{_number(count)} {plurals.plural(re.sub('^(an?|the) ', '', words))}"
    return words if re.match(r"(an?|the|two|three|four|five|six|some) |\S+[’']s ", words) else f"the {words}"


def _place(name: str) -> str:
    return in_a_sentence(name)


def _sentence(text: str) -> str:
    """Somebody's own words, cut short if they run on, and ending as a sentence does."""
    if len(text) > LONGEST_QUOTATION:
        whole = text[:LONGEST_QUOTATION].rpartition(". ")[0]
        return f"{whole}." if whole else f"{text[:LONGEST_QUOTATION].rstrip()}…"
    return capitalised(text if text.endswith((".", "!", "?", "…", "”")) else f"{text}.")


def _journey(events: SessionEvents) -> Iterator[str]:
    fought_in = [_place(one.where) for one in events.fights]
    hexes = _some(map(_place, events.hexes), MOST_PLACES, "places", fought_in)
    structures = _some(map(_place, events.structures), MOST_PLACES, "buildings", fought_in)
    went = "You went down from town" if events.began_in_town else "You went"
    if hexes and len(set(events.structures)) == 1:
        yield f"{went} through {hexes}, and into {structures}."
    elif hexes:
        yield f"{went} through {hexes}."
        if structures:
            yield f"On the way you explored {structures}."
    elif structures:
        yield f"{went} and explored {structures}." if events.began_in_town else f"You explored {structures}."
    elif events.began_in_town:
        yield f"{went}."


def _meetings(events: SessionEvents) -> Iterator[str]:
    fought = {one.foe for one in events.fights}
    if events.spoken_to:
        yield f"You spoke with {_some(events.spoken_to, MOST_PEOPLE, 'people')}."
    # Passing meetings are worth a word only on a quiet evening.
    if len(events.spoken_to) + len(events.fights) < MOST_FIGHTS:
        met = list(dict.fromkeys(_creature(one) for one in events.met if one not in fought))[-MOST_FIGHTS:]
        if met:
            yield f"You came across {listed(met)}."


def _fights(events: SessionEvents) -> Iterator[str]:
    """Every fight in which somebody died, and the latest of the others that have a foe to name."""
    fights = events.fights
    ranked = sorted(reversed(range(len(fights))), key=lambda n: (not fights[n].deaths, not fights[n].foe))
    told = sorted(n for rank, n in enumerate(ranked) if fights[n].deaths or (rank < MOST_FIGHTS and fights[n].foe))
    told = told or ranked[:1]
    for order, n in enumerate(told):
        is_new_place = order == 0 or fights[n].where != fights[told[order - 1]].where
        opening = f"In {_place(fights[n].where)} you" if fights[n].where and is_new_place else "Later you"
        yield f"{'You' if opening == 'Later you' and order == 0 else opening} {_fight(fights[n])}."
    if others := sum(one.ending != "escape" for n, one in enumerate(fights) if n not in told):
        yield "There was one other fight." if others == 1 else f"There were {_number(others)} other fights."


def _fight(fight: Fight) -> str:
    if fight.ending == "escape":
        return f"ran from {_creature(fight.foe)} and got away" if fight.foe else "had to run, and got away"
    deed = f"fought {_creature(fight.foe)}" if fight.foe else "got into a fight"
    deed += _ENDINGS.get(fight.ending, "") if fight.foe or fight.ending.startswith("the party") else ""
    return f"{deed}, and {listed(fight.deaths, 12)} died" if fight.deaths else deed


def _comings_and_goings(events: SessionEvents) -> Iterator[str]:
    for cause, deaths in groupby(events.deaths, lambda death: death[1]):
        yield f"{listed((name for name, _ in deaths), 12)} died{cause}."
    if dead := list(dict.fromkeys(events.dead_people)):
        yield f"{capitalised(listed(dead))} {'is' if len(dead) == 1 else 'are'} dead."
    if events.joined:
        yield f"{listed(events.joined)} joined you."
    for level in dict.fromkeys(events.levels.values()):
        yield f"{listed(name for name, reached in events.levels.items() if reached == level)} reached {level}."


def _gains(events: SessionEvents) -> Iterator[str]:
    things = (name for name, count in events.things.items() if count and name not in events.artifacts)
    richest = sorted(things, key=lambda name: -events.worth[name])[:MOST_FINDS]
    haul = [_thing(name, events.things[name]) for name in richest] + ([f"{events.coin:,} sp"] if events.coin else [])
    if haul:
        yield f"You carried off {listed(haul)}."
    if events.artifacts:
        yield f"You {'also ' if haul else ''}found {_some(map(_thing, events.artifacts), MOST_FINDS, 'devices')}."
    if events.robbed:
        yield "You found that your cache had been robbed."
    if events.done:
        yield f"You saw {_titles(events.done)} through to the end."
    if events.failed:
        yield f"Nothing came of {_titles(events.failed)}."


def _title(title: str) -> str:
    return f"“{_HEX_NUMBER.sub('', title).rstrip('.')}”"


def _titles(titles: Iterable[str]) -> str:
    return _some(map(_title, titles), MOST_LEADS - 1, "leads")


def _tidings(events: SessionEvents) -> Iterator[str]:
    for number, news in enumerate(events.news[-MOST_NEWS:]):
        yield f"{'And this' if number else 'You heard this news'}: {_sentence(_HEX_NUMBER.sub('', news))}"
    yield from map(_sentence, events.notes[-MOST_NOTES:])


def _left_off(events: SessionEvents, where: str, last: Entry) -> str:
    if where == "town":
        return "You climbed back to town, and that is where we left off." if events.went_up else "We left off in town."
    if where.lower() == "the borehole":
        return "We left off at the foot of the borehole."
    place = _place(where) if where else f"hex {last.place.label}"
    return f"We left off in {place}." if last.level == 1 else f"We left off in {place}, on level {last.level}."


def _still_open(leads: Sequence[Told]) -> Iterator[str]:
    """The newest leads, and then every one that has a day, the soonest first."""
    if undated := [one.title for one in sorted(leads, key=lambda one: (one.minute, one.title)) if not one.due]:
        yield f"You have still to follow up {_titles(undated)}."
    dated = sorted((one.due, one.title, one.by) for one in leads if one.due)
    for day, title, by in dated[:MOST_LEADS]:
        who = f"{capitalised(by)} expects" if by else "You have to see to"
        yield f"{who} {_title(title)} by day {day:,}."
    if later := len(dated[MOST_LEADS:]):
        yield f"{capitalised(_number(later))} more {'is' if later == 1 else 'are'} due after that."


def _caches(caches: Sequence[str]) -> Iterator[str]:
    """Each is worded as "900 sp, in the Tub Huts (5248)"."""
    for number, cache in enumerate(caches[:MOST_CACHES]):
        what, _, place = cache.rpartition(", in ")
        yield f"{'Another, in' if number else 'Your cache in'} {_place(place)}{',' if number else ''} holds {what}."
    if more := len(caches[MOST_CACHES:]):
        yield f"You have {_number(more)} more {'cache' if more == 1 else 'caches'} besides."


def _known(entries: Iterable[Entry]) -> list[Entry]:
    return sorted((entry for entry in entries if entry.player_text.strip()), key=lambda entry: entry.id)


def players_recap(session: Session | None, entries: Iterable[Entry]) -> str:
    """All that the players know of a session, as Markdown. A session of None is the time before the first."""
    return by_day(session, _known(entries), lambda entry: plain(entry.player_text))


def by_day(session: Session | None, entries: Iterable[Entry], words: Callable[[Entry], str]) -> str:
    """The entries as a Markdown list under a heading for each day. `words` gives the text of each."""
    lines = [f"# {plain(session_title(session))}"]
    for day, some in groupby(entries, lambda entry: day_of(entry.minute)):
        lines += ["", f"## Day {day:,}", "", *(f"- {time_of(entry.minute)} {words(entry)}" for entry in some)]
    return "\n".join(lines if len(lines) > 1 else [*lines, "", "There is nothing to tell."]) + "\n"


def session_title(session: Session | None) -> str:
    if session is None:
        return "Before the first game session"
    return f"Game session {session.id}, {session.date}" if session.date else f"Game session {session.id}"


def plain(text: str) -> str:
    """The text on one line, with Markdown's special characters escaped."""
    return escaped(" ".join(text.split()))
