"""The rooms that are in a structure's key but not on its plan, as a list to walk through."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from referee_screen.common.formatting import capitalised, listed
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Structure
from referee_screen.rules.indoors import doorways
from referee_screen.rules.tables import head_counts
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import bold, tooltip

LABEL, NAME, STATE, WAITING = range(4)
_HOW = "Click to read it, and again to go there."
_NARROW = 480  # pixels


class RoomLine(NamedTuple):
    number: int
    label: str
    name: str
    state: str
    waiting: str
    is_here: bool


def room_lines(campaign: Campaign, structure: Structure) -> list[RoomLine]:
    groups, lines = doorways.groups(campaign), []
    for room in structure.rooms:
        if not structure.is_off_the_plan(room.number):
            continue
        there = groups.get(room.number, [])
        state = "" if room.visited is None else "Visited"
        if there:
            state = "The party" if len(groups) == 1 else listed((one.name for one in there), 2)
        waiting = (
            head_counts.waiting_title(campaign, room.occupants) if room.occupants else "",
            "a trap" if room.trap and room.trap.is_live else "",
            "treasure" if room.treasure or room.artifact else "",
        )
        words = capitalised(", ".join(filter(None, waiting)))
        name = room.name or room.contents[:200].partition("\n")[0].replace("*", "") or "Room"
        lines.append(RoomLine(room.number, room.label, name, state, words, bool(there)))
    return lines


class OffPlanList(QTreeWidget):
    room_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[RoomLine] = []
        self.setObjectName("rooms")
        self.setAccessibleName("Rooms")
        self.setHeaderLabels(["", "Room", "", "What waits"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setSectionsMovable(False)
        header.setStretchLastSection(False)
        for column in (NAME, WAITING):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        for column in (LABEL, STATE):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(STATE, 92)

    def show_lines(self, lines: list[RoomLine], *, restyled: bool = False) -> None:
        """Rewrites only the rows that differ, since there may be hundreds."""
        if lines == self.lines and not restyled:
            return
        if restyled or len(lines) != len(self.lines):
            self.clear()
            self.addTopLevelItems([QTreeWidgetItem() for _ in lines])
            self.lines = []
        for index, line in enumerate(lines):
            if (row := self.topLevelItem(index)) and line not in self.lines[index : index + 1]:
                _write(row, line)
        self.lines = lines
        longest = max((line.label for line in lines), key=len, default="")
        self.header().resizeSection(LABEL, self.fontMetrics().horizontalAdvance(longest) + 28)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Beside a plan, the names need the width. What waits is then in each row's tooltip."""
        is_narrow = self.width() < _NARROW
        self.setColumnHidden(WAITING, is_narrow)
        self.header().resizeSection(STATE, self.fontMetrics().horizontalAdvance("The party") + 14 if is_narrow else 92)
        super().resizeEvent(event)

    def select(self, room: int) -> None:
        row = next((self.topLevelItem(at) for at, line in enumerate(self.lines) if line.number == room), None)
        if row:
            self.setCurrentItem(row)
        else:
            self.clearSelection()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint()).row()
        if index >= 0 and event.button() == Qt.MouseButton.LeftButton:
            self.room_clicked.emit(self.lines[index].number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag selects nothing, or the list and the Room panel would disagree."""


def _write(row: QTreeWidgetItem, line: RoomLine) -> None:
    for column, text in enumerate((line.label, line.name, line.state, line.waiting)):
        row.setText(column, text)
    row.setTextAlignment(LABEL, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    row.setFont(LABEL, bold())
    row.setFont(NAME, serif(17))
    row.setForeground(LABEL, theme.colour("accent"))
    row.setForeground(STATE, theme.colour("accent" if line.is_here else "muted"))
    row.setForeground(WAITING, theme.colour("muted"))
    row.setToolTip(NAME, tooltip("\n".join(filter(None, (line.name, line.waiting, _HOW)))))
    row.setToolTip(WAITING, tooltip(line.waiting))
