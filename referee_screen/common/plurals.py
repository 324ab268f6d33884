"""English plurals, for the names of creatures that were typed in only one form."""

import re

_IRREGULAR = {
    **{"man": "men", "child": "children", "mouse": "mice", "louse": "lice", "goose": "geese", "person": "people"},
    **{"elf": "elves", "dwarf": "dwarves", "wolf": "wolves", "thief": "thieves", "calf": "calves"},
    **{"fungus": "fungi", "cyclops": "cyclopes", "larva": "larvae", "octopus": "octopuses", "colossus": "colossi"},
}
_WHOLE_WORDS = {"ox": "oxen", "hero": "heroes", "dingo": "dingoes", "mosquito": "mosquitoes"}
_ONLY_ADD_S = (
    *("human", "shaman", "caiman", "talisman", "mongoose"),
    *("zombie", "pixie", "nixie", "brownie", "genie", "faerie", "kelpie", "selkie", "valkyrie", "magpie"),
)
_UNCHANGING = ("folk", "dead", "fish", "sheep", "deer", "swine", "spawn", "vermin", "cattle", "kin")
# The noun that is counted comes before any of these: "Men at arms", "Goblins on patrol".
_AFTER_THE_NOUN = re.compile(r"[ -](?:of|on|in|at|with|from|and)[ -]|\s*[(,]|$", re.I)


def _split(name: str) -> tuple[str, str]:
    """The name as far as the end of its noun, and the rest."""
    end = next(found.start() for found in _AFTER_THE_NOUN.finditer(name) if found.start() or not name)
    return name[:end], name[end:]


def _with_ending(head: str, old: str, new: str) -> str:
    stem, ending = head[: len(head) - len(old)], head[len(head) - len(old) :]
    return stem + (new.upper() if head.isupper() else new.capitalize() if ending[:1].isupper() else new)


def _irregular_pairs(head: str) -> list[tuple[str, str]]:
    last = re.split(r"[ -]", head.lower())[-1]
    whole = [pair for pair in _WHOLE_WORDS.items() if last in pair]
    return [*((one, f"{one}s") for one in _ONLY_ADD_S), *whole, *_IRREGULAR.items()]


def looks_plural(name: str) -> bool:
    return singular(name) != name or _split(name)[0].lower().endswith(_UNCHANGING)


def singular(name: str) -> str:
    """The singular of a name that is known to stand for several. One that does not look plural is unchanged."""
    head, rest = _split(name)
    word = head.lower()
    for one, several in _irregular_pairs(head):
        if word.endswith((one, several)):
            return name if word.endswith(one) else _with_ending(head, several, one) + rest
    if not re.search(r"\w[^\W\dsui]s$", word):
        return name
    if word.endswith("ies"):
        return _with_ending(head, "ies", "y") + rest
    return head[: -2 if word.endswith(("sses", "shes", "ches", "xes")) else -1] + rest


def plural(name: str) -> str:
    """The plural of a name. One that looks plural already, or does not end in a letter, is unchanged."""
    head, rest = _split(name)
    word = head.lower()
    if looks_plural(name) or not re.search(r"[a-z]$", word):
        return name
    for one, several in _irregular_pairs(head):
        if word.endswith(one):
            return _with_ending(head, one, several) + rest
    if re.search(r"[^aeiou]y$", word):
        return _with_ending(head, "y", "ies") + rest
    return _with_ending(head, "", "es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s") + rest
