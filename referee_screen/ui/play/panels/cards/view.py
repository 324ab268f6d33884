"""The widget that paints one card's frame and words, and follows its links."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMenu, QToolTip, QWidget

from referee_screen.rules.text.prose import Span
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import follow, span_tooltip
from referee_screen.ui.play.panels.cards.layout import QUOTATION_INDENT, PlacedCell
from referee_screen.ui.play.panels.cards.parts import Card, CardBlock, CardIcon, Words
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import tooltip
from referee_screen.ui.widgets.icons import icon

# The fill and the border for each mood, as theme.qss has them for a #card.
_FRAMES: dict[str, tuple[theme.ColourToken, theme.ColourToken | None]] = {
    "": ("raised", None),
    "ask": ("accent_wash", "accent"),
    "alert": ("danger_wash", "danger"),
}
_CORNER = 7.5


def text_corner(placed: PlacedCell) -> QPoint:
    is_quotation = isinstance(placed.cell, Words) and placed.cell.style == "quotation"
    return placed.box.topLeft() + QPoint(QUOTATION_INDENT, 0) if is_quotation else placed.box.topLeft()


class CardView(QLabel):
    """It is a label, with all the card's words as its text, so that a screen reader has them."""

    def __init__(self, controller: CampaignController, board: QWidget) -> None:
        super().__init__(board)
        self._controller = controller
        self.cells: list[PlacedCell] = []  # its words and its icon
        self._mood: str | None = None  # None for no frame
        self._pointed_at: tuple[PlacedCell | None, Span | None] = None, None
        self._pressed: tuple[PlacedCell | None, Span | None] = None, None
        self.block = CardBlock()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMouseTracking(True)

    def show_block(self, block: CardBlock, placed: Sequence[PlacedCell]) -> None:
        self.block = block
        cells = [one for one in placed if isinstance(one.cell, Words | CardIcon)]
        mood = block.mood if isinstance(block, Card) else None
        if (cells, mood) != (self.cells, self._mood):
            self.cells, self._mood = cells, mood
            self._point_at(None, None)
            self.setText("\n".join(one.cell.linked.words for one in cells if isinstance(one.cell, Words)))
            self.update()

    def heightForWidth(self, width: int) -> int:
        return max((one.box.bottom() + 1 for one in self.cells), default=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, lit_span = self._pointed_at
        with QPainter(self) as painter:
            if self._mood is not None:
                self._paint_frame(painter, *_FRAMES[self._mood])
            for placed in self.cells:
                cell, box, prose = placed
                if isinstance(cell, CardIcon):
                    icon(cell.glyph, cell.tone).paint(painter, box)
                elif prose and isinstance(cell, Words):
                    if cell.style == "quotation":
                        painter.fillRect(box.x(), box.y() + 3, 2, box.height() - 6, theme.colour("accent"))
                    painter.setPen(theme.colour(cell.tone))
                    prose.paint(painter, text_corner(placed), centred=True)
                    if lit_span and cell.is_one_line and placed == lit:
                        painter.drawLine(prose.underline(lit_span).translated(box.topLeft()))

    def _paint_frame(self, painter: QPainter, fill: theme.ColourToken, border: theme.ColourToken | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour(border) if border else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(fill))
        frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.drawRoundedRect(frame, _CORNER, _CORNER)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _under(self, event: QMouseEvent) -> tuple[PlacedCell | None, Span | None]:
        point = event.position().toPoint()
        placed = next((one for one in self.cells if one.box.contains(point)), None)
        return placed, placed.prose.span_at(point - text_corner(placed)) if placed and placed.prose else None

    def _point_at(self, placed: PlacedCell | None, span: Span | None) -> None:
        if (placed, span) == self._pointed_at:
            return
        self._pointed_at, cell = (placed, span), placed.cell if placed else None
        tip, cursor = "", Qt.CursorShape.ArrowCursor
        if span:
            tip, cursor = span_tooltip(self._controller.campaign, span), Qt.CursorShape.PointingHandCursor
        elif isinstance(cell, CardIcon) and cell.rule:
            tip, cursor = f"Read the rule: {cell.rule}", Qt.CursorShape.WhatsThisCursor
        elif isinstance(cell, Words) and cell.is_one_line:
            tip = tooltip(cell.linked.words)
        if self.toolTip() and QToolTip.text() == self.toolTip():
            QToolTip.hideText()
        self.setToolTip(tip)
        self.setCursor(cursor)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(*self._under(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None, None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.block.menu:
            menu = QMenu(self.window())
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.block.menu(self.window(), menu)
            menu.popup(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._under(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        placed, span = self._under(event)
        if event.button() != Qt.MouseButton.LeftButton or (placed, span) != self._pressed:
            return
        if span:
            follow(self._controller, span, self.window(), event.globalPosition().toPoint())
        elif placed and isinstance(placed.cell, CardIcon) and placed.cell.rule:
            from referee_screen.ui.core.manual import show_manual

            show_manual(self.window(), "rules.md", placed.cell.rule)
