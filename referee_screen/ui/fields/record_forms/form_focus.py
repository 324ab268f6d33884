"""The keyboard in a form: finishing or dropping what is being typed, and the order in which Tab goes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from referee_screen.ui.fields.record_forms.chips import Adder
from referee_screen.ui.fields.record_forms.levels.grid import CellEditor
from referee_screen.ui.fields.text_fields import TextField, text_fields_in


def finish_typing(page: QWidget) -> None:
    if isinstance(focused := page.focusWidget(), TextField | Adder | CellEditor):
        focused.commit()


def drop_typing(page: QWidget) -> None:
    """Throws away what is being typed, when the record that it was meant for has gone."""
    for field in text_fields_in(page):
        field.mark_untouched()
    for adder in page.findChildren(Adder):
        adder.clear()


def order_tabs(page: QWidget) -> None:
    """Makes Tab follow the layout of the page, not the order in which its rows were made."""
    for first, second in pairwise(_controls(page)):
        QWidget.setTabOrder(first, second)


def _controls(parent: QWidget) -> Iterator[QWidget]:
    children = [child for child in parent.children() if isinstance(child, QWidget) and not child.isWindow()]
    for child in sorted(children, key=lambda child: bool(child.property("last"))):
        yield from (child,) if child.focusPolicy() & Qt.FocusPolicy.TabFocus else _controls(child)
