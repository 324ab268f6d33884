"""The recap of a game session for the players. Of the journal's text, it uses only `Entry.player_text`."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from referee_screen.common.formatting import day_of, listed, time_of
from referee_screen.model.journal import Entry, Session, Topic

MAX_LINES = 6
LONGEST_LINE = 160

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
# Some readers of Markdown also make links of anything with @, a colon or www in it.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^={}@]|:(?=\S)(?!\d)|(?<=www)\.", re.I)


def last_time(entries: Iterable[Entry]) -> list[str]:
    """A few lines to read aloud about a session: what mattered most, in order, and then where it ended."""
    ordered = sorted(entries, key=lambda entry: entry.id)
    known = _known(ordered)
    if not known:
        return []
    by_topic = [[entry for entry in reversed(known) if entry.topic is topic] for topic in _LINES_BY_TOPIC]
    ranked = [entry for some, most in zip(by_topic, _LINES_BY_TOPIC.values(), strict=True) for entry in some[:most]]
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
    lines = sorted(list(chosen)[: MAX_LINES - 1], key=chosen.__getitem__)
    named = (_headline(entry) for entry in places if (entry.level, entry.place) == end)
    # Going down again ends with a travel entry, for the borehole.
    moves = [entry for entry in ordered if entry.topic in (Topic.TOWN, Topic.TRAVEL)]
    in_town = moves and moves[-1].topic is Topic.TOWN
    where = "in town." if in_town else next(named, f"{end[1].label}, on level {end[0]}.")
    return [*lines, f"Where we left off: {where}"]


def _known(entries: Iterable[Entry]) -> list[Entry]:
    return sorted((entry for entry in entries if entry.player_text.strip()), key=lambda entry: entry.id)


def _headline(entry: Entry) -> str:
    """The first sentence of what the players know of an entry."""
    line = " ".join(_SENTENCE_END.split(entry.player_text.strip(), 1)[0].split())
    if len(line) > LONGEST_LINE:
        return f"{line[: LONGEST_LINE - 1].rstrip()}…"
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
