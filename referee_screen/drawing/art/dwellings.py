"""The art of neighborhoods: rows of houses along streets, in a vault cut to fit them."""

from typing import NamedTuple

from referee_screen.drawing.art import features
from referee_screen.drawing.art.sketch import CLOSE, FINE, MOUTH, NEAR, WAY, Sketch
from referee_screen.drawing.base.shapes import OUTWARDS, Disc, Points, band, jitter, moved, reach, rect, ring
from referee_screen.drawing.base.style import Tone


class HousePlot(NamedTuple):
    at: complex
    length: float
    width: float
    turn: complex

    def outline(self, grown: float = 0.0) -> Points:
        return rect(self.at, self.length + grown, self.width + grown, self.turn)

    def clear_of(self, other: "HousePlot") -> bool:
        return self._beside(other) or other._beside(self)

    def _beside(self, other: "HousePlot") -> bool:
        """True if a line parallel to one of this plot's sides separates the two plots."""
        gap, turn = (other.at - self.at) / self.turn, other.turn / self.turn
        cos, sin = abs(turn.real), abs(turn.imag)
        return (
            2 * abs(gap.real) > self.length + other.length * cos + other.width * sin + 1
            or 2 * abs(gap.imag) > self.width + other.length * sin + other.width * cos + 1
        )


def neighborhood(s: Sketch) -> None:
    rng = s.rng
    streets = list(s.exits)
    lanes = [out for out in OUTWARDS if all(abs(out - street) > 1.1 for street in streets)]
    if lanes:
        streets.append(rng.choice(lanes))
    square = HousePlot(0, size := rng.uniform(15, 21), size, streets[0])
    roads = [HousePlot(out * 25, 50, 9 if out in s.exits else 5, out) for out in streets]
    houses = _build(s, roads, square)
    s.carve(ring(0, 27, 12, 7), *(house.outline(6.4) for house in houses))
    s.carve(*(band(0, out * (43 if out in s.exits else 36), WAY) for out in streets))
    s.fill([square.outline(), *(band(0, road.turn * 36, road.width - 1) for road in roads)], Tone.PALE, 0.4)
    s.lines(
        (joint for out in s.exits for joint in features.flagstones(out * 7, out * 52, 7, 3, 3.2)),
        opacity=0.3,
        from_px=CLOSE,
    )
    ruins = [house for house in houses if rng.random() < 0.13]
    roofs(s, [house for house in houses if house not in ruins])
    s.lines(([*house.outline(-1), house.outline(-1)[0] * 0.5 + house.outline(-1)[3] * 0.5] for house in ruins), 1.0)
    features.stones(s, [house.at + jitter(rng, 2) for house in ruins for _ in range(3)], 1.1)
    s.draw([Disc(0, 3.8)], Tone.PALE, 0.7)
    s.draw([Disc(0, 2.3)], Tone.WATER, weight=FINE)


def _build(s: Sketch, roads: list[HousePlot], square: HousePlot) -> list[HousePlot]:
    """Lines both sides of every street, then builds behind those rows while there is room."""
    rng = s.rng
    houses: list[HousePlot] = []
    kept_clear = [square, *roads]
    for setback in (0.8, 11.5, 20.5, 30):
        for road in roads:
            for side in (1, -1):
                along = rng.uniform(0, 3) - (12 if setback > 1 else 0)
                while along < 42:
                    length, depth = rng.uniform(6, 11.5), rng.uniform(6.4, 8.4)
                    at = road.turn * complex(along + length / 2, side * (road.width / 2 + setback + depth / 2))
                    is_free = reach(at) < 39 and not _is_crowded(at, houses) and s.is_free(at, 5)
                    if is_free and _fits(house := HousePlot(at, length, depth, road.turn), houses, kept_clear):
                        houses.append(house)
                        along += length + rng.choice((0.7, 0.7, 2.6))
                    else:
                        along += 2.5
    return houses


def _is_crowded(at: complex, houses: list[HousePlot]) -> bool:
    """A quick test that rejects most overlaps."""
    for other in reversed(houses):  # noqa: SIM110 (`any` takes twice as long)
        if abs(other.at - at) <= 6.5:
            return True
    return False


def _fits(house: HousePlot, houses: list[HousePlot], kept_clear: list[HousePlot]) -> bool:
    at = house.at
    return (
        (abs(at) < 34 or max(map(reach, house.outline(6.4))) < MOUTH + 0.8)
        and all(map(house.clear_of, kept_clear))
        and all(map(house.clear_of, [other for other in houses if abs(other.at - at) < 15]))
    )


def roofs(s: Sketch, houses: list[HousePlot]) -> None:
    """Hipped roofs of tile and slate, lit from the north-west."""
    slate = [house for house in houses if s.rng.random() < 0.3]
    s.draw([house.outline() for house in houses], Tone.ROOF, 1.2)
    s.draw([house.outline() for house in slate], Tone.STONE)
    ridges, slopes = [], []
    for at, length, width, turn in houses:
        if length < width:
            length, width, turn = width, length, turn * 1j
        if (turn * 1j / (0.6 + 0.8j)).real < 0:
            turn = -turn
        a, b, c, d = rect(at, length, width, turn)
        left, right = moved((width * 0.36 - length / 2, length / 2 - width * 0.36), at, turn)
        ridges += [[a, left, right, b], [d, left], [c, right]]
        slopes.append([left, right, b, c, d] if (turn / (0.6 + 0.8j)).real > 0 else [a, left, right, c, d])
    s.fill(slopes, Tone.SHADE, 0.33)
    s.lines(ridges, opacity=0.8, from_px=NEAR)
