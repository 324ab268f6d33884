"""The weapons that a character could fight with, from their sheet, their items and their list of gear."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from referee_screen.dice.notation import spelled_out
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character
from referee_screen.model.reference import to_character
from referee_screen.model.ruleset.downtime import Armament
from referee_screen.model.things.item import Item
from referee_screen.rules.party import arms
from referee_screen.rules.stat_blocks import figures, weapon_names

UNNAMED = "Weapon"


class BorneWeapon(NamedTuple):
    name: str
    damage: str
    to_hit: int = 0
    is_missile: bool = False  # it is no use hand to hand
    can_be_thrown: bool = False
    range: str = ""


def weapons_of(campaign: Campaign, character: Character) -> list[BorneWeapon]:
    """Each different weapon, with the one that `arms.weapon_in_hand` uses first."""
    items = [one for one in campaign.indexed(Item, to_character(character.id)) if one.weapon]
    found = [_weapon(campaign, one.name, one.weapon)._replace(to_hit=one.to_hit) for one in items]
    gear = weapons_among(campaign, (line for line in character.items if line not in {one.name for one in items}))
    found += [one._replace(damage=one.damage or campaign.rules.combat.usual_weapon) for one in gear]
    on_the_sheet, at = _on_the_sheet(campaign, character, gear)
    if at is not None:
        found[len(items) + at] = on_the_sheet
    elif character.weapon or not found or arms.weapon_in_hand(campaign, character) == (on_the_sheet.damage, 0):
        found.append(on_the_sheet)
    in_hand = arms.weapon_in_hand(campaign, character)
    return sorted(dict.fromkeys(found), key=lambda one: ((one.damage, one.to_hit) != in_hand, one.is_missile))


def weapons_among(campaign: Campaign, gear: Iterable[str]) -> list[BorneWeapon]:
    """The weapons among these lines of gear. The damage of one that nobody knows is empty."""
    return [_weapon(campaign, line, _dice_in(line)) for line in gear if _is_a_weapon(campaign, line)]


def could_be_on_the_sheet(campaign: Campaign, character: Character, line: str) -> bool:
    """True if this line of gear could be the weapon whose die is on the sheet."""
    return _on_the_sheet(campaign, character, weapons_among(campaign, [line]))[1] is not None


def _on_the_sheet(campaign: Campaign, character: Character, gear: list[BorneWeapon]) -> tuple[BorneWeapon, int | None]:
    """The weapon whose die is on the sheet, and its place in the gear if it is there."""
    die = character.weapon or campaign.rules.combat.usual_weapon
    fitting = [
        at
        for at, one in enumerate(gear)
        if (not one.damage or spelled_out(one.damage) == spelled_out(die)) and (character.weapon or not one.is_missile)
    ]
    at = min(fitting, key=lambda at: (gear[at].is_missile, not gear[at].damage), default=None)
    return (BorneWeapon(UNNAMED, die) if at is None else gear[at]._replace(damage=die)), at


def _dice_in(line: str) -> str:
    return (figures.damage(line, among_attacks=True) or "") if re.search(r"d\d|\(\d-\d", line) else ""


def _is_a_weapon(campaign: Campaign, name: str) -> bool:
    return bool(weapon_names.weapon_kind(name) or _on_the_price_list(campaign, name))


def _weapon(campaign: Campaign, name: str, damage: str) -> BorneWeapon:
    """The weapon of this name. Its damage is empty if neither the caller nor the price list knows it."""
    like = _on_the_price_list(campaign, name) or Armament(name=UNNAMED)
    is_missile = weapon_names.is_missile_weapon(name) or arms.is_missile(like)
    name = re.sub(r"\s*(?:[(:,].*|\b\d*d\d.*)", "", name) or name
    return BorneWeapon(name, damage or like.weapon, 0, is_missile, like.thrown and not is_missile, like.range)


def _on_the_price_list(campaign: Campaign, name: str) -> Armament | None:
    """The game's weapon of this name, or the one most like it: its dagger for a “Skinning knife”."""
    sold, kind = [one for one in campaign.rules.downtime.arms if one.weapon], weapon_names.weapon_kind(name)
    if same := next((one for one in sold if one.name.casefold() == name.casefold()), None):
        return same
    of_its_kind = [one for one in sold if kind and weapon_names.weapon_kind(one.name) == kind]
    named = [one for one in of_its_kind if _letters(one.name) in _letters(name)]
    # Any bow is the cheapest bow, but a felling axe is not a great axe only because town sells no other.
    plain = [one for one in of_its_kind if one.name.casefold() == kind or arms.is_missile(one)]
    return max(named, key=lambda one: len(one.name), default=None) or min(
        plain, key=lambda one: one.price, default=None
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))
