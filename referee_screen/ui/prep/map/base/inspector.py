"""The scrolling panel that every inspector of the map editor is built on, and its parts."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import JsonValue
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLayout, QScrollArea, QWidget

from referee_screen.model.choices import Choice
from referee_screen.rules.core.action import Action
from referee_screen.ui.core.page_helpers import do_or_raise
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.record_forms.choices.editor import ChoicesEditor, ChoicesField
from referee_screen.ui.fields.record_forms.form_focus import finish_typing
from referee_screen.ui.fields.text_fields import text_fields_in
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import column, framed, small_heading
from referee_screen.ui.widgets.popover import form_layout

NARROW = 264

heading = small_heading


def named(*fields: QWidget) -> QFormLayout:
    """A form layout in which each field is labelled with its accessible name."""
    form = form_layout((field.accessibleName(), field) for field in fields)
    form.setVerticalSpacing(5)
    return form


def choices_section(
    fields: RecordFields[Any], title: Callable[[], str], action: Callable[[dict[str, JsonValue]], Action]
) -> QWidget:
    """The choices of a room or a hex, under their heading. `action` makes the edit from the changes to its fields."""
    controller = fields.controller

    def get() -> tuple[Choice, ...]:
        return tuple(fields.record.choices)

    def save(choices: Sequence[Choice]) -> None:
        do_or_raise(controller, action({"choices": [one.model_dump(mode="json") for one in choices]}))

    def edit(anchor: QWidget) -> None:
        finish_typing(anchor.window())
        ChoicesEditor(controller, anchor.window(), get, save, title=title())

    field = ChoicesField(controller, "Choices", get, edit, heading=heading("Choices"))
    return framed(column(fields.add(field)))


class Inspector(QScrollArea):
    """A column of fields. It saves what is half typed before it shows another record."""

    def __init__(self, least_width: int = 310) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumWidth(least_width)

    def lay_out(self, layout: QLayout, top: int = 0) -> None:
        body = QFrame()
        body.setObjectName("panel")
        layout.setContentsMargins(theme.MARGIN, top, theme.MARGIN, theme.GAP)
        self.setWidget(body)  # first, since Qt styles every child again at each change of parent
        body.setLayout(layout)

    def refresh(self) -> None:
        """Shows the campaign as it stands."""

    def finish_typing(self) -> None:
        for field in text_fields_in(self):
            if field.typed_text() is not None:
                field.commit()
