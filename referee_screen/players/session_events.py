"""Reads what happened in a game session from what the players were told of it, for the recap to put into words.

The patterns follow the `player_text` that the rules write. An entry that fits none of them is passed over.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee_screen.common.formatting import listed
from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Going, Terrain, terrain_words
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.reference import ReferenceKind
from referee_screen.model.ruleset.money import OUR_COIN, MoneyRules
from referee_screen.model.story.leads import Told
from referee_screen.model.story.plots import LeadSort
from referee_screen.players.recap_leads import KnownLead, LeadEnded
from referee_screen.players.recap_words import Namesakes, one_or_many, thing_words

# A full stop that ends a sentence, and not one in a name such as "St. Orrin".
_STOP = r"(?<!\bSt)(?<!\bDr)(?<!\bMr)(?<!\bMrs)(?<!\bNo)(?<!\b[A-Z])\.(?:\s|$)"
_HEX = re.compile(rf"(?:\d{{4}}|-?\d+\.-?\d+) (.+?){_STOP}")
_ENTERS = re.compile(rf"The party enters (.+?){_STOP}")
_FIGHT = re.compile(rf"(?:The fight with (.+?)|A fight)(?: is over|: ([a-z ]+))?{_STOP}")
_FLIGHT = re.compile(r"The party flees(?: (.+))?, and gets away\.")
_MEETS = re.compile(r"The party meets (.+)\.")
_TALKS = re.compile(rf"The party talks to (.+?){_STOP}")
_PERSON_DEAD = re.compile(r"(?!Somebody )(.+?) is dead\.")
_DIES = re.compile(r"(.+?) dies?( of \w+)?\.")
_LIVES = re.compile(r"(.+) lives after all\.")
_JOINS = re.compile(r"(.+?) joins the party")
_RISES = re.compile(r"(.+) is (level \d+)\.")
_ARTIFACT = re.compile(rf"Found: (.+?){_STOP}")
_LEAD = re.compile(rf"(Done|Failed|Promise kept|Promise broken): (.+?)(?:{_STOP}|(?<=[?!])\s)")
_SECRET = re.compile(rf"Done: The secret of (.+?){_STOP}(.*)")
_HIRED = re.compile(r"(.+) are hired(?: for (\d.*?))?\. They will clear the way ([\w-]+)")
_CLEARED = re.compile(r"(.+) have cleared the way .+")
_PAID = re.compile(r"\bPaid:? \d")
_CLIMBS, _DESCENDS = re.compile(r"Expedition \d+ is over"), re.compile(r"Expedition \d+ begins")
_TAKEN = re.compile(rf"\bTaken: (.+?){_STOP}")
_LEFT = re.compile(r"(?:Cached|Dropped) in .+?: (.+)\.$")
BETWEEN_THINGS = re.compile(r"(?:, | and )(?=[A-Z\d])")
_COINS = re.compile(r"(\d[\d,]{0,12}) (\D+?)(?: (\d[\d,]{0,12}) \D+)?")
_WORTH = re.compile(r"Treasure worth (\d.*?)\.(?: Taken| No room| In the store|$)")
SO_MANY = re.compile(r"(.+) × (\d{1,6})")
_BARE_GROUND = {terrain_words(terrain, going) for terrain in Terrain for going in Going} | {"the borehole"}


class Death(NamedTuple):
    """A character's death."""

    name: str
    cause: str  # blank, or such as " of exhaustion"
    where: str


@dataclass
class FightTold:
    """A fight, or a flight from one."""

    foe: str  # blank if the players were not shown what it was
    where: str  # the name of the structure or hex, if they were given one in this session
    ending: str = ""
    deaths: list[str] = field(default_factory=list)
    leader: str = ""  # if the party had talked to them


class Hiring(NamedTuple):
    """A faction that was paid to clear a blockage."""

    faction: str
    price: str  # blank, or such as "1,000 sp"
    direction: str


