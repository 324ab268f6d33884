"""What floats over the referee's map: the level, the zoom buttons, the legend, the leads and "Explore here"."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from referee_screen.drawing.base.fonts import serif
from referee_screen.drawing.hexes.legend import legend_size, paint_legend
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Known
from referee_screen.rules.travel import costs
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.leads.overlay import LeadsOverlay
from referee_screen.ui.play.map.play_map import PlayMap
from referee_screen.ui.play.map.way_home import WayHomeOverlay
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, framed, item, label, row, set_look, shortened

_Align = Qt.AlignmentFlag


class Legend(QWidget):
    def __init__(self, map_: HexCanvas) -> None:
        super().__init__()
        self._map = map_
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName("Legend")

    def sizeHint(self) -> QSize:
        return legend_size(self._map.scene).toSize() + QSize(1, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = min(1.0, self.height() / self.sizeHint().height())
            painter.translate(self.width() * (1 - scale), 0)
            paint_legend(painter, self._map.scene, self._map.map_style, scale)


class Overlays(QGridLayout):
    def __init__(self, map_: PlayMap, controller: CampaignController, commands: Commands) -> None:
        super().__init__(map_)
        self._map, self._controller = map_, controller
        self._level = Button(glyph="chevron-down", look="flat", tip="Choose the level on your map").opens(
            self._fill_levels
        )
        self._level.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self._level.setFont(serif(18))
        self._price = label(tone="muted")
        self._price.setContentsMargins(0, 0, 4, 0)
        self.explore = commands.button("explore", "Explore here", glyph="compass")
        self._explore_bar = framed(row(self.explore, self._price), "float", (6, 5))
        self.legend = Legend(map_)
        zoom = (
            ("zoom-out", "minus"),
            ("zoom-in", "plus"),
            ("fit", "maximize"),
            ("find-party", "users"),
            ("legend", "list"),
        )
        tools = row(*(commands.button(name, "", glyph=glyph, look="flat") for name, glyph in zoom), gap=2)
        self.setContentsMargins(theme.GAP, theme.GAP, theme.GAP, theme.GAP)
        self.addWidget(framed(row(self._level), "float", (3, 1)), 0, 0, _Align.AlignLeft | _Align.AlignTop)
        self.addWidget(framed(tools, "float", (3, 3)), 0, 1, _Align.AlignRight | _Align.AlignTop)
        self.addWidget(self.legend, 1, 1, _Align.AlignRight | _Align.AlignTop)
        self.leads = map_.floating = LeadsOverlay(controller, commands)
        self.addWidget(self.leads, 1, 0, _Align.AlignLeft | _Align.AlignTop)
        self.home = WayHomeOverlay(controller, commands)
        self.addWidget(self._explore_bar, 2, 0, _Align.AlignLeft | _Align.AlignBottom)
        self.addWidget(self.home, 2, 1, _Align.AlignRight | _Align.AlignBottom)
        self.setRowStretch(1, 1)
        map_.scene_changed.connect(self._refresh)
        self._refresh()

    def show_legend(self, shown: bool) -> None:
        self.legend.setVisible(shown)
        self._map.set_covered_width(self.legend.sizeHint().width() + theme.GAP if shown else 0)

    def _refresh(self) -> None:
        campaign, scene = self._controller.campaign, self._map.scene
        self._level.say(shortened(scene.title, 30))
        can_explore = scene.party is not None and campaign.here.known is not Known.EXPLORED and not campaign.structure
        self._explore_bar.setVisible(can_explore)
        if can_explore:
            fare = costs.travel_cost(campaign, None)
            self.explore.say("New route" if campaign.here.unmapped else "Explore here")
            self._price.setText("\n".join((fare.words, *(risk.partition(":")[0] for risk in fare.risks))))
            set_look(self._price, "tone", "danger" if fare.risks else "muted")
        self.home.refresh()
        self.leads.refresh()
        self.legend.updateGeometry()
        self.legend.update()

    def _fill_levels(self, menu: QMenu) -> None:
        menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        party = self._controller.campaign.party
        for level in self._controller.campaign.levels:
            here = level.number == party.level
            select = partial(self._controller.select, level.number, party.place if here else CENTRE)
            name = f"{level.name} (the party is here)" if here else level.name
            item(menu, name, select, checked=level.number == self._controller.level)
