"""The chambers that landmarks and districts stand in.

A word of a landmark's name chooses its plan, surroundings or colour if it can, so that the Winter Court stands in ice.
Chance does the rest.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import TypeVar

from referee_screen.drawing.art import features
from referee_screen.drawing.art.plots import Plot, along, closed
from referee_screen.drawing.art.sketch import CLOSE, FINE, MOUTH, NEAR, WAY, Sketch
from referee_screen.drawing.base.shapes import (
    OUTWARDS,
    Points,
    band,
    bevelled,
    blob,
    chunk,
    hachures,
    jitter,
    moved,
    polar,
    reach,
    rect,
    ring,
    star,
    unit,
)
from referee_screen.drawing.base.style import Tone

Option = TypeVar("Option")


class Surroundings(Enum):
    CAVE = auto()
    HALL = auto()
    GARDEN = auto()
    ICE = auto()
    WATER = auto()
    LAVA = auto()
    CHASM = auto()


_SURROUNDINGS = {
    Surroundings.CAVE: "cave arrears cut siege likeness prodigal pull dry dogs betrothal sinking relief divided "
    "circus full guarantor purl",
    Surroundings.HALL: "hall mender keepsake admiralty office practice reign level compounder armour blows standards "
    "receiver remission surgeons profundo",
    Surroundings.GARDEN: "garden green embassy birthday almshouse snail benefactor leaven marble",
    Surroundings.ICE: "ice frost frozen winter seed",
    Surroundings.WATER: "lake sea water drowned wet stopcock lazaret perpetual dream canaries guest",
    Surroundings.LAVA: "fire burning ember forge bellows proving answering",
    Surroundings.CHASM: "abyss deep downward dark curse flyting lamp",
}
_USUAL = (*[Surroundings.CAVE] * 3, *[Surroundings.HALL] * 2, Surroundings.WATER, Surroundings.CHASM)
_TONES = {
    Tone.ROOF: "copper dry receiver practice perpetual leaven tasting pledge",
    Tone.ASH: "iron steel black dark purl armour relief bank obituaries grudges prodigal",
    Tone.GOLD: "gold golden brass yellow wax canaries bell profundo embassy compounder",
    Tone.WATER: "blue winter wet level dream seed",
    Tone.CLOTH: "red blood surgeons reign circus birthday liars arrears",
    Tone.STONE: "stone guarantor lamp",
    Tone.PALE: "white salt bone siege betrothal benefactor full",
}
_USUAL_TONES = (Tone.ROOF, Tone.ASH, Tone.GOLD, Tone.WATER, Tone.CLOTH)
_MOATS = {Surroundings.WATER: Tone.WATER, Surroundings.LAVA: Tone.LAVA, Surroundings.CHASM: Tone.VOID}
_TINTS = {
    Surroundings.CAVE: (Tone.STONE, 0.3),
    Surroundings.GARDEN: (Tone.LEAF, 0.25),
    Surroundings.ICE: (Tone.FOAM, 0.55),
    Surroundings.LAVA: (Tone.ASH, 0.45),
}


def chosen(s: Sketch, options: Mapping[Option, str], usual: Sequence[Option] = ()) -> Option:
    """The first option that lists a word of the landmark's name. Failing that, one of the usual ones, or else any."""
    words, by_chance = set(re.findall(r"\w+", s.name.lower())), s.rng.choice(usual or list(options))
    return next((option for option, listed in options.items() if words.intersection(listed.split())), by_chance)


def _grown(outline: Points, by: float) -> Points:
    return [at + unit(at) * by for at in outline]


def _within_hex(outline: Points) -> Points:
    return [at * MOUTH / max(MOUTH, reach(at)) for at in outline]


def facing(s: Sketch, tone: Tone = Tone.ROOF) -> Plot:
    """A district's plot, turned any way."""
    return Plot(s, polar(1, 15 * s.rng.randrange(24)), tone)


def cut_hall(s: Sketch) -> None:
    """Carves a district's paved hall, in one of several shapes. There is always floor to 37 from the centre."""
    rng = s.rng
    turn = polar(1, 60 * rng.randrange(3))
    shapes = (
        ring(0, 44, 8, 22.5),
        ring(0, 41, 24),
        ring(0, 44, 6),
        bevelled(0, 86, 75, 19, turn),
        star(0, 50, 38, 6, 0),
    )
    features.great_hall(s, _within_hex(rng.choice(shapes)))
    bays = rng.sample(ring(0, 1, 6), rng.randint(2, 5))
    s.carve(*(rect(out * 41, 14, 12, out) if n % 2 else ring(out * 41, 8, 12) for n, out in enumerate(bays)))
    features.tiled(s)


