"""The kinds of field that the pages of a character sheet are made of."""

from collections.abc import Callable
from typing import Any

from pydantic import JsonValue

from referee_screen.model.party import Character
from referee_screen.rules.core.action import Action
from referee_screen.rules.party import characters
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.selection_fields import ChoiceField, Options, TickField
from referee_screen.ui.fields.text_fields import InlineField, TextBoxField
from referee_screen.ui.widgets.basics import tooltip
from referee_screen.ui.widgets.parse_input import read_whole
from referee_screen.ui.widgets.parse_money import read_sum

Fields = RecordFields[Character]
Leave = Callable[[Action], None]
"""Closes the sheet first, so that the result can be seen in Now."""


def edit_action(fields: Fields, attribute: str, value: Any) -> Action:
    return characters.EditCharacter(who=fields.record.id, field=attribute, value=value)


def words_field(fields: Fields, attribute: str, name: str, hint: str = "") -> InlineField:
    binding = fields.bind(attribute, name).as_text(str.strip)
    return fields.add(InlineField(fields.controller, binding, hint, Autosave.REPLACE))


def computed_field(
    fields: Fields, name: str, make: Callable[[str], Action], shown: Callable[[Character], object], hint: str = ""
) -> InlineField:
    """A field that shows anything about the character, and makes its own action of what is typed when it is left."""

    def text() -> str:
        return "" if (value := shown(fields.record)) is None else str(value)

    binding = Binding(name, text, fields.controller.text_slot(make), f"{name}. Click to change.")
    return fields.add(InlineField(fields.controller, binding, hint, Autosave.OFF))


def dice_field(fields: Fields, attribute: str, name: str, hint: str) -> InlineField:
    binding = fields.bind(attribute, name, f"{name}. Click to change.").as_text(str.strip)
    return fields.add(InlineField(fields.controller, binding, hint, Autosave.OFF))


def number_field(
    fields: Fields, attribute: str, name: str, usual: Callable[[Character], int] | None = None, *, signed: bool = False
) -> InlineField:
    """With `usual`, it may be left blank. A signed one reads "-2" as that, and not as two less."""
    stored = fields.bind(attribute, name).get

    def set_to(text: str) -> Action:
        if not text.strip():
            return edit_action(fields, attribute, None if usual else 0)
        now = usual(fields.record) if usual and stored() is None else stored()
        return edit_action(fields, attribute, read_whole(text, 0 if signed else now))

    field = computed_field(fields, name, set_to, lambda one: stored())
    if usual:
        fields.on_show(lambda one: field.setPlaceholderText(str(usual(one))))
    return field


def sum_field(
    fields: Fields, attribute: str, name: str, usual: Callable[[Character], int] | None = None
) -> InlineField:
    """The same for a sum of money."""
    stored, money = fields.bind(attribute, name).get, fields.controller.campaign.rules.money

    def set_to(text: str) -> Action:
        if not text.strip():
            return edit_action(fields, attribute, None if usual else 0)
        now = usual(fields.record) if usual and stored() is None else stored()
        return edit_action(fields, attribute, read_sum(money, text, now))

    field = computed_field(fields, name, set_to, lambda one: None if stored() is None else money.to_edit(stored()))
    field.setToolTip(tooltip(f"{name}. Click to change. {money.typing_tip}"))
    if usual:
        fields.on_show(lambda one: field.setPlaceholderText(money.to_edit(usual(one))))
    return field


def pick_field(fields: Fields, binding: Binding[JsonValue], options: Options[JsonValue]) -> ChoiceField[JsonValue]:
    listed = list(options)

    def with_its_own() -> Options[JsonValue]:
        value = binding.get()
        if all(one != value for _, one in listed):
            listed.append((str(value), value))  # from a roster, or from rules since changed
        return listed

    return fields.add(ChoiceField(binding, with_its_own, compact=False))


def tick_field(fields: Fields, attribute: str, words: str) -> TickField:
    return fields.add(TickField(fields.bind(attribute, words), takes_focus=True))


def text_box_field(fields: Fields, binding: Binding[str], hint: str) -> TextBoxField:
    return fields.add(TextBoxField(fields.controller, binding, hint, Autosave.REPLACE))
