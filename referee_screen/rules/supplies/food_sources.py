"""Where a meal can be bought or stolen, and what comes of being caught stealing one."""

from referee_screen.common.errors import Refusal
from referee_screen.hexes.terms import Terrain
from referee_screen.model.activity import PendingKind, Scale
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import HOSTILE, Aspect, Encounter, EncounterPart
from referee_screen.model.journal import Topic, Weight
from referee_screen.model.party import Character
from referee_screen.model.reference import to_hex
from referee_screen.model.world import Faction
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.interrupts import add_pending_step
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.party import scores
from referee_screen.rules.sheets.saves import AVERAGE_SCORE

_SEATS = (Terrain.NEIGHBORHOOD, Terrain.UNIQUE)


def needs_a_source(campaign: Campaign) -> bool:
    rules = campaign.rules.privation
    return rules.in_use and rules.food_needs_a_source


def folk_with_food(campaign: Campaign) -> Encounter | None:
    """The encounter under way, if it is with thinking folk who are not hostile."""
    encounter = campaign.encounter
    if encounter is None or encounter.is_hostile:
        return None
    return encounter if any(encounter.creature_of(foe).thinking for foe in encounter.standing) else None


def has_source(campaign: Campaign) -> bool:
    """True if there is a seller at hand: town, thinking folk, a market, or the seat of a faction."""
    here = campaign.here
    holder = campaign.get(Faction, here.faction)
    is_its_own_seat = holder is not None and holder.seat == to_hex(*here.key)
    is_a_seat = is_its_own_seat or (here.faction is not None and here.terrain in _SEATS)
    is_a_market = here.art in campaign.rules.privation.markets
    return campaign.party.in_town or is_a_seat or is_a_market or folk_with_food(campaign) is not None


def refuse_without_a_source(campaign: Campaign, action: Action, deed: str) -> None:
    if needs_a_source(campaign) and not has_source(campaign):
        action.refuse_unless_overridden(
            f"There is nobody here to {deed} a meal from. "
            "That needs thinking folk who are not hostile, a market, or a faction’s seat."
        )


def best_thief(campaign: Campaign) -> Character | None:
    score = scores.score_for(campaign, campaign.rules.privation.stealing_check)
    able = [one for one in campaign.people if one in campaign.present and not campaign.is_down(one)]
    return max(able, key=lambda one: one.scores.get(score, AVERAGE_SCORE), default=None)


def steals_unseen(draft: Draft, dice: Dice) -> bool:
    """Rolls the best thief's check. On a failure the folk turn hostile or, with none about, the hazard die is due."""
    thief = best_thief(draft)
    if thief is None:
        raise Refusal("Nobody is able to steal.")
    if scores.passes(draft, dice, thief.id, draft.rules.privation.stealing_check):
        return True
    text = "There is no meal."
    if folk := folk_with_food(draft):
        angered = EncounterPart(words=HOSTILE, why="the theft", dice=draft.rules.encounters.reaction_dice)
        draft.put(folk.with_aspect(Aspect.REACTION, angered))
        text = "There is no meal, and the reaction is now hostile."
    elif not draft.party.in_town:
        add_pending_step(draft, PendingKind.HAZARD_ROLL, Scale.TURNS)
        text = "There is no meal, and the outcry brings a roll of the die."
    draft.log_public_title(Topic.HUNGER, f"{thief.name} is caught stealing food", text, weight=Weight.ALERT)
    return False