class Grounds(Plot):
    """A landmark's plot. Its plan first calls `clear` or `hollow`, and keeps within 37 of the centre."""

    def __init__(self, sketch: Sketch) -> None:
        self.surroundings = chosen(sketch, _SURROUNDINGS, _USUAL)
        super().__init__(sketch, polar(1, 15 * sketch.rng.randrange(24)), chosen(sketch, _TONES, _USUAL_TONES))

    def hollow(self, *rooms: Points) -> None:
        """Cuts these rooms from the rock, for a landmark that is all indoors."""
        s = self.sketch
        s.carve(*(_within_hex(moved(room, 0, self.turn)) for room in rooms))
        for out in OUTWARDS:
            s.lead(out, band(out * 4, out * 43, WAY - 0.3))
        s.tint = (self.tone, 0.22)
        features.tiled(s, 5)

    def clear(self, footprint: Points) -> None:
        """Carves a chamber round a footprint that can all be seen from the centre, and fills it with the setting."""
        s, moat = self.sketch, _MOATS.get(self.surroundings)
        if moat:
            self.turn *= 0.86
        outline = moved(footprint, 0, self.turn)
        rim = [at for at, _ in along(closed(outline), 3)]
        s.tint = _TINTS.get(self.surroundings, s.tint)
        for at in rim[::2]:
            s.take(at * 0.92, 3.5)
            s.take(at * 0.5, abs(at) * 0.42)
        if self.surroundings is Surroundings.HALL:
            self._hall(outline)
            return
        self._cave(rim, 13 if moat else 8.5)
        if moat:
            self._moat(rim, moat)
        elif self.surroundings is Surroundings.GARDEN:
            Plot(s).trees(s.spots(22, 1.8), 3.8)
        elif self.surroundings is Surroundings.ICE:
            Plot(s).peaks([(at, chunk(s.rng, at, 4)) for at in s.spots(18, 1.8)], Tone.PALE, 1)
        else:
            features.stones(s, s.spots(6, 2.2), 2.2)
            features.stones(s, s.spots(8, 1.2), 1.1, CLOSE)

    def _hall(self, outline: Points) -> None:
        s = self.sketch
        s.carve(_within_hex(_grown(outline, 9)))
        for out in OUTWARDS:
            s.lead(out, band(out * 4, out * 43, WAY - 0.3))
        features.tiled(s, 5)
        features.pillars(s, [at for at, _ in along(closed(_grown(outline, 5.4)), 9) if s.on_floor(at, 2)], 1.0)

    def _cave(self, rim: Points, room: float) -> None:
        s, rng = self.sketch, self.rng
        phase = rng.random() * math.tau
        swells = (room + 2.4 * math.sin(phase + 5 * math.tau * n / len(rim)) for n in range(len(rim)))
        wall = [at + unit(at) * swell + jitter(rng, 1) for at, swell in zip(rim, swells, strict=True)]
        s.carve(features.contained(s, wall))
        for at in rng.sample(wall, 3):
            s.carve(features.contained(s, blob(rng, at * 0.95, rng.uniform(7, 11), 0.25, 1)))
        for out in OUTWARDS:
            features.tunnel(s, out, out * 8, 15, 1)
        features.grit(s, 40)

    def _moat(self, rim: Points, tone: Tone) -> None:
        s = self.sketch
        phase = self.rng.random() * math.tau
        swells = (12 + 4.5 * math.sin(phase + 3 * math.tau * n / len(rim)) for n in range(len(rim)))
        shore = [at + unit(at) * swell + jitter(self.rng, 0.6) for at, swell in zip(rim, swells, strict=True)]
        s.flood(shore, Tone.DUSK if tone is Tone.LAVA else Tone.STONE, line=Tone.LINE)
        s.flood(shore, tone, 0.6 if tone is Tone.LAVA else 0.85)
        if tone is Tone.VOID:
            edge = hachures(self.rng, closed(shore), 3)
            s.lines((line for line in edge if s.on_floor(line[0])), FINE * 1.4, Tone.STONE, from_px=NEAR)
        else:
            current = _grown(rim, 6.4)
            runs = (current[n : n + 3] for n in range(0, len(current) - 2, 5))
            glint = Tone.FOAM if tone is Tone.WATER else Tone.FLAME
            s.lines((run for run in runs if all(map(s.on_floor, run))), FINE * 1.4, glint, from_px=NEAR)
        s.draw([[at + jitter(self.rng, 0.7) for at in _grown(rim, 2.6)]], Tone.FLOOR)
        for out in s.exits:
            near = abs(max(rim, key=lambda at: (unit(at) / out).real))
            features.bridge(s, out * (near + 1), out * min(near + 12, MOUTH - 2), 5, Tone.STONE)


Plan = Callable[[Grounds], None]


def build(s: Sketch, plans: Mapping[Plan, str]) -> None:
    """Draws one of these plans. Each is listed with the words of a name that call for it."""
    chosen(s, plans)(Grounds(s))
