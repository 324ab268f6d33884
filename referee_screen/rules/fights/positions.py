"""Where the fighters' tokens stand. They place themselves and can be moved, but no rule depends on them."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from referee_screen.common.errors import Refusal
from referee_screen.floors import open_ground
from referee_screen.floors.plan import OUTSIDE, FloorPlan, Square, beside, block
from referee_screen.floors.walking import feet_between, middle_of, open_floor
from referee_screen.hexes.terms import Going, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.encounters.encounter import Aspect, Encounter, Foe, Position
from referee_screen.model.party import Character
from referee_screen.model.world import Structure
from referee_screen.rules.core.action import Action, replace_or_refuse, rule
from referee_screen.rules.core.references import party_place
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.encounters import meetings, survivors
from referee_screen.rules.fights import initiative

_USUAL_FEET = 20  # between the sides, if no distance was rolled
_REACH_FEET = 10
_FARTHEST_APART = 24  # squares, so that both sides can be seen at once
_ON_A_PICTURE = 6  # squares each way, where there are no rooms to stand in


class Battleground(NamedTuple):
    """What a fight is fought on."""

    floor: Collection[Square]  # where tokens place themselves
    way_in: Square
    feet: int  # across a square
    patch: FloorPlan | None = None  # what is drawn, if it is not the structure that the party is in


def ground_of(campaign: Campaign) -> Battleground:
    structure, hex_ = campaign.structure, campaign.here
    if structure and (indoors := _indoors(campaign, structure)):
        return indoors
    seed = f"{hex_.level} {hex_.place.label}"
    if campaign.party.in_town:
        patch = open_ground.patch_of(Terrain.NEIGHBORHOOD, "", Going.NORMAL, "")
    elif structure and campaign.party.room != OUTSIDE:  # a room with no place on the plan
        patch = open_ground.bare_room()
    else:
        patch = open_ground.patch_of(hex_.terrain, hex_.art, hex_.going, seed)
    chamber = patch.chambers[0]
    return Battleground(set(chamber.squares).difference(chamber.water), open_ground.START, patch.feet, patch)


def _indoors(campaign: Campaign, structure: Structure) -> Battleground | None:
    plan, room = structure.plan, campaign.party.room
    chamber, floor = plan.chamber(room), structure.floor(structure.floor_of(room))
    if chamber and chamber.squares:
        used = [door for door in plan.doors_of(room) if door.path and door.number in structure.doors_used]
        door = min(used, key=lambda door: door.beyond(room) != campaign.party.came_from_room, default=None)
        seen = {one.number for one in structure.rooms if one.seen}
        way_in = door.path_from(room)[0] if door else min(chamber.squares)
        return Battleground(open_floor(plan, chamber, seen), way_in, plan.feet)
    if floor.picture and not plan.on_floor(floor.number).chambers:
        # The party is most likely where the referee last brushed the picture clear.
        middle = (floor.squares or structure.picture_squares) / 3
        brushed = (stroke.points[-1] for stroke in reversed(floor.brushed) if stroke.points and not stroke.hides)
        x, y = map(math.floor, next(brushed, (floor.corner[0] + middle, floor.corner[1] + middle)))
        return Battleground(block(x, y - _ON_A_PICTURE // 2, _ON_A_PICTURE + 1, _ON_A_PICTURE + 1), (x, y), plan.feet)
    return None


def _steps_from(floor: Collection[Square], start: Square) -> dict[Square, int]:
    """Every square that can be walked to, and how far it is."""
    squares, steps = set(floor), {start: 0}
    for square in (frontier := [start]):
        for near in beside(square):
            if near in squares and near not in steps:
                steps[near] = steps[square] + 1
                frontier.append(near)
    return steps


def _nearest(floor: Collection[Square], start: Square, taken: Collection[Square]) -> Iterator[Square]:
    """The free squares that can be walked to, nearest first. When none is left, tokens share squares."""
    steps = _steps_from(floor, start)
    ranked = sorted(steps, key=lambda one: (math.dist(one, start) + steps[one] / 2, one))
    yield from (square for square in ranked if square not in taken)
    yield from cycle(ranked)


def _party_squares(ground: Battleground, count: int, taken: Collection[Square]) -> list[Square]:
    """Just inside the way in, with the first in the marching order furthest in."""
    free = _nearest(ground.floor, ground.way_in, taken)
    middle = middle_of(tuple(sorted(ground.floor)))
    return sorted((next(free) for _ in range(count)), key=lambda one: (math.dist(one, middle), one))


def _sides_of(party: Collection[Square], floor: Collection[Square], goal: complex) -> Iterator[Collection[Square]]:
    """The pieces into which the party cuts the floor, as it does a corridor. The one nearest the goal comes first."""
    left = set(floor).difference(party)
    while left:
        piece = _steps_from(left, min(left, key=lambda one: (abs(complex(*one) - goal), one))).keys()
        yield piece
        left.difference_update(piece)


def _foes_squares(
    ground: Battleground, encounter: Encounter, party: Sequence[Square], taken: Collection[Square]
) -> Iterator[Square]:
    """All on one side of the party, ahead if possible, and no nearer than the encounter's distance if there is room."""
    distance = encounter.parts.get(Aspect.DISTANCE)
    feet = distance.total if distance and distance.total is not None else _USUAL_FEET
    feet = 0 if initiative.ends_a_chase(encounter) else feet
    apart, middle = min(max(1, feet / ground.feet), _FARTHEST_APART), middle_of(tuple(sorted(ground.floor)))
    front = min(party, key=lambda one: math.dist(one, middle), default=ground.way_in)
    ahead = complex(*middle) - complex(*ground.way_in) or 1
    goal = complex(*front) + ahead / abs(ahead) * apart
    sides = list(_sides_of(party, ground.floor, goal)) or [ground.floor]
    side = max(sides, key=lambda one: min(len(one), len(encounter.standing)))
    too_near = [one for one in side if math.dist(one, front) < apart - 0.5]
    has_room = len(side) - len(too_near) >= 2 * len(encounter.foes)
    if side is sides[0]:
        # A narrow room may have the distance along it, and not ahead.
        start = min(side, key=lambda one: (max(1, apart - math.dist(one, front)), abs(complex(*one) - goal), one))
    else:
        start = min(side, key=lambda one: (abs(min(math.dist(one, friend) for friend in party) - apart), one))
    return _nearest(side, start, {*taken, *(too_near if has_room else ())})


