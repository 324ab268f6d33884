"""Keeping what a table row's treasure is made of in step with its words, when the referee edits them."""

import re
from difflib import SequenceMatcher

from referee_screen.dice.notation import is_dice
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import MAX_OUTCOMES, CoinOutcome, ItemOutcome
from referee_screen.model.table import Row
from referee_screen.model.world import Room
from referee_screen.rules.items.treasure_words import Part, priced_parts, read_treasure, slots_in, sums_in
from referee_screen.rules.tables.table_rolls import INSERT


def _with_bare_dice(words: str) -> str:
    """The words with "[2d6] sp" as "2d6 sp", which can be read as a sum before it is rolled."""
    return INSERT.sub(lambda found: found[1] if is_dice(found[1], with_unit=True) else found[0], words)


def parts_before_rolling(campaign: Campaign, row: Row) -> list[Part]:
    """A row's treasure, with the sums in its words still as dice."""
    return priced_parts(campaign, row.treasure, _with_bare_dice(row.words))


def _words_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]{3,}", text.casefold())}


def _takes_a_sum(part: Part) -> bool:
    return isinstance(part, CoinOutcome) or not part.value


def treasure_for_new_words(campaign: Campaign, row: Row, words: str) -> tuple[Part, ...]:
    """What a row's treasure is made of once it has these words.

    An item stays, with its slots and choices, for as long as the words still speak of it. What is new in them is read
    as typed treasure is.
    """
    if not row.treasure:
        return ()
    old, new = _with_bare_dice(row.words), _with_bare_dice(words)
    old_sums, new_sums = sums_in(campaign, old), sums_in(campaign, new)
    takers = [part for part in row.treasure if _takes_a_sum(part)]
    pairs = {now: was for now, was in _matched(old_sums, new_sums).items() if was < len(takers)}
    read, parts = read_treasure(campaign, new), list[Part]()
    for at, amount in enumerate(new_sums):
        if at in pairs and _is_still_there(takers[pairs[at]], old, new):
            parts.append(takers[pairs[at]])
        elif at in pairs or amount not in old_sums or len(new_sums) > len(old_sums):
            parts.append(_part_worth(read, amount))
    # The rest go last, so that an item with no value takes no sum that is another's.
    parts += [
        part
        for part in row.treasure
        if all(part is not one for one in parts)
        and _is_still_there(part, old, new)
        and not _had_a_sum(part, takers, old_sums)
    ]
    parts += _new_items(read_treasure(campaign, old), read, parts)
    return tuple(_with_slots(parts, slots_in(old), slots_in(new)))[:MAX_OUTCOMES]


def parts_after_editing(campaign: Campaign, room: Room, words: str) -> list[Part]:
    """What a room's rolled treasure is made of once it has these words. With no parts, it is read from them."""
    unpriced = [one.replace(value="") if isinstance(one, ItemOutcome) else one for one in room.treasure_parts]
    if not unpriced or tuple(priced_parts(campaign, unpriced, room.treasure)) != room.treasure_parts:
        return []
    if 2 * len(_words_of(room.treasure) & _words_of(words)) <= len(_words_of(room.treasure)):
        return []  # it has been replaced, and not reworded
    parts = treasure_for_new_words(campaign, Row(low=0, high=0, text=room.treasure, treasure=tuple(unpriced)), words)
    was_kept = any(isinstance(one, ItemOutcome) and one in unpriced for one in parts)
    return priced_parts(campaign, parts, words) if was_kept else []


def _matched(old_sums: list[str], new_sums: list[str]) -> dict[int, int]:
    """For the index of each new sum, that of the old one which it is, or which it has replaced."""
    if sorted(old_sums) == sorted(new_sums):
        old, new = (sorted(range(len(sums)), key=sums.__getitem__) for sums in (old_sums, new_sums))
        return dict(zip(new, old, strict=True))
    if len(old_sums) == len(new_sums):
        return {at: at for at in range(len(old_sums))}
    changes = SequenceMatcher(None, old_sums, new_sums, autojunk=False).get_opcodes()
    return {now: was for _, a, b, c, d in changes for was, now in zip(range(a, b), range(c, d), strict=False)}


def _is_still_there(part: Part, old: str, new: str) -> bool:
    """False for an item whose noun, the last word of its name that the old words had, has left the new."""
    if isinstance(part, CoinOutcome):
        return bool(_words_of(old) & _words_of(new)) or not _words_of(new)
    name = re.split(r" (?:of|with|in) ", part.name)[0]
    nouns = [word for one in name.split() for word in _words_of(one) if word in _words_of(old)]
    return nouns[-1] in _words_of(new) if nouns else bool(_words_of(old) & _words_of(new))


def _had_a_sum(part: Part, takers: list[Part], old_sums: list[str]) -> bool:
    """True for coin that the old words gave a sum for. Without that sum, there is no coin."""
    return isinstance(part, CoinOutcome) and any(part is one for one in takers[: len(old_sums)])


def _part_worth(read: list[Part], amount: str) -> Part:
    item = next((part for part in read if isinstance(part, ItemOutcome) and part.value == amount), None)
    return item.replace(value="") if item else CoinOutcome()


def _new_items(read_before: list[Part], read: list[Part], parts: list[Part]) -> list[Part]:
    """The things of no stated worth that the words have gained, or all of them if nothing else is left."""
    if parts and len(read) <= len(read_before):
        return []
    known = [_words_of(one.name) for one in (*parts, *(read_before if parts else ())) if isinstance(one, ItemOutcome)]
    items = (one for one in read if isinstance(one, ItemOutcome) and not one.value)
    return [one for one in items if not any(words and words <= _words_of(one.name) for words in known)]


def _with_slots(parts: list[Part], was: int, now: int) -> list[Part]:
    """The parts, with a change in the slots that the words state given to the item that they were about."""
    items = [part for part in parts if isinstance(part, ItemOutcome) and was != now]
    item = next((one for one in items if one.slots == was or len(items) == 1), None)
    return [item.replace(slots=now) if item is not None and part is item else part for part in parts]
