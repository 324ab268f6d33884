"""Turns a level of the campaign into the scene that its map is drawn from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Flag, auto
from functools import lru_cache, partial

from referee_screen.hexes.cells import cell_of, stone_of
from referee_screen.hexes.grid import Place
from referee_screen.hexes.scene import MapHex, MapLand, MapSite, Scene
from referee_screen.hexes.terms import Known, Stone
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, of_kinds
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.things.item import Cache
from referee_screen.model.world import Faction, Hex, Land, Level, Region, Site

SeenAs = Callable[[Hex], MapHex | None]
"""How somebody sees a hex. It gives None for one that they do not know."""


class Overlay(Flag):
    """The optional layers of the referee's map."""

    NONE = 0
    FACTIONS = auto()
    REGIONS = auto()
    PLAIN_REGIONS = auto()  # only those with no stone to show where they are
    LOCKS = auto()
    PATH = auto()


def stale_places(campaign: Campaign, level: int, changes: Sequence[Change]) -> list[Place] | None:
    """The hexes that may look different after these changes. None is all of them."""
    others = of_kinds(changes, Region, Ruleset, Cache)
    if any(_changes_the_stone(campaign, one) for one in others):
        return None
    caches = [cache for change in others if type(cache := change.record) is Cache]
    for old, new in others:
        if isinstance(old, Ruleset) and isinstance(new, Ruleset) and old.load.in_use != new.load.in_use:
            caches += campaign.keyed(Cache).values()
    places = [one.place for old, new in changes if type(one := new or old) is Hex and one.level == level]
    return places + [place for number, place in (cache.place.hex_key for cache in caches) if number == level]


def seen_hexes(campaign: Campaign, level: int, seen_as: SeenAs, places: Iterable[Place]) -> dict[Place, MapHex | None]:
    """What is shown at each of these places, with the pin of any cache."""
    pinned = {
        cache.place.hex_key for cache in campaign.keyed(Cache).values() if cache.hidden and campaign.rules.load.in_use
    }

    def seen_at(place: Place) -> MapHex | None:
        seen = seen_as(hex_) if (hex_ := campaign.hex(level, place)) else None
        return replace(seen, cached=True) if seen and pinned and (level, place) in pinned else seen

    return {place: seen_at(place) for place in places}


def overlaid(hexes: Mapping[Place, MapHex], newer: Mapping[Place, MapHex | None]) -> Mapping[Place, MapHex]:
    """The hexes with the newer ones in their places. If none differs, it is the very same mapping."""
    return with_hexes(hexes, {place: seen for place, seen in newer.items() if seen != hexes.get(place)})


def with_hexes(hexes: Mapping[Place, MapHex], differing: Mapping[Place, MapHex | None]) -> Mapping[Place, MapHex]:
    """As `overlaid`, for newer hexes that are known to differ."""
    if not differing:
        return hexes
    merged = dict(hexes)
    for place, seen in differing.items():
        if seen:
            merged[place] = seen
        else:
            merged.pop(place, None)
    return merged


def _changes_the_stone(campaign: Campaign, change: Change) -> bool:
    """True if hexes that have not changed themselves may now be of another stone."""
    if isinstance(region := change.record, Region):
        by_place = stone_of(campaign.setup.seed, *region.cell) if region.cell else region.stone
        old, new = (one.stone if isinstance(one, Region) else by_place for one in change)
        return old is not new
    old_rules, new_rules = change
    if isinstance(old_rules, Ruleset) and isinstance(new_rules, Ruleset):
        return old_rules.regions.in_use != new_rules.regions.in_use
    return False


