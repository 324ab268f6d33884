"""Works out who is in a room, as against the statues, corpses and rumours of creatures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from referee_screen.common import plurals
from referee_screen.common.formatting import capitalised
from referee_screen.dice.in_words import DICE_OR_RANGE
from referee_screen.dice.notation import is_dice, spelled_out
from referee_screen.importers.dungeons.keys.head_counts import (
    HOW_MANY,
    LIVING,
    NOT_IN_A_NAME,
    HeadCount,
    counted_in,
    number_of,
)
from referee_screen.importers.dungeons.keys.passages import LONGEST_SENTENCE, KeyPassage, PassageKind, sentences_of
from referee_screen.importers.dungeons.keys.stat_blocks import KeyedBlock
from referee_screen.importers.dungeons.keys.vocabulary import any_of, finder
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.model.world import Prepared
from referee_screen.rules.stat_blocks.plain_text import plain
from referee_screen.rules.tables.bestiary import names_of

# These can be nothing but monsters, so they count in a campaign that has no numbers for them yet.
_WELL_KNOWN = (
    "bandit basilisk berserker brigand bugbear cultist gargoyle ghast ghost ghoul gnoll goblin harpy hobgoblin kobold "
    "lizardman manticore minotaur mummy ogre orc owlbear spectre stirge troglodyte troll vampire werewolf wererat "
    "skeleton wight wraith wyvern zombie giant_rat giant_spider giant_centipede giant_bat gelatinous_cube "
    "wolf dire_wolf lizard_man fire_beetle"
)
_LABEL = r"(?:monsters?|creatures?|encounters?|occupants?|inhabitants?|enem(?:y|ies)|foes?|denizens?)"
_LABELLED = re.compile(rf"{_LABEL}(?:[:.\t]| [-–—]| (?=\d+ x ))\s*", re.I)
_LIKENESS = (
    r"statues? statuettes? figurines? idols? carvings? paintings? murals? frescoe?s? mosaics? "
    r"tapestr(?:y|ies) reliefs? "
    r"portraits? images? drawings? effig(?:y|ies) corpses? bod(?:y|ies) carcass(?:es)? remains bones skulls? heads? "
    r"skins? pelts? tracks footprints droppings rumou?rs? tales? legends? stor(?:y|ies) illusions? masks? eggs?"
)
_NOT_THEM_BEFORE = re.compile(
    rf"{any_of(_LIKENESS + ' skeletons? shape form signs? sounds?')} (?:of|about|that|say|says|tell)\b|"
    + any_of(
        r"dead slain killed murdered stuffed petrified carved painted depict\w* show(?:s|ing) resembl\w+ "
        r"illusory rumou?red no once formerly like fears? left_by made_by built_by used_to"
    ),
    re.I,
)
_NOT_THEM_AFTER = re.compile(
    rf"['’]| {any_of(_LIKENESS + ' skeletons?')}|[^,;.(]{{0,30}}?"
    + any_of(
        r"(?:lies?|lying|is|are|all|long)_(?:here_)?(?:dead|slain|carved|painted|depicted|said|rumou?red) died "
        r"once used_to lived was were carved_(?:in|from|of) (?:from|in)_(?:room|area)s?_\w?\d+"
    )
    + r"|, (?:long |all |both )?dead\b| (?:can|could|would) (?!be\b)",
    re.I,
)
_ELSEWHERE = re.compile(r"\bleads? to (?:room|area) #?\w+,? (?:inhabited|occupied|where|which)\b", re.I)
# “Torn apart by a troll” says who was here, and “guarded by a troll” who is.
_DONE_BY = re.compile(r"\b(?:\w+ed|slain|eaten|made|built|left|dug|apart|taken|stolen) (?:here )?by $", re.I)
_KEPT_BY = finder(
    r"(?:guard|occupi|inhabit|staff|mann|watch|haunt|patroll|protect|defend|attend|tend|accompani|l|surround|flank|"
    r"infest|attack|ambush|greet|block|us|serv)ed_(?:here_)?by"
)
# As in “Behind the statue of a king hide 3 kobolds”.
_STARTS_WITH_A_PLACE = finder("behind under beneath beside near among around atop")
_COMES_AFTER_ITS_VERB = re.compile(rf"(?:{LIVING.pattern}|\b(?:is|are)) $", re.I)
_ANIMATED = finder(r"(?:guard|attack|rise|patrol|stand|wait|lurk|wander)(?:s|ing)? rising animated? undead armed")
_CONDITIONAL = finder(r"if unless should chance may might whenever will_(?:come|arrive|appear) summons? \d-in-\d")
_ITS_KIND = r"(?:, giant)?(?: \([a-z ]{1,20}\))?"  # as in “Rat, giant (vermin) (4)”
_NUMBER_AFTER = re.compile(rf"{_ITS_KIND} ?(?:\(({DICE_OR_RANGE}|\d{{1,3}})\)|\(?[x×] ?(\d{{1,3}})\b)", re.I)
_GOES_ON = re.compile(r"\W*(?:they|their|he|she|it attacks)\b", re.I)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST_NAME = 5  # words


class KnownCreatures(dict[str, Creature]):
    """Creatures by every name that they go by, in small letters. The later of two with one name is kept."""

    def __init__(self, creatures: Iterable[Creature]) -> None:
        named = [(name, one) for one in creatures for name in names_of(one.name, one.plural)]
        super().__init__((" ".join(_WORD.findall(name)), one) for name, one in named if "(type " not in name)
        self.first_words = {name.partition(" ")[0] for name in self}


def names_a_creature(words: str, known: KnownCreatures) -> bool:
    return any(_names_in(words, KnownCreatures(()), known))


def is_a_head_count(words: str, known: KnownCreatures) -> bool:
    """True for “6 stirges” or “3 orcs arguing”, and not for “6 stirge eggs”."""
    for start, end, _, _ in _names_in(words, KnownCreatures(()), known):
        number, begins = _number_at(words, start, end)
        return bool(number) and not begins and words[end : end + 1] not in ("'", "’") and _ends_a_name(words, end)
    return False


def is_here_now(sentence: str, count: HeadCount) -> bool:
    """False for statues and corpses, and for those that only may come."""
    noun = count.end - len(count.name.split()[-1])
    return not (_CONDITIONAL.search(sentence) or _is_not_really_there(sentence, count.start, noun, count.end))


def well_known() -> list[Creature]:
    return [Creature(name=capitalised(name.replace("_", " "))) for name in _WELL_KNOWN.split()]


class Sureness(IntEnum):
    """Why a creature is thought to be in a room, from the best reason to the worst."""

    LABELLED = auto()
    STAT_BLOCK_HERE = auto()
    COUNTED = auto()
    UNCOUNTED = auto()
    PERHAPS = auto()  # it has a stat block here, but comes only if something happens
    ONLY_A_WORD = auto()  # after a label
    ONLY_IF = auto()  # it comes if something happens, and is not left waiting


class KeySighting(NamedTuple):
    """One mention of a creature that may be in the room."""

    creature: Creature
    number: str  # empty if it does not say
    rank: Sureness
    passage: KeyPassage | None = None
    sentence: int = -1  # its index in the passage, if it is all about them


def take_occupants(
    passages: Sequence[KeyPassage], taken: str, blocks: Sequence[KeyedBlock], known: KnownCreatures
) -> tuple[Prepared | None, list[str]]:
    """Who waits in the room, with the sentence about them, and what the referee should check.

    `taken` has the words to read aloud and the treasure, which may name them too: “4 orcs guard 200 gp”.
    """
    own = KnownCreatures(
        one.creature.replace(name=one.name, plural=one.plural) for one in reversed(blocks) if one.creature
    )
    true_kinds = {one.name.casefold(): one.creature for one in reversed(blocks) if one.creature}
    sightings = [one for at in range(len(passages)) for one in _in_passage(passages, at, own, known)]
    for sentence in (one for line in taken.split("\n") for one in sentences_of(line)):
        sightings += _in_sentence(sentence, own, known, is_labelled=False)
    sightings += [
        KeySighting(own[key], one.number, Sureness.STAT_BLOCK_HERE if one.number else Sureness.UNCOUNTED)
        for one in blocks
        if (key := _key(one.name)) in own
    ]
    later = dict.fromkeys(one.creature.called(2) for one in sightings if one.rank is Sureness.ONLY_IF)
    doubts = [f"{one} come only if something happens, so they are only in its text" for one in later]
    if not (sightings := [one for one in sightings if one.rank is not Sureness.ONLY_IF]):
        return None, doubts
    # A heading counts them all, and a sentence perhaps only some.
    best = min(sightings, key=lambda one: (one.rank, not (one.passage and one.passage.kind is PassageKind.HEADING)))
    creature = true_kinds.get(best.creature.name.casefold(), best.creature)
    number = best.number or next((one.number for one in sightings if one.creature == best.creature and one.number), "")
    if not number and best.rank < Sureness.ONLY_A_WORD and Stat.NUMBER not in creature.blank:
        number = creature.number
    if not number and _are_several(best.creature, passages):
        doubts.append(f"it does not say how many {creature.called(2)} there are, so there is one")
    others = dict.fromkeys(
        one.creature.name
        for one in sightings
        if one.rank < Sureness.ONLY_A_WORD and one.creature.name != best.creature.name
    )
    if others:
        doubts.append(f"only one kind can wait in a room, so the others ({', '.join(others)}) are only in its text")
    count, dice = (min(999, int(number or 1)), "") if (number or "1").isdecimal() else (1, spelled_out(number))
    dice = f"1{dice}" if dice.startswith("d") else dice
    name = creature.called(2 if dice else count)[:120]
    return Prepared(name=name, count=max(1, count), dice=dice if is_dice(dice) else "", text=_take(best)), doubts


def _key(name: str) -> str:
    return " ".join(_WORD.findall(name.casefold()))


def _are_several(creature: Creature, passages: Sequence[KeyPassage]) -> bool:
    several = creature.called(2).casefold()
    return any(several in one.words.casefold() for one in passages) and several != creature.name.casefold()


def _take(sighting: KeySighting) -> str:
    """Takes out the sentence that is about them, with any that go on about them."""
    if sighting.passage is None or sighting.sentence < 0:
        return ""
    sentences, start = sentences_of(sighting.passage.text), sighting.sentence
    end = next((at for at in range(start + 1, len(sentences)) if not _GOES_ON.match(sentences[at])), len(sentences))
    start -= bool(start and _LABELLED.fullmatch(plain(sentences[start - 1][:40])))
    sighting.passage.text = "".join(sentences[:start] + sentences[end:])
    return "".join(sentences[start:end]).strip()


def _in_passage(
    passages: Sequence[KeyPassage], at: int, own: KnownCreatures, known: KnownCreatures
) -> Iterator[KeySighting]:
    passage = passages[at]
    if passage.kind is PassageKind.LITERAL or re.search(r"\d", passage.margin):
        return  # a numbered list in a room is of things that may happen
    above = passages[at - 1].words[:20].rstrip(":") if at else ""
    is_labelled = any(re.fullmatch(_LABEL, one, re.I) for one in (passage.callout, above))
    for index, typed in enumerate(sentences_of(passage.text)):
        if len(typed) > LONGEST_SENTENCE:
            continue
        sentence = re.sub(r"^(\d{1,2}): (?=[A-Z])", r"\1 x ", plain(typed))  # Obsidian's trackers list “4: Goblin”
        label = _LABELLED.match(sentence)
        words = sentence[label.end() if label else 0 :]
        for one in _in_sentence(words, own, known, is_labelled=is_labelled or bool(label), typed=typed):
            can_move = one.sentence == 0 and passage.kind is PassageKind.PROSE and typed.count("**") % 2 == 0
            yield one._replace(passage=passage, sentence=index if can_move else -1)
        is_labelled = bool(label and not words)  # “**Monsters.** Two orcs…”


def _in_sentence(
    sentence: str, own: KnownCreatures, known: KnownCreatures, *, is_labelled: bool, typed: str = ""
) -> Iterator[KeySighting]:
    """A sighting's `sentence` is 0 if the sentence begins with them."""
    if len(sentence) > LONGEST_SENTENCE:
        return
    has_any = False
    for start, end, creature, is_own in _names_in(sentence, own, known):
        number, begins = _number_at(sentence, start, end)
        has_any = True
        if not number and _is_the_one_who_lives_here(sentence, start, end):
            number, begins = "1", 0
        if _is_not_really_there(sentence, begins, start, end):
            continue
        is_marked = is_labelled or is_own or sentence[start].isupper() or f"{sentence[start:end]}**" in typed
        is_marked = is_marked or (sentence[:start].lower() in ("one ", "1 ") and sentence[end:].strip() in ("", "."))
        if number == "1" and not is_marked and not (LIVING.search(sentence) and _ends_a_name(sentence, end)):
            continue  # “an open grave”, where the bestiary has an Open grave
        may_be_bones = creature.name.casefold() == "skeleton" and not _ANIMATED.search(sentence)
        if (may_be_bones or _CONDITIONAL.search(sentence)) and not (is_own or is_labelled):
            if number and _CONDITIONAL.search(sentence):
                yield KeySighting(creature, number, Sureness.ONLY_IF)
            continue
        if number or is_labelled:
            rank = Sureness.STAT_BLOCK_HERE if is_own else Sureness.COUNTED
            rank = Sureness.LABELLED if is_labelled else Sureness.PERHAPS if _CONDITIONAL.search(sentence) else rank
            rank = rank if number else Sureness.UNCOUNTED
            yield KeySighting(creature, number, rank, sentence=0 if len(sentence[:begins].split()) <= 2 else -1)
    if is_labelled and not has_any:
        yield from _unknown(sentence)


