"""Small forms that open beside what asked for them, and close at a click anywhere else."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLayout, QLineEdit, QSpinBox, QWidget

from referee_screen.common.errors import Problem
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row, say


class Popover(QFrame):
    """A popup that opens under its anchor, or over it if there is no room. If the anchor is a window, it is centred."""

    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setObjectName("popover")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._under = anchor.mapToGlobal(anchor.rect().bottomLeft())
        self._over = anchor.mapToGlobal(anchor.rect().topLeft())
        self._central = anchor.isWindow()

    def open(self, layout: QLayout) -> None:
        layout.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN, theme.MARGIN)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.adjustSize()
        self.move(self._corner())
        self.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.move(self._corner())

    def _corner(self) -> QPoint:
        """Where its top left corner goes. It stays on the referee's monitor, and never spills on to the players'."""
        window = self.parentWidget() or self
        room, corner = window.screen().availableGeometry(), self._under + QPoint(0, 4)
        if self._central:
            corner = self._over + QPoint((window.width() - self.width()) // 2, window.height() // 6)
        elif corner.y() + self.height() > min(room.bottom(), window.geometry().bottom()):
            corner = self._over - QPoint(0, self.height() + 4)
        return QPoint(
            max(room.left(), min(corner.x(), room.right() - self.width())),
            max(room.top(), min(corner.y(), room.bottom() - self.height())),
        )


class Objection(Problem):
    """A refusal that the referee may set aside."""

    def __init__(self, reason: str, anyway: Callable[[], object]) -> None:
        super().__init__(reason)
        self.anyway = anyway


class PopoverForm(Popover):
    """A form in a popover, which Enter submits. If `submit` raises a Problem, it says why and keeps what was typed."""

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        fields: Iterable[tuple[str, QWidget]],
        verb: str,
        submit: Callable[[], object],
    ) -> None:
        super().__init__(anchor)
        self._submit = submit
        self._error = label(tone="danger", wrap=True)
        self._error.setFixedWidth(280)
        self._error.hide()
        rows = list(fields)
        form = form_layout(rows)
        self._objection: Objection | None = None
        self._anyway = Button("Do it anyway", self._do_anyway, tip="Shift+Enter")
        self._anyway.hide()
        buttons = row(
            Button("Cancel", self.close, look="flat", tip="Esc"),
            STRETCH,
            self._anyway,
            Button(verb, self.submit, look="primary"),
        )
        self.open(column(label(title, font=bold(16)), form, self._error, buttons))
        rows[0][1].setFocus()
        if isinstance(rows[0][1], QLineEdit | QSpinBox):
            rows[0][1].selectAll()

    def submit(self) -> None:
        try:
            self._submit()
        except Problem as problem:
            say(self._error, str(problem))
            self._objection = problem.with_traceback(None) if isinstance(problem, Objection) else None
            self._anyway.setVisible(self._objection is not None)
        else:
            self.close()

    def _do_anyway(self) -> None:
        if self._objection:
            self.close()
            self._objection.anyway()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._objection and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._do_anyway()
        else:
            self.submit()


def form_layout(fields: Iterable[tuple[str, QWidget | QLayout]]) -> QFormLayout:
    form = QFormLayout()
    form.setSpacing(theme.GAP)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        if isinstance(field, QWidget):
            field.setAccessibleName(field.accessibleName() or name)
        form.addRow(label(name, tone="muted"), field)
    return form


def text_field(text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setPlaceholderText(hint)
    field.setMinimumWidth(210)
    return field


class _Choice(QComboBox):
    """A combo box that swallows the Enter that closes its list. Qt would pass it on, which would submit the form."""

    _just_closed = False

    def hidePopup(self) -> None:
        self._just_closed = self.view().isVisible()
        QTimer.singleShot(0, self, self._forget_closing)
        super().hidePopup()

    def _forget_closing(self) -> None:
        self._just_closed = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._just_closed and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)


def choice_field(options: Iterable[tuple[str, object]]) -> QComboBox:
    field = _Choice()
    for text, data in options:
        field.addItem(text, data)
    return field
