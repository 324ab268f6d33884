"""The buttons on a result that had no table to roll on: to bring one in, or to write one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.model.journal import Entry, Topic
from referee_screen.model.reference import to_table
from referee_screen.model.table import Table
from referee_screen.rules.referee import table_uses
from referee_screen.rules.tables import unwritten
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.forms import meeting
from referee_screen.ui.play.panels.cards.parts import (
    CardButton,
)


def unwritten_buttons(controller: CampaignController, entry: Entry, panel: QWidget) -> list[CardButton]:
    """There are none once the table has been supplied."""
    lacking, table_id = unwritten.lacking(controller.campaign), entry.unwritten
    if (purpose := next((one for one, ids in lacking.items() if table_id in ids), None)) is None:
        return []
    tip = f"A table of {purpose}, from a file or a paste"
    buttons = [
        CardButton("Import a table…", partial(_import, controller, purpose, panel), glyph="file-input", tip=tip),
        CardButton("Write one", partial(_write, controller, table_id, purpose), glyph="pencil"),
    ]
    if entry.topic is Topic.ENCOUNTER:
        choose = partial(meeting.start_encounter, controller, panel)
        buttons.insert(
            0, CardButton("Say what it is…", choose, glyph="swords", tip="Start an encounter of your choice")
        )
    return buttons


def _import(controller: CampaignController, purpose: str, panel: QWidget) -> None:
    from referee_screen.ui.importing.tables import TablesImport

    TablesImport(controller, panel, purpose=purpose).show()


def _write(controller: CampaignController, table_id: str, purpose: str) -> None:
    before = set(controller.campaign.keyed(Table))
    if table_id not in before:  # or it has been begun, and has no words yet
        controller.do(table_uses.writing(purpose))
    tables = controller.campaign.keyed(Table)
    if (begun := next((one for one in tables if one not in before), table_id)) in tables:
        controller.edit(to_table(str(begun)))
