"""Deeds: how what the party does moves the attitudes of factions and people."""

from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Encounter, Fate
from referee_screen.model.journal import Topic
from referee_screen.model.reference import to_faction, to_hex, to_person
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Hex
from referee_screen.rules.core.links import link
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.factions import progress


def attitude_after(campaign: Campaign, old: int, by: int) -> int:
    """One that the referee has set beyond the limit of deeds stays there, unless this deed brings it back."""
    limit = campaign.rules.factions.attitude_limit
    return max(min(old, -limit), min(max(old, limit), old + by))


def shift_attitude(draft: Draft, whose: Faction | Person, by: int) -> str:
    """Moves an attitude, no further than deeds can, and returns a sentence that says so."""
    old = draft.one(type(whose), whose.id).attitude
    new = attitude_after(draft, old, by)
    draft.edit(whose, attitude=new)
    name = link(draft, to_faction(whose.id) if isinstance(whose, Faction) else to_person(whose.id))
    verb = "stays at" if new == old else "rises to" if new > old else "falls to"
    return f"The attitude of {name} {verb} {f'{new:+}' if new else 0}."


def favour(draft: Draft, dice: Dice, faction: Faction | None, by: int) -> str:
    """Moves a faction's attitude and goal by a step, for a job done for it or, with -1, against it."""
    if faction is None or not draft.rules.factions.in_use:
        return ""
    attitude = shift_attitude(draft, faction, by)
    return f"{attitude} {progress.take_steps(draft, dice.unattended(), draft.one(Faction, faction.id), by)}".strip()


def react_to_killing(draft: Draft, encounter: Encounter, where: Hex) -> None:
    """Lowers a faction's attitude if its members were killed on its land, or in front of a survivor."""
    faction = draft.get(Faction, encounter.faction)
    if faction is None or not any(foe.fate is Fate.DEAD and foe.creature == 0 for foe in encounter.foes):
        return
    is_on_their_land = where.faction == faction.id
    if is_on_their_land or any(foe.fate is not Fate.DEAD for foe in encounter.foes):
        why = "It was on their land." if is_on_their_land else "Somebody lived to tell of it."
        title = f"Word of the killing reaches {link(draft, to_faction(faction.id))}"
        rival = draft.get(Faction, faction.rival)
        others = f" Their rivals are {link(draft, to_faction(rival.id))}." if rival else ""
        draft.log(Topic.FACTION, title, f"{why} {shift_attitude(draft, faction, -1)}{others}")
        whom, place = (link(draft, one, spoken=True) for one in (to_faction(faction.id), to_hex(*where.key)))
        progress.report(draft, faction, f"A party from the surface shed the blood of {whom} at {place}.")
