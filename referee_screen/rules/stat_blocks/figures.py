"""Understands the value after each label: “3+1*”, “5 [14]”, “1 × bite (2-8)”, “0 (3d10)”."""

import re
from fractions import Fraction
from typing import NamedTuple

from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.common.numerals import plain_numerals
from referee_screen.dice.notation import is_dice, taken_for

_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8", "⅓": "1/3", "¾": "3/4", "⁄": "/"})
_DICE = r"(?<![a-z\d])\d{0,3}d(?:\d{1,3}|%)(?:\s?[-+x×*]\s?\d{1,4}(?![\d/]|d\d|\s?[x×]\s[a-z]))?"
_RANGE = r"(?<![\d+d-])(\d{1,3}) ?(?:-|to) ?(\d{1,4})(?![\dd])"
_AMOUNT = lazy_pattern(rf"(?P<dice>{_DICE})|{_RANGE}(?P<plus>\s?\+\s?\d{{1,2}}(?![\dd]))?")
# Dice that are added up. With a word after them, as in “1d6 + 1d4 acid”, the last are another effect.
_SUM = lazy_pattern(r"(?=[\d +]*d[\d +]*d)\d{0,2}d\d{1,3}(?: ?\+ ?\d{0,2}d?\d{1,3}){1,8}(?= ?(?:$|[),;/]|or ))")
_HP = r"(?:hps?|hit ?points?)\b"
_COUNT = lazy_pattern(
    r"(?P<count>\d/\d\d?(?![\d/])|0?[.,]\d+|\d{1,3}(?!\d))(?:\.0+)?\**"
    r"(?: ?(?P<sign>[-+]) ?(?P<bonus>\d{0,2}d\d{1,2}|\d{1,2} ?- ?\d{1,2}|\d{1,3}))?\**"
)
_SEVERAL = lazy_pattern(r"\s*(?:to|or|/|,|-| )\s*\d")
_SAVE_NAMES = {"fort": "Fort", "fortitude": "Fort", "ref": "Ref", "reflex": "Ref", "will": "Will", "ch": "Ch"}
_SAVE = r"str|dex|con|int|wis|cha|wil|ctrl|fortitude|fort|reflex|ref|will"
_FIVE_SAVES = ("D", "W", "P", "B", "S")


def _tidy(text: str) -> str:
    return plain_numerals(text[:600].translate(_FRACTIONS)).lower().strip().replace("+ -", "-").replace("+-", "-")


def states_nothing(text: str) -> bool:
    return _tidy(text).strip(" .") in ("", "-", "--", "?", "n/a", "na", "nil", "none", "null")


def _dice_for(least: str, most: str) -> str:
    """The dice for a range, since old books write 2d4 as 2-8. Empty if it does not rise."""
    return taken_for(f"{least.strip()}-{most.strip()}")


def _notation(found: re.Match[str]) -> str | None:
    if found["dice"]:
        dice = re.sub(r"\s", "", found["dice"]).replace("x", "×").replace("*", "×")
        dice = f"1{dice}" if dice.startswith("d") else dice
    elif dice := _dice_for(found[2], found[3]):
        dice += (found["plus"] or "").replace(" ", "")
    return dice if is_dice(dice) else None


def whole_number(text: str, least: int, most: int) -> int | None:
    """The number that the text begins with, if it is a whole one within these bounds."""
    found = re.match(r"[(\[]?([-+]? ?\d{1,6})(?:[.,]0+)?(?![\d%]|[.,/]\d|d\d)", _tidy(text))
    number = int(found[1].replace(" ", "")) if found else None
    return number if number is not None and least <= number <= most else None


class Life(NamedTuple):
    """What the hit dice or the hit points of a stat block say."""

    dice: str | None = None
    points: int | None = None
    is_average: bool = False  # the points are those of the kind, or of several, and not of this one
    is_one_of_several: bool = False  # the book gives a choice of hit dice, and these are the first
    attack_bonus: int | None = None


