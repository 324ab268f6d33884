"""Builds the players' view, field by field, from what they are allowed to know."""

from collections.abc import Sequence
from dataclasses import replace

from referee_screen.floors.plan import Way
from referee_screen.floors.scene import FloorScene, as_seen
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.scene import MapHex, MapSite, Scene
from referee_screen.hexes.terms import Known, Side
from referee_screen.model.campaign import Campaign, Change
from referee_screen.model.city import Hex, Level
from referee_screen.model.clock import Timer
from referee_screen.model.scenes import map_hexes, tokens_in
from referee_screen.model.structure import Structure
from referee_screen.players.view import Countdown, PlayerView
from referee_screen.rules.light import is_dark
from referee_screen.rules.timers import left_words, timer_name

# Any other side is, for all that the players can tell, a wall.
_PLAIN_TO_SEE = (Side.OPEN, Side.DOOR, Side.BLOCKED, Side.ONE_WAY_OUT)


def player_view(campaign: Campaign, last: PlayerView | None = None, changes: Sequence[Change] = ()) -> PlayerView:
    here = campaign.here
    return PlayerView(
        scene=players_scene(campaign, here.level, last.scene if last else None, changes),
        minute=campaign.clock.now,
        party=tuple(character.name for character in campaign.living),
        where=f"{here.place.label}  {here.title}",
        countdowns=tuple(
            Countdown(timer_name(campaign, timer), left_words(campaign, timer))
            for timer in campaign.all(Timer)
            if timer.public
        ),
    )


def players_scene(campaign: Campaign, level: int, last: Scene | None = None, changes: Sequence[Change] = ()) -> Scene:
    party = campaign.party
    return Scene(
        level=level,
        title=campaign.one(Level, level).name,
        hexes=map_hexes(campaign, level, _as_known, last, changes),
        party=party.place if party.level == level and not party.in_town else None,
        dark=is_dark(campaign),
    )


def known_levels(campaign: Campaign) -> list[int]:
    return sorted({hex_.level for hex_ in campaign.keyed(Hex).values() if hex_.known is not Known.ROLLED})


def _as_known(hex_: Hex) -> MapHex | None:
    if hex_.known is Known.ROLLED:
        return None
    stairs = hex_.stairs if hex_.known is Known.EXPLORED else ()
    # In a maze they know the sides that they have come in or gone out by, and no others.
    found = {*hex_.mapped, *hex_.ways_in} if hex_.is_unmapped_maze else DIRECTIONS
    sides = tuple(side if side in _PLAIN_TO_SEE and one in found else Side.WALL for one, side in enumerate(hex_.sides))
    # Numbered afresh, so that no gap tells of one not found. One that hides an exit does not say where.
    sites = tuple(
        MapSite(
            number,
            site.kind,
            site.side if site.side is not None and sides[site.side].is_opening else None,
            site.across and site.side is not None and sides[site.side].is_opening,
            site.entered,
        )
        for number, site in enumerate(hex_.known_sites, 1)
    )
    return MapHex(
        place=hex_.place,
        terrain=hex_.terrain,
        sides=sides,
        known=hex_.known,
        going=hex_.going,
        name=hex_.name,
        art=hex_.art,
        stairs_up=hex_.level - 1 in stairs,
        stairs_down=hex_.level + 1 in stairs,
        sites=sites,
        unmapped=tuple(side for side in hex_.unmapped if side in found),
        label=hex_.label * hex_.label_shown,
    )


def players_floor(campaign: Campaign, structure: Structure, picture: bytes | None = None) -> FloorScene:
    """A one-way door looks like any other until it has been gone through."""
    site = campaign.one(Hex, (structure.level, structure.place)).site(structure.site)
    seen = {room.number: room.name for room in structure.rooms if room.seen}
    doors = tuple(
        replace(door, way=Way.DOOR) if door.way is Way.ONE_WAY and door.number not in structure.doors_used else door
        for door in structure.plan.doors
    )
    return FloorScene(
        title=site.name if site else "",
        plan=as_seen(replace(structure.plan, doors=doors), seen, structure.doors_seen, structure.doors_used),
        names=seen,
        seen=frozenset(seen),
        tokens=tokens_in(campaign, structure),
        picture=picture,
        picture_squares=structure.picture_squares,
        for_players=True,
    )
