"""The list at the side of the rules editor: its sections in their groups, with what has changed in each."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QTreeWidgetItem

from referee_screen.ui.prep.rules.outline import FIRST, GROUPS, SECTIONS, RulesSection
from referee_screen.ui.widgets.basics import bold
from referee_screen.ui.widgets.side_list import side_list


class SectionList:
    def __init__(self, chosen: Callable[[], None]) -> None:
        self.tree = side_list("Sections of the rules")
        self._lines: dict[str, QTreeWidgetItem] = {}
        self._add(FIRST)
        font = bold(11)
        font.setCapitalization(QFont.Capitalization.AllUppercase)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.3)
        for group, names in GROUPS.items():
            self.tree.addTopLevelItem(heading := QTreeWidgetItem([group]))
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(0, font)
            heading.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)
            for name in names:
                self._add(name)
        self.choose(FIRST)
        self.tree.itemSelectionChanged.connect(lambda: chosen() if self.tree.selectedItems() else None)

    def _add(self, name: str) -> None:
        self._lines[name] = QTreeWidgetItem([SECTIONS[name].title])
        self.tree.addTopLevelItem(self._lines[name])

    @property
    def current(self) -> RulesSection:
        return SECTIONS[next((name for name, line in self._lines.items() if line is self.tree.currentItem()), FIRST)]

    def choose(self, name: str) -> None:
        self.tree.setCurrentItem(self._lines[name])

    def mark_current(self, is_marked: bool) -> None:
        """Shows the current section as selected or, while the page shows something else, none."""
        self.tree.blockSignals(True)
        self._lines[self.current.id].setSelected(is_marked)
        self.tree.blockSignals(False)

    def say_beside(self, name: str, words: str) -> None:
        self._lines[name].setText(1, words)
