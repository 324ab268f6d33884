"""A creature's numbers as the referee reads and types them, in the terms of the campaign's game."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.rules.sheets import armour, creatures
from referee_screen.rules.tables import stat_lines


def text_of(campaign: Campaign, creature: Creature, field: str) -> str:
    """One number, worked out if it is not stated. It is empty if it is not known."""
    game = campaign.rules.game
    match field:
        case "armour_class":
            rising = creatures.armour_class(campaign, creature)
            return "" if rising is None else armour.class_words(game, rising)
        case "attack_bonus":
            bonus = creatures.attack_bonus(campaign, creature)
            return "" if bonus is None else armour.attack_words(game, bonus)
        case "hit_dice":
            dice = creatures.hit_dice(creature)
            return creature.hit_dice or (dice.words if dice else "")
        case "xp":
            xp = creatures.xp_for(campaign, creature)
            return "" if xp is None else str(xp)
    return "" if field in creature.blank else str(getattr(creature, field))


def with_text(campaign: Campaign, creature: Creature, field: str, text: str) -> Creature:
    """The creature with a typed number. With nothing typed, the number is worked out again, or stays unknown."""
    game = campaign.rules.game
    changes: dict[str, object]
    if not text:
        changes = {"hit_dice": ""} if field == "hit_dice" else {} if field in creature.blank else {field: None}
    elif field == "hit_dice":
        if (hit_points := stat_lines.block_in(f"HD {text}").hit_points) is None:
            raise Refusal(f"“{text[:40]}” is not hit dice, such as 3+1 or ½.")
        changes = {"hit_dice": text, "hit_points": hit_points}
    elif field == "armour_class":
        changes = {field: armour.read_armour_class(game, text)}
    elif field == "attack_bonus":
        changes = {field: armour.read_attack(game, text)}
    else:
        changes = {field: text.replace(",", "") if field == "xp" else text}
    blank = [stat for stat in Stat if stat in creature.blank and not (text and stat in changes)]
    return replace_or_refuse(creature, **changes, blank=blank)