def hit_dice(text: str) -> Life:
    text = _tidy(text)
    aside = re.search(rf"[(\[](?:(\d{{1,4}})(?:[/, ]+\d+)* ?{_HP}|{_HP}:? ?(\d{{1,4}})|(\d{{1,4}})[)\]])", text)
    points = int(aside[1] or aside[2] or aside[3]) if aside and " per " not in text else None
    bonus = re.search(r"\((\+\d{1,2})\)", text)
    life = Life(None, points or None, True, attack_bonus=int(bonus[1]) if bonus else None)
    if only := re.match(rf"(\d{{1,4}}) ?{_HP}", text):
        return Life(points=int(only[1]) or None)
    amount = _AMOUNT.match(text)
    if amount and (amount["dice"] or re.match(rf"\** ?{_HP}", text[amount.end() :])):
        return life._replace(dice=_notation(amount))
    # “1/2 (1d4 hit points)” and “<1 (1-6 hp)” say which dice they mean.
    for amount in _AMOUNT.finditer(text):
        if text[amount.start() - 1] == "(" and re.match(rf" ?{_HP}|\)", text[amount.end() :]) and _notation(amount):
            return life._replace(dice=_notation(amount))
    if not (found := _COUNT.match(text)):
        return Life()
    several = bool(_SEVERAL.match(text, found.end()))
    top, _, bottom = found["count"].replace(",", ".").partition("/")
    if bottom and not (f"{top}/{bottom}" == "3/4" or (top == "1" and int(bottom) > 1)):
        bottom, several = "", True  # “6/8” is a choice of two sizes
    count, sign, extra = Fraction(top) / int(bottom or 1), found["sign"] or "", found["bonus"] or ""
    if sign == "-" and extra.isdigit() and int(extra) > max(count, 3 if count == 1 else 0):
        sign, extra, several = "", "", True  # “5-8” is a range of sizes, where “2-1” takes a point off
    if "-" in extra:
        extra = _dice_for(*extra.split("-"))
    dice = f"1d{max(1, round(8 * count)) if count else 4}" if count < 1 else f"{count}d8"
    dice += sign + extra if extra.strip("0") else ""
    return life._replace(dice=dice, is_one_of_several=several) if is_dice(dice) else Life()


def hit_points(text: str) -> Life:
    text = _tidy(text)
    if amount := _AMOUNT.match(text):
        average = re.match(r" ?\((\d{1,4})\)", text[amount.end() :])
        return Life(_notation(amount), int(average[1]) if average else None, True)
    if not (found := re.match(r"(\d{1,4})(?:\.0+)?(?!\d|\.\d)", text)) or not int(found[1]):
        return Life()
    rest = text[found.end() :]
    dice = _AMOUNT.search(rest) if re.match(r" ?\(", rest) else None
    is_a_list = bool(re.match(r" ?(?:,|and|/) ?\d", rest))
    return Life(_notation(dice) if dice else None, int(found[1]), is_a_list)


class ArmourClass(NamedTuple):
    """An armour class as a rising number, or as one that stands alone and may run either way."""

    number: int
    is_rising: bool


def armour_class(text: str) -> ArmourClass | None:
    text = _tidy(text)
    if (first := whole_number(re.sub(r"(?<=\d)[/,]", " / ", text), -20, 60)) is None:
        return None
    if pair := re.match(r"[-+ ]*\d+\s*(?:or [-\d ]+|\([a-z ]+\) ?)?([\[(/])\s*(?:aac |ac )?(-?\d{1,2})(?!\d)", text):
        second = int(pair[2])
        # “15 (13)” is with and without armour, but the two ways of writing one class add up to 19 or 20.
        if pair[1] == "[" or (first + second in (19, 20) and min(first, second) < 10):
            return ArmourClass(second if first <= 10 else max(first, second), True)
    return ArmourClass(first, text.startswith("["))


def morale(text: str) -> int | None:
    text = re.sub(r"^[a-z ]{1,20}\((?=\d)", "", _tidy(text))  # “Steady (11-12)”
    return None if text.startswith(("+", "-")) else whole_number(re.sub(r"(?<=\d)/", " ", text), 0, 20)


def number_appearing(text: str) -> str | None:
    """The first number that is not 0, which is how many roam a dungeon if any do."""
    text = _tidy(text)
    for found in re.finditer(rf"{_AMOUNT.pattern}|(?<![\d.])(?P<flat>[1-9]\d{{0,3}})(?![\d%d])", text):
        return found["flat"] or _notation(found)
    return None


