"""Reads Foundry VTT's actors, for Old-School Essentials, Basic Fantasy, Shadowdark, DCC, Cairn and 5e."""

import re
from collections.abc import Iterator
from typing import Any

from referee_screen.importers.creatures.found import FoundBlock, check_count, from_fields
from referee_screen.importers.creatures.records import amount, words
from referee_screen.importers.parsing.source import quoted
from referee_screen.rules.stat_blocks import figures
from referee_screen.rules.stat_blocks.block import MOST_STOPPED
from referee_screen.rules.stat_blocks.labels import CORE, StatLabel, label_of
from referee_screen.rules.stat_blocks.scanning import stated_in

Statistics = dict[str, str]
"""Values by the abbreviations of a stat line."""

_PLAYERS = ("character", "player")
_HIT_POINTS = ("hp", "attributes.hp", "hitPoints.max")
_LINK = re.compile(r"@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?|\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?")
_ABILITIES = {"str": "S", "dex": "D", "con": "C", "int": "I", "wis": "W", "cha": "Ch"}
_FIVE_SAVES = {"death": "D", "wand": "W", "paralysis": "P", "breath": "B", "spell": "S"}


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(data: Any, *paths: str) -> str:
    """The first of these values that is there, as plain text."""
    text = next(filter(None, (words(_at(data, path)) for path in paths)), "")
    return _LINK.sub(lambda found: found[1] or found[3] or found[2] or "", text)


def _number(data: Any, *paths: str) -> int | None:
    return figures.whole_number(_text(data, *paths), -999, 9_999)


def _is_set(data: Any, path: str) -> bool:
    return _at(data, path) in (True, "true")  # YAML's values are all text


def _system(thing: Any) -> Any:
    return _at(thing, "system") or _at(thing, "data")  # “data” before Foundry 10


def _signed(data: Any, paths: dict[str, str]) -> str:
    return ", ".join(f"{name} {n:+}" for path, name in paths.items() if (n := _number(data, path)) is not None)


def actors_in(data: Any) -> list[Any]:
    """The actors in an export, a list or a compendium. A compendium's items and folders are not actors."""
    if isinstance(data, dict) and not isinstance(_system(data), dict):
        data = next((data[key] for key in ("actors", "entries", "items") if isinstance(data.get(key), list)), [])
    things = data if isinstance(data, list) else [data]
    # A .db file is a log, in which a later line replaces or deletes an earlier one with the same id.
    latest = {words(_at(one, "_id")) or at: one for at, one in enumerate(things)}
    return [one for one in latest.values() if any(_at(_system(one), path) for path in _HIT_POINTS)]


def from_actors(actors: list[Any]) -> list[FoundBlock]:
    check_count(len(actors))
    players = [one for one in actors if _text(one, "type").lower() in _PLAYERS]
    found = [_from_actor(one) for one in actors if _text(one, "type").lower() not in _PLAYERS]
    if found:
        found[0].warnings += [f"{quoted(_text(one, 'name'))} is a player’s, and was left out." for one in players[:20]]
    return found


def _from_actor(actor: Any) -> FoundBlock:
    system, listed = _system(actor), _at(actor, "items")
    items = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
    notes = _text(system, "details.biography", "notes", "details.notes", "biography", "description").split("\n")
    if _at(system, "thac0") or _at(system, "hp.hd"):
        statistics = _old_school_essentials(system, items)
    elif _at(system, "hitPoints"):
        statistics = _basic_fantasy(system, items)
    elif _at(system, "saves.frt"):
        statistics = _dungeon_crawl_classics(system, items)
    elif _at(system, "level") is not None or _at(system, "move"):
        statistics = _shadowdark(system, items)
    elif _at(system, "abilities.WIL"):
        statistics = _cairn(system, items)
    else:
        statistics = _fifth_edition(system, items)
    statistics = {name: value for name, value in statistics.items() if value}
    # In a compendium's sources the items are only ids, but the notes have the book's stat line.
    printed = next((line for line in notes if len(stated_in(line).keys() & CORE) > 1), "")
    if "ATK" not in statistics and (attacks := stated_in(printed).get(StatLabel.ATTACKS)):
        statistics["ATK"] = attacks
    notes = [line for line in notes if line != printed]
    for item in items:
        about = " ".join(_text(_system(item), "description").split())
        if about and _text(item, "type") != "weapon" and about[:40] not in " ".join(notes):
            notes.append(f"{_text(item, 'name')}: {about}")
    found = from_fields(((name, label_of(name) or StatLabel.OTHER, value) for name, value in statistics.items()), 0)
    found.name, found.notes = _text(actor, "name"), "\n\n".join(filter(None, notes))
    found.stat_line = "; ".join(f"{name} {value}" for name, value in statistics.items())
    return found


def _weapons(items: list[Any], kind: str = "weapon") -> Iterator[tuple[str, Any]]:
    return ((_text(item, "name"), _system(item)) for item in items if _text(item, "type") == kind)


