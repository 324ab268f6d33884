"""Arms and armour: what one of those that town sells does to a character's sheet."""

from collections.abc import Iterable

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.party import Character
from referee_screen.model.ruleset.downtime import Armament


def armament_named(campaign: Campaign, name: str) -> Armament | None:
    rules = campaign.rules.downtime
    return next((one for one in rules.arms if rules.in_use and one.name.casefold() == name.casefold()), None)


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
