"""Procedural generation of a whole level (rolling ahead), and of sealed regions, which no open side reaches."""

from collections.abc import Iterator
from enum import StrEnum

from referee_screen.common.errors import Refusal
from referee_screen.common.formatting import counted
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.journal import Topic
from referee_screen.model.rolls import RollKind
from referee_screen.model.ruleset import Sealed
from referee_screen.model.world import MAX_LEVELS, Hex, Level
from referee_screen.rules.core.action import Action, rule
from referee_screen.rules.core.roller import Dice, key_to_faces
from referee_screen.rules.world.hex_generation import roll_hex, stairs_to
from referee_screen.rules.world.sides import set_side

_SEALED = "Sealed region"


class Hand(StrEnum):
    """Which exit the walk through a new level takes first."""

    LEFT = "left"
    RIGHT = "right"


class RollAhead(Action):
    level: int
    hand: Hand = Hand.LEFT


@rule("roll-ahead")
def roll_ahead(draft: Draft, action: RollAhead, dice: Dice) -> None:
    level, dice = draft.one(Level, action.level), dice.unattended()
    draft.name_act(f"roll {level.name} ahead")
    unrolled = {place for place in level.places() if draft.hex(level.number, place) is None}
    if not unrolled:
        raise Refusal(f"Every hex of {level.name} is already rolled.")
    walker = _Walker(draft, dice, level, action.hand)
    # The party may have got into places that the borehole does not reach.
    for start in (CENTRE, *sorted(hex_.place for hex_ in draft.hexes(level.number))):
        walker.walk_from(start)
    regions, settled = _regions(unrolled - walker.visited), 0
    while regions:
        region = regions.pop()
        settled += 1
        own = _dice_of(dice, level, region)
        for way_in, _ in _settle(
            draft, own, level, region, own.pick("sealed-region", _SEALED, draft.rules.city.sealed, RollKind.MAP)
        ):
            walker.walk_from(way_in)
        regions += _regions({place for place in region if draft.hex(level.number, place) is None})
    summary = f"{counted(len(unrolled), 'new hex', 'new hexes')}, with {counted(settled, 'sealed region')}."
    draft.log_bookkeeping(
        Topic.MAP, f"{level.name} is rolled ahead", f"{summary} The players see none of it until they go there."
    )


def hex_or_roll(draft: Draft, dice: Dice, level: int, place: Place) -> Hex:
    """The hex in this place. If there is none it is rolled, and whatever it seals off is settled."""
    if draft.hex(level, place) is None:
        settle_sealed_regions(draft, dice, roll_hex(draft, dice, draft.one(Level, level), place))
    return draft.one(Hex, (level, place))


def settle_sealed_regions(draft: Draft, dice: Dice, hex_: Hex) -> None:
    """Settles, in play, any group of unrolled hexes that this new hex has just sealed off."""
    level = draft.one(Level, hex_.level)
    looked_at: set[Place] = set()
    for start in (hex_.place.beyond(direction) for direction in DIRECTIONS):
        if start in looked_at or not level.holds(start) or draft.hex(level.number, start):
            continue
        region, found = [start], {start}
        for place in region:
            beyond = {side: draft.hex(level.number, place.beyond(side)) for side in DIRECTIONS}
            if any(one and one.sides[side.opposite].is_opening for side, one in beyond.items()):
                break
            fresh = [
                near
                for side, one in beyond.items()
                if not one and level.holds(near := place.beyond(side)) and near not in found
            ]
            found.update(fresh)
            region += fresh
        else:
            for way_in in _settle_in_play(draft, _dice_of(dice, level, region), level, region):
                if landing := draft.hex(level.number, way_in):
                    settle_sealed_regions(draft, dice, landing)
        looked_at |= found


def _dice_of(dice: Dice, level: Level, region: list[Place]) -> Dice:
    return dice.at(level.number, min(region), f"region of {len(region)}")


def _settle_in_play(draft: Draft, dice: Dice, level: Level, region: list[Place]) -> list[Place]:
    """Settles a region, with a journal entry of its own that is apart from the rolls of the hex being entered."""
    options, where = draft.rules.city.sealed, f"{counted(len(region), 'hex', 'hexes')} at {min(region).label}"
    detail = f"No open side leads to {where}. {key_to_faces(options)}"
    with draft.holding_rolls():
        result = dice.pick("sealed-region", _SEALED, options, RollKind.MAP, detail=detail)
        ways_in = _settle(draft, dice.unattended(), level, region, result)
        found = [f"{way} into {place.label}." for place, way in ways_in]
        draft.log_bookkeeping(Topic.MAP, f"Sealed off: {where}", " ".join(found) or "It is solid rock.")
    return [place for place, _ in ways_in]


