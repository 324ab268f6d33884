"""Small forms that open beside what asked for them, and close at a click anywhere else."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFormLayout,
    QFrame,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from referee_screen.common.errors import Problem
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, label, row, say
from referee_screen.ui.widgets.tab_order import is_text_field, parents_of
from referee_screen.ui.widgets.typing_keys import ENTER
from referee_screen.ui.widgets.unfinished import Answers, UnfinishedForms, controls_of, fill_in, text_of

KEEP_EVERY = 1_000  # milliseconds between copies of what is being typed in a form, in case of a crash


class Popover(QFrame):
    """A popup that opens under its anchor, or over it if there is no room. If the anchor is a window, it is centred."""

    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setObjectName("popover")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._under = anchor.mapToGlobal(anchor.rect().bottomLeft())
        self._over = anchor.mapToGlobal(anchor.rect().topLeft())
        self._central = anchor.isWindow()
        self._anchor, self._anchor_parent = anchor, anchor.parentWidget()
        # Qt passes on the click that closes a popup on some systems, and not on others.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

    def open(self, layout: QLayout) -> None:
        layout.setContentsMargins(theme.MARGIN, theme.MARGIN, theme.MARGIN, theme.MARGIN)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.adjustSize()
        self.move(self._corner())
        self.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.move(self._corner())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click elsewhere closes the popover, and then counts as a click on whatever is there."""
        if self.rect().contains(event.position().toPoint()):
            return
        self.close()
        point = event.globalPosition().toPoint()
        target = QApplication.widgetAt(point)
        if target is None or target is self._anchor or event.button() != Qt.MouseButton.LeftButton:
            return
        # A map is where one clicks to be rid of a popover, so that click must not move the party or paint a hex.
        if not target.property("is_map") or target is self._anchor_parent:
            QTimer.singleShot(0, target, partial(_click, target, point))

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


def _click(target: QWidget, point: QPoint) -> None:
    if not (target.isVisible() and target.isEnabled()):
        return
    takers = (one for one in (target, *parents_of(target)) if one.focusPolicy() & Qt.FocusPolicy.ClickFocus)
    if taker := next(takers, None):
        taker.setFocus(Qt.FocusReason.MouseFocusReason if is_text_field(taker) else Qt.FocusReason.OtherFocusReason)
    left, plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind, held in ((QEvent.Type.MouseButtonPress, left), (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton)):
        QApplication.sendEvent(target, QMouseEvent(kind, target.mapFromGlobal(point), point, left, held, plain))


def close_popovers(window: QWidget) -> None:
    """Closes the window's popovers, each of which saves or keeps what was typed in it."""
    if QApplication.activePopupWidget():  # which saves looking through thousands of widgets
        for popover in window.findChildren(Popover):
            if popover.isVisible():
                popover.close()


def is_prose(field: QWidget) -> bool:
    return isinstance(field, QPlainTextEdit) or bool(field.property("is_prose"))


class Objection(Problem):
    """A refusal that the referee may set aside."""

    def __init__(self, reason: str, anyway: Callable[[], object]) -> None:
        super().__init__(reason)
        self.anyway = anyway


class PopoverForm(Popover):
    """A form in a popover, which Enter submits. If `submit` raises a Problem, it says why and keeps what was typed.

    If it is closed in any other way, what was typed is there when a form of that title is next opened. Escape and
    Cancel throw that away, unless it is prose.
    """

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        fields: Iterable[tuple[str, QWidget]],
        verb: str,
        submit: Callable[[], object],
        *,
        is_edit: bool = False,
    ) -> None:
        """A form that `is_edit` only changes what it shows, so it is submitted when it is left."""
        super().__init__(anchor)
        self._title, self._submit, self._is_edit = title, submit, is_edit
        self._is_finished = False
        self._unfinished = UnfinishedForms.above(anchor)
        self._as_left = label(tone="muted")
        self._as_left.hide()
        self._error = label(tone="danger", wrap=True)
        self._error.setFixedWidth(280)
        self._error.hide()
        rows = list(fields)
        form = form_layout(rows)
        self._objection: Objection | None = None
        self._anyway = Button("Do it anyway", self._do_anyway, tip="Shift+Enter")
        self._anyway.hide()
        buttons = row(
            Button("Cancel", self.cancel, look="flat", tip="Esc"),
            STRETCH,
            self._anyway,
            Button(verb, self.submit, look="primary"),
        )
        self.open(column(row(label(title, font=bold(16)), STRETCH, self._as_left), form, self._error, buttons))
        self._controls = controls_of(self)
        self._opened_with = {name: text_of(control) for name, control in self._controls.items()}
        self._fill_in_as_left()
        first = rows[0][1]
        first.setFocus()
        if isinstance(first, QLineEdit | QSpinBox) and not is_prose(first):
            first.selectAll()
        keeping = QTimer(self, interval=KEEP_EVERY)
        keeping.timeout.connect(self._keep_while_open)
        keeping.start()

    def _fill_in_as_left(self) -> None:
        answers = self._unfinished.answers.get(self._title, {}) if self._unfinished else {}
        for name, control in self._controls.items():
            if name in answers:
                fill_in(control, answers[name])
                say(self._as_left, "As you left it")

    def _typed(self) -> Answers:
        """The answers that differ from those that the form began with. Choices alone are not worth keeping."""
        answers = {name: text_of(control) for name, control in self._controls.items()}
        changed = {name: text for name, text in answers.items() if text != self._opened_with[name]}
        return changed if any(is_text_field(self._controls[name]) for name in changed) else {}

    def _keep(self, answers: Answers) -> None:
        if self._unfinished:
            self._unfinished.keep(self._title, answers if any(map(str.strip, answers.values())) else {})

    def _keep_while_open(self) -> None:
        if self.isVisible():
            self._keep(self._typed())

    def _finish(self, kept: Answers) -> None:
        self._is_finished = True
        self._keep(kept)
        self.close()

    def cancel(self) -> None:
        self._finish({name: text for name, text in self._typed().items() if is_prose(self._controls[name])})

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_finished:
            self._keep(typed := self._typed())
            if typed and self._is_edit:
                self.submit()
        super().closeEvent(event)

    def submit(self) -> None:
        try:
            self._is_finished = True  # already, since what is submitted may close the form
            self._submit()
        except Problem as problem:
            self._is_finished = False
            say(self._error, str(problem))
            self._objection = problem.with_traceback(None) if isinstance(problem, Objection) else None
            self._anyway.setVisible(self._objection is not None)
        else:
            self._finish({})

    def _do_anyway(self) -> None:
        if self._objection:
            self._finish({})
            self._objection.anyway()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif event.key() not in ENTER:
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


def prose_field(hint: str) -> QLineEdit:
    """A line for a sentence or two, which its form keeps even after Escape."""
    field = text_field(hint=hint)
    field.setProperty("is_prose", True)
    field.setMinimumWidth(380)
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
        if not (self._just_closed and event.key() in ENTER):
            super().keyPressEvent(event)


def choice_field(options: Iterable[tuple[str, object]]) -> QComboBox:
    field = _Choice()
    for text, data in options:
        field.addItem(text, data)
    return field
