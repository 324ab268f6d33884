"""Meeting creatures: sizing them up, talking, fighting and fleeing, and what becomes of the fallen."""

from collections.abc import Callable
from random import Random

from playtest import dealing
from playtest.appraisal import mean
from playtest.delve import Delve
from referee_screen.common.formatting import DAY
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import Encounter, Spoils
from referee_screen.model.options import Ability
from referee_screen.model.party import Character
from referee_screen.model.story.plots import Errand
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import party_place
from referee_screen.rules.dealings import talk
from referee_screen.rules.encounters import encounter_edits, encounter_parts, meetings, survivors
from referee_screen.rules.fights import attacks, combat, escapes, initiative
from referee_screen.rules.items.treasure import GainTreasure
from referee_screen.rules.party import scores
from referee_screen.rules.party.characters import EditCharacter, SetDead
from referee_screen.rules.people import leads
from referee_screen.rules.sheets import classes
from referee_screen.rules.supplies import hunger, meals
from referee_screen.rules.travel import flight

PICKS_A_FIGHT, STANDS = 0.25, 0.5  # the most of its hit points that the party expects a fight to cost
MOST_ROUNDS = 30


def _blow(needs: int, weapon: str, armour: str) -> float:
    """Roughly what one attack deals on average. Armour never stops it all."""
    return min(1, max(0.05, (21 - needs) / 20)) * max(mean(weapon) / 5, mean(weapon) - mean(armour), 0.1)


def danger(campaign: Campaign, encounter: Encounter) -> float:
    """The share of the party's hit points that winning looks like costing. The foes' rolled hit points are unknown."""
    ours, rules = initiative.fighters(campaign), campaign.rules.combat
    cost = rounds = 0.0
    for foe in encounter.standing if ours else ():
        kind = encounter.creature_of(foe)
        hit_points = mean(kind.hit_points) * {"unhurt": 1, "hurt": 0.75}.get(combat.rough_state(foe), 0.25)
        dealt = sum(
            _blow(classes.target_number(campaign, one) + kind.avoidance, one.weapon or rules.usual_weapon, kind.armour)
            for one in ours
        )
        taken = (
            _blow(kind.target_number + one.shield, kind.damage, rules.armour_dice.get(one.armour, "")) for one in ours
        )
        rounds += hit_points / dealt  # they are cut down one at a time, and each strikes until then
        cost += rounds * sum(taken) / len(ours)
    return cost / max(1, sum(one.hp for one in ours))


def play_go(campaign: Campaign, do: Callable[[Action], object], luck: Random) -> None:
    """Has all whose go it is attack: the party at the worst hurt foe, and the foes at anybody standing."""
    encounter = meetings.current_encounter(campaign)
    for who in initiative.actors(campaign, encounter, encounter.go) if encounter.go else ():
        foes, ours = meetings.current_encounter(campaign).standing, initiative.fighters(campaign)
        striker = next((one for one in (ours if who > 0 else foes) if one.id == who), None)
        if foes and ours and striker and not survivors.is_helpless(campaign, striker):
            target = min(foes, key=lambda foe: foe.hp >= foe.max_hp).id if who > 0 else luck.choice(ours).id
            do(attacks.Attack(attacker=who, target=target))


def is_decided(campaign: Campaign) -> bool:
    return not (meetings.current_encounter(campaign).standing and initiative.fighters(campaign))


def pulls_through(campaign: Campaign, who: Character, luck: Random) -> bool:
    """The referee's ruling on 0 hit points, which the rules leave open: a Constitution check, or death."""
    return luck.randint(1, 20) <= who.scores.get(scores.score_for(campaign, Ability.PHYSICAL_FORCE_DEFENCE), 10)


def meet(delve: Delve) -> bool:
    campaign = delve.campaign
    if (encounter := campaign.encounter) is None:
        return False
    delve.do(encounter_edits.ShowCreature())
    is_a_target = _is_to_be_cleared(campaign, encounter)
    if not encounter.is_hostile and not is_a_target and talk.can_talk(campaign):
        dealing.converse(delve, None)
    if (encounter := campaign.encounter) is None:
        return True
    is_prey = not encounter.creatures[0].thinking and (
        _guards_treasure(campaign, encounter) or _is_food(campaign, encounter)
    )
    if encounter.is_hostile or ((is_a_target or is_prey) and danger(campaign, encounter) <= PICKS_A_FIGHT):
        _fight(delve)
    else:
        delve.do(combat.EndEncounter())
    return True


