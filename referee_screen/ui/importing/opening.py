"""Opens the right import dialog for whatever was dropped or pasted on the wrong one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from referee_screen.importers.kinds import ImportKind
from referee_screen.model.reference import to_creature, to_table
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.importing.creatures import CreaturesImport
from referee_screen.ui.importing.dialog import ImportDialog, Load
from referee_screen.ui.importing.dungeon import DungeonImport
from referee_screen.ui.importing.roster import RosterImport
from referee_screen.ui.importing.tables import TablesImport

D = TypeVar("D", bound=ImportDialog)

_DIALOGS: dict[ImportKind, Callable[[CampaignController, QWidget | None], ImportDialog]] = {
    ImportKind.TABLES: TablesImport,
    ImportKind.CREATURES: CreaturesImport,
    ImportKind.ROSTER: RosterImport,
    ImportKind.DUNGEON: DungeonImport,
}


def passing_on(dialog: D) -> D:
    """Has the dialog pass on any input that is not its kind, and returns it."""
    dialog.passes_on = True
    dialog.misplaced.connect(partial(_open, dialog.controller, dialog.parentWidget()))
    return dialog


def _open(
    controller: CampaignController, parent: QWidget | None, kind: ImportKind, loads: Sequence[Load], title: str
) -> None:
    dialog = passing_on(_DIALOGS[kind](controller, parent))
    # The page that it was dropped on does not show what was imported, so go to the one that does.
    if isinstance(dialog, TablesImport):
        dialog.imported.connect(lambda table: controller.edit(to_table(table)))
    elif isinstance(dialog, CreaturesImport):
        dialog.imported.connect(lambda name: controller.edit(to_creature(name)))
    dialog.show()
    dialog.open_loads(loads, title)
