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
from referee_screen.model.story.plots import LeadSort
from referee_screen.players.session_events import BETWEEN_THINGS, SO_MANY, FightTold, SessionEvents, events_of
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.town.town import caches_below
from referee_screen.rules.world.sites import players_site_title

# How many of each a listener can take in.
MOST_PEOPLE = MOST_LEADS = 4
MOST_PLACES = MOST_FIGHTS = MOST_FINDS = MOST_CACHES = 3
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
_SECRET = "The secret of "
_SETBACKS = ("escape", "the party flees", "the party surrenders")
_HEX_NUMBER = re.compile(r" \((?:\d{4}|-?\d+\.-?\d+)(?: on level \d+)?(?:, room \d+)?\)")


def last_time_in(campaign: Campaign, entries: Iterable[Entry]) -> list[str]:
    """`last_time`, with where the party now is and what it has left open, as the players know those."""
    party, here = campaign.party, campaign.here
    site = here.site(party.inside)
    where = players_site_title(campaign, site) if site else here.players_name
    told = [(one.told, one.sort is LeadSort.PROMISE) for one in campaign.all(Lead) if one.is_open and one.told]
    leads, promises = [one for one, promised in told if not promised], [one for one, promised in told if promised]
    return last_time(entries, caches_below(campaign), leads, promises, "town" if party.in_town else where)


def last_time(
    entries: Iterable[Entry],
    caches: Sequence[str] = (),
    leads: Sequence[Told] = (),
    promises: Sequence[Told] = (),
    where: str = "",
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
        (_left_off(events, where, last), *_open_leads(leads), *_promises(promises), *_caches(caches)),
    )
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def _some(names: Iterable[str], most: int, noun: str, mattered: Sequence[str] = ()) -> str:
    """Lists up to `most` names in order. Those that `mattered` are kept first, and then the latest."""
    names = list(dict.fromkeys(names))
    if len(names) <= most + 1:
        return listed(names, len(names))
    kept = sorted(names, key=lambda name: name in mattered)[-most:]
    return listed([*(name for name in names if name in kept), f"{_number(len(names) - most)} other {noun}"], most + 1)


def _common_noun(name: str) -> str:
    """A kind of thing as it is said in a sentence: "Pit ponies" loses its capital, and "Mother Tally" keeps it."""
    first, *rest = name.split(" ")
    is_proper = first[1:] != first[1:].lower() or any(word[:1].isupper() for word in rest[:1])
    return name[0].lower() + name[1:] if first in ("A", "An", "The") or not is_proper else name


def _creature(name: str) -> str:
    """Such as "pit ponies", "an ogre" or "the Quorum"."""
    words = _common_noun(name)
    if words == name or re.match("(an?|the) ", words) or plurals.looks_plural(name):
        return words
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _thing(name: str, count: int = 1) -> str:
    """Such as "the brass key", "a silver drum" or "three tin ingots"."""
    words = _common_noun(name)
    if count > 1:
        return f"{_number(count)} {plurals.plural(re.sub('^(an?|the) ', '', words))}"
    return words if re.match(r"(an?|the|two|three|four|five|six|some) ", words) else f"the {words}"


def _place(name: str) -> str:
    """A place as it is said in a list: "the Office of Plans", or "Two Cutlers’ Row" with no comma."""
    name = re.sub(r"^(\w+), ", r"\1 ", in_a_sentence(name))
    if re.fullmatch(r"[A-Z][a-z]+(?: [a-z]+)+", name):  # a district, such as "Lava canals"
        return f"the {name.lower()}"
    return f"the {name}" if re.match(r"\w+ of ", name) else name


def _sentence(text: str) -> str:
    """Somebody's own words, cut short if they run on, and ending as a sentence does."""
    if len(text) > LONGEST_QUOTATION:
        whole = text[:LONGEST_QUOTATION].rpartition(". ")[0]
        return f"{whole}." if whole else f"{text[:LONGEST_QUOTATION].rstrip()}…"
    return capitalised(text if text.endswith((".", "!", "?", "…", "”")) else f"{text}.")