def _is_the_one_who_lives_here(sentence: str, start: int, end: int) -> bool:
    """True for “The ogre sleeps here”, and not for “The ogre sleeps in room 4” or “The ogres sleep here”."""
    acts = LIVING.match(sentence, end + 1)
    is_one = sentence[:start].lower() == "the " and acts and acts[0].endswith("s")
    return bool(is_one and re.search(r"\bhere\b", sentence[end:]))


def _is_not_really_there(sentence: str, begins: int, start: int, end: int) -> bool:
    """True for a statue, a corpse or a rumour. Their number is at `begins`, and their name from `start` to `end`."""
    if _STARTS_WITH_A_PLACE.match(sentence) and _COMES_AFTER_ITS_VERB.search(sentence[:begins][-20:]):
        clause = sentence[begins:start]
    else:
        clause = re.split(r"[;:]|, (?:and|but|while) |\b(?:by|over|among|beside|behind) (?=\w+ $)", sentence[:start])[
            -1
        ]
    before = sentence[:begins][-100:]
    if _ELSEWHERE.search(before) or (_DONE_BY.search(before) and not _KEPT_BY.search(before)):
        return True
    return bool(_NOT_THEM_BEFORE.search(clause[-70:]) or _NOT_THEM_AFTER.match(sentence, end))


