"""Where the keyboard goes next. From a field, Tab passes over buttons, since the next Space would press one."""

from collections.abc import Callable, Iterator, Sequence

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


def _go_to(widget: QWidget, *, backwards: bool) -> QWidget:
    widget.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    widget.setFocus(Qt.FocusReason.BacktabFocusReason if backwards else Qt.FocusReason.TabFocusReason)
    for area in parents_of(widget):
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget)
    return widget


def _in_lines(siblings: list[QWidget]) -> list[QWidget]:
    """From top to bottom, and from left to right among those that stand side by side."""
    places, line, bottom = {}, 0, -1
    for one in sorted(siblings, key=QWidget.y):
        line, bottom = line + (one.y() > bottom), max(bottom, one.geometry().bottom())
        places[one] = line, one.x(), one.y()
    return sorted(siblings, key=places.__getitem__)


def _in_reading_order(parent: QWidget, stops: list[QWidget]) -> Iterator[QWidget]:
    """These controls inside a widget. One that has no layout places its children itself, and has set their order."""
    by_child: dict[QWidget, list[QWidget]] = {}
    for stop in stops:
        child = next(one for one in (stop, *parents_of(stop)) if one.parentWidget() is parent)
        by_child.setdefault(child, []).append(stop)
    for child in _in_lines(list(by_child)) if parent.layout() else by_child:
        if child in by_child[child]:
            yield child
        yield from _in_reading_order(child, [one for one in by_child[child] if one is not child])


def _stops_by_panel(window: QWidget, panels: Sequence[QWidget]) -> list[list[QWidget]]:
    """The controls of each panel that has any. Those of the window that are in none of them come last."""
    stops: dict[QWidget, list[QWidget]] = {one: [] for one in (*panels, window)}
    widget = window.nextInFocusChain()
    while widget is not None and widget is not window:
        if widget.window() is window and widget not in stops and _is_a_stop(widget):
            stops[next(one for one in parents_of(widget) if one in stops)].append(widget)
        widget = widget.nextInFocusChain()
    return [list(_in_reading_order(panel, its_own)) for panel, its_own in stops.items() if its_own]


def focus_in_panels(start: QWidget, panels: Sequence[QWidget], *, backwards: bool, by_panel: bool = False) -> None:
    """Moves the keyboard to the next control, or to the next panel's first, taking the panels in this order.

    Qt's own order is that in which the widgets were made, which would put what has just happened last.
    """
    groups = _stops_by_panel(start.window(), panels)
    if not by_panel:
        groups = [[one] for group in groups for one in group]
    at = next((at for at, group in enumerate(groups) if start in group), 0 if backwards else -1)
    if groups:
        _go_to(groups[(at + (-1 if backwards else 1)) % len(groups)][0], backwards=backwards)


def focus_next(start: QWidget, wanted: Callable[[QWidget], bool], *, backwards: bool) -> QWidget:
    """Moves the keyboard to the next wanted control of the same window, and returns it. With none, it stays."""
    step = QWidget.previousInFocusChain if backwards else QWidget.nextInFocusChain
    widget = step(start)
    while widget is not None and widget is not start:
        if widget.window() is start.window() and wanted(widget) and _is_a_stop(widget):
            return _go_to(widget, backwards=backwards)
        widget = step(widget)
    return start
