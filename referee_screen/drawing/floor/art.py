"""Paints a plan in our own art: rock, floors, water, furniture, walls and doors."""

from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QRadialGradient

from referee_screen.drawing.art import hatching
from referee_screen.drawing.art.brushwork import line_width, pen, pixel_size
from referee_screen.drawing.art.sketch import Glow, Layer
from referee_screen.drawing.base.shapes import band, path_of, point
from referee_screen.drawing.base.style import MapStyle, Palette, Tone, faded, mix
from referee_screen.drawing.floor.carving import carving_steps
from referee_screen.drawing.floor.outlines import FADE, SQUARE, heart, is_rough, mouth, width_of
from referee_screen.drawing.floor.pieces import PassagePiece, PlanPiece, RoomPiece, passage_pieces, room_pieces
from referee_screen.drawing.floor.plan_index import PlanIndex, index_of, widened
from referee_screen.drawing.floor.spaces import joined
from referee_screen.drawing.floor.stairs import paint_stairs
from referee_screen.drawing.floor.symbols import paint_distant_door, paint_door, paint_halo
from referee_screen.floors.plan import Chamber, Door, DoorKind, extent
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.terms import Known

REACH = 2.5  # squares beyond its own over which a chamber's or a door's art may spread
_WALL = 2.0
_FADE_STEPS = 14
# Pixels across a square. Any smaller, hatching and the like would be only a blur, and on a large plan slow.
_DETAIL_FROM, _LARGE_DETAIL_FROM = 7, 12


def is_unseen(scene: FloorScene, *rooms: int) -> bool:
    """True if the referee's plan should dim these rooms: the party has seen others, but none of them."""
    return not scene.for_players and bool(scene.seen) and scene.seen.isdisjoint(rooms)


def is_fitted(scene: FloorScene, door: Door) -> bool:
    """True if even a bare opening needs a symbol, because it has a portcullis or a trap."""
    look = scene.door_looks.get(door.number)
    return look is not None and (look.portcullis or look.trapped)


def squares_in_view(painter: QPainter, index: PlanIndex) -> QRectF:
    """The squares that the painter's clip lets through or, with no clip, the whole plan."""
    clip = painter.clipBoundingRect()
    return QRectF(clip.topLeft() / SQUARE, clip.size() / SQUARE) if painter.hasClipping() else index.area


def paint_art(painter: QPainter, scene: FloorScene, style: MapStyle) -> None:
    """Paints the plan with no lettering, at `SQUARE` units to a square. Clip the painter, and the rest is skipped."""
    for _ in art_steps(painter, scene, style):
        pass


def art_steps(painter: QPainter, scene: FloorScene, style: MapStyle) -> Iterator[None]:
    """As `paint_art`, but yields every millisecond or so, so that a screen can break off and answer the referee."""
    artist, index = PlanArtist(painter, scene, style), index_of(scene.plan)
    if index.is_plain:
        return artist.whole(index)
    return artist.in_pieces(index, widened(squares_in_view(painter, index), REACH))


