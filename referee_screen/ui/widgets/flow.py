"""A flow layout: widgets in a row that wraps like text."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from referee_screen.ui.widgets import theme


class Flow(QLayout):
    def __init__(self, *widgets: QWidget, across: int = theme.GAP, down: int = theme.GAP) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._across, self._down = across, down
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for _, rect in self._places(width)), default=0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[QLayoutItem, int, QSize]]] = [[]]
        x = 0
        for item in self._items:
            if not item.isEmpty():
                size = item.sizeHint()
                if lines[-1] and x + size.width() > width:
                    lines.append([])
                    x = 0
                lines[-1].append((item, x, size))
                x += size.width() + self._across
        places, y = [], 0
        for line in lines:
            height = max((size.height() for _, _, size in line), default=0)
            places += [(item, QRect(QPoint(x, y), QSize(size.width(), height))) for item, x, size in line]
            y += height + self._down
        return places