def damage(text: str, *, among_attacks: bool = False) -> str | None:
    """The first attack's damage. Among attacks, a bare number is more likely how many there are."""
    text = re.sub(r"\b(?:range|reach|dc) [\d/-]+|\d+(?:[-/]\d+)* ?(?:['’′%]|ft\b)", "", _tidy(text))
    text = re.sub(r"(?:\d*d\d+|\d+-\d+) (?:rounds?|turns?|days?|hours?|attacks?)\b", "", text)
    text = re.sub(r"\+\d?d\d+(?:\+\d+)? (?:melee|missile|ranged|to hit)", "", text)  # a die that is added to hit
    if among_attacks:
        text = re.sub(r"^(?:\d ?(?:-|to) ?\d+|\d?d\d) ?(?:[x×] ?)?(?=[a-z][^,]*\(\d)|^\d-\d+$", "", text)
        text = re.sub(r"(?<![(\w])1?d20\b(?: ?[-+] ?\d+)?(?=.*d\d)", "", text)  # “d20 to hit, 3 (1d6) damage”
    flat = r"(?:\(|\b(?:bite|claw|sting|touch)s? )(\d{1,2})(?= ?(?:[),+]|$|dam|dmg|hp|point))"
    point = re.search(flat if among_attacks else r"^(\d{1,3})(?:\.0+)?(?= ?(?:$|[/,+(]|[a-ce-z]|dam|dmg))", text)
    amount = next((found for found in _AMOUNT.finditer(text) if _notation(found)), None)
    is_a_count = point and re.match(rf"\d+ ?(?!points?\b|{_HP})[a-z(]", text[point.start() :])  # “2 claws 1d4”
    if point and not (amount and (amount.start() <= point.start(1) or is_a_count)):
        return point[1]
    if amount and (total := _SUM.match(text, amount.start())):
        dice = re.sub(r"(?<!\d)d", "1d", total[0].replace(" ", ""))
        return dice if is_dice(dice) else None
    return _notation(amount) if amount else None


def attack_bonus(attacks: str) -> int | None:
    """The bonus of the first attack, as in “1 beak +3 (1d6)” or “bite (+2, 1d6)”. That of a magic sword is not one."""
    bonus = r"[-+]\d{1,2}|[-+] \d{1,2}(?= melee| missile)"
    pattern = rf"(?:^|[a-z)] |\()({bonus})(?= ?(?:\(|melee|missile|ranged|to hit|, ?\d*d\d|$))"
    text = _tidy(attacks)
    found = re.match(r"([-+]\d{1,2}),", text) or re.search(pattern, text)
    if not found or _AMOUNT.search(text[: found.start(1)]) or re.search(r"weapon ?$", text[: found.start(1)]):
        return None
    return int(found[1].replace(" ", ""))


def bracketed_bonus(thac0: str) -> int | None:
    found = re.search(r"[\[(] ?([-+]?\d{1,2}) ?[\])]", _tidy(thac0))
    return int(found[1]) if found and (found[0][0] == "[" or found[1][0] in "+-0") and int(found[1]) >= -20 else None


def xp(text: str) -> int | None:
    """The XP in “1,085”, or after a level as in “4/120”, “5 HD (7/600)” or “III/65 + 2/hp”."""
    text = re.sub(r"^\d{1,2} ?hd\W*", "", _tidy(text))
    text = re.sub(r"^(?:[ivxab]+|<?\d{1,2}) ?/ ?(?=\d)", "", text)
    found = re.match(r"(\d{1,3}(?:[,. '’]\d{3}){1,2}|\d{1,8})(?!\d)", text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def saves(text: str) -> dict[str, int]:
    """The named saves or scores, by the book's names."""
    text = _tidy(text)
    if five := re.fullmatch(r"(\d\d?)\W+(\d\d?)\W+(\d\d?)\W+(\d\d?)\W+(\d\d?)", text):
        return dict(zip(_FIVE_SAVES, map(int, five.groups()), strict=True))
    if re.search(rf"(?:^|, )\d\d? ?(?:{_SAVE})\b", text):
        pairs = [(name, number) for number, name in re.findall(rf"(\d\d?) ?({_SAVE})\b", text)]
    else:
        pairs = re.findall(rf"(?<![a-z])({_SAVE}|ch|[dwpbsrhcizx])[:\s]*([-+]? ?\d\d?)(?!\d)", text)
    if len(pairs) < 3 and all(len(name) == 1 for name, _ in pairs):
        return {}  # “C3” is saving as a cleric
    return {_SAVE_NAMES.get(name, name.upper()): int(number.replace(" ", "")) for name, number in pairs}
