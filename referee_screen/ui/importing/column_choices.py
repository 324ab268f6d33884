"""A strip of drop-downs that shows what each column of a spreadsheet of creatures is read as, and changes it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from referee_screen.drawing.base.fonts import sans
from referee_screen.rules.stat_blocks.labels import StatLabel
from referee_screen.ui.fields.selection_fields import Dropdown
from referee_screen.ui.widgets.basics import STRETCH, column, framed, label, row, shortened

_MOST_COLUMNS = 60


class ColumnChoices(QScrollArea):
    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.chosen: dict[str, StatLabel] = {}  # by the referee, for each heading
        self.boxes: dict[str, Dropdown[StatLabel]] = {}
        self._changed = changed
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(70)
        self.hide()

    def show_columns(self, columns: Mapping[str, StatLabel]) -> None:
        headings = list(columns)[:_MOST_COLUMNS]
        if headings != list(self.boxes):
            self.boxes, tiles = {}, []
            for heading in headings:
                box = self.boxes[heading] = Dropdown(f"Column {heading}", ((one.value, one) for one in StatLabel))
                box.setFixedWidth(150)
                box.activated.connect(partial(self._choose, heading))
                caption = label(f"“{shortened(heading, 18)}” is", tone="muted", font=sans(12))
                tiles.append(column(caption, box, STRETCH, gap=2))
            self.setWidget(framed(row(*tiles, STRETCH, gap=6)))
        for heading, box in self.boxes.items():
            box.show_value(columns[heading])
        self.setVisible(bool(headings))

    def _choose(self, heading: str, _index: int) -> None:
        wanted = self.boxes[heading].value
        if wanted not in (
            StatLabel.OTHER,
            StatLabel.NOTES,
            StatLabel.ATTACKS,
            StatLabel.DAMAGE,
        ):  # only one column can be any other
            self.chosen |= {other: StatLabel.OTHER for other, box in self.boxes.items() if box.value is wanted}
        self.chosen[heading] = wanted
        self._changed()