def positions(campaign: Campaign, encounter: Encounter) -> dict[int, Square]:
    """Every fighter's square. The party's never depend on the foes', which the players may not have been shown.

    The fallen stay where they fell, and so have no square once a chase has taken the fight elsewhere.
    """
    kept = encounter.positions if encounter.positions_in == party_place(campaign) else ()
    squares = {one.who: (one.x, one.y) for one in kept if one.who > 0 or encounter.foe(one.who)}
    friends = [one.id for one in campaign.present if one.id not in squares]
    to_place = encounter.standing if encounter.positions_in else encounter.foes
    foes = [foe.id for foe in to_place if foe.id not in squares]
    if friends or foes:
        ground, party = ground_of(campaign), [square for who, square in squares.items() if who > 0]
        newcomers = _party_squares(ground, len(friends), party)
        squares.update(zip(friends, newcomers, strict=True))
        free = _foes_squares(ground, encounter, [*party, *newcomers], squares.values())
        squares.update(zip(foes, free, strict=False))
    return squares


def _keep(draft: Draft, encounter: Encounter, squares: dict[int, Square]) -> None:
    kept = tuple(replace_or_refuse(Position(who=who, x=0, y=0), x=x, y=y) for who, (x, y) in squares.items())
    if (kept, party_place(draft)) != (encounter.positions, encounter.positions_in):
        draft.edit(encounter, positions=kept, positions_in=party_place(draft))


def place_newcomers(draft: Draft, action: Action, dice: Dice) -> None:
    """Notes where each token first stood in a fight, so that none shifts when another falls or joins."""
    if (encounter := draft.encounter) and encounter.round:
        squares = positions(draft, encounter)
        if len(squares) != len(encounter.positions) or encounter.positions_in != party_place(draft):
            _keep(draft, encounter, squares)


def close_in(draft: Draft, encounter: Encounter, who: int, target: int) -> None:
    """Moves a token that is out of reach to the target's side. A character's stays put while any foe is unshown."""
    squares = positions(draft, encounter)
    if who not in squares or target not in squares or (who > 0 and not encounter.is_all_shown):
        return
    start, goal, ground = squares[who], squares[target], ground_of(draft)
    if feet_between(start, goal, ground.feet) <= _REACH_FEET:
        return
    free = set(ground.floor).difference(square for one, square in squares.items() if one != who)
    # Any of the eight squares round the target is as good as another.
    best = min(free, key=lambda one: (max(1.5, math.dist(one, goal)), math.dist(one, start), one), default=start)
    _keep(draft, encounter, squares | {who: best})


def nearest_enemy(campaign: Campaign, encounter: Encounter, who: int, beset: Mapping[int, int] = {}) -> int | None:
    """The closest of the other side that is still fighting, and of several as close the most hurt.

    `beset` counts the attackers that each already has. It is then one of those who have the fewest.
    """
    squares = positions(campaign, encounter)
    enemies: Sequence[Foe | Character] = encounter.standing if who > 0 else initiative.fighters(campaign)

    def rank(one: Foe | Character) -> tuple[float, ...]:
        line = squares[who], squares[one.id]
        is_helpless, attackers = survivors.is_helpless(campaign, one), beset.get(one.id, 0)
        return is_helpless, attackers, feet_between(*line, 1), health_of(one), math.dist(*line)

    return min(enemies, key=rank).id if enemies and who in squares else None


def health_of(fighter: Foe | Character) -> float:
    """The share of their hit points that is left."""
    return fighter.hp / fighter.full_hp


class MoveToken(Action):
    """Characters have positive ids, and foes negative ones."""

    who: int
    x: int
    y: int


@rule("move-token")
def move_token(draft: Draft, action: MoveToken, dice: Dice) -> None:
    encounter = meetings.current_encounter(draft)
    squares = positions(draft, encounter)
    if action.who not in squares:
        raise Refusal("They are not in this fight.")
    draft.name_act(f"move {initiative.name_of(draft, encounter, action.who)}")
    _keep(draft, encounter, squares | {action.who: (action.x, action.y)})
