"""How the recap says numbers, lists, things and places, so that they can be read aloud."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from referee_screen.common import plurals
from referee_screen.common.formatting import NUMBER_WORDS, capitalised, listed, uncapitalised
from referee_screen.rules.core.links import in_a_sentence

HEX_NUMBER = re.compile(
    r" \((\d{4}|-?\d+\.-?\d+)(?: on level \d+)?(?:, (?:room|corridor|the corridor)\b[^()]{0,40})?\)"
)
_UNCOUNTED = re.compile(r"^(?:(?!of )\S+ )*(?:gear|armour|mail|oil)$")  # but "a flask of oil"


def number_word(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def some(names: Iterable[str], most: int, noun: str, mattered: Sequence[str] = ()) -> str:
    """Lists up to `most` names in order. Those that `mattered` are kept first, from its start, and then the latest."""
    names = list(dict.fromkeys(names))
    if len(names) <= most + 1:
        return listed(names, len(names))
    kept = sorted(names, key=lambda name: -mattered.index(name) if name in mattered else -len(mattered))[-most:]
    others = f"{number_word(len(names) - most)} other {noun}"
    return listed([*(name for name in names if name in kept), others], most + 1)


def _common_noun(name: str) -> str:
    """A kind of thing as it is said in a sentence: "Pit ponies" loses its capital, and "Mother Tally" keeps it."""
    first, *rest = name.split(" ")
    is_proper = first[1:] != first[1:].lower() or any(word[:1].isupper() for word in rest[:1])
    return uncapitalised(name) if first in ("A", "An", "The") or not is_proper else name


def one_or_many(name: str) -> str:
    """Such as "pit ponies", "an ogre" or "the Quorum"."""
    words = _common_noun(name)
    if words == name or re.match("(an?|the) ", words) or _UNCOUNTED.search(words) or plurals.looks_plural(name):
        return words
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def thing_words(name: str, count: int = 1) -> str:
    """Such as "the brass key", "a silver drum" or "three tin ingots"."""
    words = _common_noun(name.partition(", ")[0])  # since "the wren, slightly flat" would be heard as two things
    if count > 1:
        return f"{number_word(count)} {plurals.plural(re.sub('^(an?|the) ', '', words))}"
    return words if re.match(r"(an?|the|two|three|four|five|six|some) ", words) else f"the {words}"


def place_words(name: str) -> str:
    """A place as it is said in a list: "the Office of Plans", or "Two Cutlers’ Row" with no comma."""
    name = re.sub(r"^(\w+), ", r"\1 ", in_a_sentence(name))
    if re.fullmatch(r"[A-Z][a-z]+(?: [a-z]+)+", HEX_NUMBER.sub("", name)):  # a district, such as "Lava canals"
        return f"the {name.lower()}"
    return f"the {name}" if re.match(r"\w+ of ", name) else name


def as_a_sentence(text: str, longest: int) -> str:
    """Somebody's own words, cut short if they run on, and ending as a sentence does."""
    if len(text) > longest:
        whole = text[:longest].rpartition(". ")[0]
        return f"{whole}." if whole else f"{text[:longest].rstrip()}…"
    return capitalised(text if text.endswith((".", "!", "?", "…", "”")) else f"{text}.")


class Namesakes:
    """The names that two places share. Only such a place is said with its hex's number."""

    def __init__(self, places: Iterable[tuple[str, str]]) -> None:
        """Each place is its name and the number of its hex."""
        numbers = defaultdict(set)
        for name, number in places:
            numbers[name.casefold()].add(number)
        self._names = tuple(name for name, found in numbers.items() if name and len(found) > 1)

    def name(self, name: str, number: str) -> str:
        return f"{name} ({number})" if name.casefold() in self._names else name

    def without_needless_numbers(self, text: str) -> str:
        def number(found: re.Match[str]) -> str:
            return f" ({found[1]})" if text[: found.start()].casefold().endswith(self._names) else ""

        return HEX_NUMBER.sub(number, text)
