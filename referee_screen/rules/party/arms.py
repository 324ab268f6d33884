"""Arms and armour: what those that town sells do to a character's sheet, and what enchanted ones do in a fight."""

from collections.abc import Iterable

from referee_screen.dice.rolling import extremes
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import ItemOutcome
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.reference import to_character
from referee_screen.model.ruleset.downtime import Armament
from referee_screen.model.things.item import Item
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.sheets import armour
from referee_screen.rules.stat_blocks import weapon_names


def armament_named(campaign: Campaign, name: str) -> Armament | None:
    rules = campaign.rules.downtime
    return next((one for one in rules.arms if rules.in_use and one.name.casefold() == name.casefold()), None)


def is_missile(armament: Armament) -> bool:
    """True for a weapon that is no use hand to hand."""
    return not armament.thrown and bool(armament.range or weapon_names.is_missile_weapon(armament.name))


def sheet_fields(armament: Armament) -> dict[str, str | bool]:
    """The fields of a character that it sets."""
    fields: dict[str, str | bool] = {"weapon": armament.weapon, "armour": armament.armour, "shield": armament.shield}
    return {name: value for name, value in fields.items() if value}


def arm_from(draft: Draft, who: int, gear: Iterable[str]) -> None:
    """Fills whichever of a character's weapon die, armour and shield are blank, from the arms among this gear."""
    for armament in filter(None, (armament_named(draft, name) for name in gear)):
        character = draft.one(Character, who)
        blank = {name: value for name, value in sheet_fields(armament).items() if not getattr(character, name)}
        draft.edit(character, **blank)


def weapon_in_hand(campaign: Campaign, character: Character) -> tuple[str, int]:
    """The die and the bonus to hit of the best weapon that a character has, on their sheet or among their items."""
    borne = [(one.weapon, one.to_hit) for one in campaign.indexed(Item, to_character(character.id)) if one.weapon]
    own = character.weapon or campaign.rules.combat.usual_weapon
    # One more to hit is worth about half a point of damage.
    return max([*borne, (own, 0)], key=lambda one: sum(extremes(one[0])) + one[1])


def defence_name(campaign: Campaign) -> str:
    """What an enchanted shield or cloak makes better, in the words of the campaign's game."""
    if armour.has_armour_class(campaign):
        return "armour class"
    return "armour" if armour.has_fixed_armour(campaign) else "avoidance"


def arms_words(campaign: Campaign, item: Item | ItemOutcome) -> list[str]:
    """What an item does in a fight, such as "weapon 1d8+1" and "+1 to hit"."""
    said = [f"weapon {item.weapon}", f"{item.to_hit:+} to hit" if item.to_hit else ""] if item.weapon else []
    return [one for one in (*said, f"{item.avoidance:+} {defence_name(campaign)}" if item.avoidance else "") if one]


def protection_words(campaign: Campaign, armament: Armament) -> str:
    """What a suit of armour or a shield from town gives, such as "AC 14", "stops d6" or "AC better by 1"."""
    game, combat = campaign.rules.game, campaign.rules.combat
    if not armament.armour:
        name = "AC" if armour.has_armour_class(campaign) else defence_name(campaign)
        return f"{name} better by {combat.shield}" if armament.shield and combat.shield else ""
    if armour.has_armour_class(campaign):
        return f"AC {armour.class_words(game, game.unarmoured + game.armour_bonus.get(armament.armour, 0))}"
    return f"stops {stops}" if (stops := combat.armour_dice.get(armament.armour)) else ""


def enchanted_words(campaign: Campaign, character: Character) -> str:
    """The enchanted arms that a character bears, with their numbers, for a referee who rolls the fight by hand."""
    borne = campaign.indexed(Item, to_character(character.id))
    return ", ".join(f"{one.name} ({', '.join(words)})" for one in borne if (words := arms_words(campaign, one)))


def follow_change_of_armour(draft: Draft, action: Action, dice: Dice) -> None:
    """Keeps an armour class that the referee has typed in step with armour that is put on or taken off."""
    for before, after in draft.changed(Character) if armour.has_armour_class(draft) else ():
        if not (before and after) or after.armour_class is None or after.armour_class != before.armour_class:
            continue
        if after.armour != before.armour and not before.armour:  # nobody knows what the typed number allowed for
            draft.edit(after, armour_class=None)
        elif (after.armour, after.shield) != (before.armour, before.shield):
            was, now = (
                armour.armour_class(draft, after.replace(armour_class=None, armour=one.armour, shield=one.shield))
                for one in (before, after)
            )
            draft.edit(after, armour_class=max(-20, min(99, after.armour_class + now - was)))
