"""Reads a faction turn's report back in parts. It is stored as a heading and a line of news for each faction."""

import re
from typing import NamedTuple

from referee_screen.model.journal import Entry, Topic

_HEADING = re.compile(r"(.+?)(?:, to (.+?))?(?:, (done|given up|\d+ of \d+))?:")
_NEXT_GOAL = re.compile(r"(.+) ((?:Next|In answer): .+)\.")


class FactionReport(NamedTuple):
    """One faction's part of a report."""

    name: str
    state: str  # "2 of 4", "done" or "given up"; empty if they had no goal
    goal: str  # what they are working at now
    news: str


def faction_reports(entry: Entry) -> list[FactionReport]:
    """The parts of a turn's report. There are none in any other entry, or in one amended out of that shape."""
    lines, found = entry.text.split("\n"), []
    if entry.topic is not Topic.FACTION or len(lines) % 2:
        return []
    for line, news in zip(lines[::2], lines[1::2], strict=True):
        if not (heading := _HEADING.fullmatch(line)):
            return []
        name, goal, state = heading.groups("")
        if moved_on := _NEXT_GOAL.fullmatch(news):
            news, goal = moved_on.groups()
        found.append(FactionReport(name, state, goal, news))
    return found
