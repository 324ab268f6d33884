"""A campaign's twin, in which all that the players cannot know is different."""

from dataclasses import replace

from referee_screen.floors.plan import MAX_FLOORS, WITHOUT_A_LEAF, Chamber, DoorKind, Furniture
from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.clock import Timer, Unit
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.encounters.encounter import CombatSide, Encounter, Foe, Go
from referee_screen.model.encounters.hazard import Hazard, Stalker
from referee_screen.model.party import Character
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.model.reference import to_hex
from referee_screen.model.story.leads import Lead, Truth
from referee_screen.model.story.news import News
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.story.plots import Aim, Finding
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import (
    Faction,
    Floor,
    Hex,
    HexCourse,
    Level,
    Note,
    Prepared,
    Region,
    Room,
    Site,
    Structure,
)
from referee_screen.model.world.factions import Goal
from referee_screen.players.hex_map import known_levels

MARKER = "Xyzzy"
WAITING = Prepared(name=MARKER, count=3, text=MARKER)
LIKE_A_WALL = (Side.WALL, Side.SECRET, Side.ONE_WAY_IN)


def with_other_secrets(campaign, rng):
    changed = (_CHANGES.get(type(one), _same)(campaign, one, rng) for one in campaign.records())
    return Campaign([*filter(None, changed), *_more(campaign, rng)])


def _same(campaign, record, rng):
    return record


def secretly_named(thing, name=MARKER):
    """The thing under a name that the referee has typed. The players go on calling it what they did."""
    return thing.replace(name=name).with_name_hidden(thing)


def _unknown_hex(level, place, rng):
    sides = [rng.choice(list(Side)) for _ in DIRECTIONS]
    hex_ = Hex(level=level, place=place, terrain=rng.choice(list(Terrain)), sides=sides, name=MARKER, label=MARKER)
    return hex_.replace(art="lake", courses=[HexCourse(kind=kind, sides=DIRECTIONS) for kind in CourseKind])


def _courses(hex_, sides):
    """A road and rails run through every side that the players take for a wall, and all over an unmapped maze."""
    hidden = [one for one in DIRECTIONS if hex_.is_unmapped_maze or sides[one] in LIKE_A_WALL]
    for kind in CourseKind:
        if ways := sorted({*hex_.course_sides(kind), *(hidden if kind.keeps_to_ways else ())}):
            yield HexCourse(kind=kind, sides=ways, drawn=True)


def _side(campaign, hex_, direction, rng):
    side, beyond = hex_.believed_sides[direction], campaign.hex(hex_.level, hex_.place.beyond(direction))
    if hex_.is_unmapped_maze and direction not in (*hex_.mapped, *hex_.ways_in):
        return rng.choice(list(Side))
    if side in (Side.OPEN, Side.ONE_WAY_OUT) and (beyond is None or beyond.known is Known.ROLLED):
        return rng.choice((Side.OPEN, Side.ONE_WAY_OUT))
    return rng.choice(LIKE_A_WALL) if side in LIKE_A_WALL else side


def _hex(campaign, hex_, rng):
    if hex_.known is Known.ROLLED and hex_ != campaign.here:
        return _unknown_hex(hex_.level, hex_.place, rng) if rng.random() < 0.8 else None
    found = [site for site in hex_.sites if site in hex_.known_sites]
    sites = [secretly_named(site) if site.entered else site.replace(name=MARKER, cover_name=MARKER) for site in found]
    sites = [site.replace(read_aloud=MARKER) for site in sites]
    sites.insert(0, Site(number=99, kind="vault", name=MARKER, side=rng.choice(DIRECTIONS), hidden=True))
    named = hex_.replace(name=MARKER, cover_name=MARKER) if hex_.known is Known.ROLLED else secretly_named(hex_)
    sides = [_side(campaign, hex_, direction, rng) for direction in DIRECTIONS]
    # Out of sight, a faction has blocked or opened two of them.
    changed = [] if hex_ == campaign.here and not campaign.party.in_town else rng.sample(DIRECTIONS, 2)
    return named.replace(
        sides=[rng.choice((Side.OPEN, Side.BLOCKED)) if one in changed else sides[one] for one in DIRECTIONS],
        remembered=[{"direction": one, "side": sides[one]} for one in changed],
        sites=sites,
        courses=list(_courses(hex_, sides)),
        stairs=hex_.stairs if hex_.known is Known.EXPLORED else () if hex_.stairs else (hex_.level + 1,),
        label=hex_.label if hex_.label_shown else MARKER,
        read_aloud=MARKER,
        local_effects=MARKER,
        prepared=WAITING,
        faction=9001,
        locked=not hex_.locked,
        rolled_from=rng.choice(DIRECTIONS),
    )


