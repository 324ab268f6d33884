"""What floats over the referee's map: the level, the zoom buttons, the legend, the leads and "Explore here"."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu

from referee_screen.drawing.base.fonts import serif
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.terms import Known
from referee_screen.rules.travel import costs
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.map.play_map import LEADS_WIDTH, PlayMap
from referee_screen.ui.play.map.way_home import WayHomeOverlay
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import Button, framed, item, label, row, set_look, shortened

if TYPE_CHECKING:
    from referee_screen.ui.play.leads.overlay import LeadsOverlay
    from referee_screen.ui.play.map.legend import Legend

_Align = Qt.AlignmentFlag


class Overlays(QGridLayout):
    """They follow the campaign only while the map is shown. The leads and the legend are made when first needed."""

    def __init__(self, map_: PlayMap, controller: CampaignController, commands: Commands) -> None:
        super().__init__(map_)
        self._map, self._controller, self._commands = map_, controller, commands
        self._level = Button(glyph="chevron-down", look="flat", tip="Choose the level on your map").opens(
            self._fill_levels
        )
        self._level.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self._level.setFont(serif(18))
        self._price = label(tone="muted")
        self._price.setContentsMargins(0, 0, 4, 0)
        self.explore = commands.button("explore", "Explore here", glyph="compass")
        self._explore_bar = framed(row(self.explore, self._price), "float", (6, 5))
        self.legend: Legend | None = None
        self.leads: LeadsOverlay | None = None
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
        self.home = WayHomeOverlay(controller, commands)
        self.addWidget(self._explore_bar, 2, 0, _Align.AlignLeft | _Align.AlignBottom)
        self.addWidget(self.home, 2, 1, _Align.AlignRight | _Align.AlignBottom)
        self.setRowStretch(1, 1)
        map_.scene_changed.connect(self._refresh)

    def show_legend(self, shown: bool) -> None:
        if shown and self.legend is None:
            from referee_screen.ui.play.map.legend import Legend

            self.legend = Legend(self._map)
            self.addWidget(self.legend, 1, 1, _Align.AlignRight | _Align.AlignTop)
        if self.legend:
            self.legend.setVisible(shown)
            self._map.set_covered_width(self.legend.sizeHint().width() + theme.GAP if shown else 0)

    def _refresh(self) -> None:
        if not self._map.isVisible():
            return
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
        if self.leads is None and campaign.rules.people.in_use:
            from referee_screen.ui.play.leads.overlay import LeadsOverlay

            self.leads = self._map.floating = LeadsOverlay(self._controller, self._commands, LEADS_WIDTH)
            self.addWidget(self.leads, 1, 0, _Align.AlignLeft | _Align.AlignTop)
        tall = self.leads.height() if self.leads else 0
        if self.leads:
            self.leads.refresh()
        if self.legend and self.legend.isVisible():
            self.legend.follow_map()
        self.activate()  # now, or the map would be painted with them in their old places, and then again
        if self.leads and 0 < tall < self.leads.height():
            self._map.keep_party_in_view()  # since the list may have grown over an arrow

    def _fill_levels(self, menu: QMenu) -> None:
        menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        party = self._controller.campaign.party
        for level in self._controller.campaign.levels:
            here = level.number == party.level
            select = partial(self._controller.select, level.number, party.place if here else CENTRE)
            name = f"{level.name} (the party is here)" if here else level.name
            item(menu, name, select, checked=level.number == self._controller.level)
