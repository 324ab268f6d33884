"""The referee's scene of a level, kept up to date without ever spending long on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from referee_screen.hexes.grid import CENTRE, Place, hexagon
from referee_screen.hexes.scene import MapHex, Scene
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change
from referee_screen.model.world import Extent, Level
from referee_screen.scenes.level import (
    Overlay,
    as_the_referee_sees,
    change_every_hex,
    overlaid,
    scene_of,
    seen_hexes,
    stale_places,
    with_hexes,
)

MOST_AT_ONCE = 800  # hexes
_NEAR = 8  # hexes from the party: these are never left for later
_AT_A_TIME = 40


@lru_cache(maxsize=2)
def _places_of(extent: Extent) -> frozenset[Place]:
    """The very same set each time, so that the Table's map and the editor's share it, and see at once if it is new."""
    return frozenset(extent.places())


class LiveScene:
    """When too many hexes change to redo at once, the far ones stay as they were until `catch_up` has run."""

    def __init__(self, campaign: Campaign, level: int, overlays: Overlay, *, dark: bool = False) -> None:
        self._campaign, self._overlays = campaign, overlays
        self._waiting: dict[Place, None] = {}
        self._redone: dict[Place, MapHex | None] = {}  # held back until none is waiting, so the map redraws once
        self.scene = Scene(0, "", {})
        self.follow(level, (), overlays, dark=dark)

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting or self._redone)

    def follow(self, level: int, changes: Sequence[Change] | None, overlays: Overlay, *, dark: bool = False) -> Scene:
        """The scene after these changes, which are all since the last call. None is changes that are not known."""
        campaign, hexes, extent = self._campaign, self.scene.hexes, self.scene.extent
        if level != self.scene.level:
            hexes, self._waiting, self._redone = {}, {}, {}
        is_another_map = (level, overlays) != (self.scene.level, self._overlays)
        if changes is None or is_another_map or change_every_hex(changes):
            stale, extent = None, _places_of(campaign.one(Level, level).extent)
        else:
            stale = stale_places(campaign, level, changes)
        if stale is None:
            stale = [*dict.fromkeys((*campaign.rolled_places(level), *hexes, *self._redone))]
        if len(stale) > MOST_AT_ONCE:
            self._waiting |= dict.fromkeys(stale)
            middle = campaign.party.place if campaign.party.level == level else CENTRE
            stale = [Place(middle.q + q, middle.r + r) for q, r in hexagon(_NEAR)]
        for place in stale:
            self._waiting.pop(place, None)
            self._redone.pop(place, None)
        self._overlays = overlays
        self.scene = scene_of(campaign, level, overlaid(hexes, self._seen(level, stale)), extent, dark=dark)
        return self.scene

    def catch_up(self) -> Iterator[None]:
        """Redoes the hexes that were left, pausing every few. `follow` may be called during a pause."""
        while self._waiting:
            some = [self._waiting.popitem()[0] for _ in range(min(_AT_A_TIME, len(self._waiting)))]
            for place, seen in self._seen(self.scene.level, some).items():
                if seen != self.scene.hexes.get(place):
                    self._redone[place] = seen
                else:
                    self._redone.pop(place, None)
            yield
        self.scene, self._redone = replace(self.scene, hexes=with_hexes(self.scene.hexes, self._redone)), {}

    def _seen(self, level: int, places: list[Place]) -> dict[Place, MapHex | None]:
        if not places:
            return {}
        return seen_hexes(self._campaign, level, as_the_referee_sees(self._campaign, self._overlays), places)
