"""The base classes of the panels in play."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from referee_screen.model.record import Record
from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import laid_out_afterwards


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
        # The palette fills it, and not the style sheet, so Qt knows that it is opaque and paints nothing beneath it.
        body = QWidget()
        self.setWidget(body)  # while it is empty, or Qt would style and measure all that is in it, and again later
        layout.setContentsMargins(theme.MARGIN, 0, theme.MARGIN, theme.GAP)
        body.setLayout(layout)
        self._body_layout = layout
        self.refresh()

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Ruleset, *self.watches):
            self.ask_for_refresh()

    def ask_for_refresh(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class LazyPanel(Panel):
    """A panel that does no work while it is hidden, and catches up when it is shown. Its `refresh` must only show."""

    _is_stale = False

    def ask_for_refresh(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            with laid_out_afterwards(self._body_layout):
                self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.ask_for_refresh()