@dataclass
class SessionEvents:
    """What the players would remember of a part of a game session: some time below, and then any time in town.

    Each list is in the order in which it happened.
    """

    hexes: list[str] = field(default_factory=list)  # those that were new, and have a name
    structures: list[str] = field(default_factory=list)
    spoken_to: list[str] = field(default_factory=list)
    met: list[str] = field(default_factory=list)  # creatures
    fights: list[FightTold] = field(default_factory=list)
    deaths: list[Death] = field(default_factory=list)  # outside a fight
    dead_people: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    levels: dict[str, str] = field(default_factory=dict)
    joined_in_town: list[str] = field(default_factory=list)
    levels_in_town: dict[str, str] = field(default_factory=dict)
    gained_first: bool = False  # it found something, or finished a lead, before any fight or death
    coin: int = 0
    things: Counter[str] = field(default_factory=Counter)
    worth: dict[str, int] = field(default_factory=dict)  # of the find that each thing was part of
    artifacts: list[str] = field(default_factory=list)
    bought: list[str] = field(default_factory=list)
    ended: list[LeadEnded] = field(default_factory=list)
    secrets: list[tuple[str, str]] = field(default_factory=list)  # each hidden place, and what was learnt there
    hired: list[Hiring] = field(default_factory=list)
    cleared: list[str] = field(default_factory=list)  # as sentences
    sides_taken: list[str] = field(default_factory=list)  # likewise
    news: list[str] = field(default_factory=list)  # that was heard below
    town_news: list[str] = field(default_factory=list)
    spoken_to_in_town: list[str] = field(default_factory=list)
    ended_in_town: list[LeadEnded] = field(default_factory=list)
    minutes_in_town: int = 0
    notes: list[str] = field(default_factory=list)  # the referee's own words, and deaths that have been reworded
    found_in: list[str] = field(default_factory=list)  # where there were things to take
    wiped_out: bool = False
    robbed: bool = False
    began_in_town: bool = False
    change_of_level: str = ""  # with which it began, such as "down to level 2"
    went_up: bool = False
    in_town: bool = False
    ended_in: str = ""  # blank below, if the session did not name the place


def events_of(
    entries: Sequence[Entry], leads: Sequence[KnownLead], namesakes: Namesakes, money: MoneyRules
) -> list[SessionEvents]:
    """The session in parts, cut where the party first and last went down from town, and where it changed level."""
    reader = _Reader(leads, namesakes, money)
    reader.events.in_town = _opens_in_town(entries)
    descents = [one.id for one in entries if one.topic is Topic.TOWN and _DESCENDS.match(one.player_text)]
    level = entries[0].level if entries else 0
    for entry in entries:
        reader.keep_time(entry)
        if entry.topic is Topic.TRAVEL and entry.level != level and not reader.events.in_town:
            reader.begin_a_part(by_way=f"{'down' if entry.level > level else 'up'} to level {entry.level}")
        level = entry.level
        if entry.id in (*descents[:1], *descents[-1:]):
            reader.begin_a_part()
        reader.read(entry)
    return reader.finished()


def _opens_in_town(entries: Sequence[Entry]) -> bool:
    """True if something happens in town before the party has travelled, and not as a part of climbing up to it."""
    first = next((one for one in entries if one.topic in (Topic.TOWN, Topic.TRAVEL)), None)
    climb = next((one for one in entries if _CLIMBS.match(one.player_text)), None)
    return (
        first is not None
        and first.topic is Topic.TOWN
        and (climb is None or any(_DESCENDS.match(one.player_text) for one in entries if one.id < climb.id))
    )


