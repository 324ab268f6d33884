"""The party's status as the players know it: light, food and the fight."""

from collections import Counter

from referee_screen.common.formatting import HOUR, counted, duration
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import CombatSide, Encounter
from referee_screen.model.party import Light, LightSource
from referee_screen.model.ruleset import LightMethod
from referee_screen.players.view import Fight, Sighting, Supply, Turn
from referee_screen.rules.core import resource_modes
from referee_screen.rules.fights.combat import rough_state
from referee_screen.rules.fights.initiative import actors, go_words
from referee_screen.rules.supplies import hunger, light

_GUTTERING_TURNS = 2  # when light goes by the clock
GUTTERING_REACH, LEAST_BRIGHT_REACH = 0.4, 0.6
_WANING_FROM = 6 * HOUR  # of light left


def light_known(campaign: Campaign, *, exactly: bool) -> Supply | None:
    lit, party, method = light.lit_lights(campaign), campaign.party, resource_modes.light_method(campaign)
    dark = light.is_dark(campaign)
    if party.in_town or not (lit or dark):
        return None
    low = all(is_guttering(campaign, one) for one in lit)
    words = "Dark" if dark else "Guttering" if low else "Bright"
    minutes = light.minutes_of_light(campaign) if exactly else None
    if minutes is None:
        return Supply(words, low=low, out=dark)
    oil = counted(party.lumens, "lumen") if method is LightMethod.LUMENS else counted(party.flasks, "flask")
    if not dark:
        words = f"{'Guttering:' if low else 'Light for'} {duration(minutes)}"
    return Supply(words, f"{oil}, {counted(party.torches, 'torch', 'torches')}", low, dark)


def lamplight(campaign: Campaign, *, exactly: bool) -> float | None:
    """How far the party's light reaches, from 0 to 1, or None where the dark does not matter.

    It tells no more than `light_known` does, so it wanes by degrees only for players who are told the hours left.
    """
    if campaign.party.in_town or not resource_modes.darkness_matters(campaign):
        return None
    if light.is_dark(campaign):
        return 0
    lit = light.lit_lights(campaign)
    if lit and all(is_guttering(campaign, one) for one in lit):
        return GUTTERING_REACH
    minutes = light.minutes_of_light(campaign) if exactly and lit else None
    share = 1 if minutes is None else min(1, minutes / _WANING_FROM)
    return round(LEAST_BRIGHT_REACH + (1 - LEAST_BRIGHT_REACH) * share, 2)


def is_guttering(campaign: Campaign, one: Light) -> bool:
    match resource_modes.light_method(campaign):
        case LightMethod.CLOCK:
            return light.minutes_in(campaign, one) <= _GUTTERING_TURNS * campaign.rules.time.turn_minutes
        case LightMethod.LUMENS if one.source is LightSource.LANTERN:
            return campaign.party.lumens <= light.lumens_a_step(campaign)
        case LightMethod.LUMENS:
            return one.steps_left == 1 < campaign.rules.light.torch_steps
        case None:
            return False
    return one.failing


def hunger_known(campaign: Campaign) -> Supply | None:
    if campaign.rules.resources.food.is_counted:
        rations = campaign.party.rations
        return Supply(counted(rations, "ration"), low=rations < len(campaign.people))
    if not resource_modes.hunger_has_stages(campaign) or campaign.party.in_town:
        return None
    now, left = hunger.stretch_now(campaign), hunger.minutes_left(campaign)
    return Supply(now.stage.name, "" if left is None else f"{left // HOUR:,} h left", low=now.number > 0)


def fight_known(campaign: Campaign) -> Fight | None:
    encounter = campaign.encounter
    if encounter is None or not (encounter.round or encounter.shown):
        return None
    order: list[Turn] = []
    up = 0
    for index, go in enumerate(encounter.order if encounter.round else ()):
        if index != encounter.up and not actors(campaign, encounter, go):
            continue
        foe = encounter.foe(go.who) if go.who and encounter.shows(go.who) else None
        words = go_words(campaign, encounter, go, for_players=True)
        turn = Turn(words, go.side is not CombatSide.FOES, rough_state(foe) if foe else "")
        # Unshown foes who act one after another are one line, so that the lines do not count them.
        if foe or (encounter.shown and go.who is None) or turn.ours or order[-1:] != [turn]:
            order.append(turn)
        if index == encounter.up:
            up = len(order) - 1
    return Fight(encounter.round, tuple(order), up, _sightings(encounter.as_shown) if encounter.shown else ())


def _sightings(encounter: Encounter) -> tuple[Sighting, ...]:
    sightings = []
    for which, creature in enumerate(encounter.creatures):
        states = Counter(rough_state(foe) for foe in encounter.foes if foe.creature == which)
        if (count := states.total()) == 1:
            sightings.append(Sighting(creature.name, next(iter(states))))
        elif count:
            said = ", ".join(f"{number} {state}" for state, number in states.most_common())
            sightings.append(Sighting(creature.called(count), said))
    return tuple(sightings)
