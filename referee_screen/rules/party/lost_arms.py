"""The hook that takes a weapon, armour or a shield off the sheet of a character who no longer has it."""

import re
from collections import Counter
from collections.abc import Callable

from referee_screen.common.formatting import listed
from referee_screen.dice.rolling import extremes
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.party import Character
from referee_screen.model.reference import to_character
from referee_screen.model.things.item import Item
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import arms, weapons


def take_off_what_has_gone(draft: Draft, action: Action, dice: Dice) -> None:
    """The sheets of the dead and the retired are left alone, since an heir takes after them."""
    for before, after in draft.changed(Character) if draft.rules.downtime.in_use else ():
        if before and after and before.items != after.items and not (before.is_gone or after.is_gone):
            _take_off(draft, before, after)


def is_in_use(campaign: Campaign, character: Character, line: str) -> bool:
    """True if this line of gear is the armour, shield or weapon on their sheet, and they have no other of its name."""
    return character.items.count(line) == 1 and bool(
        (character.armour and _is_armour(campaign, line, character.armour))
        or (character.shield and _is_a_shield(campaign, line))
        or (character.weapon and weapons.could_be_on_the_sheet(campaign, character, line))
    )


def _take_off(draft: Draft, before: Character, after: Character) -> None:
    if not (lost := _lost_gear(draft, before, after)):
        return
    gone, now = [], []

    def last_to_go(is_one: Callable[[str], bool]) -> str:
        return "" if any(map(is_one, after.items)) else next(filter(is_one, lost), "")

    is_same_armour = after.armour and after.armour == before.armour
    if is_same_armour and (suit := last_to_go(lambda line: _is_armour(draft, line, after.armour))):
        draft.edit(after, armour="")
        gone.append(suit)
        now.append("no armour")
    if before.shield and after.shield and (shield := last_to_go(lambda line: _is_a_shield(draft, line))):
        draft.edit(after, shield=False)
        gone.append(shield)
        now.append("no shield")
    is_same_die = after.weapon and after.weapon == before.weapon
    if is_same_die and (weapon := last_to_go(lambda line: weapons.could_be_on_the_sheet(draft, after, line))):
        spare = _spare_weapon(draft, after)
        draft.edit(after, weapon=spare.damage if spare else "")
        gone.append(weapon)
        now.append(f"{spare.name} ({spare.damage})" if spare else "no weapon")
    if gone:
        text = f"The sheet now has {listed(now)}. If somebody takes it up again, set it on their sheet."
        draft.log(Topic.PARTY, f"{after.name} no longer has {listed(gone)}", text)


def _lost_gear(draft: Draft, before: Character, after: Character) -> list[str]:
    """The lines that have left their gear, but for one that was only renamed, or was loot on its way to be sold."""
    lost = Counter(before.items) - Counter(after.items)
    if not draft.rules.load.in_use:
        return [] if lost.total() == 1 and len(before.items) == len(after.items) else list(lost)
    for item in draft.base.indexed(Item, to_character(before.id)):
        is_renamed = (now := draft.get(Item, item.id)) and now.place == item.place and now.name != item.name
        is_loot = item.value and item.id not in draft.base.party.not_for_sale
        is_plain = arms.armament_named(draft, item.name.partition(" (")[0])  # "Sword (10 gp)" has a value too
        is_enchanted = item.weapon or item.avoidance  # so its numbers were never on the sheet
        if is_renamed or is_enchanted or (is_loot and not is_plain):
            lost[item.name] -= 1
    return list(+lost)


def _is_armour(campaign: Campaign, line: str, worn: str) -> bool:
    if sold := arms.armament_named(campaign, line):
        return sold.armour == worn
    return _ends_with(line, rf"{re.escape(worn)} ?(?:mail|armou?r)") or line.casefold() == worn.casefold()


def _is_a_shield(campaign: Campaign, line: str) -> bool:
    sold = arms.armament_named(campaign, line)
    return sold.shield if sold else _ends_with(line, "shield|buckler")


def _ends_with(line: str, pattern: str) -> bool:
    """What is in brackets, or a bonus, may follow."""
    return bool(re.search(rf"\b(?:{pattern})(?: ?[(+].*)?$", line, re.I))


def _spare_weapon(campaign: Campaign, character: Character) -> weapons.BorneWeapon | None:
    """The best that is left for fighting hand to hand. An enchanted one needs no place on the sheet."""
    enchanted = {one.name for one in campaign.indexed(Item, to_character(character.id)) if one.weapon}
    left = weapons.weapons_among(campaign, (line for line in character.items if line not in enchanted))
    usable = (one for one in left if one.damage and not one.is_missile)
    return max(usable, key=lambda one: sum(extremes(one.damage)), default=None)
