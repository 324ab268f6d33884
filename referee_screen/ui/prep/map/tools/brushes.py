"""The tools that are dragged over hexes, and that can be used on a whole selection."""

from pydantic import JsonValue
from PySide6.QtWidgets import QLayout

from referee_screen.common.formatting import capitalised, counted
from referee_screen.hexes import layout
from referee_screen.hexes.courses import CourseKind
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Going, Known, Terrain, terrain_words
from referee_screen.model.world import Faction, Region
from referee_screen.rules.core.action import Action
from referee_screen.rules.world import hex_generation
from referee_screen.rules.world.courses.edits import DrawCourse, RubOutCourses
from referee_screen.rules.world.map_edits import EditHexes, EraseHexes, PaintTerrain, RerollHexes
from referee_screen.scenes.level import Overlay, own_hue
from referee_screen.ui.fields.selection_fields import Dropdown, TickBox
from referee_screen.ui.prep.map.base import choices, samples
from referee_screen.ui.prep.map.base.editor_state import MapEditorState, with_overlay
from referee_screen.ui.prep.map.base.picker import Picker, PickerOption
from referee_screen.ui.prep.map.tools.preview_painter import PreviewPainter
from referee_screen.ui.prep.map.tools.stroke import Stroke
from referee_screen.ui.prep.map.tools.tool import Tool
from referee_screen.ui.widgets.basics import column
from referee_screen.ui.widgets.theme import ColourToken

MOST_PREVIEWED = 300  # hexes of a stroke


class Brush(Tool):
    token: ColourToken = "accent"
    redraws = False  # and so passes over the borehole and locked hexes

    @property
    def verb(self) -> str:
        return self.name

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        raise NotImplementedError

    def edit(self, places: tuple[Place, ...], what: str, changes: dict[str, JsonValue]) -> Action:
        return EditHexes(level=self.editor.controller.level, places=places, changes=changes, what=what)

    def touched(self, stroke: Stroke) -> list[Place]:
        hexes = {place: self.editor.hex(place) for place in self.on_the_level(stroke.places)}
        if self.redraws:
            return [place for place, hex_ in hexes.items() if place != CENTRE and not (hex_ and hex_.locked)]
        return [place for place, hex_ in hexes.items() if hex_]

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        places = self.touched(stroke)
        pencil.hexes(places, self.token)
        if len(places) > 1:
            pencil.caption(f"{self.verb} {counted(len(places), 'hex', 'hexes')}", stroke.end)

    def finish(self, stroke: Stroke) -> None:
        if places := tuple(self.on_the_level(stroke.places)):
            self._use(places, dragged=True)
            if len(self.editor.places) == 1:
                self.editor.select(places[-1:])

    def use_on_selection(self) -> None:
        self._use(self.editor.places, dragged=False)

    def _use(self, places: tuple[Place, ...], *, dragged: bool) -> None:
        self.editor.do(self.action(places, dragged=dragged), f"Working on {counted(len(places), 'hex', 'hexes')}…")


class TerrainBrush(Brush):
    name, title, glyph, key = "Terrain", "Paint terrain", "paintbrush", "T"
    hint = "Click or drag. Exits are rolled to suit. Your own structures and words stay."
    redraws = True
    picker: Picker[Terrain]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        kinds: list[Terrain] = [kind for kind in Terrain if kind is not Terrain.BOREHOLE]
        options = (
            PickerOption(one, capitalised(terrain_words(one, Going.NORMAL)), samples.terrain(one)) for one in kinds
        )
        self.picker = Picker(options, 3, 50)
        self.picker.picked.connect(self.refresh)
        self.going = Dropdown("Going", ((f"{words} going", one) for words, one in choices.GOINGS))
        self.going.show_value(Going.NORMAL)
        self.which: Dropdown[str] = Dropdown("Which one", [("", "")])
        self.join = TickBox("Open a way along the stroke", tip="From each hex of a drag to the next.", on=True)
        self.structures = TickBox("Roll structures", tip="Off, a painted hex has only those that you place.", on=True)
        self._arts: dict[str, str] = {}

    @property
    def verb(self) -> str:
        return "Paint"

    def options(self) -> QLayout:
        return column(self.picker, self.which, self.going, self.join, self.structures, gap=6)

    def refresh(self) -> None:
        terrain = self.picker.value
        self._arts = {
            row.name: row.art for row in hex_generation.choices_for(self.editor.campaign, terrain) if row.name
        }
        any_one = f"Any {terrain_words(terrain, Going.NORMAL)}"
        self.which.offer([(any_one, ""), *((name, name) for name in sorted(self._arts))])
        self.which.setVisible(bool(self._arts))
        for field in (self.going, self.join, self.structures):
            field.setVisible(terrain is not Terrain.ROCK)

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        terrain = self.picker.value
        sample = samples.terrain(terrain, art=self._arts.get(self.which.value, ""))
        for place in self.touched(stroke)[-MOST_PREVIEWED:]:
            pencil.stamp(sample, layout.centre(place), 2 * layout.RADIUS, 0.9 if stroke.pressed else 0.55)
        if self.join.isChecked() and terrain is not Terrain.ROCK:
            pencil.trail(self.on_the_level(stroke.places))
        super().preview(pencil, stroke)

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        return PaintTerrain(
            level=self.editor.controller.level,
            places=places,
            terrain=self.picker.value,
            going=self.going.value,
            name=self.which.value,
            join=dragged and self.join.isChecked(),
            structures=self.structures.isChecked(),
        )


