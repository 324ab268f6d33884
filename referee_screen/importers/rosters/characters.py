"""Makes a character out of labelled values, whatever they came from. What is not understood goes into the notes."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from referee_screen.importers.parsing.source import quoted

SCORES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma", "Luck")
LONGEST_ITEM, MAX_ITEMS = 200, 999
_LABELS = {
    "name": "name charactername character charname pc pcname hero adventurer nome nom nombre",
    "career": "career occupation occtitle 0leveloccupation occ profession background job trade",
    "character_class": "class cls characterclass charclass calling classe clase klasse",
    "level": "level lvl lv lev characterlevel nível nivel niveau stufe",
    "hp": "hp hitpoints hits hitprotection health maxhp hpmax maximumhp maxhitpoints hitpointsmax hitpointmaximum pv",
    "speed": "speed spd move movement mv movementrate",
    "items": "items item equipment equip gear inventory weapon weapons tradegood tradegoods possessions",
    "coin": "coin coins money funds startingfunds purse wealth cash gold gp silver sp copper cp",
    "notes": "notes note",
    "Strength": "strength str st stre",
    "Dexterity": "dexterity dex dx agility agi agl agil",
    "Constitution": "constitution con cn const stamina sta stam stm",
    "Intelligence": "intelligence int in intel",
    "Wisdom": "wisdom wis ws",
    "Charisma": "charisma cha chr ch personality per pers prs",
    "Luck": "luck lck luc luk lk",
}
_FIELDS = {label: name for name, labels in _LABELS.items() for label in labels.split()}
_BOUNDS = {"level": (0, 99), "hp": (0, 9_999), "speed": (0, 999)} | dict.fromkeys(SCORES, (0, 99))
_SILVER = {"pp": 100, "platinum": 100, "gp": 10, "gold": 10, "ep": 5, "sp": 1, "silver": 1}
_WORTH = {unit: Fraction(worth) for unit, worth in _SILVER.items()} | dict.fromkeys(("cp", "copper"), Fraction(1, 10))
_ITEM = re.compile(r"(?:equip|equipment|item|gear|weapon)([0-9]+)(name|quantity|qty|count|)")
_NUMBER = re.compile(r"\+?([0-9]{1,9}(?:[.,][0-9]{1,9})?(?:e\+?0?[0-9])?)(?:st|nd|rd|th)?(.*)", re.DOTALL)
_AFTER = re.compile(r"\(?[-+−][0-9]\)?|\(0\)|(?:ft|feet|hp)\.?|['’′]|")
# Three digits after a mark are thousands, and one or two are a fraction, whichever mark the country uses.
_MONEY = re.compile(
    r"([1-9][0-9]{0,2}(?:[,. '’][0-9]{3}){1,2}|[0-9]{1,9})(?:[.,]([0-9]{1,2}))?(?![0-9]) ?([a-z]*)[ ,;]*"
)
_NOTHING = ("", "-", "–", "—")


@dataclass
class ImportedCharacter:
    """A character as read from a roster, before joining the party."""

    name: str = ""
    career: str = ""
    character_class: str = ""
    level: int | None = None
    hp: int | None = None
    speed: int | None = None
    scores: dict[str, int] = field(default_factory=dict)
    items: list[str] = field(default_factory=list)
    coin: int | None = None  # in silver
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def _label_key(label: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", label[:80]).casefold())


@lru_cache(maxsize=4096)
def field_of(label: str) -> str:
    """What a label such as “STR”, “Hit points (max)” or “luckScore” stands for, if anything."""
    whole, bare = _label_key(label), _label_key(re.sub(r"\((?!mod|bonus).*\)", "", label[:80], flags=re.IGNORECASE))
    return _FIELDS.get(whole) or _FIELDS.get(bare) or _FIELDS.get(bare.removesuffix("score"), "")


def _is_a_count(label: str) -> bool:
    """Whether the label is for the quantity of a numbered item, as “equip 1 quantity” is."""
    item = _ITEM.fullmatch(_label_key(label))
    return item is not None and item[2] not in ("", "name")


def character_from(pairs: Iterable[tuple[str, str]], where: str) -> ImportedCharacter:
    """Makes a character from (label, value) pairs. `where` begins each warning, as in “Line 3”."""
    character, numbered = ImportedCharacter(), dict[str, int]()
    # Quantities are read last, so that their items are known whatever the order of the columns.
    for label, value in sorted(pairs, key=lambda pair: _is_a_count(pair[0])):
        if value in _NOTHING:
            continue
        what, item = field_of(label), _ITEM.fullmatch(_label_key(label))
        if item and item[2] in ("", "name"):
            numbered[item[1]] = len(character.items)
            character.items.append(" ".join(value.split()))
        elif item and item[1] in numbered and re.fullmatch(r"[0-9]{1,4}(\.0)?", value):
            count = int(float(value))
            character.items[numbered[item[1]]] += f" ×{count}" if count != 1 else ""
        elif what == "notes":
            character.notes.append(value)
        elif not what or not _store_value(character, what, label, value, where):
            character.notes.append(f"{label}: {value}" if label else value)
    character.notes += [item for item in character.items if len(item) > LONGEST_ITEM] + character.items[MAX_ITEMS:]
    character.items = [item for item in character.items[:MAX_ITEMS] if len(item) <= LONGEST_ITEM]
    character.scores = {score: character.scores[score] for score in SCORES if score in character.scores}
    return character


def _store_value(character: ImportedCharacter, what: str, label: str, value: str, where: str) -> bool:
    """Stores the value in the field `what`. False if some of it did not fit, and so belongs in the notes."""
    words = " ".join(value.split())
    if what == "items":
        several = _label_key(label) in ("items", "equipment", "gear", "inventory", "weapons", "possessions")
        several = several and not re.fullmatch(r"[^()]*\([0-9]+ ?[csg]p\)", words)  # as in “Sack, large (12 cp)”
        parts = re.split(r"[;\n]|,(?![0-9]{3}|[^()]{0,200}\))", value) if several else [words]
        character.items += [" ".join(part.split()) for part in parts if part.strip()]
        return True
    if what == "coin":
        return _coin(character, label, words, where)
    if character.scores.get(what, getattr(character, what, None)) not in (None, ""):
        return False
    if what not in _BOUNDS:
        setattr(character, what, words[:120].strip())
        return len(words) <= 120
    found, (least, most) = _NUMBER.fullmatch(unicodedata.normalize("NFKC", words).lower()), _BOUNDS[what]
    number = float(found[1].replace(",", ".")) if found else -1.0
    modifier = what in SCORES and words.startswith("+")
    if (
        not found
        or modifier
        or not number.is_integer()
        or not least <= number <= most
        or re.match(r"[-.,d]?[0-9]|[/.][0-9]+[/.]", found[2])
    ):
        wanted = f"a whole number from {least} to {most:,}"
        character.warnings.append(f"{where}: {label} is {quoted(value)}, not {wanted}, so it went into the notes.")
        return False
    if what == "hp" and (full := re.fullmatch(r" ?/ ?([0-9]{1,4})", found[2])):
        number = float(full[1])  # as in 3/8
    if what in SCORES:
        character.scores[what] = int(number)
    else:
        setattr(character, what, int(number))
    return bool(_AFTER.fullmatch(found[2].strip()))


def _coin(character: ImportedCharacter, label: str, value: str, where: str) -> bool:
    """Adds a sum of money, in silver. False if it was not understood, or left a fraction."""
    units = [word for word in re.findall(r"[a-z]+", label.lower()) if word in _WORTH]
    parts = _MONEY.findall(value.lower())
    if len(parts) == 1 and not parts[0][2]:  # only a sum that stands alone can do without its unit
        parts = [(*parts[0][:2], (units or ["sp"])[0])]
    understood = not _MONEY.sub("", value.lower()) and all(unit in _WORTH for _, _, unit in parts)
    silver = sum(
        Fraction(f"{re.sub(r'[^0-9]', '', whole)}.{part or 0}") * _WORTH.get(unit, 0) for whole, part, unit in parts
    )
    if not understood or (character.coin or 0) + silver > 999_999_999:
        character.warnings.append(
            f"{where}: {label} is {quoted(value)}, not a sum of coins, so it went into the notes."
        )
        return False
    character.coin = (character.coin or 0) + int(silver)
    return silver == int(silver)
