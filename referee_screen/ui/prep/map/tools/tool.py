"""The base class of map tools, and the selection tool."""

import math
from collections.abc import Iterator
from typing import Any

from PySide6.QtWidgets import QLayout

from referee_screen.common.formatting import counted
from referee_screen.drawing.hexes.sites import placed
from referee_screen.hexes import layout
from referee_screen.hexes.grid import Place
from referee_screen.hexes.layout import Point
from referee_screen.hexes.scene import MapHex
from referee_screen.model.world import Hex, Site
from referee_screen.rules.world import sites
from referee_screen.scenes.level import Overlay, map_sites
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.picker import Picker
from referee_screen.ui.prep.map.tools.preview_painter import PreviewPainter
from referee_screen.ui.prep.map.tools.stroke import Stroke
from referee_screen.ui.widgets.basics import column, label, row

_SITE_REACH = 9.0


def site_spots(hex_: Hex | None) -> Iterator[tuple[Site, Point]]:
    """Where the map draws each structure."""
    if hex_ is not None:
        cell = MapHex(hex_.place, hex_.terrain, hex_.sides, hex_.known, sites=map_sites(hex_.sites))
        x, y = layout.centre(hex_.place)
        for mark, _, offset in placed(cell, large_numbers=False):
            if site := hex_.site(mark.number):
                yield site, (x + offset.real, y + offset.imag)


class Tool:
    """A map tool, which turns one gesture into one action."""

    name: str  # on its button
    title: str
    glyph: str
    key: str
    hint: str
    picker: Picker[Any] | None = None  # the options that the digit keys choose among

    def __init__(self, editor: MapEditorState) -> None:
        self.editor = editor

    def options(self) -> QLayout:
        return column(self.picker) if self.picker else column()

    def refresh(self) -> None:
        """Brings its options up to date with the campaign."""

    def overlays(self, chosen: Overlay) -> Overlay:
        """The overlays to show while the tool is in use, so that what it changes can be seen."""
        return chosen

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        raise NotImplementedError

    def finish(self, stroke: Stroke) -> None:
        raise NotImplementedError

    def double_click(self, stroke: Stroke) -> None:
        """Handles a double click, whose first click has been handled already."""

    def use_on_selection(self) -> None:
        self.finish(Stroke(layout.centre(self.editor.places[-1]), pressed=True))

    def on_the_level(self, places: list[Place]) -> list[Place]:
        level = self.editor.level
        return [place for place in places if level.holds(place)]


class Select(Tool):
    name = title = "Select"
    glyph, key = "mouse-pointer-2", "V"
    hint = "Click a hex, or drag a box round several. Shift adds more. Double-click a structure to key it."

    def options(self) -> QLayout:
        ways = (
            ("Pan", "Right drag, or Space"),
            ("Zoom", "Wheel"),
            ("Next hex", "Arrow keys"),
            ("Give up a drag", "Esc"),
        )
        return column(*(row(label(what, tone="muted"), None, label(how)) for what, how in ways), gap=4)

    def _site_at(self, stroke: Stroke) -> tuple[Site, Point] | None:
        hex_ = self.editor.hex(stroke.places[0])
        return next((one for one in site_spots(hex_) if math.dist(one[1], stroke.end) < _SITE_REACH), None)

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        places = self.on_the_level(stroke.boxed)
        if stroke.is_drag:
            pencil.hexes(places)
            pencil.box(stroke.start, stroke.end)
            pencil.caption(counted(len(places), "hex", "hexes"), stroke.end)
            return
        pencil.wash(places, 0.08, "text")
        if pencil.shows_sites and (found := self._site_at(stroke)):
            pencil.ring(found[1], _SITE_REACH + 1)
            pencil.caption(f"{sites.site_title(self.editor.campaign, found[0])}: double-click to key it", stroke.end)

    def finish(self, stroke: Stroke) -> None:
        places, held = self.on_the_level(stroke.boxed), self.editor.places if stroke.adds else ()
        if not stroke.is_drag and places and places[0] in held:
            self.editor.select(place for place in held if place != places[0])
        else:
            self.editor.select((*held, *places))

    def double_click(self, stroke: Stroke) -> None:
        hex_, found = self.editor.hex(stroke.places[0]), self._site_at(stroke)
        if hex_ and hex_.sites and not stroke.adds:
            self.editor.structure_wanted.emit(hex_.place, (found[0] if found else hex_.sites[0]).number)

    def use_on_selection(self) -> None:
        self.double_click(Stroke(layout.centre(self.editor.places[-1])))