def _level(campaign, level, rng):
    is_known = level.number in (*known_levels(campaign), campaign.party.level)
    named = secretly_named(level) if is_known else level.replace(name=MARKER, cover_name=MARKER)
    return named.replace(encounters=MARKER, extent={"radius": 40})


def _door(structure, door, rng):
    if door.number not in structure.doors_seen:
        return replace(door, way=rng.choice(list(DoorKind)))
    untried = door.number not in (*structure.doors_used, *structure.doors_opened)
    if untried and door.way not in WITHOUT_A_LEAF:
        return replace(door, way=rng.choice((DoorKind.DOOR, DoorKind.LOCKED, DoorKind.SECRET, DoorKind.ONE_WAY)))
    return door


def _unseen_chamber(chamber, rng):
    x, y = far = 150 + chamber.number // 500, 100 + chamber.number % 500
    return replace(
        chamber,
        squares=(*chamber.squares, far),
        furniture=(rng.choice(list(Furniture)),),
        outline=(((0, 0), (x, y), (0, y)),),
        columns=(far,),
        water=(far,),
    )


def _structure(campaign, structure, rng):
    seen = {room.number for room in structure.rooms if room.seen}
    attic = Chamber(9000, ((0, 0),), floor=MAX_FLOORS - 1)
    chambers = (*(one if one.number in seen else _unseen_chamber(one, rng) for one in structure.plan.chambers), attic)
    doors = tuple(_door(structure, door, rng) for door in structure.plan.doors)
    secrets = {"contents": MARKER, "treasure": MARKER, "read_aloud": MARKER, "occupants": WAITING, "key": MARKER}
    rooms = [
        secretly_named(one) if one.seen else one.replace(name=MARKER, cover_name=MARKER) for one in structure.rooms
    ]
    return structure.replace(
        plan=replace(structure.plan, chambers=chambers, doors=doors),
        rooms=[room.replace(**secrets) for room in (*rooms, Room(number=attic.number, name=MARKER))],
        soundproof=not structure.soundproof,
    ).with_floor(Floor(number=attic.floor, name=MARKER))


def _encounter(campaign, encounter, rng):
    if encounter.shown:
        creatures = [one.replace(want=MARKER, notes=MARKER, stat_line=MARKER, morale=2) for one in encounter.creatures]
        foes = [foe.replace(hp=foe.hp * 3, max_hp=foe.max_hp * 3, conditions=_more_ills(foe)) for foe in encounter.foes]
        # They can see how far off the foes are, but not for how long one will sleep.
        parts = {aspect: part.replace(words=MARKER) for aspect, part in encounter.parts.items() if aspect == "distance"}
        timed = [one.replace(rounds=9, last_round=99) if one.who < 0 else one for one in encounter.timed_conditions]
        return encounter.replace(
            about=MARKER, creatures=creatures, foes=foes, parts=parts, last_blow=MARKER, timed_conditions=timed
        )
    if not encounter.round:
        return None
    foes, order, up = [foe.replace(name=MARKER, max_hp=999) for foe in encounter.foes], [], encounter.up
    for index, go in enumerate(encounter.order):
        order.append(go.replace(roll=MARKER))
        if go.side is CombatSide.FOES and (foe := encounter.foe(go.who)):  # each is joined by another
            foes.append(foe.replace(id=foe.id - 500, name=MARKER))
            order.append(go.replace(who=foe.id - 500))
            up += index < encounter.up
    positions = [one.replace(x=rng.randint(0, 4), y=0) if one.who < 0 else one for one in encounter.positions]
    creatures = [Creature(name=MARKER, picture=MARKER)]
    return encounter.replace(
        about=MARKER, creatures=creatures, foes=foes, order=order, up=up, parts={}, positions=positions
    )


