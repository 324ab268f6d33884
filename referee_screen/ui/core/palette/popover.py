"""The palette's search box and its list."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from referee_screen.ui.core.command import Command, Commands
from referee_screen.ui.core.palette import matching
from referee_screen.ui.core.palette.lines import LineReader, PaletteLine
from referee_screen.ui.core.palette.matching import IndexedLine
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import column, label, shortened
from referee_screen.ui.widgets.popover import Popover, text_field
from referee_screen.ui.widgets.typing_keys import ENTER

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_WIDTH = 600
_MOST_FOUND = 60
_LONGEST_ASIDE = 40


class Palette(Popover):
    def __init__(self, window: QWidget, commands: Commands, within: Command | None = None) -> None:
        """With `within`, it lists only the choices of that command."""
        super().__init__(window)
        self._commands, self._reader = commands, LineReader(window, commands)
        self.lines: list[PaletteLine] = []  # one for each row
        self._at_first: list[PaletteLine] = []  # what is listed before anything is typed
        self._indexed: list[IndexedLine] | None = None  # read at the first key, so that the palette opens at once
        self._is_narrowed = False
        self.search = text_field(hint="Type what you want to do")
        self.search.setAccessibleName("Find a command")
        self.search.textChanged.connect(self._list)
        self.search.installEventFilter(self)
        self.found = QTreeWidget()
        self.found.setColumnCount(2)
        self.found.setHeaderHidden(True)
        self.found.setRootIsDecorated(False)
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.setFixedSize(_WIDTH, 340)
        self.found.header().setStretchLastSection(False)
        self.found.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.found.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        # Queued, since choosing empties the list or closes it, which must not happen in the middle of its own click.
        self.found.clicked.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        self.found.currentItemChanged.connect(self._explain)
        self.tip = label(tone="muted", wrap=True)
        self.tip.setFixedSize(_WIDTH, 42)
        self.tip.setAlignment(Qt.AlignmentFlag.AlignTop)
        if within:
            self._narrow_to(self._reader.line_of(within))
        else:
            self._at_first = list(self._reader.commands())
            self._list("")
        self.open(column(self.search, self.found, self.tip))
        self.search.setFocus()

    def _narrow_to(self, line: PaletteLine) -> None:
        self._at_first, self._is_narrowed = list(line.opens() if line.opens else ()), True
        self._indexed = [IndexedLine(one) for one in self._at_first]
        self.search.setPlaceholderText(line.name)
        self.search.clear()
        self._list("")

    def _list(self, text: str) -> None:
        self._show(self._find(text) if text.strip() else (one for one in self._at_first if not one.is_greyed))

    def _find(self, text: str) -> list[PaletteLine]:
        if self._indexed is None:
            self._indexed = [IndexedLine(one) for one in (*self._at_first, *self._reader.offers(self._at_first))]
        found = matching.found(self._indexed, text)[:_MOST_FOUND]
        if self._is_narrowed:
            return found
        # A near miss comes after the search, so that Enter never does what was not asked for.
        return [
            *found,
            *self._search_line(text.strip()),
            *([] if found else matching.near_misses(self._indexed, text)),
        ]

    def _search_line(self, words: str) -> list[PaletteLine]:
        if (search := self._commands.search_campaign) is None:
            return []
        title, tip = f"Search the campaign for “{shortened(words, 40)}”", self._commands.all["search"].tip
        return [PaletteLine(title, tip=tip, run=partial(search, words))]

    def _show(self, lines: Iterable[PaletteLine]) -> None:
        self.found.clear()
        self.lines = list(lines)
        for line in self.lines:
            name = f"{line.name}  (on)" if line.ticked else line.name
            row = QTreeWidgetItem([name, shortened(line.aside, _LONGEST_ASIDE)])
            for part in (0, 1) if line.is_greyed else (1,):
                row.setForeground(part, theme.colour("muted"))
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.found.addTopLevelItem(row)  # last, or each change to it would have every row measured again
        if first := self.found.topLevelItem(0):
            self.found.setCurrentItem(first)
        else:
            self.tip.setText("Nothing has those words in it.")

    def _line(self, row: QTreeWidgetItem | None) -> PaletteLine | None:
        return self.lines[self.found.indexOfTopLevelItem(row)] if row else None

    def _explain(self, row: QTreeWidgetItem | None) -> None:
        if line := self._line(row):
            is_cut_short = len(line.aside) > _LONGEST_ASIDE
            self.tip.setText(f"{line.aside}\n{line.tip}" if is_cut_short else line.tip)

    def _choose(self) -> None:
        line = self._line(self.found.currentItem())
        if line and line.opens:
            self._narrow_to(line)
        elif line and line.run:
            self.close()
            line.run()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._reader.close()
        super().closeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _MOVES:
                return QApplication.sendEvent(self.found, event)
            if event.key() in ENTER:
                self._choose()
                return True
        return False
