"""The tile cache that keeps panning and zooming smooth.

Painting only copies tiles, and where the map is not drawn yet an older or coarser picture stands in. The drawing is
done between frames, a few milliseconds at a time. It goes in blocks that take no account of the tiles, so that only
what is in view need be drawn, and few hexes are cut and drawn twice.
"""

import math
import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from enum import Enum, auto

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from referee_screen.drawing.art.designs import is_lake
from referee_screen.drawing.base.style import MapStyle
from referee_screen.drawing.hexes import stamp_cache
from referee_screen.drawing.hexes.paint import ART_FROM, OVERHANG, Painting
from referee_screen.drawing.hexes.tile_set import TILE, PixelBlock, TileKey, TileSet, Zoom, tiles_in
from referee_screen.hexes.grid import DIRECTIONS, Place
from referee_screen.hexes.layout import ACROSS, bounds
from referee_screen.hexes.scene import Scene, changed_places

FEWEST_TILES = 64  # 16 MB; a large screen keeps twice what it shows

_MAX_PATCHES = 150  # more changed hexes than this are treated as one block
_HEXES_ACROSS_A_BLOCK = 10
_FEW_ROUGH_PIXELS = 5 * TILE**2
_NO_TILES = TileSet()

# Zooms too far out for the art, and so quick to draw: one for the view, and one for the whole of a large level.
_ROUGH, _ROUGHEST = Zoom(ART_FROM - 2, 1, is_rough=True), Zoom(8, 1)
_ROUGH_FROM = 56  # pixels across a hex; further out, the roughest is good enough


class ViewMotion(Enum):
    STILL = auto()
    PANNING = auto()
    ZOOMING = auto()  # tiles for a zoom that is only being passed through would be wasted


def area_of(places: Iterable[Place]) -> QRectF:
    """The area, in map units, that drawing these hexes can touch."""
    left, top, right, bottom = bounds(places)
    return QRectF(left, top, right - left, bottom - top).adjusted(-OVERHANG, -OVERHANG, OVERHANG, OVERHANG)


