"""Labels, buttons and rows. Whatever text they are given stays text: it never becomes markup or a mnemonic."""

import html
import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFocusEvent, QFont, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from referee_screen.drawing.base.fonts import sans
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.typing_keys import ENTER

STRETCH = None  # among the parts of a `row` or a `column`, space that stretches


def bold(pixels: int = theme.TEXT) -> QFont:
    return sans(pixels, QFont.Weight.DemiBold)


def tooltip(text: str) -> str:
    """Escapes plain text for a tooltip, which Qt would otherwise read as HTML."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Escapes text for a button or a menu, where & marks a mnemonic and a tab starts a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def set_look(widget: QWidget, name: str, value: str) -> None:
    """Sets a property that the style sheet selects on."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


def label(text: str = "", *, tone: str = "", font: QFont | None = None, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    set_look(made, "tone", tone)
    if font:
        made.setFont(font)
    if wrap:
        made.setWordWrap(True)
        made.setMinimumWidth(1)  # or one long word would push the whole panel wider
    return made


def small_heading(text: str) -> QLabel:
    font = bold(11)
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.3)
    made = label(text, tone="muted", font=font)
    made.setContentsMargins(0, 6, 0, 0)
    return made


def say(target: QLabel, text: str) -> None:
    """Shows the text, or hides the label if there is none."""
    target.setText(text)
    target.setHidden(not text)


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis when there is no room, with the whole of it in its tooltip."""

    def __init__(
        self,
        text: str = "",
        *,
        tone: str = "",
        font: QFont | None = None,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__()
        self._elide = elide
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        set_look(self, "tone", tone)
        if font:
            self.setFont(font)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tooltip(text))

    def sizeHint(self) -> QSize:
        """Asks for no width. The label takes what it is given, so its words need not be measured."""
        margins = self.contentsMargins()
        return QSize(0, math.ceil(QFontMetricsF(self.font()).height()) + margins.top() + margins.bottom())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), self._elide, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Glyph(QWidget):
    """An icon on its own, in one of the theme's colours."""

    def __init__(self, name: str, token: theme.ColourToken = "muted", side: int = 16) -> None:
        super().__init__()
        self._name, self._token = name, token
        self.setFixedSize(side, side)

    def show_icon(self, name: str, token: theme.ColourToken) -> None:
        if (name, token) != (self._name, self._token):
            self._name, self._token = name, token
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            icon(self._name, self._token).paint(painter, self.rect())


class _ShortcutBlocker(QObject):
    def __init__(self, widget: QWidget, keys: Collection[Qt.Key]) -> None:
        super().__init__(widget)
        self._keys = keys
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in self._keys:
            event.accept()
            return True
        return False


def keep_keys(widget: QWidget, *keys: Qt.Key) -> None:
    """Has these keys go to the widget, and not to the commands whose shortcuts they are.

    Call it when the widget gets the focus. Overriding `event` instead would slow every layout and repaint.
    """
    if widget.findChild(_ShortcutBlocker) is None:
        _ShortcutBlocker(widget, keys)


