"""The tools that put one thing in one place: a side, a structure, stairs, a label, the party."""

import math
from collections.abc import Callable

from pydantic import JsonValue
from PySide6.QtWidgets import QWidget

from referee_screen.hexes import layout
from referee_screen.hexes.grid import DIRECTIONS, Direction, Place
from referee_screen.hexes.layout import Point
from referee_screen.hexes.terms import Side, Terrain
from referee_screen.model.ruleset.city import StructureKind
from referee_screen.model.world import Hex
from referee_screen.rules.structures.structure_edits import AddSite
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world.map_edits import EditHexes, SetSides, SetStairs
from referee_screen.ui.fields.record_fields import LONGEST_NAME
from referee_screen.ui.fields.selection_fields import TickBox
from referee_screen.ui.prep.map.base import samples
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.picker import Picker, PickerOption
from referee_screen.ui.prep.map.tools.preview_painter import PreviewPainter
from referee_screen.ui.prep.map.tools.stroke import Edge, Stroke, nearest_edge, offset_in
from referee_screen.ui.prep.map.tools.tool import Tool, site_spots
from referee_screen.ui.widgets.popover import PopoverForm, text_field

_SIDES = {
    Side.OPEN: ("Open", "A way through."),
    Side.WALL: ("Wall", "Drag along sides to wall them."),
    Side.SECRET: ("Secret", "A secret door. The players see a wall."),
    Side.DOOR: ("Found", "A secret door that the party has found."),
    Side.BLOCKED: ("Blocked", "It takes a quest or a faction’s help to clear."),
    Side.ONE_WAY_OUT: ("One-way", "It leads out of the hex that you click in, or the way that you drag."),
}
_CENTRAL = 22.0  # from the middle of a hex
_ON_THE_WAY = 8.0  # from the middle of the way


class SideTool(Tool):
    name, title, glyph, key = "Side", "Set a side", "brick-wall", "S"
    hint = "Click near a side, or drag through several. A one-way door points the way that you go."
    picker: Picker[Side]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        self.picker = Picker(
            (PickerOption(side, words, samples.side(side), tip) for side, (words, tip) in _SIDES.items()), 3, 46
        )

    def _edges(self, stroke: Stroke) -> list[Edge]:
        level, edges = self.editor.level, stroke.traced if self.picker.value is Side.WALL else stroke.crossed
        return [(place, side) for place, side in edges if level.holds(place) or level.holds(place.beyond(side))]

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        edges = self._edges(stroke)
        pencil.edges(edges)
        for edge in edges if self.picker.value is Side.ONE_WAY_OUT else ():
            pencil.arrow(edge)

    def finish(self, stroke: Stroke) -> None:
        if edges := self._edges(stroke):
            self.editor.do(SetSides(level=self.editor.controller.level, sides=tuple(edges), side=self.picker.value))

    def use_on_selection(self) -> None:
        """Sets every side that two selected hexes share."""
        places = self.editor.places
        order = {place: number for number, place in enumerate(places)}
        edges = [(one, side) for one in places for side in DIRECTIONS if order.get(one.beyond(side), -1) > order[one]]
        if edges:
            self.editor.do(SetSides(level=self.editor.controller.level, sides=tuple(edges), side=self.picker.value))
        else:
            self.editor.refuse("Select the hexes on both sides of it first, with Shift and an arrow key.")


class OnOneHex(Tool):
    """A tool that acts on the hex where the button is let go."""

    def show_on(self, pencil: PreviewPainter, place: Place, at: Point) -> str:
        """Draws its preview, and says what a click would do."""
        raise NotImplementedError

    def use_on(self, place: Place, at: Point) -> None:
        raise NotImplementedError

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        for place in self.on_the_level([layout.place_at(*stroke.end)]):
            pencil.hexes([place])
            pencil.caption(self.show_on(pencil, place, stroke.end), stroke.end)

    def finish(self, stroke: Stroke) -> None:
        for place in self.on_the_level([layout.place_at(*stroke.end)]):
            self.editor.select([place])
            self.use_on(place, stroke.end)


def _spot(place: Place, side: Direction, out: float, aside: float = 0) -> Point:
    (x, y), (dx, dy) = layout.centre(place), layout.towards(side, 1)
    return x + dx * out - dy * aside, y + dy * out + dx * aside


