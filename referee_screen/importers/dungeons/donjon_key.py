"""Turns donjon's prose into the parts of a key: doors, traps, occupants, treasure and wandering monsters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from referee_screen.common import plurals
from referee_screen.common.formatting import capitalised
from referee_screen.floors.plan import DoorKind, DoorState
from referee_screen.importers.dungeons.cell_map import PLAIN_DOOR
from referee_screen.importers.dungeons.donjon_file import CorridorFeature, DonjonContents, DonjonDetail
from referee_screen.importers.dungeons.json_forms import sentence
from referee_screen.model.table import Row, Table
from referee_screen.model.world import Prepared, Room
from referee_screen.model.world.doors import DoorDetail, Trap

DOOR_TYPES = ("arch", "door", "locked", "trapped", "secret", "portcullis")

_DIVIDER, _TREASURE = "--", "Treasure:"
_HOW_MANY = re.compile(r"([1-9][0-9]{0,2}) x ")
_MONSTER_ENDS = re.compile(r" ?[(;:]|, [a-z]| and [0-9]+ x |$")
_TRAP_NAME = re.compile(r"([^:(]{1,120})(?:: ?(.*)|(\(.*)|$)")
_BRACKETS = re.compile(r"\([^()]*\)")
_SEVERAL_AT_A_PRICE = re.compile(r"([0-9]+ x [^()]+\([0-9,]+ [a-z]p)\)")
_SCROLL = re.compile(r"(?<=Scroll) \(([A-Z][^(),]*)\)")  # an item's name ends at its first bracket


def door_of(door_type: str, description: str, trap: str, secret: str) -> tuple[DoorKind, DoorDetail]:
    """Reads a door from its type and its description, which alone says if it is also secret, trapped or locked."""
    said = {door_type, *_BRACKETS.sub("", description).lower().split()}
    way = DoorKind.ARCH if door_type == "arch" else DoorKind.SECRET if "secret" in said else DoorKind.DOOR
    state = next((one for one in (DoorState.LOCKED, DoorState.STUCK, DoorState.BARRED) if one in said), None)
    if way is DoorKind.ARCH or "portcullis" in said:
        state = None
    elif way is DoorKind.DOOR and state is DoorState.LOCKED:
        way, state = DoorKind.LOCKED, None
    return way, PLAIN_DOOR.replace(
        state=state,
        portcullis="portcullis" in said,
        trap=_trap([trap]) if trap else Trap() if "trapped" in said else None,
        words=" ".join(sentence(one) for one in (description, secret) if one and one != "Archway"),
    )


def _trap(lines: Sequence[str]) -> Trap | None:
    """One trap for a place, which can hold no more. Any others are told in the words of the first."""
    if not lines:
        return None
    found = _TRAP_NAME.match(lines[0])
    name, text = (found[1].strip(), found[2] or found[3] or "") if found else ("", lines[0])
    others = (f"Also: {sentence(line)}" for line in lines[1:])
    return Trap(name=name, text=" ".join((sentence(text), *others)).strip())


class _Band(NamedTuple):
    """The first kind of creature in an entry. `words` is the whole entry, beginning with how many."""

    name: str
    how_many: int
    words: str


def _band(entry: str) -> _Band:
    several = _HOW_MANY.match(entry)
    how_many, rest = (int(several[1]), entry[several.end() :]) if several else (1, entry)
    name = _MONSTER_ENDS.split(rest, maxsplit=1)[0][:100]
    called = (plurals.plural(name) if how_many > 1 else name).strip() or "Something"
    return _Band(called, how_many, sentence(f"{how_many} {called}{rest[len(name) :]}"))


def wandering_table(entries: Mapping[str, str], dungeon: str) -> Table | None:
    in_order = sorted(entries, key=lambda face: (len(face), face))
    bands = [_band(entries[face]) for face in in_order if entries[face]]
    rows = tuple(Row(low=face, high=face, name=band.name, text=band.words) for face, band in enumerate(bands, 1))
    name = f"{dungeon[:100]}: wandering monsters" if dungeon else "Wandering monsters"
    return Table(id="wandering-monsters", name=name, dice=f"1d{len(rows)}", rows=rows, own=True) if rows else None


def story_of(details: Mapping[str, Sequence[str]]) -> str:
    said = {name: " ".join(sentence(line) for line in lines if line) for name, lines in details.items()}
    history = said.pop("history", "")
    general = " ".join(f"{capitalised(name.replace('_', ' '))}: {words}" for name, words in said.items() if words)
    return f"{history}\n\n{general}".strip()


def keyed_room(number: int, contents: DonjonContents) -> Room:
    """A room's entry in the key. Nothing is read aloud, since its features may say what a magic pool does."""
    detail = contents.detail or DonjonDetail()
    said = [sentence(line) for line in _entries(detail.room_features)]
    traps = _entries(detail.trap)
    hoards = [line.removeprefix(_TREASURE) for line in detail.monster if line.startswith(_TREASURE)]
    monsters = [line for line in _entries(detail.monster) if not line.startswith(_TREASURE)]
    hoards = [hoard for hoard in hoards if _things(hoard)]
    if hidden := [line for line in detail.hidden_treasure if line]:
        divide = hidden.index(_DIVIDER) if _DIVIDER in hidden[1:] else min(1, len(hidden) - 1)
        held = "; ".join(_entries(hidden[divide:]))
        holds = "nothing" if not _things(held) else "the last line of the treasure" if hoards else "the treasure"
        said.append(f"{sentence(hidden[0])} It holds {holds}." if divide else "The treasure is hidden.")
        traps += [_on_the_chest(line) for line in hidden[1:divide]]
        hoards.append(held)
    # A total is no part of the treasure, and would be taken as coin.
    said += [sentence(capitalised(part)) for hoard in hoards for part in _parts(hoard) if _is_a_total(part)]
    said += _other_words(detail)
    if contents.detail is None and contents.summary not in ("", "Empty", contents.inhabited):
        said.append(sentence(contents.summary))
    return Room(
        number=number,
        contents="\n\n".join(said),
        occupants=_occupants(monsters or _entries([contents.inhabited])),
        treasure="\n".join(filter(None, map(_things, hoards))),
        trap=_trap(traps),
    )