class Stones:
    """Finds the stone of a hex: its region's or, until it is given one, that of the region that its place is in."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._seed = campaign, campaign.setup.seed
        self._by_place = campaign.rules.regions.in_use and not campaign.setup.blank
        self._of_cells: dict[tuple[int, int], Stone | None] = {}

    def of(self, hex_: Hex) -> Stone | None:
        if hex_.region is not None:
            region = self._campaign.get(Region, hex_.region)
            return region.stone if region else None
        if hex_.peopled or not self._by_place or (number := cell_of(self._seed, hex_.level, hex_.place)) is None:
            return None
        if (cell := (hex_.level, number)) not in self._of_cells:
            made = self._campaign.indexed(Region, cell)
            self._of_cells[cell] = made[0].stone if made else stone_of(self._seed, *cell)
        return self._of_cells[cell]


def referee_scene(campaign: Campaign, number: int, *, overlays: Overlay = Overlay.NONE) -> Scene:
    """A whole level as the referee sees it, secrets included. A window keeps a `LiveScene` instead."""
    seen_as = as_the_referee_sees(campaign, overlays)
    hexes = overlaid({}, seen_hexes(campaign, number, seen_as, campaign.rolled_places(number)))
    return scene_of(campaign, number, hexes, frozenset(campaign.one(Level, number).places()), dark=False)


def scene_of(
    campaign: Campaign, number: int, hexes: Mapping[Place, MapHex], extent: frozenset[Place], *, dark: bool
) -> Scene:
    party = campaign.party
    place = party.place if party.level == number and not party.in_town else None
    return Scene(number, campaign.one(Level, number).name, hexes, place, extent, dark)


_HUE_OF_STONE = {
    Stone.GRANITE: 6,  # pink
    Stone.LIMESTONE: 9,  # yellow
    Stone.SANDSTONE: 4,  # orange
    Stone.SLATE: 1,  # blue
    Stone.BASALT: 11,  # grey
    Stone.MARBLE: 5,  # teal
    Stone.GREENSTONE: 2,  # green
    Stone.PUDDINGSTONE: 3,  # violet
}


def own_hue(land: Land) -> int:
    """The hue that stands for a faction or a region. A region that has a stone takes the colour of that."""
    return _HUE_OF_STONE[land.stone] if isinstance(land, Region) and land.stone else land.hue


def as_the_referee_sees(campaign: Campaign, overlays: Overlay) -> SeenAs:
    lands: dict[int | None, MapLand] = {}
    if Overlay.FACTIONS in overlays:
        lands |= {land.id: MapLand(land.name, land.hue) for land in campaign.all(Faction)}
    if Overlay.REGIONS in overlays:
        # Beside the factions a region has its stored hue, which was chosen to differ from theirs.
        is_alone = Overlay.FACTIONS not in overlays
        lands |= {one.id: MapLand(one.name, own_hue(one) if is_alone else one.hue) for one in campaign.all(Region)}
    elif Overlay.PLAIN_REGIONS in overlays:
        lands |= {one.id: MapLand(one.name, one.hue) for one in campaign.all(Region) if one.stone is None}
    return partial(_as_it_is, lands, Stones(campaign), Overlay.LOCKS in overlays, Overlay.PATH in overlays)


def change_every_hex(changes: Sequence[Change]) -> bool:
    """True if a level has been resized, or a land renamed or recoloured. Factions change in other ways all the time."""
    return any(map(_changes_every_hex, of_kinds(changes, Level, Faction, Region)))


def _changes_every_hex(change: Change) -> bool:
    old, new = change
    if isinstance(old, Land) and isinstance(new, Land):
        return (old.name, old.hue, own_hue(old)) != (new.name, new.hue, own_hue(new))
    return isinstance(old, Level) and not (isinstance(new, Level) and new.extent == old.extent)


def _as_it_is(lands: Mapping[int | None, MapLand], stones: Stones, locks: bool, path: bool, hex_: Hex) -> MapHex:
    return MapHex(
        place=hex_.place,
        terrain=hex_.terrain,
        sides=hex_.sides,
        known=hex_.known,
        going=hex_.going,
        name=hex_.name,
        art=hex_.art,
        stairs_up=hex_.level - 1 in hex_.stairs,
        stairs_down=hex_.level + 1 in hex_.stairs,
        sites=map_sites(hex_.sites),
        unmapped=hex_.unmapped if hex_.known is Known.SEEN else (),
        label=hex_.label,
        land=lands.get(hex_.faction) or lands.get(hex_.region),
        locked=locks and hex_.locked,
        rolled_from=hex_.rolled_from if path else None,
        courses=hex_.map_courses if hex_.courses else (),
        stone=stones.of(hex_),
    )


def map_sites(sites: Iterable[Site]) -> tuple[MapSite, ...]:
    return tuple([_map_site(site.number, site.kind, site.side, site.across, site.entered, site.name) for site in sites])


_map_site = lru_cache(maxsize=4096)(MapSite)