class Button(QPushButton):
    """A push button that a click does not give the focus to, so that the next Space is still the next turn.

    `glyph` is the name of an icon, and `look` picks a style in theme.qss.
    """

    def __init__(
        self,
        text: str = "",
        pressed: Callable[[], object] | None = None,
        *,
        glyph: str = "",
        look: str = "",
        tip: str = "",
    ) -> None:
        super().__init__()
        self._glyph = ""
        self._token: theme.ColourToken = "muted"
        self.fill: Callable[[QMenu], object] | None = None  # of the menu that it opens, for the palette to read
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setIconSize(QSize(16, 16))
        self.setAutoDefault(False)
        set_look(self, "look", look)
        self.show_icon(glyph, "on_accent" if look == "primary" else "muted")
        self.say(text)
        self.explain(tip)
        if pressed:
            self.clicked.connect(lambda: pressed())

    def say(self, text: str) -> None:
        # Qt leaves no gap after an icon, and a style sheet cannot add one.
        self.setText(literal(f" {text}" if text and self._glyph else text))

    def explain(self, tip: str) -> None:
        """Sets the tooltip, which is also the accessible name of a button with no text."""
        self.setToolTip(tooltip(tip))
        if not self.text():
            self.setAccessibleName(tip)

    def show_icon(self, name: str, token: theme.ColourToken = "muted") -> None:
        if name and (name, token) != (self._glyph, self._token):
            self._glyph, self._token = name, token
            self.setIcon(icon(name, token))

    def opens(self, fill: Callable[[QMenu], None]) -> "Button":
        """Makes a click open a menu, which `fill` fills afresh each time. Returns the button."""

        def refill(menu: QMenu) -> None:
            for submenu in menu.findChildren(QMenu):
                submenu.deleteLater()
            menu.clear()
            fill(menu)

        def pop_up() -> None:
            menu = self.findChild(QMenu)
            if menu is None:  # most are never opened
                menu = QMenu(self)
                menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # even if the button has its icon on the right
                menu.setToolTipsVisible(True)
                menu.aboutToShow.connect(partial(refill, menu))
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

        # Not setMenu, which runs a nested event loop in which this button may be deleted.
        self.clicked.connect(pop_up)
        self.fill = fill
        return self

    def focusInEvent(self, event: QFocusEvent) -> None:
        keep_keys(self, Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def retint(self) -> None:
        if self._glyph:
            self.setIcon(icon(self._glyph, self._token))


def item(
    menu: QMenu, text: str, chosen: Callable[[], object], *, checked: bool | None = None, tip: str = ""
) -> QAction:
    """Adds an item to a menu. It is checkable if `checked` is given."""
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: chosen())
    action.setToolTip(tooltip(tip))
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    return action


def _box(direction: QBoxLayout.Direction, parts: tuple[QWidget | QLayout | None, ...], gap: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(
                part, 1 if isinstance(part, ElidedLabel) and direction == QBoxLayout.Direction.LeftToRight else 0
            )
    return box


def row(*parts: QWidget | QLayout | None, gap: int = theme.GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap)


def column(*parts: QWidget | QLayout | None, gap: int = theme.GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap)


def framed(layout: QLayout, name: str = "", margins: tuple[int, int] = (0, 0)) -> QFrame:
    """Wraps a layout in a widget. The style sheet selects on `name`."""
    frame = QFrame()
    frame.setObjectName(name)
    layout.setContentsMargins(*margins, *margins)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    """An area that scrolls up and down, and takes no focus."""
    area = QScrollArea(widgetResizable=True)
    area.setWidget(framed(column(layout, STRETCH), "panel"))
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


@contextmanager
def laid_out_afterwards(layout: QLayout) -> Iterator[None]:
    """Lays out once, after several changes. Left to itself, Qt does so each time that a widget is shown."""
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(True)
        if (owner := layout.parentWidget()) and owner.isVisible():
            layout.activate()


def discard(widget: QWidget) -> None:
    """Deletes a widget, safely even during its own click. Its focus goes to the window, not to the next button."""
    focused = widget.focusWidget()
    if isinstance(focused, QLineEdit) and focused.hasFocus() and focused.isModified():
        # The field will save what was typed, which must not happen in the middle of the caller's refresh.
        QTimer.singleShot(0, widget, lambda: _delete(widget))
    else:
        _delete(widget)


def _delete(widget: QWidget) -> None:
    focused = widget.focusWidget()
    if focused is not None and focused.hasFocus():
        widget.window().setFocus()
    widget.hide()
    widget.deleteLater()


def empty(layout: QLayout) -> None:
    """Takes everything out of a layout, and deletes its widgets."""
    while (taken := layout.takeAt(0)) is not None:
        if widget := taken.widget():
            discard(widget)
