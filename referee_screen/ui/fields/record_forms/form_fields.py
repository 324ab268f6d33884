"""Makes the right field for each single value of a `RecordForm`, and the labels that show validation errors."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QSizePolicy

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import amount
from referee_screen.dice.notation import is_dice
from referee_screen.model.ruleset.money import METALS
from referee_screen.rules.items.treasure_words import find_sums
from referee_screen.ui.core.autosave_text import Autosave
from referee_screen.ui.fields.binding import Binding
from referee_screen.ui.fields.players_marks import seen_by_players
from referee_screen.ui.fields.record_forms.field_spec import Kind, Path, Spec, UnclearText
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.selection_fields import LazyChoiceField, TickField
from referee_screen.ui.fields.text_fields import LineField, NumberField, ParagraphField
from referee_screen.ui.widgets.basics import label, say
from referee_screen.ui.widgets.parse_input import UnclearNumber, number_in
from referee_screen.ui.widgets.parse_money import read_sum

LIKE_PRINT = (
    "QPlainTextEdit:!focus:!hover, QTextEdit:!focus:!hover { background: transparent; border-color: transparent; }"
)


def parse_value(spec: Spec, text: str) -> Any:
    """The value that was typed. What is not a number stays as text, for the model to refuse."""
    if spec.nullable and not text.strip():
        return None
    if spec.kind is not Kind.NUMBER:
        return text.strip() if spec.kind is Kind.DICE else text
    try:
        number = number_in(text, whole=spec.whole)
    except UnclearNumber as problem:
        return _unclear(text, problem)
    return text if number is None else number


def parse_sum(form: RecordForm, spec: Spec, text: str) -> Any:
    """The same for a sum of money. Dice, or a number alone, are in the counting coin, as the field's title says."""
    campaign = form.controller.campaign
    money = campaign.rules.money
    is_plain = is_dice(text) if spec.kind is Kind.DICE else False
    if is_plain or not any(name in text.casefold() for name in (*money.rates, *METALS)):
        return parse_value(spec, text)
    dice = next(find_sums(campaign, text.strip()), None) if spec.kind is Kind.DICE else None
    if dice and (dice.start, dice.end) == (0, len(text.strip())) and not dice.amount.isdigit():
        return dice.amount
    try:
        coin = read_sum(money, text, bare=money.coin)
    except Problem as problem:
        return _unclear(text, problem)
    return str(coin) if spec.kind is Kind.DICE else coin


def _unclear(text: str, problem: Problem) -> UnclearText:
    unclear = UnclearText(text)
    unclear.reason = str(problem)
    return unclear


def bind(form: RecordForm, path: Path) -> Binding[Any]:
    spec = form.spec.at(path)
    tips = [spec.title, spec.tip]
    if spec.kind is Kind.NUMBER and spec.low is not None and spec.high is not None and not form.is_chosen(path):
        tips.append(f"From {amount(spec.low)} to {amount(spec.high)}.")
    elif spec.kind is Kind.DICE:
        tips.append("Dice such as 2d6+1, or a number.")
    return Binding(
        form.name_of(path),
        partial(form.value, path),
        partial(form.set, path),
        "\n".join(filter(None, tips)),
        is_refused=lambda: path in form.unsaved,
        drop_refused=partial(form.forget, path),
    )


def line_field(form: RecordForm, path: Path, *, snug: bool = False) -> LineField:
    """A field for words, dice or a number."""
    spec = form.spec.at(path)
    binding = bind(form, path).as_text(partial(parse_sum, form, spec) if spec.is_a_sum else partial(parse_value, spec))
    if spec.kind is Kind.NUMBER:
        return NumberField(form.controller, binding, partial(parse_value, spec), snug=snug)
    if spec.kind is Kind.DICE:
        return LineField(form.controller, binding, "none" if spec.may_be_blank else "", Autosave.OFF, snug=snug)
    field = LineField(form.controller, binding, "", Autosave.JOIN if spec.autosaves else Autosave.OFF, snug=snug)
    return seen_by_players(field) if spec.is_public and not snug else field  # a list of chips has one eye, at its end


def paragraph_field(form: RecordForm, path: Path, hint: str = "") -> ParagraphField:
    """A paragraph that looks like print until it is pointed at."""
    field = ParagraphField(form.controller, bind(form, path), hint)
    field.setStyleSheet(LIKE_PRINT)
    return field


def tick_field(form: RecordForm, path: Path, *, labelled: bool = False) -> TickField:
    field = TickField(bind(form, path), labelled=labelled, takes_focus=True)
    field.setMinimumHeight(30)
    field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return field


def dropdown_field(form: RecordForm, path: Path) -> LazyChoiceField[Any]:
    return LazyChoiceField(bind(form, path), partial(form.options, path), partial(form.words, path))


def field_for(form: RecordForm, path: Path) -> TickField | LineField | LazyChoiceField[Any]:
    if form.is_chosen(path):
        return dropdown_field(form, path)
    return tick_field(form, path) if form.spec.at(path).kind is Kind.FLAG else line_field(form, path)


def width_for(form: RecordForm, path: Path) -> int:
    """A field's fixed width in pixels, or 0 if it takes what room there is."""
    spec = form.spec.at(path)
    if spec.kind is Kind.ONE_OF:
        return round(max(len(form.words(path, choice)) for choice in spec.choices) * 6.6) + 50
    return 0 if form.is_chosen(path) else {Kind.FLAG: 24, Kind.NUMBER: 76, Kind.DICE: 96}.get(spec.kind, 0)


class FaultLabel:
    """Says what is wrong at these paths and, if `deep`, below them."""

    def __init__(self, form: RecordForm, *paths: Path, deep: bool = True) -> None:
        self._form, self._paths, self._deep = form, paths, deep
        self.label: QLabel = label(tone="danger", wrap=True)
        self.label.hide()

    def refresh(self) -> None:
        lines = []
        for path, fault in self._form.faults.items():
            if any(one == (path[: len(one)] if self._deep else path) for one in self._paths):
                lines.append(f"{fault} Not saved." if path in self._form.unsaved else fault)
        say(self.label, "\n".join(lines))
