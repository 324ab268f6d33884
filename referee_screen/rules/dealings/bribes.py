"""Coin given to those whom the party has met."""

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.creature import Bait
from referee_screen.model.encounters.encounter import HOSTILE, Aspect, Encounter
from referee_screen.model.journal import Topic
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.payments import pay
from referee_screen.rules.core.resource_modes import tracks_coin
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.dealings import talk
from referee_screen.rules.encounters import encounter_parts, meetings


def might_take_a_bribe(campaign: Campaign, encounter: Encounter) -> bool:
    """True if the party has coin, and they care for it or can be talked to."""
    creature = encounter.creatures[0]
    return bool(tracks_coin(campaign) and campaign.party.purse) and (
        creature.thinking or creature.stops_for is Bait.COIN or talk.can_talk(campaign)
    )


def reaction_once_bribed(encounter: Encounter) -> str:
    """One step friendlier than now."""
    return "unsure" if encounter.parts[Aspect.REACTION].words == HOSTILE else "friendly"


class Bribe(Action):
    """Pays them from the purse. Whether the sum is enough is for the referee to say, by accepting it."""

    coin: int


@rule("bribe")
def bribe(draft: Draft, action: Bribe, dice: Dice) -> None:
    encounter = meetings.current_encounter(draft)
    if action.coin < 1:
        raise Refusal("Say how much they are given.")
    draft.name_act(f"bribe {encounter.title}")
    paid, reaction = pay(draft, action, action.coin, "The bribe"), reaction_once_bribed(encounter)
    draft.put(encounter_parts.with_ruling(encounter, Aspect.REACTION, reaction, "the bribe"))
    title = f"The party bribes {encounter.title}{paid}"
    told = f"The party pays a bribe{paid.replace(' for ', ' of ')}."
    draft.log(Topic.ENCOUNTER, title, f"The reaction is now {reaction}.", player_text=told)
