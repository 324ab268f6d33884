"""Reading treasure as a referee writes it, such as "200 gp, and a silver cup worth 50 gp", into coin and items."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from referee_screen.common.formatting import NUMBER_WORDS, capitalised
from referee_screen.common.lazy_pattern import lazy_pattern
from referee_screen.dice.in_words import DICE_OR_RANGE
from referee_screen.dice.notation import is_dice, spelled_out
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import CoinOutcome, ItemOutcome
from referee_screen.model.ruleset.money import METALS

Part = ItemOutcome | CoinOutcome

MOST_COIN = 999_999_999
_COUNT = rf"\d{{1,3}}|{'|'.join(NUMBER_WORDS)}"
_AMOUNT = DICE_OR_RANGE + r"|\d{1,3}(?:[, \u00a0]\d{3}){1,3}(?!\d)|\d{1,12}(?:\.\d{1,2})?"
# "Gold" alone is coin only where no noun follows it: "3 gold rings" are not.
_METAL = rf"(?:{'|'.join(METALS)})(?:\s+(?:pieces?|coins?)\b|(?=\s*(?:$|[^\w\s-]|(?:and|in|each|plus)\b)))"
_SEPARATOR = r"(?:,\s+and\b|,|\band\b|\bplus\b|\s\+|&)"
_START_OF_A_THING = rf"(?=(?:an?|some|{'|'.join(NUMBER_WORDS[1:])})\s|\d)(?!\w+[ -]slots?\b)"
_NEXT_THING = lazy_pattern(rf"[;\n]|\.\s+(?=\d)|{_SEPARATOR}\s+{_START_OF_A_THING}", re.I)
_SLOTS = lazy_pattern(rf"\b({_COUNT})[ -]slots?\b", re.I)
_COIN_IS_IN = lazy_pattern(r"\s*(?:in|inside|under|behind|on|among|hidden|buried|scattered|loose)\b", re.I)
_HOLDS_COIN = lazy_pattern(r"\b(?:with|holding|holds|containing|contains|(?<!value )of)\s*$", re.I)
_COINS = lazy_pattern(r"\b(?:coins?|cash|wages?)\b", re.I)
_PRICE_WORDS = lazy_pattern(
    r"[\s,:(\[–—-]*(?:\b(?:(?:is |are )?worth(?: about)?|valued at|(?:with a )?value(?: of)?|at)\b)?[\s:]*$", re.I
)
# A key says where things are before it names them: "Under the bed is…", "The chest holds…".
_ITS_PLACE = lazy_pattern(
    r"(?:(?:there|here|in|inside|within|on|atop|under|beneath|behind|among|at|hidden"
    r"|buried)\b[^.;]{0,150}?(?: is| are|:)"
    r"|[^.;]{1,150}?(?<!that)(?<!which) (?:lies?|sits|rests|holds?|contains?|hides|conceals|carr(?:y|ies)|wears|finds?"
    rf"|reveals)):? {_START_OF_A_THING}",
    re.I,
)


class CoinSum(NamedTuple):
    """A sum of coin in a text."""

    start: int
    end: int
    amount: str  # in the counting coin, as a number or as dice
    worth: Fraction  # exactly, in the counting coin; with `dice`, what each point of the roll is worth
    dice: str = ""

    @property
    def is_whole(self) -> bool:
        """False if a part of a coin has been left out of `amount`."""
        return bool(self.dice) or self.worth.denominator == 1


def find_sums(campaign: Campaign, text: str) -> Iterator[CoinSum]:
    """The sums in a text. Smaller coins that follow larger ones, as in "4 gp 5 sp", are part of the same sum."""
    money, found = campaign.rules.money, list[CoinSum]()
    names = "|".join(map(re.escape, sorted(money.rates, key=len, reverse=True)))
    last_rate = Fraction(0)
    for one in re.finditer(rf"(?<![\w.])({_AMOUNT})\s*((?:{names})(?!\w)|{_METAL})", text, re.I):
        amount, rate = re.sub(r"[,\s]", "", spelled_out(one[1])).lower(), money.rate_of(one[2])
        if rate is None:
            continue
        if "d" not in amount and not amount.replace(".", "").isdecimal():
            continue  # two numbers that do not rise, as in "10-3 gp"
        if "d" in amount:
            if dice := _dice_at(amount, rate):
                exactly = (rate, amount) if rate.denominator > 1 and is_dice(amount) else (Fraction(1), dice)
                found.append(CoinSum(*one.span(), dice, *exactly))
        elif found and rate < last_rate and text[found[-1].end : one.start()] == " " and not found[-1].dice:
            found[-1] = _plain_sum(found[-1].start, one.end(), found[-1].worth + Fraction(amount) * rate)
        else:
            found.append(_plain_sum(*one.span(), Fraction(amount) * rate))
        last_rate = rate
    return iter(found)


def _plain_sum(start: int, end: int, worth: Fraction) -> CoinSum:
    return CoinSum(start, end, str(min(MOST_COIN, int(worth))), worth)


def _dice_at(dice: str, rate: Fraction) -> str:
    """Dice of one coin as dice of the counting coin, or nothing if they cannot be rolled."""
    if rate.denominator > 1 and (times := re.fullmatch(r"(\d*d\d+)[x×*](\d+)", dice)):
        dice, rate = times[1], rate * int(times[2])
    if rate.numerator != 1:
        dice = f"({dice})x{rate.numerator}"
    dice = f"({dice})/{rate.denominator}" if rate.denominator > 1 else dice
    return dice if is_dice(dice) else ""


def sums_in(campaign: Campaign, text: str) -> list[str]:
    """Each sum of coin in the text, in the counting coin, as a number or as dice."""
    return [one.amount for one in find_sums(campaign, text)]


def without_sums(campaign: Campaign, text: str) -> str:
    for one in reversed(list(find_sums(campaign, text))):
        text = re.sub(r"[:,]?\s*$", "", text[: one.start]) + text[one.end :]
    return text


def slots_in(text: str) -> int:
    """The slots that the words say a thing fills, or 1."""
    found = _SLOTS.search(text)
    return 1 if found is None else _number(found[1])


def _number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBER_WORDS.index(word.lower())


def read_treasure(campaign: Campaign, text: str) -> list[Part]:
    """The coin and the items that the words describe. Whatever cannot be read as coin is an item."""
    return [part for words in _bare_things(text) for part in _read_one(campaign, words)]


def loose_coin(campaign: Campaign, text: str) -> list[CoinSum]:
    """The sums of a treasure that are coin, and not the price of an item."""
    coin = (
        one for one in _bare_things(text) if any(isinstance(part, CoinOutcome) for part in _read_one(campaign, one))
    )
    return [one for words in coin for one in find_sums(campaign, words)]


def _bare_things(text: str) -> list[str]:
    return [without_its_place(words.strip(" .,\t\r")) for words in things_in(text)]


def things_in(text: str) -> list[str]:
    return _NEXT_THING.split(text)


def without_its_place(words: str) -> str:
    """The words from the thing itself on. A thing with a price of its own is not merely the place of another."""
    words = re.sub(r"(?i)^and ", "", words)
    place = _ITS_PLACE.match(words)
    return words[place.end() :] if place and not re.search(r"\d|\bworth\b", place[0], re.I) else words


def _read_one(campaign: Campaign, words: str) -> list[Part]:
    sums, rest = list(find_sums(campaign, words)), words
    for one in reversed(sums):
        rest = rest[: one.start] + rest[one.end :]
    if not sums:
        return [ItemOutcome(name=_name(words), slots=slots_in(words))] if re.search(r"\w", words) else []
    before, after = words[: sums[0].start], words[sums[-1].end :]
    is_coin = not re.search(r"\w", rest) or _COINS.search(rest) or _HOLDS_COIN.search(before)
    if is_coin or (not before and _COIN_IS_IN.match(after)):
        return [CoinOutcome(amount=one.amount) for one in sums]
    value = "+".join(one.amount for one in sums)
    if re.match(r"\s*(?:each|apiece)\b", after, re.I) and (count := re.match(rf"({_COUNT})\b", words, re.I)):
        value = f"({value})x{_number(count[1])}"
    is_priced_first = before.strip().lower() in ("", "a", "an", "one")
    name = _name(f"{before.strip()} {after.strip()}" if is_priced_first else _PRICE_WORDS.sub("", before))
    return [ItemOutcome(name=name, slots=slots_in(words), value=value if is_dice(value) else sums[0].amount)]


def _name(words: str) -> str:
    """The words up to the first full stop, bracket or count of slots, or as many as a name can hold."""
    return (
        capitalised(re.split(r"\.\s|\s\(|,\s+\w+ slots?\b", words.replace("*", "").strip())[0].strip(" .,:()")[:120])
        or "Something"
    )


def priced_parts(campaign: Campaign, parts: Sequence[Part], text: str) -> list[Part]:
    """A table row's treasure, with the sums in its rolled text given in order to its coin and its unpriced items."""
    sums, priced = iter(sums_in(campaign, text)), list[Part]()
    for part in parts:
        if isinstance(part, CoinOutcome):
            priced.append(part.replace(amount=next(sums, part.amount)))
        elif part.value or (total := next(sums, None)) is None:
            priced.append(part)
        else:
            is_shared = total.isdigit() and part.count.isdigit()
            priced.append(part.replace(value=str(int(total) // max(1, int(part.count))) if is_shared else total))
    return priced