def with_features(room: Room, features: Sequence[CorridorFeature]) -> Room:
    """A stretch of corridor with the things that are marked in it."""
    traps = list(dict.fromkeys(one.detail or one.summary for one in features if _is_a_trap(one)))
    things = dict.fromkeys(sentence(one.detail or one.summary) for one in features if not _is_a_trap(one))
    if room.trap:
        things |= dict.fromkeys(f"Trap: {sentence(trap)}" for trap in traps)
    return room.replace(contents="\n\n".join(filter(None, (room.contents, *things))), trap=room.trap or _trap(traps))


def _is_a_trap(feature: CorridorFeature) -> bool:
    """True if a feature has a title, such as "Bricks from Ceiling". Only that tells a trap from a thing."""
    words = re.split(r"[:(]", feature.summary or feature.detail)[0].split()
    return bool(words) and not any(word[0].islower() and len(word) > 4 for word in words) and words[-1][0].isupper()


def _entries(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line not in ("", _DIVIDER)]


def _on_the_chest(trap: str) -> str:
    found = _TRAP_NAME.match(trap)
    return f"{found[1].strip()}, on the chest: {found[2] or found[3] or ''}".rstrip(": ") if found else trap


def _occupants(lines: Sequence[str]) -> Prepared | None:
    if not lines:
        return None
    band = _band(lines[0])
    return Prepared(name=band.name, count=band.how_many, text="\n\n".join((band.words, *map(sentence, lines[1:]))))


def _other_words(detail: DonjonDetail) -> Iterator[str]:
    """The words of any kind of entry that is not known."""
    for name, value in (detail.model_extra or {}).items():
        lines = [line for line in (value if isinstance(value, list) else [value]) if isinstance(line, str)]
        if words := " ".join(f"{capitalised(name.replace('_', ' '))}: {' '.join(_entries(lines))}".split()):
            yield words.encode(errors="replace").decode()


def _things(hoard: str) -> str:
    """A hoard as a referee would type it, so that each thing can be taken at its worth."""
    parts = [_SCROLL.sub(r" of \1", part) for part in _parts(hoard) if not _is_a_total(part) and part.lower() != "none"]
    return "; ".join(f"{found[1]} each)" if (found := _SEVERAL_AT_A_PRICE.fullmatch(one)) else one for one in parts)


def _parts(hoard: str) -> list[str]:
    """Splits at each comma or semicolon that is outside all brackets."""
    parts, depth = [""], 0
    for piece in re.split(r"([()]|[,;] )", hoard):
        depth = max(0, depth + (piece == "(") - (piece == ")"))
        if piece in (", ", "; ") and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def _is_a_total(part: str) -> bool:
    return part.lower().startswith("hoard total")