class StructureTool(OnOneHex):
    name, title, glyph, key = "Structure", "Place a structure", "castle", "B"
    hint = "Click the middle of a hex, or at an exit: on the way to bar it, or beside it. Zoom in to see them all."
    picker: Picker[str]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        self._kinds: tuple[StructureKind, ...] = ()
        self.picker = Picker((), 2, 28, wide=True)

    def refresh(self) -> None:
        if (kinds := self.editor.campaign.rules.structures.kinds) != self._kinds:
            self._kinds = kinds
            # A landmark comes with its hex, and is painted as terrain.
            self.picker.offer(
                PickerOption(one.name, one.title, samples.site(one.name)) for one in kinds if one.name != "landmark"
            )

    def _position(self, hex_: Hex | None, at: Point) -> tuple[Direction | None, float]:
        """Where a structure would stand: the exit, if it is at one, and how far to the right of the way."""
        place, side = nearest_edge(at)
        (x, y), (dx, dy) = offset_in(place, at), layout.towards(side, 1)
        if (
            hex_ is None
            or math.hypot(x, y) < _CENTRAL
            or hex_.sides[side] is Side.WALL
            or self.picker.value == "wonder"
        ):
            return None, 0
        return side, y * dx - x * dy

    def show_on(self, pencil: PreviewPainter, place: Place, at: Point) -> str:
        hex_, kind = self.editor.hex(place), self.editor.campaign.rules.structures.kind(self.picker.value)
        if hex_ is None or hex_.terrain is Terrain.ROCK:
            return "Paint some terrain here first"
        if pencil.shows_sites:
            pencil.ring(layout.centre(place), 3)
            for way in (way for way in DIRECTIONS if hex_.sides[way] is not Side.WALL):
                for aside in (-14, 0, 14):
                    pencil.ring(_spot(place, way, 38, aside), 2)
        else:
            for site, spot in site_spots(hex_):
                pencil.stamp(samples.site(site.kind), spot, 20)
        side, off = self._position(hex_, at)
        if side is None:
            pencil.stamp(samples.site(kind.name), layout.centre(place), 20)
            return f"{kind.title}, central"
        across = abs(off) < _ON_THE_WAY
        spot = _spot(place, side, 38, 0 if across else math.copysign(14, off))
        pencil.stamp(samples.site(kind.name, side if across else None), spot, 20)
        return f"{kind.title}, {'across' if across else 'beside'} the way {side.words}"

    def use_on(self, place: Place, at: Point) -> None:
        side, off = self._position(self.editor.hex(place), at)
        level, across = self.editor.controller.level, side is not None and abs(off) < _ON_THE_WAY
        self.editor.do(AddSite(level=level, place=place, kind=self.picker.value, side=side, across=across))


class StairsTool(OnOneHex):
    name = title = "Stairs"
    glyph, key = "arrow-down-up", "U"
    hint = "Click to place them, and again to take them away. They come out in the same hex of the next level."
    picker: Picker[int]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        options = PickerOption(1, "Down", samples.stairs(up=False)), PickerOption(-1, "Up", samples.stairs(up=True))
        self.picker = Picker(options, 2, 26, wide=True)

    def _action(self, place: Place) -> SetStairs:
        level, hex_ = self.editor.controller.level, self.editor.hex(place)
        to = level + self.picker.value
        return SetStairs(level=level, place=place, to=to, present=not (hex_ and to in hex_.stairs))

    def show_on(self, pencil: PreviewPainter, place: Place, at: Point) -> str:
        action = self._action(place)
        if not action.to:
            return "There is no level above"
        pencil.stamp(samples.stairs(up=self.picker.value < 0), layout.centre(place), 30)
        return f"{'Stairs' if action.present else 'Take away the stairs'} to level {action.to}"

    def use_on(self, place: Place, at: Point) -> None:
        self.editor.do(self._action(place))


class LabelTool(OnOneHex):
    name = title = "Label"
    glyph, key = "type", "N"
    hint = "Click a hex to write across it. The players see a label only if you say so."

    def __init__(self, editor: MapEditorState, anchor_at: Callable[[Place], QWidget]) -> None:
        super().__init__(editor)
        self._anchor_at = anchor_at

    def show_on(self, pencil: PreviewPainter, place: Place, at: Point) -> str:
        hex_ = self.editor.hex(place)
        return "Paint some terrain here first" if hex_ is None else "Change its label" if hex_.label else "Label it"

    def use_on(self, place: Place, at: Point) -> None:
        hex_ = self.editor.hex(place)
        if hex_ is None:
            self.editor.refuse(f"{place.label} is not rolled yet. Paint some terrain there first.")
            return
        words, shown = (
            text_field(hex_.label, "Leave it empty for no label"),
            TickBox("The players see it", on=hex_.label_shown),
        )
        words.setMaxLength(LONGEST_NAME)

        def write() -> None:
            changes: dict[str, JsonValue] = {"label": words.text().strip(), "label_shown": shown.isChecked()}
            self.editor.do(EditHexes(level=hex_.level, places=(place,), changes=changes, what="label"))

        fields = ("Words", words), ("", shown)
        PopoverForm(self._anchor_at(place), f"Label {place.label}", fields, "Write it", write, is_edit=True)


class PartyTool(OnOneHex):
    name, title, glyph, key = "Party", "Move the party", "users", "P"
    hint = "Click to put the party there. No time passes, but the players see the hex."

    def show_on(self, pencil: PreviewPainter, place: Place, at: Point) -> str:
        return f"Put the party in {place.label}"

    def use_on(self, place: Place, at: Point) -> None:
        self.editor.do(PutParty(level=self.editor.controller.level, place=place))
