"""The recap of a game session for the players. Of the journal's text, it uses only `Entry.player_text`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from referee_screen.common import plurals
from referee_screen.common.formatting import DAY, capitalised, day_of, listed, time_of
from referee_screen.common.markdown import escaped
from referee_screen.model.campaign import Campaign
from referee_screen.model.journal import Entry, Session
from referee_screen.model.ruleset.money import MoneyRules
from referee_screen.model.story.plots import LeadSort
from referee_screen.players.recap_leads import KnownLead, known_leads, leads_ended, rumours_still_open, tasks_still_open
from referee_screen.players.recap_words import (
    HEX_NUMBER,
    Namesakes,
    as_a_sentence,
    number_word,
    one_or_many,
    place_words,
    some,
    thing_words,
)
from referee_screen.players.session_events import (
    BETWEEN_THINGS,
    SO_MANY,
    FightTold,
    SessionEvents,
    events_of,
    places_named,
)
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.town.town import caches_below
from referee_screen.rules.world.sites import players_site_title

# How many of each a listener can take in.
MOST_PEOPLE = 4
MOST_PLACES = MOST_FIGHTS = MOST_FINDS = MOST_CACHES = 3
MOST_NEWS = MOST_NOTES = 2
LONGEST_QUOTATION, LONGEST_SECRET = 240, 1_000  # characters

_ENDINGS = {
    "they flee": " until they fled",
    "it flees": " until it fled",
    "they surrender": " until they surrendered",
    "it surrenders": " until it surrendered",
    "the party flees": " and had to run",
    "the party surrenders": " and had to surrender",
}
_SETBACKS = ("escape", "the party flees", "the party surrenders")


def last_time_in(campaign: Campaign, entries: Iterable[Entry]) -> list[str]:
    """`last_time`, with where the party now is and what it has left open, as the players know those."""
    party, here = campaign.party, campaign.here
    site = here.site(party.inside)
    where = "town" if party.in_town else players_site_title(campaign, site) if site else here.players_name
    visited = [(one.players_name, one.place.label) for one in campaign.hexes(party.level) if one.visited is not None]
    return last_time(entries, caches_below(campaign), list(known_leads(campaign)), where, visited, campaign.rules.money)


def still_owed(campaign: Campaign) -> list[str]:
    """A sentence for each promise and job that is open, to go with `last_time_in`."""
    return list(tasks_still_open(list(known_leads(campaign))))


def last_time(
    entries: Iterable[Entry],
    caches: Sequence[str] = (),
    leads: Sequence[KnownLead] = (),
    where: str = "",
    visited: Iterable[tuple[str, str]] = (),
    money: MoneyRules | None = None,
    *,
    names_finds: bool = True,
) -> list[str]:
    """A few paragraphs to read aloud about a session: what mattered, where it ended, and its rumours and caches.

    `visited` is the name and number of each hex that the party knows, in case two have one name.
    Unless it `names_finds`, it gives only the coin of what was carried off.
    """
    entries = sorted(entries, key=lambda entry: entry.id)
    if not _known(entries):
        return []
    namesakes = Namesakes((*visited, *places_named(entries), *_places_heard_of(leads)))
    money = money or MoneyRules()
    parts, last = events_of(entries, leads, namesakes, money), entries[-1]
    where = namesakes.name(where, last.place.label) or ("town" if parts[-1].in_town else parts[-1].ended_in)
    paragraphs: list[Iterable[str]] = []
    for number, events in enumerate(parts):
        deeds = [
            (*_fights(events), *_deaths(events), *_comings(events.joined, events.levels)),
            (
                *_gains(events, money, MOST_FINDS if names_finds else 0),
                *leads_ended(events.ended),
                *_hirings(events),
                *_news(events.news),
                *_notes(events),
            ),
        ]
        paragraphs += (
            (*_journey(events, again=any(map(_has_climbed, parts[:number]))), *_meetings(events, leads)),
            *(reversed(deeds) if events.gained_first else deeds),
            *(
                (f"You learnt the secret of {place}.", as_a_sentence(what, LONGEST_SECRET))
                for place, what in events.secrets
            ),
            _in_town(events, leads),
        )
    paragraphs.append((_left_off(parts[-1], where, last), *rumours_still_open(leads)))
    said = [namesakes.without_needless_numbers(text) for one in paragraphs if (text := " ".join(one))]
    said = _with_climbs_run_on(said)
    # A cache keeps its number, since the party will want to find it on the map.
    return [*said[:-1], " ".join((said[-1], *_caches(caches)))]


def _with_climbs_run_on(paragraphs: Iterable[str]) -> list[str]:
    """A return to town of which there is nothing to tell becomes part of the next sentence."""
    text = "\n".join(paragraphs)
    text = text.replace("back to town.\nWe left off in town.", "back to town, and that is where we left off.")
    return text.replace("back to town.\nYou went down again", "back to town, and then went down again").split("\n")


def _places_heard_of(leads: Iterable[KnownLead]) -> Iterator[tuple[str, str]]:
    for mention in (one for lead in leads for one in lead.told.mentions):
        if number := HEX_NUMBER.search(mention.words):
            yield mention.words[: number.start()], number[1]


def _journey(events: SessionEvents, *, again: bool) -> Iterator[str]:
    wheres = *(one.where for one in events.fights), *(one.where for one in events.deaths), *events.found_in
    mattered = [place_words(where) for where in wheres]
    # A landmark has the name of its hex.
    passed = (name for name in events.hexes if name not in events.structures)
    hexes = some(map(place_words, passed), MOST_PLACES, "places", mattered)
    structures = some(map(place_words, events.structures), MOST_PLACES, "buildings", mattered)
    went = "You went down again" if again else "You went down from town" if events.began_in_town else "You went"
    if events.change_of_level:
        yield f"You took the way {events.change_of_level}."
        went = "You went"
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


def _spoke_with(names: Sequence[str], events: SessionEvents, leads: Sequence[KnownLead]) -> str:
    """Words for whom the party spoke with: first those it has a job or promise for, then those who gave a lead."""
    tasks = [one.person for one in leads if one.sort in (LeadSort.JOB, LeadSort.PROMISE)]
    mattered = [*reversed(tasks), *(one.leader for one in events.fights), *(one.person for one in reversed(leads))]
    most = min(MOST_PEOPLE, len(set(mattered) & set(names)) or MOST_PEOPLE)
    return f"spoke with {some(names, max(2, most), 'people', mattered)}"


def _meetings(events: SessionEvents, leads: Sequence[KnownLead]) -> Iterator[str]:
    fought = {one.foe for one in events.fights}
    if events.spoken_to:
        yield f"You {_spoke_with(events.spoken_to, events, leads)}."
    # Passing meetings are worth a word only on a quiet evening.
    if len(events.spoken_to) + len(events.fights) < MOST_FIGHTS:
        met = list(dict.fromkeys(one_or_many(one) for one in events.met if one not in fought))[-MOST_FIGHTS:]
        if met:
            yield f"You came across {listed(met)}."


def _fights(events: SessionEvents) -> Iterator[str]:
    """Every fight in which somebody died, and a few of the others. Those that went alike are told as one."""
    alike: dict[object, list[FightTold]] = {}
    for number, fight in enumerate(events.fights):
        key = (
            number
            if fight.deaths or fight.leader
            else (fight.foe and plurals.plural(fight.foe), fight.ending in _SETBACKS and fight.ending)
        )
        alike.setdefault(key, []).append(fight)
    groups = list(alike.values())
    ranked = sorted(
        range(len(groups)), key=lambda n: (not groups[n][0].deaths, not groups[n][0].leader, not groups[n][0].foe, -n)
    )
    told = sorted(n for rank, n in enumerate(ranked) if groups[n][0].deaths or rank < MOST_FIGHTS)
    last_place = ""
    for n in told:
        where = groups[n][0].where if len({one.where for one in groups[n]}) == 1 else ""
        if where and where != last_place:
            yield f"In {place_words(where)} you {_fight(groups[n])}."
        else:
            yield f"{'You' if n == told[0] else 'You also'} {_fight(groups[n])}."
        last_place = where
    if others := sum(one.ending != "escape" for n, group in enumerate(groups) if n not in told for one in group):
        yield "There was one other fight." if others == 1 else f"There were {number_word(others)} other fights."


def _fight(alike: Sequence[FightTold]) -> str:
    fight, times = alike[0], {1: "", 2: " twice"}.get(len(alike), f" {number_word(len(alike))} times")
    foe = fight.foe and one_or_many(plurals.plural(fight.foe) if len({one.foe for one in alike}) > 1 else fight.foe)
    if fight.leader:
        foe = (
            f"{foe} led by {fight.leader}"
            if plurals.looks_plural(fight.foe) and fight.leader not in foe
            else fight.leader
        )
    if fight.ending == "escape":
        return f"ran from {foe}{times} and got away" if foe else f"had to run{times}, and got away"
    deed = f"fought {foe}{times}" if foe else f"got into a fight{times}"
    if fight.ending in _SETBACKS or (foe and not times):
        deed += _ENDINGS.get(fight.ending, "")
    return f"{deed}, and {listed(fight.deaths, 12)} died" if fight.deaths else deed


def _deaths(events: SessionEvents) -> Iterator[str]:
    for (cause, where), deaths in groupby(events.deaths, lambda death: (death.cause, death.where)):
        yield f"{listed((one.name for one in deaths), 12)} died{cause}{f' in {place_words(where)}' if where else ''}."
    if dead := list(dict.fromkeys(events.dead_people)):
        yield f"{capitalised(listed(dead))} {'is' if len(dead) == 1 else 'are'} dead."


def _comings(joined: Sequence[str], levels: dict[str, str]) -> Iterator[str]:
    if joined:
        yield f"{listed(joined)} joined you."
    for level in dict.fromkeys(levels.values()):
        yield f"{listed(name for name, reached in levels.items() if reached == level)} reached {level}."


def _gains(events: SessionEvents, money: MoneyRules, most_named: int) -> Iterator[str]:
    things = (name for name, count in events.things.items() if count and name not in events.artifacts)
    prizes = {one.lead.prize for one in events.ended}
    richest = sorted(things, key=lambda name: (name not in prizes, -events.worth[name]))[:most_named]
    haul = [thing_words(name, events.things[name]) for name in richest] + (
        [money.words(events.coin)] if events.coin else []
    )
    if haul:
        yield f"You carried off {listed(haul)}."
    if events.artifacts:
        yield f"You {'also ' if haul else ''}found {some(map(thing_words, events.artifacts), MOST_FINDS, 'devices')}."
    if events.robbed:
        yield "You found that your cache had been robbed."
    if events.bought:
        yield f"You bought {some(events.bought, MOST_FINDS, 'things')}."


def _hirings(events: SessionEvents) -> Iterator[str]:
    for faction, price, direction in events.hired:
        hired = f"paid {in_a_sentence(faction)} {price}" if price else f"hired {in_a_sentence(faction)}"
        yield f"You {hired} to clear a blocked way to the {direction}."
    yield from events.cleared[-MOST_NEWS:]
    yield from list(dict.fromkeys(events.sides_taken))[-MOST_NEWS:]


def _news(news: Sequence[str]) -> Iterator[str]:
    for number, one in enumerate(news[-MOST_NEWS:]):
        yield f"{'And this' if number else 'You heard this news'}: {as_a_sentence(one, LONGEST_QUOTATION)}"


def _notes(events: SessionEvents) -> Iterator[str]:
    return (as_a_sentence(one, LONGEST_QUOTATION) for one in events.notes[-MOST_NOTES:])


def _has_climbed(events: SessionEvents) -> bool:
    return events.went_up and not events.wiped_out


def _in_town(events: SessionEvents, leads: Sequence[KnownLead]) -> Iterator[str]:
    days = events.minutes_in_town // DAY
    stay = "" if days < 2 else {7: "a week", 14: "a fortnight"}.get(days, f"{number_word(days)} days")
    spoke = [f"You {_spoke_with(events.spoken_to_in_town, events, leads)}."] if events.spoken_to_in_town else []
    comings = _comings(events.joined_in_town, events.levels_in_town)
    doings = [*spoke, *leads_ended(events.ended_in_town), *comings, *_news(events.town_news)]
    if _has_climbed(events):
        yield f"You climbed back to town, and stayed {stay}." if stay else "You climbed back to town."
    elif stay or doings:
        yield f"You spent {stay} in town." if stay else "You were in town."
    yield from doings


def _left_off(events: SessionEvents, where: str, last: Entry) -> str:
    if events.wiped_out:
        return "Nobody came back."
    if where == "town":
        return "We left off in town."
    if where.lower() == "the borehole":
        return "We left off at the foot of the borehole."
    place = place_words(where) if where else f"hex {last.place.label}"
    return f"We left off in {place}." if last.level == 1 else f"We left off in {place}, on level {last.level}."


def _caches(caches: Sequence[str]) -> Iterator[str]:
    """Each comes worded as "900 sp and Tin ingot × 3, in The Tub Huts (5248, room 2)"."""
    said = []
    for cache in caches[:MOST_CACHES]:
        what, _, place = cache.rpartition(", in ")
        things = BETWEEN_THINGS.split(what)
        named = [*map(_cached_thing, things[:2]), *(["more"] if things[2:] else [])]
        said.append(f"{listed(named)} in {place_words(re.sub(r', room [0-9]+(?=[)]$)', '', place))}")
    if said:
        yield f"You have cached {', '.join(said[:-1])}, and {said[-1]}." if said[1:] else f"You have cached {said[0]}."
    if more := len(caches[MOST_CACHES:]):
        yield "There is one more cache besides." if more == 1 else f"There are {number_word(more)} more caches besides."


def _cached_thing(words: str) -> str:
    if many := SO_MANY.fullmatch(words):
        return thing_words(many[1], int(many[2]))
    return thing_words(words) if words[:1].isalpha() else words


def _known(entries: Iterable[Entry]) -> list[Entry]:
    return sorted((entry for entry in entries if entry.player_text.strip()), key=lambda entry: entry.id)


def players_recap(session: Session | None, entries: Iterable[Entry]) -> str:
    """All that the players know of a session, as Markdown. A session of None is the time before the first."""
    return by_day(session, _known(entries), lambda entry: plain(entry.player_text))


def by_day(session: Session | None, entries: Iterable[Entry], words: Callable[[Entry], str]) -> str:
    """The entries as a Markdown list under a heading for each day. `words` gives the text of each."""
    lines = [f"# {plain(session_title(session))}"]
    for day, of_the_day in groupby(entries, lambda entry: day_of(entry.minute)):
        lines += ["", f"## Day {day:,}", "", *(f"- {time_of(entry.minute)} {words(entry)}" for entry in of_the_day)]
    return "\n".join(lines if len(lines) > 1 else [*lines, "", "There is nothing to tell."]) + "\n"


def session_title(session: Session | None) -> str:
    if session is None:
        return "Before the first game session"
    return f"Game session {session.id}, {session.date}" if session.date else f"Game session {session.id}"


def plain(text: str) -> str:
    """The text on one line, with Markdown's special characters escaped."""
    return escaped(" ".join(text.split()))
