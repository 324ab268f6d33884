"""The middle of the play screen: the map, unless the party is fighting, inside something, or in town."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from referee_screen.model.reference import Reference
from referee_screen.rules.core.references import party_place
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.play.centre.floor.brush_tool import BrushTool
from referee_screen.ui.play.centre.page import CentrePage

if TYPE_CHECKING:
    from referee_screen.ui.canvas.floor_canvas import FloorCanvas
    from referee_screen.ui.play.things.page import ThingsPage


class CentreView(StrEnum):
    MAP = auto()
    FLOOR = auto()
    FIGHT = auto()
    TOWN = auto()
    THINGS = auto()


class Centre(QStackedWidget):
    refreshed = Signal()
    restyled = Signal()

    def __init__(self, controller: CampaignController, commands: Commands, map_: QWidget) -> None:
        super().__init__()
        self._controller, self._commands, self._map = controller, commands, map_
        self.views: dict[CentreView, QWidget] = {CentreView.MAP: map_}
        self._made_ahead: dict[CentreView, QWidget] = {}  # not yet in the stack, whose layout would measure them
        self.brush = BrushTool(controller, self)
        self._plan: FloorCanvas | None = None
        self.glancing = False  # at the map, although something else is going on
        self._glanced_at = CentreView.MAP
        self._stale: set[CentrePage] = set()
        self._things_opened_at: Reference | None = None  # the list of things closes when the party moves
        self._called_for = CentreView.MAP
        self.addWidget(map_)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")
        controller.changed.connect(self._changed)
        self.restyled.connect(self._restyle)

    @property
    def called_for(self) -> CentreView:
        """The view that suits the state of play."""
        campaign = self._controller.campaign
        if campaign.encounter and campaign.encounter.round:
            return CentreView.FIGHT
        if campaign.party.in_town:
            return CentreView.TOWN
        return CentreView.FLOOR if campaign.structure else CentreView.MAP

    @property
    def shown(self) -> CentreView:
        """The view on the screen."""
        if self._things_opened_at:
            return CentreView.THINGS
        if not self.glancing:
            return self._called_for
        return self._glanced_at if self._controller.campaign.structure else CentreView.MAP

    @property
    def plan(self) -> "FloorCanvas | None":
        """The floor plan, if that is on the screen."""
        return self._plan if self.shown is CentreView.FLOOR else None

    def is_leaving_the_map(self) -> bool:
        """True between an act that calls for another view and the refresh that shows it."""
        return self.called_for not in (self._called_for, CentreView.MAP)

    def glance(self) -> None:
        """Shows the floor plan during a fight indoors, and otherwise the map. A second glance puts it away."""
        is_fight_indoors = self.called_for is CentreView.FIGHT and self._controller.campaign.structure
        self.look_at(self.called_for if self.glancing else CentreView.FLOOR if is_fight_indoors else CentreView.MAP)

    def look_at(self, view: CentreView) -> None:
        """Shows a view, whatever the state of play calls for."""
        self._things_opened_at = party_place(self._controller.campaign) if view is CentreView.THINGS else None
        self.glancing, self._glanced_at = view not in (self.called_for, CentreView.THINGS), view
        self.refresh()

    def take_arrow(self, across: int, down: int) -> bool:
        """True if the page that is shown has its own use for this arrow key."""
        page = self.views.get(self.shown)
        if self.shown is CentreView.THINGS:
            cast("ThingsPage", page).tree.select_next(down)
            return True
        return isinstance(page, CentrePage) and page.take_arrow(across, down)

    def toggle_things(self) -> None:
        self._things_opened_at = None if self._things_opened_at else party_place(self._controller.campaign)
        self.refresh()

    def _changed(self, update: ChangeSet) -> None:
        self._stale.update(page for page in self._pages() if update.touches(*page.watches))
        self.refresh()

    def _restyle(self) -> None:
        self._stale.update(self._pages())
        self._catch_up()

    def _pages(self) -> list[CentrePage]:
        return [one for one in (self.views | self._made_ahead).values() if isinstance(one, CentrePage)]

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        """Refreshes the page that is to be seen, if it has missed anything."""
        page = self.views.get(self.shown)
        if isinstance(page, CentrePage) and page in self._stale and self.isVisible():
            self._stale.remove(page)
            page.refresh()

    def refresh(self) -> None:
        campaign = self._controller.campaign
        has_moved_on = self.called_for is not self._called_for or self._things_opened_at != party_place(campaign)
        if has_moved_on or not campaign.rules.load.in_use:
            self._things_opened_at = None
        if self.called_for is not self._called_for:
            self._called_for, self.glancing = self.called_for, False
        view = self.shown
        if view not in self.views:
            self.views[view] = self._made_ahead.pop(view) if view in self._made_ahead else self._make(view)
            self.addWidget(self.views[view])
        self._catch_up()
        if self.currentWidget() is not self.views[view]:
            had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
            self.setCurrentWidget(self.views[view])
            if had_focus:
                self.setFocus()
        self.refreshed.emit()

    def make_ahead(self) -> Iterator[None]:
        """Makes the pages that an act can call for, a piece at a time, so that the act need only fill them in."""
        for view in (CentreView.FIGHT, CentreView.FLOOR, CentreView.TOWN):
            if view not in self.views and isinstance(page := self._make(view), CentrePage):
                self._made_ahead[view] = page
                self._stale.add(page)
                page.setParent(self)
                page.hide()
                page.resize(self.size())
                yield
                page.ensurePolished()
                yield
                yield from page.make_ahead()

    def _make(self, view: CentreView) -> QWidget:
        """Each is imported when first needed, to keep start-up quick."""
        match view:
            case CentreView.MAP:
                return self._map
            case CentreView.FLOOR:
                from referee_screen.ui.play.centre.floor.brush_layer import BrushLayer
                from referee_screen.ui.play.centre.floor.page import FloorPage

                floor = FloorPage(self._controller, self._commands)
                self._plan = floor.view
                BrushLayer(floor.view, self.brush, self._commands)
                return floor
            case CentreView.FIGHT:
                from referee_screen.ui.play.centre.fight.page import FightPage

                return FightPage(self._controller, self._commands)
            case CentreView.THINGS:
                from referee_screen.ui.play.things.page import ThingsPage

                things = ThingsPage(self._controller, self.toggle_things)
                self.restyled.connect(things.refresh)
                return things
            case CentreView.TOWN:
                from referee_screen.ui.play.centre.town.page import TownPage

                return TownPage(self._controller, self._commands)