class PlanArtist:
    """Paints the art of one plan, a layer at a time, and yields between the parts of each."""

    def __init__(self, painter: QPainter, scene: FloorScene, style: MapStyle) -> None:
        self._painter, self._scene, self._style = painter, scene, style
        self._lit, self._pixel = style.palettes[Known.EXPLORED], pixel_size(painter)
        self._is_near = True

    def whole(self, index: PlanIndex) -> Iterator[None]:
        carving = yield from carving_steps(index)
        self._hatch(carving.strokes, carving.specks)
        yield
        for door, path in carving.passages:
            self._painter.fillPath(path, self._palette(door.start, door.end)[Tone.FLOOR])
        for room, path in carving.rooms:
            self._painter.fillPath(path, self._ground(room.chamber))
            yield
        yield from self._grid([carving.grid])
        yield from self._shadows([carving.walls])
        for room, _ in carving.rooms:
            self._layers(room.layers, self._palette(room.chamber.number))
            yield
        yield from self._walls([carving.walls])
        for door in index.doors:
            self._fade(door)
            self._door(door, index.rooms_of(door))
            yield

    def in_pieces(self, index: PlanIndex, view: QRectF) -> Iterator[None]:
        self._is_near = SQUARE / self._pixel >= (_LARGE_DETAIL_FROM if index.is_large else _DETAIL_FROM)
        doors, rooms, passages = index.doors_in(view), [], []
        for chamber in index.chambers_in(view):
            rooms.append((chamber, room_pieces(index, [chamber])[0]))
            yield
        for door in doors:
            passages.append((door, passage_pieces(index, [door])[0]))
            yield
        yield from self._rock([*(piece for _, piece in rooms), *(piece for _, piece in passages)], view)
        # What fades away is finished first, so that its darkness covers no room that is close by.
        fading = [(door, piece) for door, piece in passages if mouth(door)]
        passages = [(door, piece) for door, piece in passages if not mouth(door)]
        yield from self._floors(index, fading, [])
        for door, _ in fading:
            self._fade(door)
            yield
        yield from self._floors(index, passages, rooms)
        for door in doors:
            self._door(door, index.rooms_of(door))
            yield

    def _floors(
        self, index: PlanIndex, passages: list[tuple[Door, PassagePiece]], rooms: list[tuple[Chamber, RoomPiece]]
    ) -> Iterator[None]:
        painter = self._painter
        for door, passage in passages:
            self._painter.fillPath(passage.floor, self._plain_ground(door.start, door.end))
            self._layers(passage.water, self._palette(door.start, door.end))
            yield
        yield from self._grid(passage.grid for _, passage in passages)
        for chamber, room in rooms:
            ground = self._ground(chamber)
            painter.fillPath(room.floor, ground)
            if room.is_open:  # or a hairline would show where two floors meet
                painter.strokePath(room.floor, pen(ground, 0.99 * self._pixel))
            yield
        for chamber, room in rooms:
            self._layers(room.water, self._palette(chamber.number))
            yield
        yield from self._grid(room.grid for _, room in rooms)
        runs = [run for pieces in (passages, rooms) for _, piece in pieces for run in piece.walls]
        walls = joined(runs) if self._is_near else [run.path for run in runs]
        yield from self._shadows(walls)
        for chamber, room in rooms:
            if self._is_near or chamber.columns:
                self._layers(room.sketch.layers, self._palette(chamber.number))
                yield
        for door, _ in passages:
            if door.way is DoorKind.STAIRS or len(door.path) == 1:
                paint_stairs(painter, door, index.rooms_of(door), self._style, self._palette(door.start, door.end))
        yield from self._walls(walls)

    def _palette(self, *rooms: int) -> Palette:
        return self._style.palettes[Known.ROLLED if is_unseen(self._scene, *rooms) else Known.EXPLORED]

    def _plain_ground(self, *rooms: int) -> QBrush:
        is_grey = not self._style.washes and is_unseen(self._scene, *rooms)
        return QBrush(self._palette(*rooms)[Tone.STONE if is_grey else Tone.FLOOR])

    def _ground(self, chamber: Chamber) -> QBrush:
        """A room is lit from its middle. A corridor is lit evenly, so that its stretches do not show."""
        if chamber.is_corridor or not self._style.washes:
            return self._plain_ground(chamber.number)
        palette = self._palette(chamber.number)
        if not self._is_near:
            return QBrush(mix(palette[Tone.LIT], palette[Tone.FLOOR], 0.45))
        light = QRadialGradient(point(heart(chamber.squares)), max(extent(chamber.squares)[2:]) * SQUARE * 0.62)
        light.setColorAt(0, palette[Tone.LIT])
        light.setColorAt(0.6, mix(palette[Tone.LIT], palette[Tone.FLOOR], 0.45))
        light.setColorAt(1, palette[Tone.FLOOR])
        return QBrush(light)

    def _rock(self, pieces: list[PlanPiece], view: QRectF) -> Iterator[None]:
        if self._is_near:
            area = QRectF(view.topLeft() * SQUARE, view.size() * SQUARE)
            fringes = []
            for piece in pieces:
                fringes.append(piece.rock)
                yield
            for strokes, specks in hatching.fringe_paths(fringes, area):
                self._hatch(strokes, specks)
                yield
        elif self._style.is_light:  # or rock would look like floor
            tint = pen(mix(self._style.background, self._lit[Tone.HATCH], 0.3), 11, Qt.PenCapStyle.SquareCap)
            tint.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            for run in (run for piece in pieces for run in piece.walls):
                self._painter.strokePath(run.path, tint)
                yield

    def _hatch(self, strokes: QPainterPath, specks: QPainterPath) -> None:
        if not self._style.washes:  # in ink, a tint behind the hatching tells rock from floor
            self._painter.strokePath(strokes, pen(self._style.rock, 2.2))
        self._painter.strokePath(strokes, pen(self._lit[Tone.HATCH], line_width(0.36, self._pixel)))
        self._painter.strokePath(specks, pen(self._lit[Tone.HATCH], line_width(0.45, self._pixel)))

    def _grid(self, paths: Iterable[QPainterPath]) -> Iterator[None]:
        line = pen(faded(self._lit[Tone.LINE], 0.24), line_width(0.22, self._pixel))
        for path in paths if self._is_near else ():
            self._painter.strokePath(path, line)
            yield

    def _shadows(self, walls: list[QPainterPath]) -> Iterator[None]:
        for width in (9, 5.5) if self._style.washes and self._is_near else ():
            shade = pen(faded(self._lit[Tone.SHADE], 0.11), width)
            for path in walls:
                self._painter.strokePath(path, shade)
                yield

    def _walls(self, walls: list[QPainterPath]) -> Iterator[None]:
        line = pen(self._lit[Tone.WALL], _WALL if self._is_near else 0.99 * self._pixel, Qt.PenCapStyle.SquareCap)
        line.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        for path in walls:
            self._painter.strokePath(path, line)
            yield

    def _layers(self, layers: Sequence[Layer | Glow], palette: Palette) -> None:
        painter, style = self._painter, self._style
        for layer in layers:
            if isinstance(layer, Glow):
                if style.washes:
                    paint_halo(painter, layer.at, layer.radius, palette[layer.tone], layer.opacity)
                continue
            if layer.fill and (style.washes or layer.opacity > 0.1):
                painter.fillPath(layer.path, faded(palette[layer.fill], layer.opacity))
            if layer.line:
                width = line_width(layer.weight, self._pixel)
                painter.strokePath(layer.path, pen(faded(palette[layer.line], layer.opacity), width))

    def _fade(self, door: Door) -> None:
        """Fades a passage into the background. It does so in steps, because a PDF loses a gradient's transparency."""
        if found := mouth(door):
            (at, out), width = found, width_of(door) + SQUARE
            for left in range(_FADE_STEPS, 0, -1):
                start = at - out * (_WALL + (FADE - _WALL) * left / _FADE_STEPS)
                dark = faded(self._style.background, 1 / left)
                self._painter.fillPath(path_of([band(start, at + out * 4.8, width)]), dark)

    def _door(self, door: Door, rooms: Sequence[Chamber]) -> None:
        look, palette = self._scene.door_looks.get(door.number), self._palette(door.start, door.end)
        if not self._is_near:
            paint_distant_door(self._painter, door, look, self._style)
        elif not is_rough(door, {room.number: room.look for room in rooms}) or is_fitted(self._scene, door):
            paint_door(self._painter, door, look, self._style, palette)