def _journey(events: SessionEvents) -> Iterator[str]:
    wheres = *(one.where for one in events.fights), *(one.where for one in events.deaths), *events.found_in
    mattered = [_place(where) for where in wheres]
    # A landmark has the name of its hex.
    passed = (name for name in events.hexes if name not in events.structures)
    hexes = _some(map(_place, passed), MOST_PLACES, "places", mattered)
    structures = _some(map(_place, events.structures), MOST_PLACES, "buildings", mattered)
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
    """Every fight in which somebody died, and a few of the others. Those that went alike are told as one."""
    alike: dict[object, list[FightTold]] = {}
    for number, fight in enumerate(events.fights):
        key = (
            number
            if fight.deaths
            else (fight.foe and plurals.plural(fight.foe), fight.ending in _SETBACKS and fight.ending)
        )
        alike.setdefault(key, []).append(fight)
    groups = list(alike.values())
    ranked = sorted(range(len(groups)), key=lambda n: (not groups[n][0].deaths, not groups[n][0].foe, -n))
    told = sorted(n for rank, n in enumerate(ranked) if groups[n][0].deaths or rank < MOST_FIGHTS)
    last_place = ""
    for n in told:
        where = groups[n][0].where if len({one.where for one in groups[n]}) == 1 else ""
        if where and where != last_place:
            yield f"In {_place(where)} you {_fight(groups[n])}."
        else:
            yield f"{'You' if n == told[0] else 'You also'} {_fight(groups[n])}."
        last_place = where
    if others := sum(one.ending != "escape" for n, some in enumerate(groups) if n not in told for one in some):
        yield "There was one other fight." if others == 1 else f"There were {_number(others)} other fights."


def _fight(alike: Sequence[FightTold]) -> str:
    fight, times = alike[0], {1: "", 2: " twice"}.get(len(alike), f" {_number(len(alike))} times")
    foe = fight.foe and _creature(plurals.plural(fight.foe) if len({one.foe for one in alike}) > 1 else fight.foe)
    if fight.ending == "escape":
        return f"ran from {foe}{times} and got away" if foe else f"had to run{times}, and got away"
    deed = f"fought {foe}{times}" if foe else f"got into a fight{times}"
    if fight.ending in _SETBACKS or (foe and not times):
        deed += _ENDINGS.get(fight.ending, "")
    return f"{deed}, and {listed(fight.deaths, 12)} died" if fight.deaths else deed


def _comings_and_goings(events: SessionEvents) -> Iterator[str]:
    for (cause, where), deaths in groupby(events.deaths, lambda death: (death.cause, death.where)):
        yield f"{listed((one.name for one in deaths), 12)} died{cause}{f' in {_place(where)}' if where else ''}."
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
    if done := [title for title in events.done if not title.startswith(_SECRET)]:
        yield f"You saw {_titles(done)} through to the end."
    if secrets := [in_a_sentence(title) for title in events.done if title.startswith(_SECRET)]:
        yield f"You learnt {listed(secrets)}."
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
    if events.wiped_out:
        return "Nobody came back."
    if where == "town":
        return "You climbed back to town, and that is where we left off." if events.went_up else "We left off in town."
    if where.lower() == "the borehole":
        return "We left off at the foot of the borehole."
    place = _place(where) if where else f"hex {last.place.label}"
    return f"We left off in {place}." if last.level == 1 else f"We left off in {place}, on level {last.level}."


def _open_leads(leads: Sequence[Told]) -> Iterator[str]:
    """The newest few, and the last day of any that has one."""
    dated = sorted((one.due, one.title) for one in leads if one.due)[:MOST_LEADS]
    others = [
        one.title for one in sorted(leads, key=lambda one: (one.minute, one.title)) if (one.due, one.title) not in dated
    ]
    if others:
        yield f"You have still to follow up {_titles(others)}."
    for day, title in dated:
        yield f"You have until day {day:,} for {_title(title)}."


def _promises(promises: Sequence[Told]) -> Iterator[str]:
    """Every one, the soonest first, since an unkept promise has a price."""
    ordered = sorted(promises, key=lambda one: (one.due is None, one.due, one.title))
    if said := [_title(one.title) + (f" by day {one.due:,}" if one.due else "") for one in ordered]:
        yield f"You have promised {listed(said, 2 * MOST_LEADS)}."


def _caches(caches: Sequence[str]) -> Iterator[str]:
    """Each comes worded as "900 sp and Tin ingot × 3, in The Tub Huts (5248, room 2)"."""
    said = []
    for cache in caches[:MOST_CACHES]:
        what, _, place = cache.rpartition(", in ")
        things = BETWEEN_THINGS.split(what)
        named = [*map(_cached_thing, things[:2]), *(["more"] if things[2:] else [])]
        said.append(f"{listed(named)} in {_place(re.sub(r', room [0-9]+(?=[)]$)', '', place))}")
    if said:
        yield f"You have cached {', '.join(said[:-1])}, and {said[-1]}." if said[1:] else f"You have cached {said[0]}."
    if more := len(caches[MOST_CACHES:]):
        yield "There is one more cache besides." if more == 1 else f"There are {_number(more)} more caches besides."


def _cached_thing(words: str) -> str:
    if some := SO_MANY.fullmatch(words):
        return _thing(some[1], int(some[2]))
    return _thing(words) if words[:1].isalpha() else words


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
