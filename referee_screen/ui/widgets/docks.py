"""A dock widget with a plain title bar, whose buttons show only under the mouse."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, framed, row, small_heading

_BUTTON_HEIGHT = 18


class Dock(QDockWidget):
    def __init__(self, title: str, panel: QWidget | Callable[[], QWidget]) -> None:
        """`panel` may be a function that makes the panel, which is then called when the dock is first shown."""
        super().__init__(title)
        self.setObjectName(title)
        self._make = None if isinstance(panel, QWidget) else panel
        if isinstance(panel, QWidget):
            self.setWidget(panel)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.topLevelChanged.connect(self._focus_window)
        self._title = small_heading(title)
        self._title.setContentsMargins(0, 0, 0, 0)
        self._title_line = row(self._title, STRETCH, gap=0)
        self._title_line.addStrut(_BUTTON_HEIGHT)
        bar = framed(self._title_line, "dockTitle")
        self._title_line.setContentsMargins(theme.MARGIN, 3, 3, 1)
        self.setTitleBarWidget(bar)

    @cached_property
    def buttons(self) -> tuple[Button, Button]:
        """The buttons that float and close the dock, which are made when the mouse first enters it."""
        buttons = (
            Button(
                pressed=lambda: self.setFloating(not self.isFloating()),
                glyph="picture-in-picture-2",
                look="flat",
                tip="Float or dock",
            ),
            Button(pressed=self.close, glyph="x", look="flat", tip="Close. The View menu brings it back."),
        )
        for button in buttons:
            button.setIconSize(QSize(12, 12))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
            self._title_line.addWidget(button)
            button.hide()
        return buttons

    def showEvent(self, event: QShowEvent) -> None:
        if self._make:
            make, self._make = self._make, None
            self.setWidget(make())

    def rename(self, title: str) -> None:
        self.setWindowTitle(title)
        self._title.setText(title)

    def _focus_window(self) -> None:
        """Keeps the focus off the first field of a dock that has just floated, where the next key would edit it."""
        self.window().setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour("muted"))  # shows as a border round the panel

    def enterEvent(self, event: QEnterEvent) -> None:
        for button in self.buttons:
            button.show()

    def leaveEvent(self, event: QEvent) -> None:
        for button in self.buttons:
            button.hide()

    def bring_forward(self) -> None:
        if self.isHidden():
            self.show()
            QTimer.singleShot(0, self, self.raise_)  # it has no tab until the docks are laid out again
        self.raise_()