def places_named(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """The name of each hex and structure that the party entered, with its hex's number."""
    for entry in entries:
        found = _ENTERS.match(entry.player_text) or _HEX.match(entry.player_text)
        if found and entry.topic in (Topic.TRAVEL, Topic.STRUCTURE):
            yield found[1].removesuffix(" is explored"), entry.place.label


class _Reader:
    def __init__(self, leads: Sequence[KnownLead], namesakes: Namesakes, money: MoneyRules) -> None:
        self.events, self._money = SessionEvents(), money
        self._parts, self._leads, self._namesakes = [self.events], {one.id: one for one in leads}, namesakes
        self._minute: int | None = None
        self._names: dict[int, str] = {}  # of the people who have been talked to
        self._just_fought: FightTold | None = None
        self._unpaid: list[LeadEnded] = []  # the list whose last job may be paid in the next entry
        self._hex_names: dict[tuple[int, Place], str] = {}
        self._here: tuple[int, Place] | None = None
        self._inside = ""
        self._dying: list[Death] = []  # deaths that may yet prove to be of a fight
        self._put_down: Counter[str] = Counter()  # what the party had already, so that taking it up again is no find

    @property
    def _where(self) -> str:
        return self._inside or (self._hex_names.get(self._here, "") if self._here else "")

    def finished(self) -> list[SessionEvents]:
        self._settle_deaths()
        self.events.ended_in = self._where
        return self._parts

    def begin_a_part(self, by_way: str = "") -> None:
        self._settle_deaths()
        self.events = SessionEvents(began_in_town=not by_way, change_of_level=by_way)
        self._parts.append(self.events)

    def keep_time(self, entry: Entry) -> None:
        passed, self._minute = 0 if self._minute is None else entry.minute - self._minute, entry.minute
        if self.events.in_town:
            self.events.minutes_in_town += max(0, passed)
        if passed:
            self._just_fought, self._unpaid = None, []

    def read(self, entry: Entry) -> None:
        events, text = self.events, " ".join(entry.player_text.split())
        if (entry.level, entry.place) != self._here:
            self._here, self._inside = (entry.level, entry.place), ""
        if entry.topic in (Topic.TOWN, Topic.TRAVEL):
            # Going down again ends with a travel entry, for the borehole.
            events.in_town, self._inside = entry.topic is Topic.TOWN, ""
        if entry.topic in (Topic.TOWN, Topic.TRAVEL, Topic.STRUCTURE, Topic.CAMP):
            self._settle_deaths()
        if entry.topic is Topic.PERSON and not _TALKS.match(text):
            self._name_the_leader(entry)
        if not text or entry.reversed_by:
            return
        unpaid, self._unpaid = self._unpaid, []
        if unpaid and entry.topic is Topic.TREASURE and text.startswith("Taken: "):
            unpaid[-1] = unpaid[-1]._replace(reward=listed(_things_taken(text)))
            return
        match entry.topic:
            case Topic.TRAVEL | Topic.STRUCTURE | Topic.TOWN:
                self._read_movement(entry, text)
            case Topic.FIGHT | Topic.ENCOUNTER:
                self._read_encounter(text)
            case Topic.DEATH if found := _DIES.match(text):
                self._dying += [Death(name, found[2] or "", self._where) for name in re.split(", | and ", found[1])]
                events.wiped_out = "left alive" in text
            case Topic.DEATH | Topic.NOTE:
                events.notes.append(text)
            case Topic.PERSON if found := _TALKS.match(text):
                self._read_talk(entry, found)
            case Topic.PERSON if found := _PERSON_DEAD.match(text):
                events.dead_people.append(found[1])
            case Topic.LEAD if found := _SECRET.match(text):
                events.secrets.append((found[1], found[2]))
            case Topic.LEAD if found := _LEAD.match(text):
                self._read_ending(entry, found)
            case Topic.FACTION if text.startswith("News: "):
                told = filter(str.strip, entry.player_text.removeprefix("News: ").splitlines())
                (events.town_news if events.in_town else events.news).extend(told)
            case Topic.FACTION if found := _HIRED.match(text):
                events.hired.append(Hiring(found[1], found[2] or "", found[3]))
            case Topic.FACTION if _CLEARED.match(text):
                events.cleared.append(text)
            case Topic.FACTION if text.startswith("You sided with "):
                events.sides_taken.append(text)
            case Topic.ARTIFACT if found := _ARTIFACT.match(text):
                events.artifacts.append(found[1])
        if entry.topic in (Topic.PARTY, Topic.TOWN):
            self._read_party(text)
        if entry.topic not in (Topic.NOTE, Topic.RULING):
            self._read_treasure(text)
        if not (events.fights or events.deaths or self._dying):
            events.gained_first = bool(events.things or events.coin or events.artifacts or events.ended)

    def _read_talk(self, entry: Entry, found: re.Match[str]) -> None:
        name, self._just_fought = _whole_name(entry, found, 1, ReferenceKind.PERSON), None
        if name != "somebody":
            (self.events.spoken_to_in_town if self.events.in_town else self.events.spoken_to).append(name)
            self._names |= dict.fromkeys(_linked(entry, ReferenceKind.PERSON)[:1], name)

    def _name_the_leader(self, entry: Entry) -> None:
        """A fight is followed at once by an entry on each person who was in it. The name is the one the party knew."""
        if fight := self._just_fought:
            names = (self._names[one] for one in _linked(entry, ReferenceKind.PERSON) if one in self._names)
            fight.leader = fight.leader or next(names, "")

    def _read_ending(self, entry: Entry, found: re.Match[str]) -> None:
        linked = (self._leads[one] for one in _linked(entry, ReferenceKind.LEAD) if one in self._leads)
        deleted = KnownLead(0, LeadSort.RUMOUR, Told(minute=0, title=_whole_name(entry, found, 2, ReferenceKind.LEAD)))
        lead, ended = next(linked, deleted), self.events.ended_in_town if self.events.in_town else self.events.ended
        ended.append(LeadEnded(lead, is_done=found[1] in ("Done", "Promise kept")))
        if lead.sort is LeadSort.JOB and ended[-1].is_done:
            self._unpaid = ended

    def _read_movement(self, entry: Entry, text: str) -> None:
        events = self.events
        if entry.topic is Topic.TOWN:
            events.went_up |= bool(_CLIMBS.match(text))
        elif found := _ENTERS.match(text):
            self._inside = self._namesakes.name(found[1], entry.place.label)
            events.structures.append(self._inside)
        elif text.startswith("The party comes out of "):
            self._inside = ""
        elif entry.topic is Topic.TRAVEL and (found := _HEX.match(text)):
            name = found[1].removesuffix(" is explored")
            if name.lower() not in _BARE_GROUND:
                name = self._namesakes.name(name, entry.place.label)
                self._hex_names[entry.level, entry.place] = name
                events.hexes.append(name)

    def _read_encounter(self, text: str) -> None:
        events = self.events
        if found := _MEETS.match(text):
            events.met.append(found[1])
        elif found := _FLIGHT.match(text):
            if not (events.fights and events.fights[-1].ending == "the party flees"):
                events.fights.append(FightTold(found[1] or "", self._where, "escape"))
        elif found := _FIGHT.match(text):
            if events.fights and events.fights[-1].ending == "escape" and found[2] == "the party flees":
                events.fights.pop()
            killed = [one.name for one in self._dying if not one.cause]
            self._dying = [one for one in self._dying if one.cause]
            events.fights.append(FightTold(found[1] or "", self._where, found[2] or "", killed))
            self._just_fought = events.fights[-1]

    def _settle_deaths(self) -> None:
        self.events.deaths += self._dying
        self._dying = []

    def _read_party(self, text: str) -> None:
        events = self.events
        if found := _JOINS.match(text):
            (events.joined_in_town if events.in_town else events.joined).append(found[1])
        elif found := _RISES.match(text):
            (events.levels_in_town if events.in_town else events.levels)[found[1]] = found[2]
        elif found := _LIVES.match(text):
            events.wiped_out = False
            self._dying = [one for one in self._dying if one.name != found[1]]
            for part in self._parts:
                part.deaths = [one for one in part.deaths if one.name != found[1]]
                for fight in part.fights:
                    fight.deaths = [name for name in fight.deaths if name != found[1]]

    def _read_treasure(self, text: str) -> None:
        events, worth = self.events, _WORTH.match(text)
        if _PAID.search(text):
            events.bought += (one for one in _things_taken(text) if not self._coin_in(one))
            return
        events.robbed |= text.startswith("The cache has been robbed")
        value, taken = self._coin_in(worth[1]) if worth else 0, _TAKEN.findall(text)
        if worth and text == f"Treasure worth {worth[1]}.":  # a campaign that counts no load says no more
            events.coin += value
        for words in taken:
            self._count(words, 1, value)
            events.found_in.append(self._where)
        if left := _LEFT.match(text):
            self._count(left[1], -1, 0)

    def _coin_in(self, words: str) -> int:
        """The amount that the journal gave in these words, or 0 if they are not a sum.

        An entry may be from before the game's coin was changed. The numbers stayed then, so no rate applies to it.
        """
        found, money = _COINS.fullmatch(words), self._money
        if not found or found[2].casefold() not in (*money.rates, OUR_COIN):
            return 0
        is_large = money.rates.get(found[2].casefold()) == money.large_rate
        return _number(found[1]) * (money.large_rate if is_large else 1) + _number(found[3] or "0")

    def _count(self, things: str, sign: int, worth: int) -> None:
        events = self.events
        for thing in BETWEEN_THINGS.split(things):
            if coin := self._coin_in(thing):
                events.coin = max(0, events.coin + sign * coin)
            elif not thing[0].isdigit():  # which would be supplies, or "3 others"
                name, count = (some[1], int(some[2])) if (some := SO_MANY.fullmatch(thing)) else (thing, 1)
                if sign < 0:
                    self._put_down[name] += max(0, count - events.things[name])
                elif not worth:
                    again = min(count, self._put_down[name])
                    self._put_down[name] -= again
                    count -= again
                events.things[name] = max(0, events.things[name] + sign * count)
                events.worth[name] = max(worth, events.worth.get(name, 0))


def _things_taken(text: str) -> list[str]:
    """Each as it is said: "500 sp", "a folding ladder", "six iron spikes"."""
    said = []
    for thing in (one for words in _TAKEN.findall(text) for one in BETWEEN_THINGS.split(words)):
        if many := SO_MANY.fullmatch(thing):
            said.append(thing_words(many[1], int(many[2])))
        elif not re.fullmatch(r"\d+ ft", thing):  # which is the tail of "Rope, 50 ft"
            said.append(one_or_many(thing.partition(", ")[0]))
    return said


def _linked(entry: Entry, kind: ReferenceKind) -> list[int]:
    return [one.to.number for one in entry.mentions if one.to.kind is kind]


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def _whole_name(entry: Entry, found: re.Match[str], group: int, kind: ReferenceKind) -> str:
    """A name that a pattern found. A link's words are surer, since a name may have a full stop in it."""
    rest = found.string[found.start(group) :]
    linked = (one.words for one in entry.mentions if one.to.kind is kind and rest.startswith(one.words))
    return max((found[group], *linked), key=len)