def _attack(count: str, name: str, bonus: int | None, damage: str) -> str:
    return " ".join(filter(None, (count, name, "" if bonus is None else f"{bonus:+}", damage and f"({damage})")))


def _five_saves(system: Any) -> str:
    saves = {name: _number(system, f"saves.{key}", f"saves.{key}s") for key, name in _FIVE_SAVES.items()}
    return " ".join(f"{name}{number}" for name, number in saves.items() if number)


def _basic_fantasy(system: Any, items: list[Any]) -> Statistics:
    dice = amount(_at(system, "hitDice"))
    return {
        "AAC": _text(system, "armorClass"),
        "HD": dice,
        "hp": "" if dice else _text(system, "hitPoints.max"),  # beside dice, they are only one roll of them
        "AB": _text(system, "attackBonus"),
        "ATK": ", ".join(_attack("", name, None, _text(one, "damage")) for name, one in _weapons(items)),
        "MV": _text(system, "move"),
        "SV": _five_saves(system),
        "ML": _text(system, "morale"),
        "XP": _text(system, "xp").lstrip("0"),
        "NA": _text(system, "numberAppearing"),
        "TT": _text(system, "treasureType"),
    }


def _old_school_essentials(system: Any, items: list[Any]) -> Statistics:
    falling, rising = _text(system, "ac.value"), _text(system, "aac.value")
    thac0, bonus = _text(system, "thac0.value"), _number(system, "thac0.bba")
    if bonus == 0 and (_number(system, "thac0.value") or 19) < 19:
        bonus = None  # it was never filled in
    roaming, at_home = _text(system, "details.appearing.d"), _text(system, "details.appearing.w")
    attacks = (
        _attack(f"{_number(one, 'counter.max') or 1} ×", name, None, _text(one, "damage").lstrip("0"))
        for name, one in _weapons(items)
    )
    return {
        "AC": f"{falling} [{rising}]" if falling and rising else falling,
        "AAC": "" if falling else rising,
        "HD": _text(system, "hp.hd"),
        "hp": _text(system, "hp.max").lstrip("0"),
        "ATK": ", ".join(attacks),
        "THAC0": f"{thac0} [{bonus:+}]" if thac0 and bonus is not None else thac0,
        "MV": _text(system, "details.movement", "movement.base"),
        "SV": _five_saves(system),
        "ML": _text(system, "details.morale").lstrip("0"),
        "AL": _text(system, "details.alignment"),
        "XP": _text(system, "details.xp"),
        "NA": f"{roaming or 0} ({at_home})" if at_home.strip("0") else roaming.lstrip("0"),
        "TT": _text(system, "details.treasure.type"),
    }


def _shadowdark(system: Any, items: list[Any]) -> Statistics:
    attacks = []
    for name, one in _weapons(items, "NPC Attack"):
        damage, extra = _text(one, "damage.value"), _number(one, "bonuses.damageBonus")
        damage = (
            (_text(one, "damage.numDice") if damage.startswith("d") else "") + damage + (f"{extra:+}" if extra else "")
        )
        damage = " + ".join(filter(None, (damage, _text(one, "damage.special"))))
        attacks.append(_attack(_text(one, "attack.num"), name, _number(one, "bonuses.attackBonus"), damage))
    move, how = re.sub("(?<=[a-z])Near", " near", _text(system, "move")), _text(system, "moveNote")
    return {
        "AC": _text(system, "attributes.ac.value"),
        "HP": _text(system, "attributes.hp.max", "attributes.hp.value"),
        "ATK": " or ".join(attacks),
        "MV": f"{move} ({how})" if how else move,
        "SV": _signed(system, {f"abilities.{key}.mod": name for key, name in _ABILITIES.items()}),
        "AL": _text(system, "alignment"),
        "LV": _text(system, "level"),
    }


def _dungeon_crawl_classics(system: Any, items: list[Any]) -> Statistics:
    return {
        "Init": _text(system, "attributes.init.value"),
        "ATK": " or ".join(
            _attack("", name, _number(one, "toHit"), _text(one, "damage")) for name, one in _weapons(items)
        ),
        "AC": _text(system, "attributes.ac.value"),
        "HD": _text(system, "attributes.hitDice.value"),
        "hp": _text(system, "attributes.hp.max", "attributes.hp.value").lstrip("0"),
        "MV": ", ".join(filter(None, (_text(system, f"attributes.speed.{key}") for key in ("value", "other")))),
        "Act": _text(system, "config.actionDice", "attributes.actionDice.value"),
        "SP": _text(system, "attributes.special.value"),
        "SV": _signed(system, {"saves.frt.value": "Fort", "saves.ref.value": "Ref", "saves.wil.value": "Will"}),
        "AL": _text(system, "details.alignment"),
    }


