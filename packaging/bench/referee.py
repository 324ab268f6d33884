"""A referee who keeps the party alive and walking into new hexes, whatever the dice bring."""

from referee_screen.common.errors import Refusal
from referee_screen.engine.engine import Engine
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known, Terrain
from referee_screen.model.activity import ActivityKind, WhenWeary
from referee_screen.model.campaign import Campaign
from referee_screen.model.party import Character, Light
from referee_screen.model.world import Level
from referee_screen.rules.core.action import Action
from referee_screen.rules.fights import combat
from referee_screen.rules.indoors import doorways, rooms
from referee_screen.rules.party import characters
from referee_screen.rules.referee import rulings
from referee_screen.rules.supplies import hunger, light, meals
from referee_screen.rules.time import activities, camp
from referee_screen.rules.travel import costs, departure
from referee_screen.rules.travel.waiting import TakeTurns
from referee_screen.rules.world.levels import NewLevel

MAX_CHORES = 500
TURNS_TO_A_MOVE = 3
_WALLS = {"north": Direction.N, "west": Direction.SW, "south": Direction.S, "east": Direction.SE}  # by their keys


def acts_done(engine: Engine) -> int:
    latest = engine.store.latest_act()
    return latest.id if latest else 0


def play_until(engine: Engine, acts: int) -> None:
    while acts_done(engine) < acts:
        engine.do(departure.Move(direction=clear_the_way(engine)))
        for _ in range(TURNS_TO_A_MOVE):
            clear_the_way(engine)
            engine.do(TakeTurns())


def clear_the_way(engine: Engine) -> Direction:
    """Does whatever must come before the next turn or move, and gives the way to go."""
    campaign = engine.campaign
    for _ in range(MAX_CHORES):
        if question := campaign.question:
            engine.answer(0 if question.options else None)
        elif isinstance(step := _upkeep(campaign) or _next_step(campaign), Direction):
            return step
        else:
            engine.do(step)
    raise RuntimeError(f"The party is stuck in {campaign.here.place.label}, after “{engine.undo_name}”.")


def come_to_a_door(engine: Engine) -> Direction:
    """Brings the party to a door that it has not used and can pass, and gives the way whose key goes through it."""
    campaign = engine.campaign
    for _ in range(MAX_CHORES):
        if question := campaign.question:
            engine.answer(0 if question.options else None)
        elif chore := _upkeep(campaign):
            engine.do(chore)
        elif campaign.agenda.activity:
            engine.do(activities.ResumeActivity())
        elif campaign.structure:
            if (side := _new_door(engine)) is not None:
                return side
            engine.do(departure.PutParty(level=campaign.party.level, place=campaign.party.place))
        elif site := next((one for one in rooms.sites_at_hand(campaign) if not one.entered), None):
            engine.do(rooms.EnterSite(site=site.number, anyway=True))
        else:
            engine.do(departure.Move(direction=clear_the_way(engine)))
    raise RuntimeError(f"The party found no door near {campaign.here.place.label}.")


def _new_door(engine: Engine) -> Direction | None:
    structure, room = engine.campaign.structure, engine.campaign.party.room
    assert structure is not None
    unused = [door for door in doorways.doors_from(structure, room) if door.number not in structure.doors_used]
    for wall, side in _WALLS.items():
        if door := next((one for one in unused if doorways.direction_of(structure, one, room) == wall), None):
            try:
                engine.prepare(rooms.GoToRoom(door=door.number))
            except Refusal:
                continue
            return side
    return None


def _upkeep(campaign: Campaign) -> Action | None:
    # With a question in the way, the work of a move would fall to the answer, which is not timed.
    if campaign.orders.when_weary is not WhenWeary.REST:
        return rulings.GiveOrders(when_weary=WhenWeary.REST)
    if campaign.encounter and campaign.encounter.round:
        return combat.EndEncounter()
    if hunger.stretch_now(campaign).number:
        return meals.EatFind()
    if fallen := next((one for one in campaign.all(Character) if one.dead), None):
        return characters.SetDead(who=fallen.id, dead=False)
    if campaign.party.lumens < 10:
        return rulings.SetSupply(supply="lumens", value=200)
    if light.is_dark(campaign) and not campaign.agenda.activity:
        unlit = (one for one in campaign.all(Light) if not one.lit and light.can_burn(campaign, one))
        return next((light.SetLit(light=one.id, lit=True) for one in unlit), None)
    return None


def _next_step(campaign: Campaign) -> Action | Direction:
    if activity := campaign.agenda.activity:
        # An exit's key also resumes a journey that way.
        return (
            activity.side
            if activity.kind is ActivityKind.JOURNEY and activity.side is not None
            else activities.ResumeActivity()
        )
    if campaign.structure:
        return departure.PutParty(level=campaign.party.level, place=campaign.party.place)
    if departure.barring_site(campaign):
        return departure.WaveAside()
    side = _towards_the_unknown(campaign)
    if side is None:
        return _elsewhere(campaign)
    if side not in costs.ways_out(campaign):
        return camp.MakeCamp() if costs.travel_cost(campaign).forced else departure.ExploreHere()
    if costs.travel_cost(campaign, side).forced and campaign.party.points_spent:
        return camp.MakeCamp()
    return side


def _towards_the_unknown(campaign: Campaign) -> Direction | None:
    level, start = campaign.party.level, campaign.party.place
    first_step: dict[Place, Direction | None] = {start: None}
    frontier = [start]
    for place in frontier:
        hex_ = campaign.hex(level, place)
        if hex_ is None or hex_.known is Known.ROLLED:
            return first_step[place]
        for side in DIRECTIONS:
            if hex_.sides[side].can_be_walked and (beyond := place.beyond(side)) not in first_step:
                first_step[beyond] = side if place == start else first_step[place]
                frontier.append(beyond)
    return None


def _elsewhere(campaign: Campaign) -> Action:
    """For a party that has been everywhere it can walk to: another part of the level, or else the next level."""
    level, here = campaign.one(Level, campaign.party.level), campaign.party.place
    for place in sorted(level.places(), key=here.distance):
        hex_ = campaign.hex(level.number, place)
        if hex_ is None or (hex_.known is Known.ROLLED and hex_.terrain is not Terrain.ROCK):
            return departure.PutParty(level=level.number, place=place)
    if campaign.get(Level, level.number + 1) is None:
        return NewLevel(extent=level.extent)
    return departure.PutParty(level=level.number + 1, place=CENTRE)
