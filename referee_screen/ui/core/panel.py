"""The base class of the panels in play."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea

from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.widgets import theme


class Panel(QScrollArea):
    """The contents of a dock. `refresh` is called when the ruleset or a kind of record in `watches` changes."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller, self.campaign = controller, controller.campaign
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        controller.changed.connect(self._changed)

    def lay_out(self, layout: QLayout) -> None:
        """Call this last in `__init__`. It sets the contents, and calls `refresh` for the first time."""
        body = QFrame()
        body.setObjectName("panel")
        layout.setContentsMargins(theme.MARGIN, 0, theme.MARGIN, theme.GAP)
        body.setLayout(layout)
        self.setWidget(body)
        self.refresh()

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Ruleset, *self.watches):
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
