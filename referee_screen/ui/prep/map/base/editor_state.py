"""What the parts of the map editor share: the selected hexes, the overlays, and one way to act."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from referee_screen.hexes.grid import Place
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Hex, Level
from referee_screen.rules.core.action import Action
from referee_screen.scenes.level import Overlay
from referee_screen.ui.core.controller import CampaignController, Notice

_LANDS = Overlay.FACTIONS | Overlay.REGIONS


def with_overlay(overlays: Overlay, added: Overlay) -> Overlay:
    """Factions and regions have the same colours, so showing one puts the other away."""
    return (overlays & ~_LANDS if added in _LANDS else overlays) | added


class MapEditorState(QObject):
    selected = Signal()
    restaged = Signal()  # the overlays have changed, or the tool or its options
    finishing = Signal()  # whatever is half typed must be written now
    structure_wanted = Signal(object, int)  # a place on this level, and a site
    land_wanted = Signal(int)  # to paint with

    def __init__(self, controller: CampaignController, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.overlays = Overlay.FACTIONS | Overlay.LOCKS
        self.places: tuple[Place, ...] = (controller.selection[1],)
        self._head = controller.selection
        self._refused: tuple[Action, Callable[[], object]] | None = None  # as done anyway, and how to do that
        controller.selected.connect(self._follow_the_controller)

    @property
    def campaign(self) -> Campaign:
        return self.controller.campaign

    @property
    def level(self) -> Level:
        return self.campaign.one(Level, self.controller.level)

    def hex(self, place: Place) -> Hex | None:
        return self.campaign.hex(self.controller.level, place)

    def select(self, places: Iterable[Place]) -> None:
        """Selects hexes. The last of them is also selected in the play workspace."""
        if chosen := tuple(dict.fromkeys(places)):
            self.finishing.emit()
            self.places, self._head = chosen, (self.controller.level, chosen[-1])
            self.controller.select(*self._head)
            self.selected.emit()

    def _follow_the_controller(self) -> None:
        if self.controller.selection != self._head:
            self.places, self._head = (self.controller.selection[1],), self.controller.selection
            self.selected.emit()

    def show_overlay(self, overlay: Overlay, shown: bool) -> None:
        self.overlays = with_overlay(self.overlays, overlay) if shown else self.overlays & ~overlay
        self.restaged.emit()

    def do(self, action: Action, working: str = "", then: Callable[[], object] = lambda: None) -> bool:
        """Does an action, and says if it was done. If it is slow, the progress box says `working`.

        `then` is called once it is done, which may be later, by `do_anyway`.
        """
        self.finishing.emit()
        self.controller.attempt(lambda: self.controller.engine.do(action, working), action)
        notice = self.controller.notice
        if notice is None:
            then()
        elif notice.anyway:
            self._refused = notice.anyway, partial(self.do, notice.anyway, working, then)
        return notice is None

    def do_anyway(self, action: Action) -> None:
        """Does the action that a notice offers. If the editor asked for it, it is done in the same way as then."""
        if self._refused and self._refused[0] == action:
            self._refused[1]()
        else:
            self.do(action)

    def refuse(self, why: str) -> None:
        self.controller.notify(Notice(why))
