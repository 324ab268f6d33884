"""Finds a number of something in a sentence: “2d6 goblins”, “two very large ogres” or “a pair of wolves”."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee_screen.common import plurals
from referee_screen.dice.in_words import DICE_OR_RANGE, is_an_amount
from referee_screen.importers.dungeons.keys.vocabulary import NUMBERS_TO_TWENTY, finder

_IN_WORDS = {word: str(number) for number, word in enumerate(NUMBERS_TO_TWENTY, 1)}
_IN_WORDS |= {"a pair of": "2", "a couple of": "2", "a trio of": "3", "half a dozen": "6", "a dozen": "12"}
_IN_WORDS |= {"two dozen": "24", "thirty": "30", "forty": "40", "fifty": "50", "a": "1", "an": "1"}
HOW_MANY = re.compile(
    rf"(?<![\w+/.,'’-])(?:({DICE_OR_RANGE})|(\d{{1,3}})|({'|'.join(sorted(_IN_WORDS, key=len, reverse=True))}))"
    r"(?: \(\d{1,3}\))?(?: ?[x×])? (?=[^\W\d])",
    re.I,
)
_WORDS = re.compile(r"[^\W\d][\w'’-]{0,30}(?: [^\W\d][\w'’-]{0,30}){0,5}")
_NUMBERED = re.compile(r"\b(?:room|area|level|page|dc|ac|hd|hp|ml|in|of|than) $", re.I)
NOT_IN_A_NAME = finder(
    "a an the and or but of in on at to by for with from into under over behind near around inside here there who "
    "that which is are was were has have will can may each all they it its their feet foot ft rounds? turns? hours? "
    "days? minutes? damage points? gp sp cp armed wearing carrying wielding named called"
)
LIVING = finder(
    r"(?:lurk|sleep|guard|wait|live|attack|sit|hide|lair|nest|dwell|prowl|feed|eat|play|crouch|patrol|roam|watch|"
    r"rest|stand|wander|haunt|inhabit|occupy|cling|gnaw|argue|doze|squat|rise|emerge|pace|snore)(?:s|es|ing|ed)? "
    "asleep here hiding living occupies occupied home"
)


class HeadCount(NamedTuple):
    """So many of something, and where that is in its sentence."""

    number: str  # or dice
    name: str
    start: int
    end: int


def number_of(found: re.Match[str]) -> str:
    """What a match of `HOW_MANY` comes to. It is empty for “room 3” and the like."""
    if found[3]:
        return _IN_WORDS.get(found[3].lower(), "")
    if found[1]:
        return found[1].lower() if is_an_amount(found.string.lower(), *found.span(1)) else ""
    before = _NUMBERED.search(found.string, max(0, found.start() - 8), found.start())
    return "" if (before and before[0].lower() != "of ") or not int(found[2]) else str(int(found[2]))


def counted_in(sentence: str) -> Iterator[HeadCount]:
    """Each count with the name after it, which is taken to end at its plural or where a verb begins."""
    for found in HOW_MANY.finditer(sentence):
        following, number = _WORDS.match(sentence, found.end()), number_of(found)
        words = list[str]()
        for word in following[0].split() if following and number else ():
            is_a_verb = words and LIVING.fullmatch(word) and not re.fullmatch("guards?", word, re.I)
            if (
                NOT_IN_A_NAME.fullmatch(word)
                or is_a_verb
                or (number == "1" and words and plurals.singular(word) != word)
            ):
                break
            words.append(word)
            if number != "1" and plurals.looks_plural(word) and word.lower() not in ("dead", "undead"):
                break
        if words:
            name = " ".join(words)
            bare = re.sub(
                r"(?i)^(?:(?:very|large|hungry|sleeping|angry|more|other|lone|single|bored|drunk(?:en)?) )+", "", name
            )
            yield HeadCount(number, bare, found.start(), found.end() + len(name))
