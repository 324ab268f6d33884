"""The undo history dialog: every act that undo can reach, and a way straight to any of them."""

from datetime import UTC, datetime
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QTreeView, QWidget

from referee_screen.common.formatting import capitalised, counted, game_time
from referee_screen.common.real_time import real_time
from referee_screen.model.history import Act
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.listing import style_as_listing

_HEADINGS = {"Act": 0, "In the game": 17, "Played": 23}
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole


class _Acts(QAbstractTableModel):
    """Newest first. A row stands for the campaign just after its act, and the last row for before them all."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.acts: list[Act] = []
        self.done = 0
        blank = QPixmap(16, 16)
        blank.fill(Qt.GlobalColor.transparent)
        self._no_icon = QIcon(blank)

    def show_acts(self, acts: list[Act], done: int) -> None:
        self.beginResetModel()
        self.acts, self.done = acts, done
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.acts) + 1

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return list(_HEADINGS)[section] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        number, place = len(self.acts) - index.row(), index.column()
        if role == _Role.DisplayRole:
            return self._words(number, place)
        if role == _Role.ForegroundRole:
            return theme.colour("muted" if number > self.done or place else "text")
        if role == _Role.DecorationRole and not place:
            return icon("play", "accent") if number == self.done else self._no_icon
        return None

    def _words(self, number: int, place: int) -> str:
        if not number:
            return "" if place else "Before all of these" if self.acts else "Now"
        act = self.acts[number - 1]
        if not place:
            return capitalised(act.name) + (" (undone)" if number > self.done else "")
        return capitalised(game_time(act.minute) if place == 1 else real_time(datetime.fromtimestamp(act.made, UTC)))


class HistoryDialog(QDialog):
    def __init__(self, controller: CampaignController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._rows = controller, _Acts(self)
        self.setWindowTitle("History")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QTreeView()
        self.list.setModel(self._rows)
        style_as_listing(self.list, "Acts", _HEADINGS)
        self.list.selectionModel().currentChanged.connect(self._offer)
        self.list.activated.connect(self._go)
        self.go = Button("", self._go, look="primary")
        self.advice = label(tone="muted", wrap=True)
        buttons = row(STRETCH, Button("Close", self.close), self.go)
        layout = column(label("History", font=bold(16)), self.advice, self.list, buttons)
        layout.setContentsMargins(18, 14, 18, 16)
        self.setLayout(layout)
        self.resize(640, 520)
        controller.changed.connect(self._refresh)
        self._refresh()
        self.list.setFocus()

    def _refresh(self) -> None:
        acts, done = list(self._controller.engine.acts), self._controller.engine.acts_done
        scrolled = self.list.verticalScrollBar().value()
        self._rows.show_acts(acts, done)
        self.list.verticalScrollBar().setValue(scrolled)
        self.advice.setText(
            "Choose a moment to return to. What is undone can be redone, until you do something new. Notes stay."
            if acts
            else "Nothing has been done yet. Each act will be listed here, and you can return to any of them."
        )
        self.list.setCurrentIndex(self._rows.index(len(acts) - done, 0))
        self._offer()

    @property
    def _chosen(self) -> int:
        place = self.list.currentIndex().row()
        return len(self._rows.acts) - place if place >= 0 else self._rows.done

    def _offer(self) -> None:
        away = self._chosen - self._rows.done
        self.go.say(f"{'Redo' if away > 0 else 'Undo'} {counted(abs(away), 'act')}" if away else "You are here")
        self.go.setEnabled(bool(away))

    def _go(self) -> None:
        self._controller.attempt(partial(self._controller.engine.go_to, self._chosen))
