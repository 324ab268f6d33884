"""The demo: an expedition, a fortnight in town and the start of another, played through the real rules."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from pydantic import JsonValue

from referee_screen.engine.engine import Engine
from referee_screen.engine.new import make_folder, new_records
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Unit
from referee_screen.model.encounters.encounter import Aspect, Encounter, Spoils
from referee_screen.model.reference import to_hex, to_person
from referee_screen.model.rolls import Answer
from referee_screen.model.story.people import Person
from referee_screen.model.world import Hex, Structure
from referee_screen.rules.core.action import Action
from referee_screen.rules.dealings import promises, talk
from referee_screen.rules.encounters import encounter_edits
from referee_screen.rules.factions import news
from referee_screen.rules.fights import attacks, combat, initiative
from referee_screen.rules.indoors import doorways, looting, rooms
from referee_screen.rules.items import carrying, sharing, treasure
from referee_screen.rules.party import characters
from referee_screen.rules.people import leads
from referee_screen.rules.referee import rulings, sessions
from referee_screen.rules.supplies import meals, timers
from referee_screen.rules.time import activities, camp
from referee_screen.rules.town import days, shop, town
from referee_screen.rules.travel import costs, departure
from referee_screen.rules.travel.waiting import Wait
from referee_screen.storage.folders import demo_file
from referee_screen.storage.store import Store

SEED = 14
PARTY: dict[str, dict[str, JsonValue]] = {
    "Brakka": {"ancestry": "dwarf", "character_class": "fighter", "good_at": "reading stonework"},
    "Ilse": {"character_class": "magic-user", "good_at": "dead languages"},
    "Odo": {
        "ancestry": "halfling",
        "character_class": "thief",
        "armour": "leather",
        "good_at": "locks and stew",
        "training": ["training"],  # with locks and traps
        "chef": True,
    },
    "Maud": {"character_class": "fighter", "armour": "chain", "shield": True, "good_at": "holding a door"},
}
HEXES, DAYS_IN_TOWN = 13, 14
HAUL, CACHED = 2_400, 600
MAX_ACTS = 200

IsGoal = Callable[[Hex], bool]


def demo_path() -> Path:
    """The demo campaign's file, which is made on first use and is an ordinary campaign after that."""
    path = demo_file()
    if not path.exists():
        make_folder(path.parent)
        with closing(play_demo()) as engine:
            engine.store.copy_to(path)
    return path


def play_demo(seed: int = SEED) -> Engine:
    store = Store.in_memory(new_records("The Unclosed City (demo)", list(PARTY), seed=seed))
    engine = Engine(store, lambda question: Answer(slot=question.slot, value=0))  # always rests when weary
    campaign = engine.campaign
    for character in campaign.living:
        for field, value in PARTY[character.name].items():
            engine.do(characters.EditCharacter(who=character.id, field=field, value=value))
    engine.do(rulings.SetSupply(supply="lumens", value=48))
    _play_until(engine, _has_seen_enough)
    engine.do(sessions.EndSession())
    _leave_loose_ends(engine)
    _stay_in_town(engine)
    engine.do(timers.StartTimer(name="The sluices open", count=12, unit=Unit.HOURS))
    _go_to(
        engine, lambda hex_: hex_.place != CENTRE and len(hex_.known_exits) >= 3 and bool(_neighbours(campaign, hex_))
    )
    engine.do(timers.StartTimer(name="Bless", count=5, unit=Unit.BURNS, is_effect=True, public=True))
    engine.do(sessions.EndSession())  # so that it opens on the recap
    return engine


def _leave_loose_ends(engine: Engine) -> None:
    """Calls on somebody, hears what they know, makes them a promise and caches part of a haul."""
    campaign = engine.campaign
    _go_to(engine, lambda hex_: bool(_neighbours(campaign, hex_)))
    person = _neighbours(campaign, campaign.here)[0]
    engine.do(talk.Talk(person=person.id))
    for lead in leads.unheard_from(campaign, to_person(person.id))[:1]:
        engine.do(talk.HearLead(lead=lead.id))
    engine.do(promises.MakePromise(line=f"A cask of lamp oil in {DAYS_IN_TOWN + 4} days"))
    engine.do(treasure.GainTreasure(coin=HAUL, what="a tithe chest"))
    engine.do(carrying.PutDown(supply="purse", amount=CACHED))


def _stay_in_town(engine: Engine) -> None:
    """Long enough for the factions to move, and for town to hear of it."""
    _go_to(engine, lambda hex_: hex_.place == CENTRE)
    campaign = engine.campaign
    engine.do(town.GoToTown())
    engine.do(sharing.ShareTreasure(coin=campaign.party.haul, as_coin=False))
    engine.do(days.PassDays(days=DAYS_IN_TOWN))
    while campaign.agenda.activity:
        engine.do(activities.ResumeActivity())
    engine.do(news.TellNews(news=tuple(one.id for one in news.untold(campaign))))
    if night := days.minutes_to_morning(campaign):
        engine.do(Wait(minutes=night))
    engine.do(shop.TopUpSupplies())
    engine.do(town.GoDown())


