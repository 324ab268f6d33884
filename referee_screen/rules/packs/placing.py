"""Where a pack's dungeons go, and rolling as much of the map as is needed to reach them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from heapq import heappop, heappush

from referee_screen.common.errors import Refusal
from referee_screen.hexes.grid import CENTRE, DIRECTIONS, Direction, Place
from referee_screen.hexes.terms import Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.packs.contents import Address, Pack, PackedDungeon
from referee_screen.model.world import LARGEST_RADIUS, MAX_LEVELS, MAX_SITES, Extent, Hex, Level
from referee_screen.rules.core.roller import Dice
from referee_screen.rules.world import hex_generation, level_generation, reach
from referee_screen.rules.world.own_work import OwnWork
from referee_screen.rules.world.sides import set_side

_MOST_IN_A_HEX = 4  # that a hex not yet rolled is sure to have room for
_USUAL_DISTANCE = 2  # from the borehole, for a dungeon whose pack gives it no hex
_DETOUR = 5  # how many hexes further the way to a dungeon may go, to avoid one wall
_TYPED = re.compile(r"(\d{4}|-?\d{1,3}\.-?\d{1,3})(?:,? +(?:on +)?level +(\d{1,3}))?", re.IGNORECASE)
_SHUT = (Side.WALL, Side.ONE_WAY_IN)


def addresses_in(pack: Pack) -> list[Address]:
    """Where the pack's author had its dungeons, and the people who live in the open."""
    return [one for one in (*(one.address for one in pack.dungeons), *(one.home.hex for one in pack.people)) if one]


def typed_address(words: str, usual_level: int) -> Address:
    """The hex that the referee has typed, with or without its level."""
    found = _TYPED.fullmatch(words.strip())
    if found is None or not 1 <= (level := int(found[2] or usual_level)) <= MAX_LEVELS:
        raise Refusal(f"“{words[:40]}” is not a hex. Type its number, as in 5249, or 5249 on level 2.")
    return Address(level=level, place=Place.from_label(found[1]))


def extent_for(campaign: Campaign, level: int, addresses: Iterable[Address]) -> Extent:
    """The shape of a level that is yet to be made: the usual one, or large enough for these addresses."""
    distances = (one.place.distance(CENTRE) for one in addresses if one.level == level)
    return Extent(radius=max([campaign.rules.city.radius, *(one for one in distances if one <= LARGEST_RADIUS)]))


def why_not(campaign: Campaign, address: Address) -> str:
    """Why a hex can take no dungeon, or "" if it can."""
    level, hex_ = campaign.get(Level, address.level), campaign.get(Hex, address.key)
    if not (level.extent if level else Extent(radius=LARGEST_RADIUS)).holds(address.place):
        return f"{address.words} is off the map."
    if hex_ and (hex_.terrain is Terrain.ROCK or hex_.locked):
        return f"{address.words} is {'locked' if hex_.locked else 'solid rock'}."
    if hex_ and len(hex_.sites) >= MAX_SITES:
        return f"{address.words} has {MAX_SITES} structures, which is the most for a hex."
    return ""


def choose_addresses(campaign: Campaign, dungeons: Mapping[str, PackedDungeon]) -> dict[str, Address]:
    """A hex for each dungeon, by its label: its own if that is free, and otherwise the nearest that is."""
    work, given, chosen = OwnWork(campaign), Counter[Address](), {}

    def is_free(address: Address) -> bool:
        hex_ = campaign.get(Hex, address.key)
        if why_not(campaign, address):
            return False
        if hex_ is None:
            return given[address] < _MOST_IN_A_HEX
        # The players would see at once a dungeon that was put in a hex that they know.
        is_unseen = hex_.known is Known.ROLLED and not hex_.scouts
        has_room = len(hex_.sites) + given[address] < MAX_SITES
        is_the_referees = any(work.is_in_site(hex_, site) for site in hex_.sites)
        is_cut_off = reach.way_to(campaign, *address.key) is reach.Way.NONE
        return is_unseen and has_room and not is_the_referees and not is_cut_off

    def nearest(wanted: Address | None) -> Address:
        number = wanted.level if wanted else campaign.party.level
        level = campaign.get(Level, number)

        def rank(place: Place) -> tuple[int, Place]:
            return place.distance(wanted.place) if wanted else abs(place.distance(CENTRE) - _USUAL_DISTANCE), place

        places = sorted({*(level.extent if level else extent_for(campaign, number, ())).places()} - {CENTRE}, key=rank)
        for suits in (lambda one: not given[one] and is_free(one), is_free, lambda one: not why_not(campaign, one)):
            if found := next(filter(suits, (Address(level=number, place=place) for place in places)), None):
                return found
        raise Refusal(f"Level {number} has no hex that can take another dungeon. Make it larger.")

    for label, dungeon in dungeons.items():
        if dungeon.address and is_free(dungeon.address):
            chosen[label] = dungeon.address
            given[dungeon.address] += 1
    for label in [label for label in dungeons if label not in chosen]:
        chosen[label] = nearest(dungeons[label].address)
        given[chosen[label]] += 1
    return chosen


def make_ready(draft: Draft, dice: Dice, addresses: Collection[Address]) -> None:
    """Makes the levels and rolls the hexes that these addresses lack, each with a way to it from the borehole."""
    for number in sorted({one.level for one in addresses}):
        if draft.get(Level, number) is None:
            hex_generation.make_level(draft, dice, number, extent_for(draft, number, addresses))
    # All of them first, since rolling the way to one may seal off ground and turn it to rock.
    rolled = [
        hex_generation.roll_hex(draft, dice, draft.one(Level, one.level), one.place)
        for one in addresses
        if draft.get(Hex, one.key) is None
    ]
    for hex_ in draft.progress.through(rolled):
        _roll_a_way(draft, dice, draft.one(Level, hex_.level), hex_.place)
    for hex_ in rolled:
        level_generation.settle_sealed_regions(draft, dice, draft.one(Hex, hex_.key))


def _roll_a_way(draft: Draft, dice: Dice, level: Level, goal: Place) -> None:
    """Walks from the borehole to a place, rolling hexes. A wall that it cannot go round gets a secret door."""
    work, seen = OwnWork(draft), set()
    frontier: list[tuple[int, Place, tuple[tuple[Place, Direction], ...]]] = [(0, CENTRE, ())]
    while frontier:
        _, place, walls = heappop(frontier)
        if place == goal:
            for before, side in walls:
                set_side(draft, draft.one(Hex, (level.number, before)), side, Side.SECRET)
            return
        if place in seen:
            continue
        seen.add(place)
        hex_ = level_generation.hex_or_roll(draft, dice, level.number, place)
        for side in DIRECTIONS if hex_.terrain is not Terrain.ROCK else ():
            near, is_shut = place.beyond(side), hex_.sides[side] in _SHUT
            beyond = draft.hex(level.number, near)
            is_fixed = any(one and (one.locked or one.known is not Known.ROLLED) for one in (hex_, beyond))
            if level.holds(near) and not (is_shut and (is_fixed or side in work.sides(hex_))):
                crossed = (*walls, (place, side)) if is_shut else walls
                heappush(frontier, (near.distance(goal) + _DETOUR * len(crossed), near, crossed))
