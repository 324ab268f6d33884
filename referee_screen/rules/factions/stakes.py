"""What the factions have at stake in a hex or an encounter, and how they stand with the party, for the referee."""

from referee_screen.common.formatting import capitalised
from referee_screen.hexes.grid import Direction, Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Encounter
from referee_screen.model.story.plots import Aim
from referee_screen.model.things.item import Item
from referee_screen.model.world import Faction
from referee_screen.model.world.factions import Goal
from referee_screen.rules.core.links import in_a_sentence
from referee_screen.rules.core.references import name_of
from referee_screen.rules.factions import aims
from referee_screen.rules.people import blanks


def goals_at(campaign: Campaign, hex_key: tuple[int, Place]) -> list[tuple[Faction, Goal]]:
    """The goals whose target is in this hex, each with its faction."""
    factions = campaign.keyed(Faction).values() if campaign.rules.factions.in_use else ()
    return [(one, one.goal) for one in factions if one.goal and one.goal.target.hex_key == hex_key]


def is_the_quarry(encounter: Encounter, goal: Goal) -> bool:
    """True if these are the creatures that the goal is to drive out, and not others that have wandered by."""
    names = (encounter.waited.name, encounter.creatures[0].name) if encounter.waited and not encounter.room else ()
    return goal.aim is Aim.DRIVE_OUT and goal.foe.casefold() in map(str.casefold, names)


def is_the_gang(encounter: Encounter, faction: Faction) -> bool:
    """True if these are the people whom the faction has sent to work at its goal."""
    return encounter.waited is not None and encounter.waited.faction == faction.id


def signed(attitude: int) -> str:
    return f"{attitude:+}" if attitude else "0"


def standing_words(campaign: Campaign, faction: Faction) -> str:
    """Such as "the Rates Office (attitude -1), rivals of the Evacuees"."""
    rival = campaign.get(Faction, faction.rival) if campaign.rules.factions.in_use else None
    attitude = f" (attitude {faction.attitude:+})" if faction.attitude else ""
    return f"{in_a_sentence(faction.name)}{attitude}{f', rivals of {in_a_sentence(rival.name)}' if rival else ''}"


def _wish(campaign: Campaign, goal: Goal) -> str:
    match goal.aim:
        case Aim.TAKE:
            return "to take this hex"
        case Aim.DRIVE_OUT:
            return f"the {blanks.foes_name(campaign, goal.foe, '2')} driven out" if goal.foe else "this hex cleared"
        case Aim.OPEN | Aim.BLOCK:
            return f"the way {Direction(goal.target.number).words} {'opened' if goal.aim is Aim.OPEN else 'blocked'}"
        case Aim.SEIZE:
            return f"“{campaign.one(Item, goal.thing).name}”, from {in_a_sentence(name_of(campaign, goal.target))}"
        case Aim.RUIN:
            return f"to ruin {goal.asset} here"
        case Aim.BUILD:
            return f"to gain {goal.asset} here"


def hex_stakes(campaign: Campaign, hex_key: tuple[int, Place]) -> list[str]:
    """A sentence for each faction that wants something of this hex."""
    return [
        f"{capitalised(faction.name)} want {_wish(campaign, goal)}."
        for faction, goal in goals_at(campaign, hex_key)
        if aims.is_possible(campaign, faction, goal)
    ]


def encounter_stakes(campaign: Campaign, encounter: Encounter) -> str:
    """Whose people these are, and whose goal depends on them."""
    theirs = campaign.get(Faction, encounter.faction)
    said = [f"Of {standing_words(campaign, theirs)}."] if theirs else []
    for faction, goal in goals_at(campaign, campaign.here.key):
        if is_the_quarry(encounter, goal):
            said.append(f"{capitalised(faction.name)} want them driven out.")
        elif is_the_gang(encounter, faction):
            said.append("Driving them off sets their goal back.")
    return " ".join(said)