class _Walker:
    """Rolls hexes by a depth-first walk that always takes the left-most (or right-most) new exit."""

    def __init__(self, draft: Draft, dice: Dice, level: Level, hand: Hand) -> None:
        self._draft, self._dice, self._level = draft, dice, level
        turns = [sixths if hand is Hand.LEFT else -sixths for sixths in range(1, 7)]
        self._sweeps = [[heading.opposite.turned(sixths) for sixths in turns] for heading in DIRECTIONS]
        self.visited: set[Place] = set()

    def walk_from(self, start: Place) -> None:
        trail = [] if start in self.visited else [self._enter(start, Direction.N, walked=False)]
        while trail:
            step = next(trail[-1], None)
            if step is None:
                trail.pop()
            elif step[0] not in self.visited:
                trail.append(self._enter(*step))

    def _enter(self, place: Place, heading: Direction, *, walked: bool = True) -> Iterator[tuple[Place, Direction]]:
        self.visited.add(place)
        self._draft.progress.reach(len(self.visited) / self._level.extent.size)
        hex_ = self._draft.hex(self._level.number, place) or roll_hex(
            self._draft, self._dice, self._level, place, rolled_from=heading.opposite if walked else None
        )
        sides = hex_.sides
        return iter([(place.beyond(side), side) for side in self._sweeps[heading] if sides[side].is_opening])


def _regions(places: set[Place]) -> list[list[Place]]:
    """Splits places into groups that touch, in an order that does not depend on the set's."""
    regions, left = [], set(places)
    for start in sorted(places):
        if start in left:
            left.remove(start)
            region = [start]
            for place in region:
                touching = [beyond for direction in DIRECTIONS if (beyond := place.beyond(direction)) in left]
                left.difference_update(touching)
                region += touching
            regions.append(region)
    return regions


def _settle(draft: Draft, dice: Dice, level: Level, region: list[Place], result: Sealed) -> list[tuple[Place, str]]:
    """Fills a sealed region with rock, or gives it a secret door or stairs. Returns each way in, with words for it."""
    walls = [
        (neighbour, direction.opposite)
        for place in region
        for direction in DIRECTIONS
        if (neighbour := draft.hex(level.number, place.beyond(direction))) and neighbour.terrain is not Terrain.ROCK
    ]
    walls = [
        wall for wall in walls if not (wall[0].locked or wall[0].drawn) or wall[0].sides[wall[1]] is Side.SECRET
    ] or walls
    doors = [wall for wall in walls if wall[0].sides[wall[1]] is Side.SECRET]
    # Stairs that end here must not end in rock, and cannot be the only way in: their far end may be sealed too.
    stair_feet = [place for place in region if stairs_to(draft, level.number, place)]
    # One unlucky roll must not turn most of a level to rock.
    is_vast = result is Sealed.ROCK and len(region) > level.extent.size // 2
    by_door = result in (Sealed.DOOR, Sealed.BOTH) or bool(doors) or bool(stair_feet) or is_vast
    landings = _landings(draft, level, region) if result in (Sealed.STAIRS, Sealed.BOTH) else []
    if (result is Sealed.ROCK and not by_door) or not (walls or landings or stair_feet):
        for place in region:
            draft.put(Hex(level=level.number, place=place, terrain=Terrain.ROCK, sides=(Side.WALL,) * 6))
        return []
    ways_in = [] if walls else [(place, "Stairs lead") for place in stair_feet]
    if walls and (by_door or not landings):
        outside, direction = dice.pick("sealed-door", "Secret door", (doors or walls)[:10_000], RollKind.DETAILS)
        set_side(draft, outside, direction, Side.SECRET)
        ways_in.append((outside.place.beyond(direction), f"A secret door in {outside.place.label} leads"))
    if landings:
        place, other = dice.pick("sealed-stairs", "Stairs", landings[:10_000], RollKind.DETAILS)
        near_end = roll_hex(draft, dice, level, place)
        draft.edit(near_end, stairs=sorted({*near_end.stairs, other}))
        if far_end := draft.hex(other, place):
            draft.edit(far_end, stairs=sorted({*far_end.stairs, level.number}))
        ways_in.append((place, f"Stairs from level {other} lead"))
    return ways_in


def _landings(campaign: Campaign, level: Level, region: list[Place]) -> list[tuple[Place, int]]:
    """Where stairs could run down from the region. The level below need not be made yet."""
    below = level.number + 1
    if below > MAX_LEVELS:
        return []
    made = campaign.get(Level, below) or level
    # Stairs never open in a hex that the party has already seen without them.
    return [
        (place, below)
        for place in region
        if made.holds(place)
        and not (
            (end := campaign.hex(below, place))
            and (end.terrain is Terrain.ROCK or end.visited is not None or end.locked)
        )
    ]