def _is_to_be_cleared(campaign: Campaign, encounter: Encounter) -> bool:
    jobs = (lead for lead in leads.open_leads(campaign) if lead.errand is Errand.CLEAR)
    return encounter.waited is not None and any(lead.target == party_place(campaign) for lead in jobs)


def _guards_treasure(campaign: Campaign, encounter: Encounter) -> bool:
    room = campaign.structure.room(encounter.room) if campaign.structure else None
    return bool(room and (room.treasure or room.artifact))


def _is_food(campaign: Campaign, encounter: Encounter) -> bool:
    return encounter.creatures[0].edible and hunger.stretch_now(campaign).number > 0


def _fight(delve: Delve) -> None:
    """Fights round by round. Before each, unless it has been surprised, the party may think better of it."""
    campaign, came_to_blows = delve.campaign, False
    for _ in range(MOST_ROUNDS):
        if (encounter := campaign.encounter) is None or is_decided(campaign):
            break
        is_surprised = not encounter.round and encounter_parts.surprises(encounter) == (True, False)
        if is_surprised or danger(campaign, encounter) <= STANDS or not _flee(delve, encounter):
            delve.do(initiative.NextGo(whole_round=True))
        while (encounter := campaign.encounter) and encounter.round and not is_decided(campaign):
            came_to_blows = True
            play_go(campaign, delve.do, delve.luck)
            later = (
                initiative.actors(campaign, campaign.encounter or encounter, go)
                for go in encounter.order[encounter.up + 1 :]
            )
            if not any(later) or is_decided(campaign):
                break
            delve.do(initiative.NextGo())
    delve.figures.fights += came_to_blows
    if campaign.encounter and not initiative.fighters(campaign):
        _lose_everybody(delve)
    if campaign.encounter:
        delve.do(combat.EndEncounter())


def _flee(delve: Delve, encounter: Encounter) -> bool:
    """Runs, dropping oil or coin if they would stop for it. False if there is no way to run."""
    campaign, place = delve.campaign, party_place(delve.campaign)
    doors = [door for door in flight.doors_to_flee_by(campaign) if flight.is_passable(campaign, door)]
    if (flight.is_indoors(campaign) and not doors) or escapes.must_be_dragged(campaign) == campaign.present:
        return False
    # Driven from the same room twice, it tries running past them, which may be the only way home.
    door = doors[delve.this_trip["fled", place] // 2 % len(doors)].number if doors else None
    drops = [drop for drop in escapes.wanted_drops(campaign, escapes.pursuers(campaign, encounter)) if drop.supply]
    delve.this_trip["fled", place] += 1
    delve.figures.flights += 1
    return delve.do(flight.Flee(door=door, drop=next(iter(drops), None)))


def _lose_everybody(delve: Delve) -> None:
    for one in delve.campaign.living:
        delve.do(SetDead(who=one.id, dead=True))


def tend_the_fallen(delve: Delve) -> bool:
    """Rules on whoever is at 0 hit points, and wakes or frees the helpless."""
    campaign = delve.campaign
    helpless = [one for one in campaign.living if survivors.is_helpless(campaign, one)]
    for one in helpless:
        if one.hp > 0:
            delve.do(EditCharacter(who=one.id, field="conditions", value=[]))
        elif pulls_through(campaign, one, delve.luck):
            delve.do(EditCharacter(who=one.id, field="hp", value=1))
        else:
            delve.do(SetDead(who=one.id, dead=True))
    return bool(helpless)


def take_spoils(delve: Delve) -> bool:
    campaign, spoils = delve.campaign, delve.campaign.get(Spoils)
    if spoils and spoils.coin:
        return delve.do(GainTreasure())
    if spoils and spoils.carcass and not spoils.carcass.creature.thinking and campaign.hunger.minutes >= DAY:
        return delve.do(meals.Butcher())
    return False
