"""What floats over the map being edited: the level, rolling ahead, the overlays, the legend and the pointed hex."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from referee_screen.drawing.base.fonts import sans, serif
from referee_screen.hexes.grid import Place
from referee_screen.scenes.level import Overlay
from referee_screen.ui.canvas.gestures import ZOOM_STEP
from referee_screen.ui.core.command import KeyedButton
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.selection_fields import TickField
from referee_screen.ui.play.map.legend import Legend
from referee_screen.ui.prep.map.base.editor_state import MapEditorState
from referee_screen.ui.prep.map.base.level_actions import LevelActions
from referee_screen.ui.prep.map.canvas import EditorMap
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, framed, label, row, shortened

OVERLAYS = {
    Overlay.FACTIONS: ("Factions", "The land that each faction holds"),
    Overlay.REGIONS: ("Regions", "Hexes that share tables or a climate"),
    Overlay.LOCKS: ("Locks", "Hexes that stay as they are"),
    Overlay.PATH: ("Path", "The way that rolling ahead went"),
}
_Align = Qt.AlignmentFlag


class EditorOverlays(QGridLayout):
    def __init__(self, map_: EditorMap, editor: MapEditorState, work: LevelActions) -> None:
        super().__init__(map_)
        self._map, self._editor = map_, editor
        self.level = Button(glyph="chevron-down", look="flat", tip="Choose a level, or make one")
        self.level.opens(partial(work.fill_levels, self.level)).setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.level.setFont(serif(18))
        tip = "Rolls every hex that is not yet rolled. The players see none of it."
        self._ahead = Button("Roll ahead", glyph="dices", look="primary", tip=tip).opens(work.fill_hands)
        self.legend = Legend(map_)
        self.legend.hide()
        tool = partial(KeyedButton, look="flat")
        zoom = row(
            tool("prep-zoom-out", "", partial(map_.zoom, 1 / ZOOM_STEP), glyph="minus", tip="Zoom out"),
            tool("prep-zoom-in", "", partial(map_.zoom, ZOOM_STEP), glyph="plus", tip="Zoom in"),
            tool("prep-fit", "", map_.fit, glyph="maximize", tip="Fit the level"),
            tool("prep-legend", "", self.toggle_legend, glyph="list", tip="Legend"),
            gap=2,
        )
        self._ticks = [self._tick_for(overlay) for overlay in OVERLAYS]
        for tick in self._ticks:
            tick.setFont(sans(13))
        self._pointed = label(tone="muted", font=sans(13))
        self._plate = framed(row(self._pointed), "float", (9, 5))
        self._plate.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._plate.hide()
        self.setContentsMargins(theme.GAP, theme.GAP, theme.GAP, theme.GAP)
        self.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        for line, margins, at, corner in (
            (row(self.level, self._ahead, gap=4), (3, 3), 0, _Align.AlignLeft | _Align.AlignTop),
            (zoom, (3, 3), 0, _Align.AlignRight | _Align.AlignTop),
            (row(*self._ticks, gap=10), (9, 5), 2, _Align.AlignLeft | _Align.AlignBottom),
        ):
            bar = framed(line, "float", margins)
            bar.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)  # or a near miss would use the tool
            bar.setCursor(Qt.CursorShape.ArrowCursor)
            self.addWidget(bar, at, 0, corner)
        self.addWidget(self.legend, 1, 0, _Align.AlignRight | _Align.AlignTop)
        self.addWidget(self._plate, 2, 0, _Align.AlignRight | _Align.AlignBottom)
        self.setRowStretch(1, 1)
        self._place: Place | None = None
        map_.pointed.connect(self._point_at)

    def refresh(self) -> None:
        scene = self._map.scene
        self.level.say(shortened(scene.title, 24))
        self._ahead.setVisible(len(scene.hexes) < len(scene.extent))
        for tick in self._ticks:
            tick.refresh()
        self._point_at(self._place)
        self.legend.updateGeometry()
        self.legend.update()

    def toggle_legend(self) -> None:
        self.legend.setVisible(self.legend.isHidden())

    def _tick_for(self, overlay: Overlay) -> TickField:
        editor, (words, tip) = self._editor, OVERLAYS[overlay]
        return TickField(Binding(words, lambda: overlay in editor.overlays, partial(editor.show_overlay, overlay), tip))

    def _point_at(self, place: Place | None) -> None:
        self._place = place
        self._plate.setVisible(place in self._map.scene.extent)
        if place is not None:
            hex_ = self._editor.hex(place)
            self._pointed.setText(shortened(f"{place.label}  {hex_.title if hex_ else 'Not rolled yet'}", 34))
