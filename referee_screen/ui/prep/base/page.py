"""The base class and layout of the Prep pages that have a list at the side."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from referee_screen.common.errors import Problem
from referee_screen.model.record import Record
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.fields.record_forms.form_focus import finish_typing
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import framed, label, row, say, set_look
from referee_screen.ui.widgets.slices import Work, at_once

SIDE = 274
TITLE = 26  # pixels, for the name of whatever a page shows


class PageWidget(QWidget):
    """Redraws when a kind of record that it watches has changed, but only once it is on show."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller, self._stale = controller, True
        self._is_overtaken = self._is_held = False
        self._rest_of_building = self.building()
        self.message = label(wrap=True)
        self.message.hide()
        controller.changed.connect(self._changed)

    def building(self) -> Work:
        """Makes whatever is too slow for `__init__`, before the first `refresh`.

        Put each part in its place as it is made, since a widget is styled again whenever one round it gets a parent.
        """
        yield

    def lay_out(self, side: QLayout, main: QLayout) -> None:
        left = framed(side, "panel", (theme.MARGIN, theme.MARGIN))
        left.setFixedWidth(SIDE)
        self.setLayout(row(left, framed(main, "panel"), gap=4))

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(*self.watches):
            self._stale = self._is_overtaken = True
        if self.isVisible():
            self.catch_up()

    @property
    def is_stale(self) -> bool:
        return self._stale

    def filling(self) -> Work:
        """The same as `catch_up`, with pauses. The page stays stale if they are not seen through, or it changes."""
        for step in self._rest_of_building:  # noqa: UP028, since `yield from` would end it if this work were dropped
            yield step
        if self._stale:
            self._is_overtaken = False
            yield from self.refreshing()
            self._stale = self._stale and self._is_overtaken

    def catch_up(self) -> None:
        at_once(self._rest_of_building)
        if self._stale and not self._is_held:
            self._stale = False
            self.refresh()

    def hold(self, held: bool) -> None:
        """While it is held the page does not catch up, since it is about to be turned to something else."""
        self._is_held = held
        if self.isVisible():
            self.catch_up()

    def refreshing(self) -> Work:
        """The same as `refresh`. A page that is slow to refresh adds pauses."""
        self.refresh()
        yield

    def refresh(self) -> None:
        raise NotImplementedError

    def finish_typing(self) -> None:
        finish_typing(self)

    def tell(self, text: str, tone: str = "") -> None:
        set_look(self.message, "tone", tone)
        say(self.message, text)

    def attempt(self, work: Callable[[], str | None]) -> None:
        """Runs `work`, and shows the message that it returns, or why it failed."""
        self.finish_typing()
        try:
            self.tell(work() or "")
        except (Problem, OSError) as problem:
            self.tell(str(problem), "danger")

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)


def scrolling(layout: QLayout, widest: int) -> QScrollArea:
    """A scrolling column that keeps a readable width, however wide the window."""
    sheet, area = framed(layout, margins=(24, 14)), QScrollArea()
    sheet.setMaximumWidth(widest)
    across = row()
    across.addWidget(sheet, 1)
    across.addStretch(0)
    area.setWidget(framed(across, "panel"))
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    return area


def search_box(name: str) -> QLineEdit:
    box = QLineEdit()
    box.setPlaceholderText(name)
    box.setAccessibleName(name)
    box.setClearButtonEnabled(True)
    return box
