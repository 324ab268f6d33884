"""The entry point for reading a key: tells whether some text is one, and makes a dungeon with no plan of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee_screen.common import plurals
from referee_screen.common.errors import Problem
from referee_screen.common.formatting import listed
from referee_screen.floors.plan import Chamber, FloorPlan
from referee_screen.importers.dungeons.found import FoundDungeon
from referee_screen.importers.dungeons.keys.aloud import FOR_THE_REFEREE, for_players, has_words_kept_back, take_aloud
from referee_screen.importers.dungeons.keys.labels import LabelStyle
from referee_screen.importers.dungeons.keys.lines import KeyLine
from referee_screen.importers.dungeons.keys.occupants import (
    KnownCreatures,
    names_a_creature,
    take_occupants,
    well_known,
)
from referee_screen.importers.dungeons.keys.outline import LONGEST_NAME, STATISTIC, KeyEntry, KeyOutline, outline_of
from referee_screen.importers.dungeons.keys.passages import KeyPassage, as_markdown, passages_of, sentences_of
from referee_screen.importers.dungeons.keys.stat_blocks import KeyedBlock, blocks_among, creatures_of
from referee_screen.importers.dungeons.keys.strangers import strangers_in
from referee_screen.importers.dungeons.keys.traps import has_a_trap, take_trap
from referee_screen.importers.dungeons.keys.treasure import take_treasure, treasure_doubts
from referee_screen.importers.dungeons.keys.vocabulary import INDOORS, KEY_TITLE, PLACE, finder
from referee_screen.importers.dungeons.keys.wandering import take_wandering
from referee_screen.importers.parsing import spreadsheets
from referee_screen.importers.parsing.source import Source
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.ruleset.ruleset import Ruleset
from referee_screen.model.world import Prepared, Room
from referee_screen.rules.tables import bestiary

FORM = "a room key"
MOST_SEARCHED = 1_200_000  # about in characters, which is more than a whole book; the rest is kept as it stands
_MOST_IN_A_ROOM = 30_000
_MOST_IN_THE_STORY = 300_000
_SAMPLE_LENGTH = 200_000
_GIVES_IT_AWAY = finder(
    r"trap(?:s|ped)? snares? tripwires? secret hidden concealed false fake illus\w+ "
    r"(?:el|cr)_\d+ ambush mimic cursed empty boss monsters?"
)
_A_HOME = finder("lair den")
_ONLY_A_NAME = re.compile(r"(?:[\w'’-]+ ){0,3}[\w'’-]+")
_OF_A_TABLE = finder(r"\d?d\d+ table random generator rumou?rs")


@dataclass
class _KeyPart:
    """A room or the story, while it is being read."""

    passages: list[KeyPassage]
    blocks: list[KeyedBlock]
    unsearched: str


def looks_like_a_key(source: Source) -> bool:
    """True for numbered places, and not for a random table, a bestiary, a roster or a book of rules."""
    if source.suffix in (*spreadsheets.SUFFIXES, ".yaml", ".yml"):
        return False
    try:
        outline = outline_of(replace(source, text=source.text[:_SAMPLE_LENGTH]), most_rooms=None)
    except Problem:
        return False
    entries = outline.entries
    if len(entries) < 2 or not outline.is_numbered:
        return False
    texts = [" ".join(line.text[:1000] for line in one.lines[:20]) for one in entries]
    places = sum(bool(PLACE.search(one.label.name[:200])) or one.label.mark == "word" for one in entries) / len(entries)
    indoors = sum(bool(INDOORS.search(text[:250])) for text in texts) / len(entries)
    described = sum(len(text) > 10 for text in texts) / len(entries)
    if sum(bool(STATISTIC.search(text[:40])) for text in texts) * 2 > len(entries) and not _are_places(entries):
        return False
    if entries[0].label.style <= LabelStyle.BOLD:
        return (
            places >= 0.3
            or (indoors >= 0.6 and places + indoors >= 0.9)
            or (indoors >= 0.3 and bool(PLACE.search(outline.name)))
        )
    return _is_a_list_of_rooms(
        outline, source, places if described >= 0.5 else 0, indoors, sum(map(len, texts)) / len(texts)
    )


def _are_places(entries: Sequence[KeyEntry]) -> bool:
    """True if most are named as “Bear cave” is, and not as “Cave bear”."""
    nouns = [re.split(r"(?i) of |[,(]", one.label.name[:200])[0].split()[-1:] for one in entries]
    return sum(bool(noun and PLACE.search(noun[0])) for noun in nouns) * 2 >= len(entries)


def _is_a_list_of_rooms(outline: KeyOutline, source: Source, places: float, indoors: float, length: float) -> bool:
    """True if a numbered list has some sign of being rooms, and not a random table."""
    if "one-page-dungeon" in source.text[-2000:].lower():  # Watabou's link
        return True
    if _OF_A_TABLE.search(outline.name):
        return False
    is_titled = bool(PLACE.search(outline.name)) and not re.search(
        r"(?i)(?:contents|dressing|features|names|s of a \w+)$", outline.name
    )
    has_a_story = any(len(line.text) > 40 for line in outline.preface)
    is_announced = any(KEY_TITLE.fullmatch(line.title) for line in outline.preface[-6:])
    return (
        places >= 0.4
        or (indoors >= 0.6 and length > 100)
        or (indoors + places >= 0.2 and (is_announced or (is_titled and has_a_story)))
    )


def read_key(source: Source, campaign: Campaign | None = None) -> FoundDungeon:
    """The rooms of a key, or a Problem if it has none. The campaign gives its coins and its bestiary."""
    if campaign is None:
        campaign = Campaign([Ruleset.model_construct()])  # only its money and its game are read, which have defaults
    outline = outline_of(source)
    warnings, story_lines = outline.warnings, [*outline.preface, *outline.between]
    *parts, whole = _parts([*(one.lines for one in outline.entries), story_lines], warnings)
    for entry, part in zip(outline.entries, parts, strict=True):
        if any(not one.name for one in part.blocks):
            warnings.append(f"Room {entry.called}: a stat block has no name, so it is only in the room’s text.")
    blocks = [one for part in (*parts, whole) for one in part.blocks if one.name]
    creatures = creatures_of(blocks, campaign.rules.game, warnings)
    known = KnownCreatures([*well_known(), *bestiary.creatures(campaign), *creatures])
    rooms = [_room(campaign, entry, part, known, warnings) for entry, part in zip(outline.entries, parts, strict=True)]
    hidden = [
        entry.called
        for entry, room in zip(outline.entries, rooms, strict=True)
        if entry.label.name and not room.name_shown
    ]
    if hidden:
        warnings.append(f"The players are not shown the names that might give something away: {listed(hidden, 20)}.")
    if kept := [
        one.called for one, part in zip(outline.entries, parts, strict=True) if has_words_kept_back(part.passages)
    ]:
        warnings.append(
            f"Quotations that may be for later are kept in your text, and not read aloud: {listed(kept, 20)}."
        )
    wandering = take_wandering(story_lines, outline.name, warnings)
    story, aloud = _story(story_lines, len(outline.preface))
    return FoundDungeon(
        form=FORM,
        name=outline.name,
        plan=FloorPlan(tuple(Chamber(room.number, ()) for room in rooms), ()),
        rooms=tuple(rooms),
        story=story,
        read_aloud=aloud,
        wandering=wandering,
        creatures=tuple(creatures),
        warnings=tuple(dict.fromkeys(warnings)),
    )


def _effort(line: KeyLine) -> int:
    """The cost of searching a line: its length, and more for each sentence, since even a short one is slow."""
    return len(line.text) + 40 * (1 + len(re.findall(r"[.!?] ", line.text[:MOST_SEARCHED])))


def _within(lines: Sequence[KeyLine], most: int) -> tuple[Sequence[KeyLine], str]:
    """The lines that come to no more than so much effort, and the text of the rest."""
    for at, line in enumerate(lines):
        most -= _effort(line)
        if most < 0:
            return lines[:at], "\n".join(f"{'#' * one.level} {one.text}".strip() for one in lines[at:]).strip()
    return lines, ""


def _parts(texts: Sequence[Sequence[KeyLine]], warnings: list[str]) -> list[_KeyPart]:
    """Each room, and last the story, with its stat blocks."""
    shares = [*[_MOST_IN_A_ROOM] * (len(texts) - 1), _MOST_IN_THE_STORY]
    if sum(min(share, sum(map(_effort, lines))) for share, lines in zip(shares, texts, strict=True)) > MOST_SEARCHED:
        shares = [min(share, MOST_SEARCHED // len(texts)) for share in shares]
    parts = []
    for share, lines in zip(shares, texts, strict=True):
        searched, rest = _within(lines, share)
        if rest:
            warnings.append("Some of the key is too long to search for creatures and the like, and is kept as typed.")
        passages = passages_of(searched)
        parts.append(_KeyPart(passages, list(blocks_among(passages)), rest))
    return parts


def _story(lines: Sequence[KeyLine], preface: int) -> tuple[str, str]:
    """What is said of the whole, and any callout to be read aloud just before the first room."""
    searched, rest = _within(lines, _MOST_IN_THE_STORY)
    before, after = passages_of(searched[:preface]), passages_of(searched[preface:])
    last = max((at for at, one in enumerate(before) if one.is_a_title), default=len(before))
    aloud = take_aloud(before[max(0, last - 1) :], only_callouts=True)
    return "\n\n".join(filter(None, (as_markdown(before), as_markdown(after), rest))), aloud


def _gives_something_away(name: str, occupants: Prepared | None, known: KnownCreatures) -> bool:
    """True for “Secret vault” and “Ogre’s larder”, and for “The Den” if anything is at home."""
    kind = plurals.singular(occupants.name).split()[-1].casefold() if occupants else ""
    names_them = len(kind) > 2 and kind != "guard" and kind[:-1] in name.casefold()
    if names_them or (occupants and _A_HOME.search(name)) or names_a_creature(re.sub(r"(?i)guard", "", name), known):
        return True
    notes = " ".join(re.findall(r"\(.*", name))
    return bool(_GIVES_IT_AWAY.search(name) or STATISTIC.search(name) or FOR_THE_REFEREE.search(notes))


def _room(campaign: Campaign, entry: KeyEntry, part: _KeyPart, known: KnownCreatures, warnings: list[str]) -> Room:
    passages, typed = part.passages, entry.label.name
    name, unseen = for_players(typed) if len(typed) <= 4 * LONGEST_NAME else (typed, [])
    name = name.strip(" .:–—-")
    if len(name) > LONGEST_NAME:
        name, unseen = "", [typed]
    is_a_note = not typed and len(passages) == 1 and len(sentences_of(passages[0].text)) == 1 and not part.unsearched
    aloud, trap = take_aloud(passages, name), take_trap(passages)
    if trap and has_a_trap(passages):
        warnings.append(f"Room {entry.called}: a room holds one trap, so the others are only in its text.")
    treasure = take_treasure(campaign, passages, known, only_sums=is_a_note)
    occupants, doubts = take_occupants(passages, f"{aloud}\n{treasure}", part.blocks, known)
    waiting = KnownCreatures([Creature(name=plurals.singular(occupants.name))] if occupants else [])
    strangers = dict.fromkeys(f"“{one}”" for one in strangers_in(passages, known) if not names_a_creature(one, waiting))
    if strangers:
        doubts.append(
            f"{listed(list(strangers), 5)} may be creatures that are not in your bestiary, and are only in its text"
        )
    if occupants and occupants.count + len(occupants.dice) > 1 and re.search(r"(?im)^each\b", treasure):
        doubts.append("what each of them carries is counted only once in the treasure")
    doubts += treasure_doubts(campaign, treasure)
    warnings += [f"Room {entry.called}: {doubt}." for doubt in doubts]
    contents = "\n\n".join(filter(None, (" ".join(unseen), as_markdown(passages), part.unsearched)))
    is_shown = not _gives_something_away(name, occupants, known)
    # An item of a plain list has no name, unless it is nothing else: “Old kitchen”, but not “Some gold in a chest.”
    if (
        is_a_note
        and len(contents) <= LONGEST_NAME
        and _ONLY_A_NAME.fullmatch(contents)
        and for_players(contents) == (contents, [])
    ):
        name, contents, is_shown = contents, "", False
    return Room(
        number=entry.number,
        key=entry.key,
        name=name,
        name_shown=is_shown,
        read_aloud=aloud,
        contents=contents,
        occupants=occupants,
        treasure=treasure,
        trap=trap,
    )