def _unknown(words: str) -> Iterator[KeySighting]:
    """The creature after a label such as “Monsters:”, though nothing knows its name."""
    name, number = "", ""
    if (after := re.match(r"[^\W\d][\w', -]{1,40}?(?= ?[(x×])", words)) and (
        found := _NUMBER_AFTER.match(words, after.end())
    ):
        name, number = after[0], found[1] or found[2]
    elif (counted := next(counted_in(words), None)) and len(words[: counted.start].split()) <= 2:
        # Keys say “Encounter” of any event, so “a staff is stuck in the rock” must not be taken for a monster.
        is_a_thing = (
            counted.number == "1" and counted.name.islower() and re.match(r" (?:is|was) ", words[counted.end :])
        )
        name, number = ("", "") if is_a_thing and not LIVING.search(words) else (counted.name, counted.number)
    elif (
        re.fullmatch(r"[^\W\d][\w' -]{1,30}\.?", words)
        and len(words.split()) <= 3
        and not re.match(r"(?i)no|nil|see|roll|as ", words)
    ):
        name = words.rstrip(".")
    if name and not _NOT_THEM_BEFORE.search(name) and not _CONDITIONAL.search(words[:40]):
        name = capitalised(name)
        one = name if number == "1" else plurals.singular(name)
        yield KeySighting(
            Creature(name=one, plural=name if one != name else ""),
            number,
            Sureness.LABELLED if number else Sureness.ONLY_A_WORD,
            sentence=0 if number else -1,
        )


