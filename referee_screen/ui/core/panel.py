"""What the panels share."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea

from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.controller import Desk, Update
from referee_screen.ui.widgets import theme


class Panel(QScrollArea):
    """Redraws when a kind of record that it watches has changed."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.campaign = desk, desk.campaign
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        desk.changed.connect(self._changed)

    def lay_out(self, layout: QLayout) -> None:
        body = QFrame()
        body.setObjectName("panel")
        layout.setContentsMargins(theme.MARGIN, 0, theme.MARGIN, theme.GAP)
        body.setLayout(layout)
        self.setWidget(body)
        self.refresh()

    def _changed(self, update: Update) -> None:
        if update.touches(Ruleset, *self.watches):
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
