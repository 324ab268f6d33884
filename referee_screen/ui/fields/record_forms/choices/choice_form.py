"""The form for one choice. It shows only the fields that apply to the choice's roll."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from referee_screen.model.choices import AnyOutcome, Choice, Trial, Whom
from referee_screen.rules.choices.wording import choice_words
from referee_screen.rules.core.action import replace_or_refuse
from referee_screen.ui.fields.binding import Refreshable
from referee_screen.ui.fields.record_forms.choices.outcome_list import EditorContext, OutcomeList, titled
from referee_screen.ui.fields.record_forms.choices.popover import scrolled
from referee_screen.ui.fields.record_forms.field_spec import Kind
from referee_screen.ui.fields.record_forms.form_fields import FaultLabel, dropdown_field, line_field
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.widgets.basics import bold, column, framed, label, row, set_look, shortened

_WHOM = (("everybody", Whom.ALL.value), ("one of them", Whom.ONE.value), ("some of them", Whom.SOME.value))
_WIDTHS = {"whom": 130, "trial": 130, "ability": 250, "in_six": 60, "afterwards": 240}


class ChoiceForm(QWidget):
    def __init__(
        self, context: EditorContext, choice: Choice, save: Callable[["ChoiceForm", Choice], object], *tools: QWidget
    ) -> None:
        """The `tools` go beside the button's label."""
        super().__init__()
        self.choice, self._save = choice, partial(save, self)
        form = self.form = RecordForm(
            context.controller,
            Choice,
            lambda record, path: self._save(record),
            choosers={
                "whom": lambda: _WHOM,
                "in_six": lambda: [(str(chance), chance) for chance in range(1, 6)],
            },
        )
        form.setParent(self)
        self.tools = tools
        self.label = line_field(form, ("label",))
        self.label.setFont(bold(15))
        self._effect, fault = label(wrap=True), FaultLabel(form, ())
        self._effect.setAccessibleName("What the button will do")
        self._fields: list[Refreshable] = [self.label, fault]
        self._lists = {
            name: OutcomeList(context, spec.title, spec.choices, partial(self._set, name), partial(self._moves, name))
            for name, spec in form.spec.fields.items()
            if spec.kind is Kind.OUTCOMES
        }
        self._parts = {name: self._dropdown(name, width) for name, width in _WIDTHS.items()}
        for name in ("success_text", "failure_text"):
            self._parts[name] = words = line_field(form, (name,))
            words.hint = "Words for the journal, if you like"
            self._fields.append(words)
        parts, lists = self._parts, self._lists
        body = column(
            lists["outcomes"],
            column(lists["success"], parts["success_text"], gap=4),
            column(lists["failure"], parts["failure_text"], gap=4),
            None,
            gap=10,
        )
        self.setLayout(
            column(
                row(titled(form, "label", self.label), *tools, gap=2),
                framed(column(self._effect), "card", (10, 6)),
                fault.label,
                row(parts["whom"], parts["trial"], parts["ability"], parts["in_six"], None, gap=14),
                scrolled(body),
                row(parts["afterwards"], None),
            )
        )
        form.changed.connect(self._refresh)

    def _dropdown(self, name: str, width: int) -> QWidget:
        self._fields.append(field := dropdown_field(self.form, (name,)))
        field.setFixedWidth(width)
        return titled(self.form, name, field)

    def forms(self) -> Iterator[RecordForm]:
        yield self.form
        for outcomes in self._lists.values():
            yield from outcomes.forms()

    def show_choice(self, choice: Choice) -> None:
        self.choice = choice
        self.form.load(choice)

    def _titles(self) -> dict[str, str]:
        """The lists of outcomes that apply, with their titles. With no roll, a success happens too, so it is shown."""
        if self.choice.trial is not Trial.NONE:
            return {name: self.form.spec.fields[name].title for name in self._lists}
        return {"outcomes": "What happens"} | ({"success": "And then"} if self.choice.success else {})

    def _refresh(self) -> None:
        choice, titles = self.choice, self._titles()
        for field in self._fields:
            field.refresh()
        words = choice_words(self.form.controller.campaign, choice)
        self._effect.setText(shortened(words, 320) or "It does nothing yet. Add an outcome, or choose a roll.")
        set_look(self._effect, "tone", "accent" if words else "muted")
        self._parts["ability"].setVisible(choice.trial is Trial.CHECK)
        self._parts["in_six"].setVisible(choice.trial is Trial.CHANCE)
        self._parts["failure_text"].setVisible("failure" in titles)
        for name, outcomes in self._lists.items():
            outcomes.set_title(titles.get(name, ""))
            outcomes.show_outcomes(getattr(choice, name))
            outcomes.setVisible(name in titles)

    def _set(self, name: str, outcomes: tuple[AnyOutcome, ...]) -> None:
        self._save(replace_or_refuse(self.choice, **{name: outcomes}))

    def _moves(self, source: str, at: int) -> dict[str, Callable[[], object]]:
        return {title: partial(self._move, source, at, to) for to, title in self._titles().items() if to != source}

    def _move(self, source: str, at: int, to: str) -> None:
        left = list(getattr(self.choice, source))
        moved = left.pop(at)
        self._save(replace_or_refuse(self.choice, **{source: left, to: (*getattr(self.choice, to), moved)}))
