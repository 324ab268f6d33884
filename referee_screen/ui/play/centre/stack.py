"""The middle of the Table: the map, unless the party is fighting, inside something, or in town."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController


class Centre(QStackedWidget):
    turned = Signal()

    def __init__(self, controller: CampaignController, commands: Commands, map_: QWidget) -> None:
        super().__init__()
        self._controller, self._commands = controller, commands
        self.pages: dict[str, Any] = {"map": map_}
        self.glancing = False  # at the map, although something else is going on
        self._called_for = "map"
        self.addWidget(map_)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")
        controller.changed.connect(self.refresh)

    @property
    def called_for(self) -> str:
        campaign = self._controller.campaign
        if campaign.encounter and campaign.encounter.round:
            return "fight"
        return "town" if campaign.party.in_town else "floor" if campaign.structure else "map"

    @property
    def shown(self) -> str:
        """Behind a fight indoors is the floor plan, and behind anything else the map."""
        if not self.glancing:
            return self._called_for
        return "floor" if self._called_for == "fight" and self._controller.campaign.structure else "map"

    def glance(self) -> None:
        self.glancing = not self.glancing and self.called_for != "map"
        self.refresh()

    def refresh(self) -> None:
        if self.called_for != self._called_for:
            self._called_for, self.glancing = self.called_for, False
        name = self.shown
        if name not in self.pages:
            # Made when first needed, to keep them off the way to the first picture.
            module = import_module(f"referee_screen.ui.play.centre.{name}")
            self.pages[name] = getattr(module, f"{name.title()}Page")(self._controller, self._commands)
            self.addWidget(self.pages[name])
        if self.currentWidget() is not self.pages[name]:
            had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
            self.setCurrentWidget(self.pages[name])
            if had_focus:
                self.setFocus()
        self.turned.emit()
