"""Landmarks: each has a picture of its own, which follows its name."""

import tomllib
from itertools import combinations, groupby
from random import Random

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from referee_screen.common.resources import resource
from referee_screen.drawing.art import brushwork
from referee_screen.drawing.art.artists import LANDMARK_ART
from referee_screen.drawing.art.geometry_cache import HexGeometry
from referee_screen.drawing.art.sketch import MOUTH, Layer, Sketch
from referee_screen.drawing.base.shapes import OUTWARDS, reach
from referee_screen.drawing.base.style import PARCHMENT, Tone
from referee_screen.hexes.terms import Going, Known, Terrain

pytestmark = pytest.mark.usefixtures("qapp")


def sketch_of(art: str, name: str) -> Sketch:
    sketch = Sketch(Random(f"{name} {Terrain.UNIQUE}"), [], Going.NORMAL)
    sketch.name = name
    LANDMARK_ART[art](sketch)
    return sketch


def rings_of(sketch: Sketch) -> np.ndarray:
    """The colours of a picture, sampled round circles, so that rolling the array turns the picture."""
    image, geometry = QImage(80, 80, QImage.Format.Format_RGB32), HexGeometry(sketch, [])
    image.fill(PARCHMENT.rock)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(40, 40)
        painter.scale(0.8, 0.8)
        brushwork.paint_floor(painter, geometry, PARCHMENT, Known.EXPLORED)
        brushwork.paint_chamber(painter, geometry, PARCHMENT, Known.EXPLORED, 80)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(80, 80, 4).astype(np.int16)
    at = 40 + 40j + np.linspace(2, 33, 16)[:, None] * np.exp(2j * np.pi * np.arange(72) / 72)
    return pixels[at.imag.astype(int), at.real.astype(int)]


def test_no_two_of_our_landmarks_look_alike_even_if_turned_and_each_keeps_to_its_chamber() -> None:
    table = tomllib.loads((resource("tables") / "landmarks.toml").read_text(encoding="utf-8"))["table"][0]
    for art, rows in groupby(sorted((row["art"], row["name"]) for row in table["rows"]), key=lambda row: row[0]):
        sketches = {name: sketch_of(art, name) for _, name in rows}
        for name, sketch in sketches.items():
            assert max(reach(at) for edge in sketch.edges for at in edge) < MOUTH + 1, name
            assert len([edge for edge in sketch.edges_with(OUTWARDS) if max(map(reach, edge)) > 50]) == 1, name
        pictures = {name: rings_of(sketch) for name, sketch in sketches.items()}
        for one, other in combinations(pictures, 2):
            turns = (np.roll(pictures[other], step, 1) for step in range(0, 72, 3))
            unlike = min((np.abs(pictures[one] - turned).max(2) > 40).mean() for turned in turns)
            assert unlike > 0.3, (one, other)


def test_the_words_of_a_name_choose_the_surroundings() -> None:
    def tones(name: str) -> set[Tone | None]:
        return {layer.fill for layer in sketch_of("fortress", name).low if isinstance(layer, Layer)}

    telling = {Tone.LAVA, Tone.MOSS, Tone.VOID}
    assert tones("The BURNING Keep") & telling == {Tone.LAVA}
    assert tones("Green Keep") & telling == {Tone.MOSS}
    assert tones("Keep of the Abyss") & telling == {Tone.VOID}