def _neighbours(campaign: Campaign, hex_: Hex) -> list[Person]:
    return talk.people_at(campaign, to_hex(*hex_.key))


def _go_to(engine: Engine, is_goal: IsGoal) -> None:
    """Walks to the nearest such hex."""
    _play_until(engine, lambda campaign: is_goal(campaign.here) and not _is_busy(campaign), is_goal)


def _play_until(engine: Engine, is_done: Callable[[Campaign], bool], is_goal: IsGoal | None = None) -> None:
    for _ in range(MAX_ACTS):
        if is_done(engine.campaign):
            return
        engine.do(_next_act(engine.campaign, is_goal))


def _has_been_indoors(campaign: Campaign) -> bool:
    return any(one.visited is not None for one in campaign.keyed(Structure).values())


def _has_eaten(campaign: Campaign) -> bool:
    return any(one.xp for one in campaign.living)


def _has_seen_enough(campaign: Campaign) -> bool:
    hexes = [hex_ for hex_ in campaign.known_hexes() if hex_.level == 1]
    mapped = any(hex_.terrain is Terrain.MAZE and hex_.known is Known.EXPLORED for hex_ in hexes)
    return len(hexes) >= HEXES and mapped and _has_eaten(campaign) and _has_been_indoors(campaign)


def _is_busy(campaign: Campaign) -> bool:
    return bool(campaign.encounter or campaign.agenda.activity or campaign.get(Spoils) or campaign.structure)


def _next_act(campaign: Campaign, is_goal: IsGoal | None) -> Action:
    if encounter := campaign.encounter:
        return _in_an_encounter(campaign, encounter)
    if spoils := campaign.get(Spoils):
        return meals.Butcher(chef=meals.chefs(campaign)[0].id) if spoils.carcass else treasure.GainTreasure()
    if campaign.agenda.activity:
        return activities.ResumeActivity()
    if structure := campaign.structure:
        return _indoors(structure, campaign.party.room)
    if (at_hand := rooms.sites_at_hand(campaign)) and not _has_been_indoors(campaign):
        return rooms.EnterSite(site=at_hand[0].number, anyway=True)
    if departure.barring_site(campaign):
        return departure.WaveAside()
    here, direction = campaign.here, _first_step(campaign, is_goal)
    if here.unmapped or (here.known is Known.SEEN and not _has_been_indoors(campaign)):
        return camp.MakeCamp() if costs.travel_cost(campaign).forced else departure.ExploreHere()
    if direction is None or costs.travel_cost(campaign, direction).forced:
        return camp.MakeCamp()
    return departure.Move(direction=direction)


def _in_an_encounter(campaign: Campaign, encounter: Encounter) -> Action:
    """The next action in an encounter. The party fights only until it has had one meal, and only weak game."""
    beast, go = encounter.creatures[0], encounter.go
    is_game = beast.edible and not (beast.thinking or beast.taint) and sum(foe.max_hp for foe in encounter.foes) <= 30
    is_wanted = is_game and encounter.parts[Aspect.REACTION].words != "friendly" and not _has_eaten(campaign)
    if not encounter.shown:
        return encounter_edits.ShowCreature()
    if not (is_wanted and encounter.standing and initiative.fighters(campaign)):
        return combat.EndEncounter()
    waiting = [who for who in initiative.actors(campaign, encounter, go) if who not in encounter.acted] if go else []
    if not waiting:
        return initiative.NextGo()
    front = max(initiative.fighters(campaign), key=lambda one: one.hp)
    return attacks.Attack(attacker=waiting[0], target=encounter.standing[0].id if waiting[0] > 0 else front.id)


def _indoors(structure: Structure, number: int) -> Action:
    room = structure.room(number)
    if room and (room.treasure or room.artifact):
        return looting.Loot(room=number)
    unseen = {room.number for room in structure.rooms if not room.seen}
    for door in doorways.doors_from(structure, number) if len(structure.rooms) - len(unseen) < 4 else ():
        if door.beyond(number) in unseen and not doorways.is_locked(structure, door):
            return rooms.GoToRoom(door=door.number)
    return rooms.GoToRoom(anyway=True)


def _first_step(campaign: Campaign, is_goal: IsGoal | None) -> Direction | None:
    """Towards the nearest goal or, with none, the nearest hex not yet entered or mapped, close to the borehole."""
    level, start = campaign.party.level, campaign.party.place
    first_step: dict[Place, Direction | None] = {start: None}
    frontier = [start]
    for place in frontier:
        hex_ = campaign.hex(level, place)
        is_unknown = hex_ is None or hex_.known is Known.ROLLED or bool(hex_.unmapped and place != start)
        if (hex_ and is_goal(hex_)) if is_goal else is_unknown:
            return first_step[place]
        if hex_ is None:
            continue
        for direction in sorted(DIRECTIONS, key=lambda side: hex_.place.beyond(side).distance(CENTRE)):
            beyond = place.beyond(direction)
            if hex_.sides[direction].can_be_walked and beyond not in first_step:
                first_step[beyond] = direction if place == start else first_step[place]
                frontier.append(beyond)
    return None
