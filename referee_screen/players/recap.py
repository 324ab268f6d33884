"""The recap of a game session for the players. Of the journal's text, it uses only `Entry.player_text`."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from referee_screen.common.formatting import day_of, listed, time_of
from referee_screen.model.journal import Entry, Session, Topic

MAX_LINES = 6
LONGEST_LINE = 160
MOST_FINDS = MOST_CACHES = 3

# The topics of a short recap, most memorable first, with the lines that each may take before the rest get theirs.
_LINES_BY_TOPIC = {
    Topic.DEATH: MAX_LINES,
    Topic.NOTE: 2,
    Topic.FIGHT: 2,
    Topic.ARTIFACT: 1,
    Topic.TREASURE: 1,
    Topic.TOWN: 1,
    Topic.ENCOUNTER: 1,
    Topic.HUNGER: 1,
}
_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?])\s|(?<=\b(?:sp|hp|up|in|on|it)\.)\s|(?<=[\d)]\.)\s|\n")
# How `rules/items/` words what the party has picked up, and what that is worth.
_TAKEN = re.compile(r"\bTaken: (.+?)(?<!\bSt)\.(?:$|\s)")
_SUM = re.compile(r"(\d[\d,]{0,12}) sp\b")
# Some readers of Markdown also make links of anything with @, a colon or www in it.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^={}@]|:(?=\S)(?!\d)|(?<=www)\.", re.I)


def last_time(entries: Iterable[Entry], caches: Sequence[str] = ()) -> list[str]:
    """A few lines to read aloud about a session: what mattered most, in order, the caches, and where it ended."""
    ordered = sorted(entries, key=lambda entry: entry.id)
    known = _known(ordered)
    if not known:
        return []
    finds = [entry for entry in known if _TAKEN.search(entry.player_text)]
    # The line of finds says all that matters about treasure.
    topics = {topic: most for topic, most in _LINES_BY_TOPIC.items() if not (finds and topic is Topic.TREASURE)}
    by_topic = [[entry for entry in reversed(known) if entry.topic is topic] for topic in topics]
    ranked = [entry for some, most in zip(by_topic, topics.values(), strict=True) for entry in some[:most]]
    chosen: dict[str, int] = {}
    for entry in ranked:
        chosen.setdefault(_headline(entry), entry.id)
    places = [entry for entry in known if entry.topic is Topic.TRAVEL and entry.read_aloud]
    end = ordered[-1].level, ordered[-1].place
    if passed := [entry for entry in places if (entry.level, entry.place) != end]:
        names = [_headline(entry).removeprefix(entry.place.label).strip(" .") for entry in passed]
        chosen.setdefault(f"New ground: {listed(dict.fromkeys(names))}.", 0)
    for entry in (entry for some in by_topic for entry in some):
        chosen.setdefault(_headline(entry), entry.id)
    kept = dict(list(chosen.items())[: MAX_LINES - 1])
    if finds:
        kept[_finds_line(finds)] = finds[-1].id
    lines = sorted(kept, key=kept.__getitem__)
    if caches:
        more = [f"and {len(caches) - MOST_CACHES} more"] if len(caches) > MOST_CACHES else []
        lines.append(_cut_short(f"Cached: {'; '.join((*caches[:MOST_CACHES], *more))}.", 2 * LONGEST_LINE))
    named = (_headline(entry) for entry in places if (entry.level, entry.place) == end)
    # Going down again ends with a travel entry, for the borehole.
    moves = [entry for entry in ordered if entry.topic in (Topic.TOWN, Topic.TRAVEL)]
    in_town = moves and moves[-1].topic is Topic.TOWN
    where = "in town." if in_town else next(named, f"{end[1].label}, on level {end[0]}.")
    return [*lines, f"Where we left off: {where}"]


def _finds_line(finds: list[Entry]) -> str:
    """Names what was taken in the richest of these entries."""

    def worth(entry: Entry) -> int:
        return max((int(sum_.replace(",", "")) for sum_ in _SUM.findall(entry.player_text)), default=0)

    richest = sorted(finds, key=worth, reverse=True)
    things = dict.fromkeys(words for entry in richest for words in _TAKEN.findall(entry.player_text))
    return _cut_short(f"Taken: {'; '.join(list(things)[:MOST_FINDS])}.", LONGEST_LINE)


def _cut_short(line: str, most: int) -> str:
    return f"{line[: most - 1].rstrip()}…" if len(line) > most else line


def _known(entries: Iterable[Entry]) -> list[Entry]:
    return sorted((entry for entry in entries if entry.player_text.strip()), key=lambda entry: entry.id)


def _headline(entry: Entry) -> str:
    """The first sentence of what the players know of an entry."""
    line = " ".join(_SENTENCE_END.split(entry.player_text.strip(), 1)[0].split())
    if len(line) > LONGEST_LINE:
        return _cut_short(line, LONGEST_LINE)
    return line if line.endswith((".", "!", "?", "…", "”")) else f"{line}."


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
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