class CourseBrush(Brush):
    name, title, glyph, key = "Course", "Draw a course", "route", "Y"
    hint = "Drag a river, rails or the like from hex to hex. Rails and roads open the walls in their way."
    picker: Picker[CourseKind | None]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        kinds = CourseKind.RIVER, CourseKind.RAILS, CourseKind.ROAD, CourseKind.PIPE, CourseKind.CHASM
        options = [PickerOption[CourseKind | None](kind, capitalised(kind), samples.course(kind)) for kind in kinds]
        options.append(PickerOption(None, "Rub out", samples.glyph("eraser", "muted"), "Every course in the hex."))
        self.picker = Picker(options, 3, 44)

    @property
    def verb(self) -> str:
        return f"{capitalised(kind)} through" if (kind := self.picker.value) else "Rub out"

    def touched(self, stroke: Stroke) -> list[Place]:
        hexes = {place: self.editor.hex(place) for place in self.on_the_level(stroke.places)}
        return [place for place, hex_ in hexes.items() if not (hex_ and hex_.locked)]

    def preview(self, pencil: PreviewPainter, stroke: Stroke) -> None:
        self.token = "accent" if self.picker.value else "danger"
        if self.picker.value:
            pencil.trail(stroke.places)
        super().preview(pencil, stroke)

    def finish(self, stroke: Stroke) -> None:
        if self.on_the_level(stroke.places):  # the rest are kept, since a river may run off the edge
            self._use(tuple(stroke.places), dragged=True)

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        level, kind = self.editor.controller.level, self.picker.value
        return DrawCourse(level=level, places=places, kind=kind) if kind else RubOutCourses(level=level, places=places)


class TerritoryBrush(Brush):
    name, title, glyph, key = "Land", "Faction or region land", "flag", "C"
    hint = "Drag over the hexes that it holds. A hex can have one faction and one region."
    picker: Picker[tuple[str, int | None]]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        self._lands: list[Faction | Region] | None = None
        self.picker = Picker((), 1, 20, wide=True)
        self.picker.picked.connect(editor.restaged)

    @property
    def verb(self) -> str:
        return "Claim" if self.picker.value[1] else "Free"

    def refresh(self) -> None:
        campaign = self.editor.campaign
        lands: list[Faction | Region] = [*campaign.all(Faction), *campaign.all(Region)]
        if lands != self._lands:
            self._lands = lands
            options: list[PickerOption[tuple[str, int | None]]] = []
            for kind in (Faction.kind, Region.kind):
                held = [land for land in lands if land.kind == kind]
                options += [PickerOption((kind, land.id), land.name, samples.land(own_hue(land))) for land in held]
                options.append(PickerOption((kind, None), f"No {kind}", samples.glyph("eraser", "muted")))
            self.picker.offer(options)

    def overlays(self, chosen: Overlay) -> Overlay:
        return with_overlay(chosen, Overlay.REGIONS if self.picker.value[0] == Region.kind else Overlay.FACTIONS)

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        kind, land = self.picker.value
        return self.edit(places, self.verb.lower(), {kind: land})


class RevealBrush(Brush):
    name, title, glyph, key = "Reveal", "Reveal or hide", "eye", "H"
    hint = "Drag to set what the players know. Their screen follows at once."
    picker: Picker[Known]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        states = (
            (Known.ROLLED, "Unseen", "It is not on the players’ map."),
            (Known.SEEN, "Seen", "They know what it is."),
            (Known.EXPLORED, "Explored", "They know its ways and structures, and cross it cheaply."),
        )
        options = (
            PickerOption(known, words, samples.terrain(Terrain.CAVERN, known=known), tip)
            for known, words, tip in states
        )
        self.picker = Picker(options, 3, 50)
        self.picker.show_value(Known.SEEN)

    @property
    def verb(self) -> str:
        return "Hide" if self.picker.value is Known.ROLLED else "Reveal"

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        return self.edit(places, self.verb.lower(), {"known": self.picker.value.value})


class LockBrush(Brush):
    name, title, glyph, key = "Lock", "Lock or unlock", "lock", "L"
    hint = "A locked hex is never painted over, erased, rolled again or restocked."
    picker: Picker[bool]

    def __init__(self, editor: MapEditorState) -> None:
        super().__init__(editor)
        options = (
            PickerOption(True, "Lock", samples.glyph("lock")),
            PickerOption(False, "Unlock", samples.glyph("lock-open")),
        )
        self.picker = Picker(options, 2, 20, wide=True)

    @property
    def verb(self) -> str:
        return "Lock" if self.picker.value else "Unlock"

    def overlays(self, chosen: Overlay) -> Overlay:
        return chosen | Overlay.LOCKS

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        return self.edit(places, self.verb.lower(), {"locked": self.picker.value})


class EraseBrush(Brush):
    name = title = "Erase"
    glyph, key = "eraser", "E"
    token = "danger"
    hint = "Click or drag. An erased hex is rolled afresh when the party walks in. Your notes on it stay."
    redraws = True

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        return EraseHexes(level=self.editor.controller.level, places=places)


class RerollBrush(Brush):
    name, title, glyph, key = "Roll", "Roll again", "dices", "R"
    hint = "Click or drag to roll hexes, afresh if they are rolled already. Your own work and locked hexes stay."
    redraws = True

    def double_click(self, stroke: Stroke) -> None:
        self.finish(stroke)

    def action(self, places: tuple[Place, ...], *, dragged: bool) -> Action:
        return RerollHexes(level=self.editor.controller.level, places=places)
