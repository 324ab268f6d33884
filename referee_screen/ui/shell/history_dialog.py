"""The undo history dialog: every act that undo can reach, and a way straight to any of them."""

from datetime import UTC, datetime
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QTreeWidgetItem, QWidget

from referee_screen.common.formatting import capitalised, counted, game_time
from referee_screen.common.real_time import real_time
from referee_screen.model.history import Act
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.shell.listing import listing
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row
from referee_screen.ui.widgets.icons import icon


class HistoryDialog(QDialog):
    """Newest first. A row stands for the campaign just after its act, and the last row for before them all."""

    def __init__(self, controller: CampaignController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self._acts: list[Act] = []
        self._done = 0
        self.setWindowTitle("History")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = listing("Acts", {"Act": 0, "In the game": 17, "Played": 23})
        self.list.addTopLevelItem(self._blank_row(QTreeWidgetItem()))
        self.list.currentItemChanged.connect(self._offer)
        self.list.itemActivated.connect(self._go)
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

    def _blank_row(self, item: QTreeWidgetItem) -> QTreeWidgetItem:
        blank = QPixmap(16, 16)
        blank.fill(Qt.GlobalColor.transparent)
        item.setIcon(0, QIcon(blank))
        return item

    def _refresh(self) -> None:
        """Touches only the rows that differ, since it may be left open during play."""
        acts, done = self._controller.engine.acts, self._controller.engine.acts_done
        while self._acts and acts and self._acts[0].id < acts[0].id:
            self.list.takeTopLevelItem(len(self._acts) - 1)
            del self._acts[0]
            self._done = max(0, self._done - 1)
        same = min(len(acts), len(self._acts))
        while same and acts[same - 1] != self._acts[same - 1]:
            same -= 1
        for _ in self._acts[same:]:
            self.list.takeTopLevelItem(0)
        self.list.insertTopLevelItems(0, [QTreeWidgetItem() for _ in acts[same:]])
        moved = range(min(done, self._done), min(max(done, self._done), len(acts)) + 1)
        self._acts, self._done = list(acts), done
        for number in {0, *moved, *range(same, len(acts) + 1)}:
            self._fill(number)
        self.advice.setText(
            "Choose a moment to return to. What is undone can be redone, until you do something new. Notes stay."
            if acts
            else "Nothing has been done yet. Each act will be listed here, and you can return to any of them."
        )
        self.list.setCurrentItem(self._item(done))
        self._offer()

    def _item(self, done: int) -> QTreeWidgetItem:
        item = self.list.topLevelItem(len(self._acts) - done)
        assert item is not None
        return item

    def _fill(self, number: int) -> None:
        item, is_undone = self._blank_row(self._item(number)), number > self._done
        texts = ["Before all of these" if self._acts else "Now", "", ""]
        if number:
            act = self._acts[number - 1]
            name = capitalised(act.name) + (" (undone)" if is_undone else "")
            when = (game_time(act.minute), real_time(datetime.fromtimestamp(act.made, UTC)))
            texts = [name, *map(capitalised, when)]
        for place, text in enumerate(texts):
            item.setText(place, text)
            item.setForeground(place, theme.colour("muted" if is_undone or place else "text"))
        if number == self._done:
            item.setIcon(0, icon("play", "accent"))

    @property
    def _chosen(self) -> int:
        place = self.list.currentIndex().row()
        return len(self._acts) - place if place >= 0 else self._done

    def _offer(self) -> None:
        away = self._chosen - self._done
        self.go.say(f"{'Redo' if away > 0 else 'Undo'} {counted(abs(away), 'act')}" if away else "You are here")
        self.go.setEnabled(bool(away))

    def _go(self) -> None:
        self._controller.attempt(partial(self._controller.engine.go_to, self._chosen))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            for number in range(len(self._acts) + 1):
                self._fill(number)
        super().changeEvent(event)
