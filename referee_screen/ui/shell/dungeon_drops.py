"""Opens the import of a dungeon, aimed at the hex that it was dropped on, or else at what the window is showing."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from referee_screen.hexes.grid import Place
from referee_screen.rules.dungeons.drop_target import DropTarget
from referee_screen.scenes.floor import floor_in_play
from referee_screen.ui.canvas.hex_canvas import HexCanvas
from referee_screen.ui.core.command import IMPORT, Command, Commands, Scope
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.waiting.worker import import_while_painting

if TYPE_CHECKING:
    from referee_screen.ui.importing.dungeon import DungeonImport


class DungeonDrops(QObject):
    """Takes a dungeon from a drop or a command. `being_keyed` gives the structure and floor open in Prep, if any."""

    def __init__(
        self,
        controller: CampaignController,
        page: QWidget,
        commands: Commands,
        being_keyed: Callable[[], tuple[int, Place, int, int] | None],
        show_play: Callable[[], object],
        finish_typing: Callable[[], object],
    ) -> None:
        super().__init__(page)
        self._controller, self._page, self._commands = controller, page, commands
        self._being_keyed, self._show_play, self._finish_typing = being_keyed, show_play, finish_typing
        self._lit: HexCanvas | None = None
        controller.dungeon_requested.connect(lambda: self._ask(DropTarget(*controller.selection)).choose_files())

    def commands(self) -> Iterator[Command]:
        tip = "A Watabou, donjon or Universal VTT map, a room key or a picture. Or drop its file on a hex."
        yield Command(
            "import-dungeon", "Import a dungeon…", IMPORT, lambda: self._ask(self._shown()).choose_files(), tip=tip
        )
        yield Command(
            "paste-dungeon",
            "Paste a dungeon’s key…",
            IMPORT,
            lambda: self._ask(self._shown()).take(QApplication.clipboard().mimeData()),
            ("Ctrl+V",),
            "Import the numbered rooms on the clipboard, as a new structure or for the one that is open.",
            enabled=lambda: self._commands.scope is not Scope.PREP,  # whose pages have their own uses for a paste
        )

    def hover(self, event: QDropEvent) -> bool:
        """Lights the hex under a drag over the window. Returns whether what is dragged could be imported."""
        from referee_screen.ui.importing.dialog import can_import

        self.leave()
        is_wanted = can_import(event.mimeData()) and event.source() is None
        if is_wanted and (under := self._hex_under(event)):
            self._lit = under[0]
            self._lit.light_up(under[1])
        return is_wanted

    def leave(self) -> None:
        if self._lit:
            self._lit.light_up(None)
        self._lit = None

    def drop(self, event: QDropEvent) -> None:
        self._finish_typing()
        self.leave()
        under = self._hex_under(event)
        dialog = self._open(DropTarget(under[0].scene.level, under[1]) if under else self._shown())
        dialog.take(event.mimeData())
        QTimer.singleShot(0, dialog, dialog.activateWindow)  # the file manager has the keyboard

    def _hex_under(self, event: QDropEvent) -> tuple[HexCanvas, Place] | None:
        window = self._page.window()
        canvas = window.childAt(event.position())
        # The preview of the players' screen is a map too, but not one to work on.
        if not isinstance(canvas, HexCanvas) or not canvas.takes_dungeons:
            return None
        place = canvas.place_at(QPointF(canvas.mapFrom(window, event.position())))
        return (canvas, place) if place in canvas.scene.extent else None

    def _shown(self) -> DropTarget:
        """The structure that is open, or else the selected hex, which is the party's unless another was clicked."""
        campaign, selection = self._controller.campaign, self._controller.selection
        if keyed := self._being_keyed():
            return DropTarget(*keyed)
        if self._commands.scope is Scope.PLAY and (structure := campaign.structure):
            return DropTarget(*structure.key, floor_in_play(campaign, structure), is_chosen=False)
        return DropTarget(*selection, is_chosen=selection != campaign.here.key)

    def _ask(self, target: DropTarget) -> "DungeonImport":
        """Opens the dialog for a command. A drop cannot wait like this: its data lasts only as long as its event."""
        import_while_painting("referee_screen.ui.importing.opening")
        return self._open(target)

    def _open(self, target: DropTarget) -> "DungeonImport":
        from referee_screen.ui.importing.dungeon import DungeonImport
        from referee_screen.ui.importing.opening import passing_on

        dialog = passing_on(DungeonImport(self._controller, self._page))
        dialog.target = target
        dialog.imported.connect(self._show_imported)
        dialog.show()
        return dialog

    def _show_imported(self, key: tuple[int, Place, int], is_going_in: bool) -> None:
        if is_going_in:
            self._show_play()
        elif not self._being_keyed():
            self._controller.select(*key[:2])