def _names_in(sentence: str, own: KnownCreatures, known: KnownCreatures) -> Iterator[tuple[int, int, Creature, bool]]:
    """Where each creature is named, the longest name first, and whether its stat block is in this room."""
    words, end = list(_WORD.finditer(sentence)), 0
    small = [word[0].casefold() for word in words]
    for at, word in enumerate(words):
        if word.start() < end or not (small[at] in own.first_words or small[at] in known.first_words):
            continue
        for size in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            name = " ".join(small[at : at + size])
            if creature := own.get(name) or known.get(name):
                end = words[at + size - 1].end()
                yield word.start(), end, creature, name in own
                break


def _number_at(sentence: str, start: int, end: int) -> tuple[str, int]:
    """How many of the creature that is named here, and where the words about it begin."""
    if after := _NUMBER_AFTER.match(sentence, end):
        return (after[1] or after[2]).lower(), start
    for found in reversed(list(HOW_MANY.finditer(sentence, max(0, start - 60), start + 1))):
        between = sentence[found.end() : start]
        is_described = (
            len(between.split()) <= 3 and re.fullmatch(r"[\w ,'’-]*", between) and not NOT_IN_A_NAME.search(between)
        )
        is_described = is_described and not any(
            plurals.singular(one) != one for one in between.replace(",", " ").split()
        )
        number = number_of(found) if is_described else ""
        is_several = plurals.looks_plural(sentence[start:end])
        # “3 goblin guards” are goblins, but “3 goblin spears” are not.
        are_people = re.match(r" (?:guards|warriors|archers|sentries|scouts|soldiers|raiders)\b", sentence[end:], re.I)
        agrees = (
            is_several or are_people or "x" in found[0].lower()[-2:]
            if number != "1"
            else not is_several or sentence[end - 1] not in "sS"
        )
        return (number, found.start()) if number and agrees else ("", start)
    return "", start


def _ends_a_name(sentence: str, end: int) -> bool:
    """False for the goblin of “a goblin spear”."""
    after = re.match(r" ([\w-]+)", sentence[end : end + 30])
    is_a_leader = after and re.fullmatch(
        r"chief(?:tain)?|king|queen|shaman|leader|guard|sentry|warrior", after[1], re.I
    )
    return not after or bool(
        is_a_leader or NOT_IN_A_NAME.fullmatch(after[1]) or re.search(r"(?:s|ing|ed)$", after[1], re.I)
    )
