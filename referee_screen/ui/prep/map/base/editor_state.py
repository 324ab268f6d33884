"""What the parts of the map editor share: the selected hexes, the overlays, and one way to act."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.referee_scene import Overlay
from referee_screen.model.world import Hex, Level
from referee_screen.rules.core.action import Action
from referee_screen.ui.core.controller import Desk, Notice
from referee_screen.ui.prep.map.base.background_action import do_slowly

MANY_HEXES = 300  # an act on more may take long enough to need a word


class Bench(QObject):
    selected = Signal()
    restaged = Signal()  # the overlays have changed, or the tool or its options
    finishing = Signal()  # whatever is half typed must be written now
    structure_wanted = Signal(object, int)  # a place on this level, and a site
    land_wanted = Signal(int)  # to paint with

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = desk
        self.overlays = Overlay.FACTIONS | Overlay.REGIONS | Overlay.LOCKS
        self.places: tuple[Place, ...] = (desk.selection[1],)
        self._head = desk.selection
        desk.selected.connect(self._follow_the_desk)

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    @property
    def level(self) -> Level:
        return self.campaign.one(Level, self.desk.level)

    def hex(self, place: Place) -> Hex | None:
        return self.campaign.hex(self.desk.level, place)

    def select(self, places: Iterable[Place]) -> None:
        """The last is the one that the Table shows too."""
        if chosen := tuple(dict.fromkeys(places)):
            self.finishing.emit()
            self.places, self._head = chosen, (self.desk.level, chosen[-1])
            self.desk.select(*self._head)
            self.selected.emit()

    def _follow_the_desk(self) -> None:
        if self.desk.selection != self._head:
            self.places, self._head = (self.desk.selection[1],), self.desk.selection
            self.selected.emit()

    def show_overlay(self, overlay: Overlay, shown: bool) -> None:
        self.overlays = self.overlays | overlay if shown else self.overlays & ~overlay
        self.restaged.emit()

    def do(self, action: Action, working: str = "") -> bool:
        """Whether it was done. `working` is shown meanwhile, for an act that may take seconds."""
        self.finishing.emit()
        if working:
            self.desk.attempt(lambda: do_slowly(self.desk.engine, action, working), action)
        else:
            self.desk.do(action)
        return self.desk.notice is None

    def refuse(self, why: str) -> None:
        self.desk.notify(Notice(why))