def _cairn(system: Any, items: list[Any]) -> Statistics:
    # A monster's bite and hide are items, often of no particular type. Its own Armor is then left empty.
    things = [(_text(item, "name"), _system(item)) for item in items]
    worn = sum(_number(one, "armor") or 0 for _, one in things if _is_set(one, "equipped"))
    attacks = (
        _attack("", name, None, re.sub(r"^2(d\d+)kh?1?$", r"\1+\1", dice))  # the better of two, as the book writes it
        for name, one in things
        if (dice := _text(one, "damageFormula"))
    )
    return {
        "HP": _text(system, "hp.max", "hp.value"),
        "Armor": str(_number(system, "armor") or min(worn, MOST_STOPPED)),
        "SV": ", ".join(f"{name} {_text(system, f'abilities.{name}.value')}" for name in ("STR", "DEX", "WIL")),
        "ATK": " or ".join(attacks),
    }


def _fifth_edition(system: Any, items: list[Any]) -> Statistics:
    scores = {key: score for key in _ABILITIES if (score := _number(system, f"abilities.{key}.value")) is not None}
    modifiers = {key: (score - 10) // 2 for key, score in scores.items()}
    proficiency = 2 + max(0, (_number(system, "details.cr") or 0) - 1) // 4
    moves = {way: _number(system, f"attributes.movement.{way}") for way in ("walk", "fly", "swim", "climb", "burrow")}
    unit = "m" if _text(system, "attributes.movement.units") == "m" else "ft."
    return {
        "AAC": _modern_armour(system, items, modifiers),
        "HD": _text(system, "attributes.hp.formula"),
        "hp": _text(system, "attributes.hp.max", "attributes.hp.value").lstrip("0"),
        "ATK": " or ".join(_modern_attack(name, one, modifiers, proficiency) for name, one in _weapons(items)),
        "MV": ", ".join(f"{way} {rate} {unit}".removeprefix("walk ") for way, rate in moves.items() if rate),
        "SV": ", ".join(f"{key.upper()} {score}" for key, score in scores.items()),
        "CR": _text(system, "details.cr"),
        "XP": _text(system, "details.xp.value"),
    }


def _modern_armour(system: Any, items: list[Any], modifiers: dict[str, int]) -> str:
    """Works out a fifth-edition armour class, which Foundry stores only if it is a flat number."""
    way, stored = _text(system, "attributes.ac.calc"), _number(system, "attributes.ac.flat", "attributes.ac.value")
    if way in ("", "flat"):
        return "" if stored is None else str(stored)
    dexterity, shield = modifiers.get("dex"), 0
    body = None if dexterity is None else 10 + dexterity
    for _, one in _weapons(items, "equipment"):
        kind, value = _text(one, "type.value", "armor.type"), _number(one, "armor.value")
        if value and _is_set(one, "equipped") and kind == "shield":
            shield = value
        elif value and _is_set(one, "equipped") and kind in ("light", "medium", "heavy") and dexterity is not None:
            body = value + {"light": dexterity, "medium": min(2, dexterity), "heavy": 0}[kind]
    base = {"natural": stored, "default": body}.get(way)  # any other way is a spell's or a formula of its own
    return "" if base is None else str(base + shield)


def _modern_attack(name: str, weapon: Any, modifiers: dict[str, int], proficiency: int) -> str:
    strength, dexterity, properties = modifiers.get("str", 0), modifiers.get("dex", 0), _at(weapon, "properties")
    is_finesse = "fin" in properties if isinstance(properties, list) else _is_set(properties, "fin")
    is_ranged = _text(weapon, "actionType") == "rwak" or _text(weapon, "type.value").endswith("R")
    # Later versions keep the roll to hit among a weapon's activities, and let a bite use the better score.
    activities = _at(weapon, "activities")
    uses = activities.values() if isinstance(activities, dict) else ()
    roll = next((_at(one, "attack") for one in uses if _at(one, "attack")), None)
    has_a_choice = is_finesse or (roll and _text(weapon, "type.value") == "natural")
    usual = dexterity if is_ranged else max(strength, dexterity) if has_a_choice else strength
    modifier = (modifiers | {"none": 0}).get(_text(roll or weapon, "ability"), usual)
    magic, extra = _number(weapon, "magicalBonus") or 0, _number(roll or weapon, "bonus", "attackBonus", "attack.bonus")
    if _is_set(weapon, "damage.base.custom.enabled"):
        formula = _text(weapon, "damage.base.custom.formula")
    elif sides := _number(weapon, "damage.base.denomination"):
        more = modifier + magic + (_number(weapon, "damage.base.bonus") or 0)
        formula = f"{_number(weapon, 'damage.base.number') or 1}d{sides}" + (f"{more:+}" if more else "")
    else:
        formula = _text(weapon, "damage.parts").partition(",")[0]
    damage = re.sub(r"\s*\+\s*@mod", f"{modifier:+}" if modifier else "", re.sub(r"\[\w+\]", "", formula))
    bonus = (extra or 0) + (0 if _is_set(roll, "flat") else modifier + proficiency + magic)
    return _attack("", name, bonus, damage)
