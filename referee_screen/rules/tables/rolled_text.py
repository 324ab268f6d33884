"""Telling whether a text could have come from the campaign's tables, for a file that does not say who wrote it."""

import re
from collections.abc import Iterable

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.notation import is_dice
from referee_screen.model.table import Table
from referee_screen.rules.tables.table_rolls import CHOICE, DEEPEST, INSERT, TableIndex, headline

SHORT_HEADLINE = 30  # letters, for the name of a room

_BRACKETS = lazy_pattern(f"{CHOICE.pattern}|{INSERT.pattern}")
_NUMBER = lazy_pattern(r"-?\d+(?:,\d{3})*")


class RolledTexts:
    """All that some tables can say, to be asked with `text in rolled_texts`. When in doubt, the answer is no."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._index = TableIndex(tables)
        wordings = {
            wording
            for table in self._index.by_id.values()
            for row in table.rows
            for wording in (
                *(row.name, row.text, row.words, f"{row.name}. {row.text}", row.words_with_tell),
                *(headline(row), headline(row, SHORT_HEADLINE)),
            )
        }
        self._answers = dict.fromkeys(wordings, True)
        self._templates = [(one.partition("[")[0], one.rpartition("]")[2], one) for one in wordings if "[" in one]

    def __contains__(self, text: str) -> bool:
        if text not in self._answers:
            matcher = _Matcher(self._index, text)
            self._answers[text] = any(
                text.startswith(first) and text.endswith(last) and len(text) in matcher.ends(template, 0)
                for first, last, template in self._templates
            )
        return self._answers[text]


class _Matcher:
    """Matches rows that hold brackets against one text."""

    def __init__(self, index: TableIndex, text: str) -> None:
        self._index, self._text = index, text
        self._ends_of_tables: dict[tuple[str, int], set[int]] = {}

    def ends(self, template: str, start: int, depth: int = 0) -> set[int]:
        """Every position at which the template could end, if the text from `start` on was rolled from it."""
        ends, done = {start}, 0
        for found in _BRACKETS.finditer(template) if "[" in template else ():
            ends, done = self._after(template[done : found.start()], ends), found.end()
            ends = {end for at in ends for end in self._ends_of_brackets(found, at, depth)}
        return self._after(template[done:], ends)

    def _after(self, words: str, starts: set[int]) -> set[int]:
        return {at + len(words) for at in starts if self._text.startswith(words, at)}

    def _ends_of_brackets(self, found: re.Match[str], start: int, depth: int) -> set[int]:
        options, name = found.groups()
        if options:
            return {end for option in options.split("|") for end in self.ends(option, start, depth)}
        if table := self._index.find(name):
            return self._ends_of_table(table, start, depth + 1) if depth < DEEPEST else set()
        if is_dice(name):
            number = _NUMBER.match(self._text, start)
            return {number.end()} if number else set()
        return self._after(found[0], {start})

    def _ends_of_table(self, table: Table, start: int, depth: int) -> set[int]:
        key = table.id, start
        if key not in self._ends_of_tables:
            self._ends_of_tables[key] = set()  # in case the table refers to itself
            self._ends_of_tables[key] = {end for row in table.rows for end in self.ends(row.words, start, depth)}
        return self._ends_of_tables[key]
