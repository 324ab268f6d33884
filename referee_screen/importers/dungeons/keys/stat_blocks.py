"""Makes creatures of the stat blocks in a key, naming those that stand in the middle of a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee_screen.common import plurals
from referee_screen.common.formatting import capitalised
from referee_screen.importers.creatures import names
from referee_screen.importers.creatures.document_lines import lines_of
from referee_screen.importers.creatures.documents import blocks_in
from referee_screen.importers.creatures.found import FoundBlock, check_count
from referee_screen.importers.dungeons.keys.head_counts import counted_in
from referee_screen.importers.dungeons.keys.outline import STATISTIC
from referee_screen.importers.dungeons.keys.passages import KeyPassage, PassageKind, sentences_of, under
from referee_screen.importers.dungeons.keys.vocabulary import finder
from referee_screen.importers.parsing.source import LONGEST_TEXT
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.ruleset.game import GameRules
from referee_screen.rules.stat_blocks.block import StatBlock, most_fall, read_block
from referee_screen.rules.stat_blocks.labels import StatLabel
from referee_screen.rules.stat_blocks.scanning import stated_in, statements_in
from referee_screen.rules.tables.stat_lines import falls_in, with_block

_BREAKABLE = finder(
    "doors? gates? portcullis chests? locks? ropes? chains? webs? walls? bars windows? bridge pillars? hazard traps?"
)
_OF_THE_LIVING = {StatLabel.HIT_DICE, StatLabel.ATTACKS, StatLabel.MORALE, StatLabel.MOVEMENT}


@dataclass
class KeyedBlock:
    """A stat block, and where in its room it is."""

    name: str
    plural: str
    number: str  # how many are here, if the block or its sentence says
    block: StatBlock
    stat_line: str
    notes: str
    passage: KeyPassage
    creature: Creature | None = None  # once all the key's blocks have been compared


def blocks_among(passages: Sequence[KeyPassage]) -> Iterator[KeyedBlock]:
    """The stat blocks in a room or a story. One that nothing names has an empty name."""
    if not any(STATISTIC.search(one.text) for one in passages):
        return
    lines, owners = list[str](), list[int]()
    for at, one in enumerate(passages):
        marks = "######" if one.is_a_title else "#" * one.level
        line = f"{marks} {one.text}" if marks and one.text else f"{one.margin}{one.text}"
        typed = ["", line] if one.is_spaced else [line]
        lines += typed
        owners += [at] * len(typed)
    for found in blocks_in(lines_of("\n".join(lines), {})):
        at = owners[max(0, min(found.line, len(owners)) - 1)]
        keyed = _keyed(found, passages, at)
        if keyed.block.stated.keys() & _OF_THE_LIVING or not _BREAKABLE.search(keyed.name):
            yield keyed


def _keyed(found: FoundBlock, passages: Sequence[KeyPassage], at: int) -> KeyedBlock:
    name, number, stated = found.name, "", found.stated
    line = re.sub(r"(?i)\ntreasure: .*\d.*", "", found.stat_line)  # the room's, and no treasure type
    statements = [
        one for one in statements_in(line.partition("\n")[0]) if one.is_marked and one.label is not StatLabel.NAME
    ]
    lead = (
        line[: statements[0].start] if statements and (found.is_a_row or passages[at].kind is PassageKind.PROSE) else ""
    )
    if any(map(str.isalpha, lead)) and not names.is_of_a_part(lead.strip(" :")):
        line = _to_closing_bracket(line[len(lead) :]) if lead.rstrip().endswith("(") else line[len(lead) :]
        stated = stated_in(line)
        name, number = _named_in(lead) or (name, "")
    elif not name:
        above = " ".join(one.words for one in passages[max(0, at - 1) : at])
        name, number = next(((one.name, one.number) for one in counted_in(above) if one.number != "1"), ("", ""))
    tidy = names.tidied(re.sub(r"(?i) ?\((?:room|area) \w+\)|^(?:the|monsters?:|creatures?:|encounter:) ", "", name))
    is_several = (number or tidy.number) not in ("", "1") or plurals.singular(tidy.name) != tidy.name
    one = (
        plurals.singular(tidy.name)
        if is_several and tidy.name.isascii() and (number or " " in tidy.name or len(tidy.name) > 4)
        else tidy.name
    )
    plural = tidy.plural or (tidy.name if one != tidy.name else found.plural)
    return KeyedBlock(
        capitalised(one),
        plural,
        number or tidy.number,
        read_block(stated),
        line,
        _notes(found, passages, at),
        passages[at],
    )


def _to_closing_bracket(text: str) -> str:
    depth = 1
    for found in re.finditer(r"[()]", text):
        depth += 1 if found[0] == "(" else -1
        if not depth:
            return text[: found.start()]
    return text


def _named_in(lead: str) -> tuple[str, str] | None:
    """The name and number in the words before some statistics, as in “Here are 3 kobolds with bows (”."""
    sentences = sentences_of(lead.rstrip(" ([:—–-,.")[-400:])
    sentence = sentences[-1] if sentences else ""
    if bracketed := re.search(r"([^\W\d][\w'’ -]{1,40}) \((\d{1,3}|\d?d\d+)\)$", sentence):
        return bracketed[1], bracketed[2]
    if listed := re.match(r"([^\W\d]+(?: [^\W\d]+){0,2}) (\d?d\d+)(?: [\d(]|$)", sentence, re.I):  # “Wolf 2d6”
        return listed[1], listed[2].lower()
    counted = list(counted_in(sentence))
    next_to = [one for one in counted if one.end >= len(sentence)]
    chosen = next(iter([*next_to, *(one for one in counted if one.number != "1"), *counted]), None)
    is_a_name = len(sentence.split()) <= 4 and not next_to
    return (chosen.name, chosen.number) if chosen and not (is_a_name and chosen.start) else None


def _notes(found: FoundBlock, passages: Sequence[KeyPassage], at: int) -> str:
    """What is said of a creature under its own heading. Elsewhere, the words after a block are about the room."""
    for above in range(at, max(-1, at - 4), -1):
        if passages[above].kind is PassageKind.HEADING and passages[above].words == found.name:
            return found.notes if any(under(passages, above)) else ""
    return (
        found.notes
        if passages[at].kind is PassageKind.LITERAL and passages[at].text.startswith("`") and "\n\n" not in found.notes
        else ""
    )


def creatures_of(blocks: Sequence[KeyedBlock], game: GameRules, warnings: list[str]) -> list[Creature]:
    """One creature for each kind, which is also given to its blocks. Hit points alone do not make another kind."""
    check_count(len(blocks))
    usually = most_fall([one.block for one in blocks])
    usually = falls_in(game) if usually is None else usually
    kinds: dict[str, dict[object, list[KeyedBlock]]] = {}
    for one in blocks:
        block = one.block
        numbers = block.life.dice or block.life.points, block.level, block.armour_class, block.armour
        kinds.setdefault(one.name.casefold(), {}).setdefault(numbers, []).append(one)
    creatures = []
    for variants in kinds.values():
        for number, alike in enumerate(variants.values(), 1):
            first = alike[0]
            name, plural, block = first.name, first.plural, first.block
            if number > 1:
                name, plural = f"{name[:100]} (type {number})", ""
                warnings.append(f"{first.name} has other numbers the second time, so there is also a {name}.")
            if block.life.dice and (len(alike) > 1 or first.number not in ("", "1")):
                block.life = block.life._replace(is_average=True)  # the points were those of one of them
            notes = "\n\n".join(dict.fromkeys(one.notes for one in alike if one.notes))[:LONGEST_TEXT]
            unknown = Creature(name=name, plural=plural[:120], notes=notes, blank=tuple(Stat))
            falling = usually if block.falls is None else block.falls
            creatures.append(
                with_block(unknown, block, game, falling=falling, stat_line=first.stat_line[:LONGEST_TEXT])
            )
            warnings += [f"{name}: {warning}" for warning in block.warnings]
            for one in alike:
                one.creature = creatures[-1]
    return creatures
