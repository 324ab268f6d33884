"""The brush that reveals a floor's picture: whether it is in the referee's hand, its size, and its commands."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from referee_screen.floors.plan import Point
from referee_screen.ui.core.command import Command
from referee_screen.ui.core.controller import CampaignController

WIDTHS = (0.5, 1, 2, 3, 4, 6, 10, 16)  # in squares


class BrushMode(Enum):
    REVEAL = auto()
    HIDE = auto()


class BrushTool(QObject):
    changed = Signal()

    def __init__(self, controller: CampaignController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.floor: int | None = None  # the one whose picture is on the referee's screen
        self.mode: BrushMode | None = None
        self.width: float = 2

    def offer(self, floor: int | None) -> None:
        """Says which floor's picture is in view, if any. The brush is put down when that changes."""
        if floor != self.floor:
            self.floor = floor
            self.take_up(None)

    def take_up(self, mode: BrushMode | None) -> None:
        self.mode = mode
        self.changed.emit()

    def paint(self, points: list[Point]) -> None:
        from referee_screen.rules.showing.brush import BrushOver

        hides = self.mode is BrushMode.HIDE
        self._controller.do(BrushOver(floor=self.floor or 0, points=tuple(points), radius=self.width / 2, hides=hides))

    def _toggle(self, mode: BrushMode) -> None:
        self.take_up(None if self.mode is mode else mode)

    def _resize(self, steps: int) -> None:
        self.width = WIDTHS[min(max(WIDTHS.index(self.width) + steps, 0), len(WIDTHS) - 1)]
        self.changed.emit()

    def _paint_all(self, *, hides: bool) -> None:
        from referee_screen.rules.showing.brush import BrushAll

        self._controller.do(BrushAll(floor=self.floor or 0, hides=hides))

    def commands(self) -> Iterator[Command]:
        def command(
            name: str, title: str, run: Callable[[], None], key: str, tip: str, mode: BrushMode | None = None
        ) -> Command:
            checked = None if mode is None else lambda: self.mode is mode
            return Command(
                name, title, "Map/Fog of war", run, (key,), tip, checked=checked, shown=lambda: self.floor is not None
            )

        reveal, hide = BrushMode.REVEAL, BrushMode.HIDE
        tip = "Drag over the picture to show that part to the players. Esc puts the brush down."
        yield command("brush-reveal", "Reveal with the brush", partial(self._toggle, reveal), "Shift+V", tip, reveal)
        tip = "Drag over the picture to hide that part from the players, even in a room that they have seen."
        yield command("brush-hide", "Hide with the brush", partial(self._toggle, hide), "Shift+H", tip, hide)
        yield command("brush-smaller", "Smaller brush", partial(self._resize, -1), "[", "")
        yield command("brush-larger", "Larger brush", partial(self._resize, 1), "]", "")
        tip = "Shows the players this floor's whole picture."
        yield command("reveal-all", "Reveal all", partial(self._paint_all, hides=False), "Ctrl+Shift+R", tip)
        tip = "Takes back all that the brush has revealed. Rooms that they have seen stay in view."
        yield command("hide-all", "Hide all", partial(self._paint_all, hides=True), "Ctrl+Shift+D", tip)
