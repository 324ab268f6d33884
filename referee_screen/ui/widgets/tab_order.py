"""Where Tab goes from a field: to the next field, past any buttons, since the next Space would press one."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDialog,
    QDockWidget,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTextEdit,
    QWidget,
)

_TYPED = (QLineEdit, QPlainTextEdit, QTextEdit, QAbstractSpinBox)
_CHOSEN = (QComboBox, QCheckBox, QAbstractItemView, QTabBar, QKeySequenceEdit)


def is_text_field(widget: object) -> bool:
    if isinstance(widget, QComboBox):
        return widget.isEditable()
    return isinstance(widget, _TYPED) and not widget.isReadOnly()


def is_field(widget: object) -> bool:
    """True for whatever is typed in, ticked or chosen from."""
    return isinstance(widget, (*_TYPED, *_CHOSEN))


def tab_skips_buttons(widget: QWidget) -> bool:
    """True if Tab from this widget goes to the next field. A dialog's lists and tick boxes lead to its buttons."""
    if any(isinstance(parent, QAbstractItemView) for parent in parents_of(widget)):
        return False  # a cell's editor, from which its view moves on
    if isinstance(widget.window(), QDialog):
        return is_text_field(widget) or isinstance(widget, QKeySequenceEdit)
    return is_field(widget)


def parents_of(widget: QWidget) -> Iterator[QWidget]:
    """The widgets that hold this one, from the nearest up to its window."""
    while not widget.isWindow() and (parent := widget.parentWidget()):
        yield (widget := parent)


def _is_a_stop(widget: QWidget) -> bool:
    if not widget.focusPolicy() & Qt.FocusPolicy.TabFocus or widget.focusProxy():
        return False
    # Qt counts a dock behind another's tab as visible, and parks it outside the window.
    docks = (one for one in parents_of(widget) if isinstance(one, QDockWidget) and not one.isFloating())
    return widget.isVisible() and widget.isEnabled() and all(dock.geometry().right() >= 0 for dock in docks)


def focus_next(start: QWidget, wanted: Callable[[QWidget], bool], *, backwards: bool) -> QWidget:
    """Moves the keyboard to the next wanted control of the same window, and returns it. With none, it stays."""
    step = QWidget.previousInFocusChain if backwards else QWidget.nextInFocusChain
    widget = step(start)
    while widget is not None and widget is not start:
        if widget.window() is start.window() and wanted(widget) and _is_a_stop(widget):
            widget.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            widget.setFocus(Qt.FocusReason.BacktabFocusReason if backwards else Qt.FocusReason.TabFocusReason)
            for area in parents_of(widget):
                if isinstance(area, QScrollArea):
                    area.ensureWidgetVisible(widget)
            return widget
        widget = step(widget)
    return start
