"""Binds fields to a record's attributes, for an inspector or a sheet that is laid out by hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, JsonValue
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from referee_screen.common.errors import Problem
from referee_screen.drawing.base.fonts import serif
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.fields.binding import Binding, Refreshable
from referee_screen.ui.fields.selection_fields import ChoiceField, Options, TickField
from referee_screen.ui.fields.text_fields import InlineField, ParagraphField
from referee_screen.ui.widgets.basics import label, row, tooltip
from referee_screen.ui.widgets.parse_input import UnclearNumber, number_in
from referee_screen.ui.widgets.parse_money import read_sum

R = TypeVar("R", bound=BaseModel)
F = TypeVar("F", bound=Refreshable)

LONGEST_NAME = 120


class RecordFields(Generic[R]):
    """The fields that show one record, or what several have in common. An edit calls `change(attribute, value)`."""

    def __init__(
        self, controller: CampaignController, model: type[R], change: Callable[[str, JsonValue], object]
    ) -> None:
        self.controller, self._model, self._change = controller, model, change
        self._records: Sequence[R] = ()
        self._updates: list[Callable[[], object]] = []

    @property
    def record(self) -> R:
        """The first of the records on show."""
        return self._records[0]

    def show(self, *records: R) -> None:
        """Refreshes every field from one or more records."""
        self._records = records
        for update in self._updates:
            update()

    def on_show(self, update: Callable[[R], object]) -> None:
        """Has `show` also update something that is not a field, such as a label."""
        self._updates.append(lambda: update(self.record))

    def add(self, field: F) -> F:
        self._updates.append(field.refresh)
        return field

    def bind(self, attribute: str, name: str, tip: str = "") -> Binding[Any]:
        """A binding to the attribute's value, as JSON."""
        if attribute not in self._model.model_fields:
            raise AttributeError(f"{self._model.__name__} has no field called {attribute}")

        def get() -> Any:
            value = getattr(self.record, attribute)
            return value.model_dump(mode="json") if isinstance(value, BaseModel) else value

        def is_various() -> bool:
            first = getattr(self.record, attribute)
            return any(getattr(record, attribute) != first for record in self._records)

        return Binding(name, get, partial(self._change, attribute), tip, is_various)

    def line(self, attribute: str, name: str, hint: str = "", *, title: bool = False) -> InlineField:
        field = InlineField(self.controller, self.bind(attribute, name), hint, title=serif(21) if title else None)
        field.setMaxLength(LONGEST_NAME)
        return self.add(field)

    def number(self, attribute: str, name: str) -> InlineField:
        """What is not a number is sent as it was typed, and the rule says why it will not do."""
        binding = self.bind(attribute, name)

        def set_to(text: str) -> None:
            try:
                number = number_in(text, whole=True)
            except UnclearNumber as problem:
                self.controller.notify(Notice(str(problem)))
            else:
                binding.set(text if number is None else number)

        field = InlineField(self.controller, replace(binding.as_text(str), set=set_to), autosave=Autosave.OFF)
        field.setFixedWidth(56)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return self.add(field)

    def sum(self, attribute: str, name: str, words_after: str) -> QBoxLayout:
        """A field for a sum of money, followed by its coin and some words."""
        binding, campaign, after = self.bind(attribute, name), self.controller.campaign, label(tone="muted")

        def set_to(text: str) -> None:
            try:
                amount = read_sum(campaign.rules.money, text)
            except Problem as problem:
                self.controller.notify(Notice(str(problem)))
            else:
                binding.set(amount)

        def show_coin(_: R) -> None:
            money = campaign.rules.money
            field.setAccessibleName(f"{name} in {money.field_coin}")
            field.setToolTip(tooltip(money.typing_tip))
            field.setFixedWidth(72 if money.after_a_field else 120)
            after.setText(", ".join(filter(None, (money.after_a_field, words_after))))

        shown = replace(binding, get=lambda: campaign.rules.money.to_edit(binding.get()), set=set_to)
        field = self.add(InlineField(self.controller, shown, autosave=Autosave.OFF))
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.on_show(show_coin)
        return row(field, after)

    def paragraph(self, attribute: str, name: str, hint: str = "", *, aloud: bool = False) -> ParagraphField:
        return self.add(ParagraphField(self.controller, self.bind(attribute, name), hint, aloud=aloud))

    def choice(self, attribute: str, name: str, options: Callable[[], Options[JsonValue]]) -> ChoiceField[JsonValue]:
        return self.add(ChoiceField(self.bind(attribute, name), options))

    def tick(self, attribute: str, words: str, tip: str = "") -> TickField:
        return self.add(TickField(self.bind(attribute, words, tip)))