def _more_ills(fighter):
    """Their conditions, and one that nobody could see."""
    return (*fighter.conditions[-9:], MARKER)


def _showing(campaign, showing, rng):
    return showing.replace(pictures=[one.replace(name=MARKER) for one in showing.pictures])


def _lead(campaign, lead, rng):
    elsewhere = to_hex(1, Place(rng.randint(-2, 2), 3))
    words = dict.fromkeys(("title", "text", "thanks", "plot"), MARKER)
    twin = lead.replace(
        **words, truth=rng.choice(list(Truth)), finding=Finding(text=MARKER), target=elsewhere, mentions=()
    )
    return twin if lead.told else twin.replace(found_in=elsewhere) if rng.random() < 0.7 else None


def _person(campaign, person, rng):
    words = dict.fromkeys(("name", "look", "want", "secret", "notes", "wares", "last_meeting", "cover_name"), MARKER)
    words |= {} if _is_in_sight(campaign) else {"picture": MARKER}
    return person.replace(**words, attitude=rng.randint(-3, 3), dead=person.known_dead or rng.random() < 0.3)


def _faction(campaign, faction, rng):
    goal = Goal(aim=Aim.TAKE, title=MARKER, why=MARKER, target=to_hex(*campaign.here.key), steps=3, ending=MARKER)
    words = dict.fromkeys(("name", "about", "wants", "clue"), MARKER)
    return faction.replace(**words, goal=goal, assets=[MARKER], attitude=rng.randint(-3, 3))


def _is_in_sight(campaign):
    return campaign.encounter is not None and campaign.encounter.shown


def _creature(campaign, creature, rng):
    return creature.replace(notes=MARKER, picture=creature.picture if _is_in_sight(campaign) else MARKER)


_CHANGES = {
    Lead: _lead,
    Person: _person,
    News: lambda campaign, news, rng: news.replace(text=MARKER, trace=MARKER),
    Hex: _hex,
    Level: _level,
    Structure: _structure,
    Encounter: _encounter,
    PlayerScreenState: _showing,
    Timer: lambda campaign, timer, rng: timer if timer.public else timer.replace(name=MARKER, left=timer.left + 7),
    Hazard: lambda campaign, one, rng: one.replace(
        stalker=Stalker(table=MARKER, level=1, total=3, sign=MARKER), face=5
    ),
    Faction: _faction,
    Creature: _creature,
    Character: lambda campaign, one, rng: one.replace(notes=MARKER, conditions=_more_ills(one)),
    Region: lambda campaign, one, rng: one.replace(name=MARKER, hue=(one.hue + 1) % 12),
    Artifact: lambda campaign, one, rng: Artifact(id=one.id, name=MARKER),
}


def _more(campaign, rng):
    here, deepest = campaign.here, campaign.levels[-1]
    yield Note(level=here.level, place=here.place, text=MARKER)
    yield Faction(id=9001, name=MARKER)
    at_hand = to_hex(*here.key)
    yield Person(id=9003, name=MARKER, look=MARKER, home=at_hand)
    yield Lead(id=9004, title=MARKER, text=MARKER, source=at_hand, found_in=at_hand, target=at_hand)
    yield News(id=9005, minute=campaign.clock.now, faction=9001, text=MARKER, place=at_hand, trace=MARKER)
    yield Page(id=9006, name=MARKER, text=MARKER)
    yield Timer(id=9002, name=MARKER, unit=Unit.TURNS, length=30, left=20)
    yield deepest.replace(number=deepest.number + 1, name=MARKER, cover_name=MARKER)
    yield _unknown_hex(deepest.number + 1, here.place, rng)
    for place in map(here.place.beyond, DIRECTIONS):
        if campaign.hex(here.level, place) is None:
            yield _unknown_hex(here.level, place, rng)
    if campaign.encounter is None:
        foe = Foe(id=-1, name=MARKER, creature=0, hp=4, max_hp=4)
        yield Encounter(creatures=[Creature(name=MARKER)], foes=[foe], order=[Go(side=CombatSide.FOES)])
