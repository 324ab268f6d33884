"""Which of the palette's lines some typed words find, and in what order."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto

from referee_screen.ui.core.palette.lines import PaletteLine

_SMALL_WORDS = {"a", "an", "the", "to", "for", "of", "at", "it", "is", "vs"}
_MOST_NEAR_MISSES = 6


class Likeness(IntEnum):
    """How well a line answers what was typed, from the best."""

    TITLE = auto()
    OTHER_WORD = auto()
    START_OF_TITLE = auto()
    START_OF_OTHER_WORD = auto()
    IN_NAME = auto()
    IN_OTHER_WORDS = auto()
    IN_TIP = auto()


def _words(text: str) -> str:
    """Lower-case words, each after a space, so that a search for " heir" does not find "their"."""
    words = re.findall(r"\w+", text.casefold())
    return "".join(f" {word}" for word in [one for one in words if one not in _SMALL_WORDS] or words)


def _stems(text: str) -> list[str]:
    """The words without their endings, so that "doors" finds "door" and "resting" finds "rest"."""
    return [" " + re.sub(r"(?<=\w{3})(ing|(?<!s)s)$", "", word) for word in _words(text).split()]


class IndexedLine:
    """A line with its words, which are worked out once and searched at every key."""

    def __init__(self, line: PaletteLine) -> None:
        self.line = line
        self._title, self._name = _words(line.title), _words(line.name)
        self._others = [_words(one) for one in line.other_words if one]
        self._in_others = self._name + "".join(self._others)
        self._in_tip = self._in_others + _words(f"{line.command.menu if line.command else line.aside} {line.tip}")

    def likeness(self, phrase: str, stems: list[str]) -> Likeness | None:
        if not all(stem in self._in_tip for stem in stems):
            return None
        if phrase == self._name or (phrase == self._title and self.line.stands_alone):
            return Likeness.TITLE
        if phrase in self._others:
            return Likeness.OTHER_WORD
        if self._title.startswith(phrase):
            return Likeness.START_OF_TITLE
        if any(one.startswith(phrase) for one in self._others):
            return Likeness.START_OF_OTHER_WORD
        if all(stem in self._name for stem in stems):
            return Likeness.IN_NAME
        return Likeness.IN_OTHER_WORDS if all(stem in self._in_others for stem in stems) else Likeness.IN_TIP

    def whole_words_among(self, stems: list[str]) -> int:
        return sum(f"{stem} " in f"{self._in_others} " for stem in stems)

    @property
    def order(self) -> tuple[bool, bool, bool]:
        """Among equals, what can be done comes first, an act before a switch, and an act before a list of them."""
        return self.line.is_greyed, self.line.ticked is not None, self.line.opens is not None


def found(among: Iterable[IndexedLine], text: str) -> list[PaletteLine]:
    """The lines that have all of the words, the likeliest first."""
    phrase, stems = _words(text), _stems(text)
    ranked = [(likeness, one) for one in among if stems and (likeness := one.likeness(phrase, stems))]
    return [one.line for _, one in sorted(ranked, key=lambda pair: (pair[0], pair[1].order))]


def near_misses(among: Iterable[IndexedLine], text: str) -> list[PaletteLine]:
    """A few commands that have some of the words."""
    stems = _stems(text)
    ranked = [(-count, one) for one in among if one.line.command and (count := one.whole_words_among(stems))]
    return [one.line for _, one in sorted(ranked, key=lambda pair: (pair[0], pair[1].order))[:_MOST_NEAR_MISSES]]
