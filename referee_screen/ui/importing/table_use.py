"""The buttons in an import's preview that bring tables in and put the one shown to use, with one click."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.model.campaign import Campaign
from referee_screen.model.table import Table
from referee_screen.model.world import Level
from referee_screen.rules.core.action import Action
from referee_screen.rules.referee.table_uses import UseTable
from referee_screen.rules.tables.library import AddTables
from referee_screen.rules.tables.table_rolls import is_unwritten
from referee_screen.rules.tables.unwritten import ENCOUNTERS
from referee_screen.ui.widgets.basics import STRETCH, Button, label, row, shortened


class UseButtons(QWidget):
    """`purpose` is what the referee came to find a table for, if anything. A lone table is then used for it anyway."""

    def __init__(self, campaign: Campaign, purpose: str, confirm: Callable[[], object]) -> None:
        super().__init__()
        self._campaign, self._wanted, self._confirm = campaign, purpose, confirm
        self._pressed: UseTable | None = None
        if purpose in ("", ENCOUNTERS):
            here = campaign.one(Level, campaign.party.level)
            words = "Import, and use this table for encounters on"
            uses = [
                (shortened(here.name, 24), UseTable(table="", level=here.number)),
                ("All levels", UseTable(table="")),
            ]
        else:
            words, uses = "Import, and", [(f"Use this table for {purpose}", UseTable(table="", purpose=purpose))]
        buttons = (Button(text, partial(self._press, use)) for text, use in uses)
        self.setLayout(row(STRETCH, label(words, tone="muted"), *buttons))

    def _press(self, use: UseTable) -> None:
        self._pressed = use
        self._confirm()
        self._pressed = None

    @property
    def is_pressed(self) -> bool:
        return self._pressed is not None

    def purpose_of(self, names: list[str]) -> str:
        """What a plain import of tables with these names will use them for. It displaces no table of encounters."""
        if len(names) != 1:
            return ""
        is_of_encounters = re.search(r"(?i)wander|encounter", names[0])
        has_none = all(is_unwritten(self._campaign, one.encounters) for one in self._campaign.levels)
        return self._wanted or (ENCOUNTERS if is_of_encounters and has_none else "")

    def action(self, tables: list[Table], shown: str) -> Action:
        """The action that adds these tables. `shown` is the id of the one in the preview."""
        if self._pressed:
            return self._pressed.replace(table=shown, adding=tables)
        if purpose := self.purpose_of([one.name for one in tables]):
            return UseTable(table=tables[0].id, purpose=purpose, adding=tuple(tables))
        return AddTables(tables=tuple(tables))
