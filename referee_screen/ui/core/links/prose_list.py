"""A list of painted rows of prose, whose links can be hovered over and clicked."""

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QListView, QToolTip

from referee_screen.rules.text.prose import Span
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import follow, span_tooltip

Index = QModelIndex | QPersistentModelIndex


class ProseList(QListView):
    """The base of such a list. A subclass sets the model and the delegate, and says where a row's links are."""

    def __init__(self, controller: CampaignController, name: str) -> None:
        super().__init__()
        self._controller = controller
        self.setAccessibleName(name)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def span_in_row(self, index: Index, point: QPoint) -> Span | None:
        """The link of this row that is under this point of the viewport."""
        raise NotImplementedError

    def span_at(self, point: QPoint) -> Span | None:
        index = self.indexAt(point)
        return self.span_in_row(index, point) if index.isValid() else None

    def can_click(self, point: QPoint) -> bool:
        return self.span_at(point) is not None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        over = self.can_click(event.position().toPoint())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        span = self.span_at(event.position().toPoint())
        if span and event.button() == Qt.MouseButton.LeftButton:
            follow(self._controller, span, self.window(), event.globalPosition().toPoint())
        else:
            super().mouseReleaseEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (span := self.span_at(event.pos())):
            QToolTip.showText(event.globalPos(), span_tooltip(self._controller.campaign, span), self)
            return True
        return super().viewportEvent(event)