class TileCache:
    def __init__(
        self, scene: Scene, style: MapStyle, *, large_numbers: bool = False, veils_unseen: bool = False
    ) -> None:
        self.scene, self.style = scene, style
        self._large_numbers, self._veils_unseen = large_numbers, veils_unseen
        self._sets: dict[Zoom, TileSet] = {}  # the latest to be looked at is last
        self._view, self._motion = PixelBlock(_ROUGHEST, QRect()), ViewMotion.STILL
        self._overview = _ROUGHEST  # the zoom at which the whole level is kept
        self._map_area = area_of(scene.extent or scene.hexes)
        self._job: tuple[PixelBlock, Generator[None, None, None]] | None = None
        self._ahead: Iterator[None] | None = None  # gets ready the art that a zoom is heading for

    @property
    def is_cold(self) -> bool:
        return not self._sets

    @property
    def is_sharp(self) -> bool:
        """True if all that was last in view is drawn, at its zoom and from the present scene."""
        return self._stale(self._view).isEmpty()

    @property
    def has_gaps(self) -> bool:
        """True if part of the view is not drawn at all at its zoom, rather than out of date."""
        return not self._gaps().isEmpty()

    def show(self, scene: Scene, style: MapStyle) -> list[Place] | None:
        """Changes the scene, without drawing. Returns the hexes that changed, or None if every tile was dropped."""
        old, old_style = self.scene, self.style
        self.scene, self.style, self._ahead = scene, style, None
        if style is not old_style or scene.level != old.level:
            self._drop_job()
            self._sets.clear()
            self._overview, self._map_area = _ROUGHEST, area_of(scene.extent or scene.hexes)
            return None
        changed = changed_places(old.hexes, scene.hexes)
        # A lake's picture depends on which of its neighbours are lakes. A block simply takes in all its neighbours.
        if len(changed) <= _MAX_PATCHES:
            lakes = (place for place in changed if is_lake(old.hexes.get(place)) != is_lake(scene.hexes.get(place)))
            shores = {place.beyond(side) for place in lakes for side in DIRECTIONS}.difference(changed)
            changed += [place for place in shores if is_lake(scene.hexes.get(place))]
        if scene.extent is not old.extent:
            changed += scene.extent ^ old.extent
        if len(changed) > _MAX_PATCHES:
            self._invalidate(area_of(changed).adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS))
        else:
            for place in changed:
                self._invalidate(area_of([place]))
        return changed

    def _invalidate(self, area: QRectF) -> None:
        """Marks the area for redrawing. The zooms in use show their old picture meanwhile; the others lose it."""
        self._map_area = self._map_area.united(area)
        for zoom, tiles in self._sets.items():
            if zoom in (self._view.zoom, _ROUGH, self._overview):
                tiles.fresh -= QRegion(_touched(area, zoom))
            else:
                tiles.forget(_touched(area, zoom))
        if self._job and self._job[0].pixels.intersects(_touched(area, self._job[0].zoom)):
            self._drop_job()

    def look(self, size: QSize, origin: QPoint, zoom: Zoom, motion: ViewMotion = ViewMotion.STILL) -> None:
        """Says what is in view. It is in device pixels, with the map's origin at `origin`."""
        # Rounded, so that a zoom in and out again comes back to the same tiles.
        zoom = Zoom(round(zoom.hex_px, 6), zoom.ratio)
        old, self._view, self._motion = self._view, PixelBlock(zoom, QRect(-origin, size)), motion
        if zoom in self._sets:
            self._sets[zoom] = self._sets.pop(zoom)
        if motion is not ViewMotion.ZOOMING:
            self._ahead = None
        elif zoom != old.zoom:
            self._ahead = self._preparing(old, self._view)

    @property
    def has_work(self) -> bool:
        """True if `draw` has something to do."""
        return self._ahead is not None or not all(self._stale(block).isEmpty() for block in self._needed())

    def draw(self, seconds: float, *, roughly: bool = False) -> bool:
        """Draws what the view lacks, or `roughly` only a first picture of it. Says whether there is more to show."""
        deadline, needed = time.perf_counter() + seconds, self._needed()
        if roughly and needed[0].zoom == _ROUGH and needed[0].size <= _FEW_ROUGH_PIXELS:
            deadline = math.inf  # it is little work, and half of it would be no picture
        has_drawn = self._draw_until(deadline, needed[:1] if roughly else needed)
        if self._ahead and time.perf_counter() < deadline and _finishes(self._ahead, deadline):
            self._ahead = None
        return has_drawn

    def draw_spare(self, seconds: float) -> bool:
        """Draws what the next drag or zoom may show. Returns False once there is no more of that."""
        self._draw_until(time.perf_counter() + seconds, spare := self._spare())
        return not all(self._stale(block).isEmpty() for block in spare)

    def _needed(self) -> list[PixelBlock]:
        """What must be drawn for the view as it is, in order."""
        view, motion = self._view, self._motion
        # After a zoom the last picture stands in, and a rough one of very many hexes would only hold up the real one.
        has_zoomed = motion is not ViewMotion.PANNING and self._sets.keys() - {view.zoom, _ROUGH}
        is_rough = view.zoom.hex_px >= _ROUGH_FROM and not (has_zoomed and view.at(_ROUGH).size > _FEW_ROUGH_PIXELS)
        stand_in = view.at(_ROUGH if is_rough else self._overview)
        if motion is ViewMotion.ZOOMING:
            return [stand_in]
        blocks = [stand_in, view] if view.zoom.hex_px >= ART_FROM and self.has_gaps else [view]
        # A drag uncovers a thin strip in each frame, and those would be slow to draw one by one.
        return [block.whole_tiles() for block in blocks] if motion is ViewMotion.PANNING else blocks

    def _spare(self) -> list[PixelBlock]:
        rough = [self._view.at(_ROUGH).whole_tiles()] if self._view.zoom.hex_px >= _ROUGH_FROM else []
        return [self._view.whole_tiles(), *rough, PixelBlock.of(self._map_area, self._overview)]

    def _preparing(self, before: PixelBlock, view: PixelBlock) -> Iterator[None]:
        """Composes the art round the point that a zoom keeps still. That is most of the work, and serves every size."""
        was, now = before.zoom.scale, view.zoom.scale
        area = view.area
        about = area.center() if was == now else (area.center() * now - before.area.center() * was) / (now - was)
        about = about if area.contains(about) else area.center()
        share = min(1, view.zoom.hex_px / _ROUGH_FROM)
        nearer = QRectF(about + (area.topLeft() - about) * share, area.size() * share)
        yield from self._painting(view.zoom).prepare(nearer, about)

    def _on_the_map(self, block: PixelBlock) -> PixelBlock:
        return block._replace(pixels=block.pixels & PixelBlock.of(self._map_area, block.zoom).whole_tiles().pixels)

    def _stale(self, block: PixelBlock) -> QRegion:
        """The part of a block that is still to be drawn."""
        return QRegion(self._on_the_map(block).pixels) - self._sets.get(block.zoom, _NO_TILES).fresh

    def _gaps(self) -> QRegion:
        return QRegion(self._on_the_map(self._view).pixels) - self._sets.get(self._view.zoom, _NO_TILES).drawn

    def _draw_until(self, deadline: float, wanted: list[PixelBlock]) -> bool:
        """Says whether it finished a block. One that has been begun goes before any other, if it is still wanted."""
        if self._job:
            zoom, pixels = self._job[0]
            if not any(block.zoom == zoom and self._stale(block).intersects(pixels) for block in wanted):
                self._drop_job()
        has_drawn = False
        while time.perf_counter() < deadline and (job := self._job or self._next_job(wanted)):
            self._job = None  # so that one which fails is not taken up again
            if _finishes(job[1], deadline):
                has_drawn = True
            else:
                self._job = job
        return has_drawn

    def _next_job(self, wanted: list[PixelBlock]) -> tuple[PixelBlock, Generator[None, None, None]] | None:
        for block in wanted:
            if not (stale := self._stale(block)).isEmpty():
                widest = 4 * TILE if self._motion is ViewMotion.STILL else 2 * TILE
                side = min(widest, max(TILE, _HEXES_ACROSS_A_BLOCK * ACROSS * block.zoom.scale))
                piece = self._on_the_map(block).next_piece(stale, side, self._view.area.center())
                return piece, self._drawing(piece)
        return None

    def _drop_job(self) -> None:
        if self._job:
            self._job[1].close()
            self._job = None

    def _painting(self, zoom: Zoom) -> Painting:
        return Painting(
            self.scene,
            self.style,
            zoom.hex_px,
            large_numbers=self._large_numbers,
            is_rough=zoom.is_rough,
            veils_unseen=self._veils_unseen,
        )

    def _drawing(self, block: PixelBlock) -> Generator[None, None, None]:
        zoom, pixels = block
        image = QImage(pixels.size(), QImage.Format.Format_RGB32)
        image.fill(self.style.background)
        with QPainter(image) as painter:
            painter.translate(-pixels.topLeft())
            painter.scale(zoom.scale, zoom.scale)
            with closing(self._painting(zoom).steps(painter, block.area)) as steps:
                for _ in steps:
                    stamp_cache.CACHE.trim_for_screen(self._view.size)
                    yield
        self._sets.setdefault(zoom, TileSet()).paste(image, pixels, self.style.background)
        # A distant view that shows the whole level saves drawing it again for an overview.
        is_distant = _ROUGHEST.hex_px <= zoom.hex_px < 2 * _ROUGHEST.hex_px
        if is_distant and self._stale(PixelBlock.of(self._map_area, zoom)).isEmpty():
            self._overview = zoom
        if self.is_sharp:  # so the last zoom need no longer stand in with a picture that is out of date
            for other in self._sets.keys() - {self._view.zoom, _ROUGH, self._overview}:
                self._sets[other].drawn = QRegion(self._sets[other].fresh)
        self._make_room()

    def _make_room(self) -> None:
        """Drops tiles of the zooms that were looked at longest ago, but none that the view or its stand-ins need."""
        view, kept = self._view, defaultdict[Zoom, set[TileKey]](set)
        for block in self._spare():
            kept[block.zoom].update(tiles_in(self._on_the_map(block).pixels))
        limit = max(FEWEST_TILES, sum(map(len, kept.values())) + view.whole_tiles().size // TILE**2)
        excess = sum(len(tiles.tiles) for tiles in self._sets.values()) - limit
        for zoom, tiles in list(self._sets.items()):
            if excess > 0:
                excess -= tiles.drop_furthest(excess, view.area.center() * zoom.scale, kept[zoom])
            if not tiles.tiles:
                del self._sets[zoom]

    def paint(self, painter: QPainter) -> None:
        """Paints the view from what has been drawn. The painter is in device pixels."""
        zoom, view = self._view
        corner, tiles = view.topLeft(), self._sets.get(zoom, _NO_TILES)
        tiles.paint(painter, view)
        if (bare := QRegion(view) - tiles.drawn).isEmpty():
            return

        def unlikeness(other: Zoom) -> tuple[bool, float]:
            return (other.hex_px < ART_FROM) != (zoom.hex_px < ART_FROM), abs(math.log(other.scale / zoom.scale))

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._motion is not ViewMotion.ZOOMING)
        gaps = self._gaps()
        for other in sorted(self._sets.keys() - {zoom}, key=unlikeness):
            if not gaps.isEmpty():
                covered = self._sets[other].stand_in(painter, gaps, corner, zoom.scale / other.scale)
                gaps, bare = gaps - covered, bare - covered
        painter.setClipRegion(bare.translated(-corner))
        painter.fillRect(bare.boundingRect().translated(-corner), self.style.background)
        painter.restore()


def _finishes(steps: Iterator[None], deadline: float) -> bool:
    """Takes steps until the deadline, and says whether that was all of them."""
    return all(time.perf_counter() < deadline for _ in steps)


def _touched(area: QRectF, zoom: Zoom) -> QRect:
    """The pixels that drawing in the area can change. Stamps fall on whole pixels, so they may be a little out."""
    return PixelBlock.of(area, zoom).pixels.adjusted(-2, -2, 2, 2)
