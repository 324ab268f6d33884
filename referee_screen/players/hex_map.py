"""A level's map as the players know it."""

from collections.abc import Iterator, Sequence
from functools import partial

from referee_screen.hexes.courses import MapCourse
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.scene import MapHex, MapSite, Scene
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.world import Hex, Level
from referee_screen.rules.supplies.light import is_dark
from referee_screen.scenes.level import Stones, overlaid, seen_hexes, stale_places

# Any other side is, for all that the players can tell, a wall.
_PLAIN_TO_SEE = (Side.OPEN, Side.DOOR, Side.BLOCKED, Side.ONE_WAY_OUT)


def can_point_at(campaign: Campaign, level: int, place: Place) -> bool:
    """True if the referee may point at this hex: the players know it, or know an exit that leads to it."""
    if _is_known(campaign.hex(level, place)):
        return True
    around = ((side, campaign.hex(level, place.beyond(side))) for side in DIRECTIONS)
    cells = ((side, _as_known(campaign, Stones(campaign), hex_)) for side, hex_ in around if hex_)
    return any(cell and cell.sides[side.opposite].is_opening for side, cell in cells)


def players_scene(campaign: Campaign, level: int, last: Scene | None = None, changes: Sequence[Change] = ()) -> Scene:
    """A level's map as the players know it. Given the last one and the changes since, it redoes only what changed."""
    party, changes = campaign.party, (*changes, *_one_way_neighbours(campaign, changes))
    if last and last.level == level and (places := stale_places(campaign, level, changes)) is not None:
        hexes = last.hexes
    else:
        hexes, places = {}, [one.place for one in campaign.known_hexes() if one.level == level]
    return Scene(
        level=level,
        title=campaign.one(Level, level).players_title,
        hexes=overlaid(hexes, seen_hexes(campaign, level, partial(_as_known, campaign, Stones(campaign)), places)),
        party=party.place if party.level == level and not party.in_town else None,
        dark=is_dark(campaign),
    )


def _one_way_neighbours(campaign: Campaign, changes: Sequence[Change]) -> Iterator[Change]:
    """Marks as changed the neighbours with a one-way door, whose look depends on the hex beyond it."""
    for hex_ in (record for change in changes for record in change if type(record) is Hex):
        for side in DIRECTIONS if _is_known(hex_) else ():
            if (near := campaign.hex(hex_.level, hex_.place.beyond(side))) and Side.ONE_WAY_OUT in near.sides:
                yield Change(near, near)


def known_levels(campaign: Campaign) -> list[int]:
    """The levels on which the players know at least one hex."""
    return sorted({hex_.level for hex_ in campaign.known_hexes()})


def _is_known(hex_: Hex | None) -> bool:
    return hex_ is not None and hex_.known is not Known.ROLLED


def _courses(hex_: Hex, sides: tuple[Side, ...]) -> Iterator[MapCourse]:
    """A road or rails is shown only where the players know of a way, and not at all in a maze still to be mapped."""
    for course in hex_.map_courses:
        if not course.kind.keeps_to_ways:
            yield course
        elif not hex_.is_unmapped_maze and (ways := tuple(side for side in course.sides if sides[side].is_opening)):
            yield MapCourse(course.kind, ways)


def _as_known(campaign: Campaign, stones: Stones, hex_: Hex) -> MapHex | None:
    """A hex as the players know it, or None if they have not seen it."""
    if hex_.known is Known.ROLLED:
        return None
    stairs = hex_.stairs if hex_.known is Known.EXPLORED else ()
    # In a maze they know the sides that they have come in or gone out by, and no others.
    found = {*hex_.mapped, *hex_.ways_in} if hex_.is_unmapped_maze else DIRECTIONS
    sides = tuple(
        side if side in _PLAIN_TO_SEE and one in found else Side.WALL for one, side in enumerate(hex_.believed_sides)
    )
    if Side.ONE_WAY_OUT in sides:  # it looks like any other way until its far side has been seen
        sides = tuple(
            Side.OPEN
            if side is Side.ONE_WAY_OUT and not _is_known(campaign.hex(hex_.level, hex_.place.beyond(one)))
            else side
            for one, side in zip(DIRECTIONS, sides, strict=True)
        )
    # Sites are renumbered, so that no gap betrays one not found. A site at a secret exit is shown with no side.
    sites = tuple(
        MapSite(
            number,
            site.kind,
            site.side if site.side is not None and sides[site.side].is_opening else None,
            site.across and site.side is not None and sides[site.side].is_opening,
            site.entered,
            site.players_name if site.entered else "",
        )
        for number, site in enumerate(hex_.known_sites, 1)
    )
    return MapHex(
        place=hex_.place,
        terrain=hex_.terrain,
        sides=sides,
        known=hex_.known,
        going=hex_.going,
        name=hex_.players_name,
        art=hex_.art,
        stairs_up=hex_.level - 1 in stairs,
        stairs_down=hex_.level + 1 in stairs,
        sites=sites,
        unmapped=tuple(side for side in hex_.unmapped if side in found),
        label=hex_.label if hex_.label_shown else "",
        courses=tuple(_courses(hex_, sides)),
        stone=stones.of(hex_),
    )
