"""Changing a campaign's money: sums in the built-in texts are reworded, and the referee's own texts are not."""

import re
from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.notation import is_dice
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Expedition
from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.ruleset.money import OUR_COIN, OUR_MONEY, MoneyRules
from referee_screen.model.story.pages import Page
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Note
from referee_screen.rules.core.relabelling import relabelled, with_words

T = TypeVar("T")

_BETWEEN_SENTENCES = lazy_pattern(r"((?<=[.!?])[”’]?\s+|\n)")
_FILLED_IN = lazy_pattern(r"(\[[^\[\]]*\]|\{[^{}]*\})")  # dice, tables, and the blanks of a lead


def sentences_of(text: str) -> list[str]:
    return _BETWEEN_SENTENCES.split(text)[::2]


def _bare(sentence: str) -> str:
    """A sentence without what changes when it is quoted: its capitals, its quotation marks and its full stop."""
    return sentence.strip(" .“”").casefold()


def _shape(part: str) -> str:
    """A pattern for a part of a built-in sentence, before or after it is filled in."""
    if not _FILLED_IN.fullmatch(part):
        return re.escape(part)
    filled = rf"[\d,]+ {OUR_COIN}" if part == "{pay}" else r"[\d,]+" if is_dice(part[1:-1]) else ".+"
    return f"(?:{re.escape(part)}|{filled})"


class OurSentences:
    """Knows the built-in sentences that have a sum in them, whatever has been rolled into their blanks.

    Most records do not say who wrote them, and a rolled text may have been added to, so this goes by the words.
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        shapes = {"".join(map(_shape, _FILLED_IN.split(_bare(one)))) for one in sentences}
        self._pattern = re.compile("|".join(sorted(shapes)) or "(?!)")

    def relabelled(self, value: T, was: MoneyRules, now: MoneyRules) -> T:
        """A record or a part of one, with these sentences in the new money, and all else as it is."""
        return value if now.reads_like(was) else with_words(value, was, partial(self._text, was, now))

    def _text(self, was: MoneyRules, now: MoneyRules, text: str) -> str:
        return "".join(
            relabelled(one, was, now) if self._is_ours(relabelled(one, was, OUR_MONEY)) else one
            for one in _BETWEEN_SENTENCES.split(text)
        )

    def _is_ours(self, sentence: str) -> bool:
        return len(sentence) < 1_000 and self._pattern.fullmatch(_bare(sentence)) is not None


def relabel_built_in_sums(draft: Draft, was: MoneyRules, our_sentences: Iterable[str]) -> None:
    """Puts the campaign's built-in words into the money of its new rules, and says so in the journal."""
    now, ours = draft.rules.money, OurSentences(our_sentences)
    changed: Record
    for record in draft.records():
        if isinstance(record, Cache | Expedition):  # their lists of things are the program's own words
            changed = relabelled(record, was, now)
        elif isinstance(record, Ruleset):  # new rules may have come with options from the built-in ones
            changed = ours.relabelled(ours.relabelled(record, was, now), OUR_MONEY, now)
        else:
            changed = record if isinstance(record, Note | Page) else ours.relabelled(record, was, now)
        if changed is not record:
            draft.put(changed)
    if now.coin != was.coin:
        draft.log(
            Topic.RULING,
            f"Money is now counted in {now.coin}",
            f"The numbers stay: what was {was.words(300)} is {now.words(300)}. The built-in words follow. "
            "The journal and your own words stay as they were typed, and a sum in them is read at the new rates.",
        )
