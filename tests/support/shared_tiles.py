"""Lets one test's window start with the map tiles that an earlier one drew, since most open on the very same view.

Every different view is still drawn by the real code, and so is every change to one after an act.
"""

from collections import deque

from PySide6.QtGui import QImage, QRegion

from referee_screen.drawing.hexes.tile_set import TileSet
from referee_screen.drawing.hexes.tiles import TileCache

# Whatever else a `TileCache` holds, such as its scene and style, is taken to decide what its tiles look like.
_WORKING_STATE = {"_sets", "_job", "_ahead", "_motion", "_overview"}
_first_views = deque(maxlen=24)  # each with its tiles, by zoom
_really_draw = TileCache.draw


def _fresh_part(tiles):
    copy = TileSet()
    copy.tiles = {key: QImage(tile) for key, tile in tiles.tiles.items()}  # Qt copies one if it is painted on
    copy.drawn, copy.fresh = QRegion(tiles.fresh), QRegion(tiles.fresh)
    return copy


def _draw(cache, *arguments, **options):
    view = {name: value for name, value in vars(cache).items() if name not in _WORKING_STATE}
    sets = next((sets for other, sets in _first_views if other == view), None)
    if cache.is_cold and not cache._job:
        if sets is None:
            _first_views.appendleft((view, sets := {}))
        cache._sets.update({zoom: _fresh_part(tiles) for zoom, tiles in sets.items()})
    has_drawn = _really_draw(cache, *arguments, **options)
    if has_drawn and sets is not None:
        sets |= {zoom: _fresh_part(tiles) for zoom, tiles in cache._sets.items()}
    return has_drawn


def share_tiles(monkeypatch):
    monkeypatch.setattr(TileCache, "draw", _draw)
