"""The editors for a list of choices and for a bare list of outcomes, and the field that opens one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from PySide6.QtWidgets import QStackedLayout, QWidget

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised, counted
from referee_screen.drawing.base.fonts import sans
from referee_screen.model.choices import MAX_CHOICES, MAX_OUTCOMES, OUTCOME_KINDS, AnyOutcome, Choice, Outcome
from referee_screen.model.things.item import Item
from referee_screen.rules.choices.wording import outcome_words
from referee_screen.rules.items.carrying import EditItem
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.record_forms.choices.choice_form import ChoiceForm
from referee_screen.ui.fields.record_forms.choices.outcome_list import EditorContext, OutcomeList, tool_button
from referee_screen.ui.fields.record_forms.choices.popover import ListPopover, scrolled
from referee_screen.ui.fields.record_forms.choices.summaries import choice_summary
from referee_screen.ui.fields.record_forms.field_spec import Kind, Path
from referee_screen.ui.fields.record_forms.record_form import NEW_LABEL, RecordForm
from referee_screen.ui.widgets.basics import Button, column, discard, framed, label, row, say, set_look, shortened

WIDTH, HEIGHT = 880, 580
_SIDE = 180


class ChoicesEditor(ListPopover[Choice]):
    """Opens at once, on the list that `choices` reads. `save` is handed each new list, and may raise a Problem."""

    def __init__(
        self,
        controller: CampaignController,
        anchor: QWidget,
        choices: Callable[[], Sequence[Choice]],
        save: Callable[[tuple[Choice, ...]], object],
        *,
        title: str = "Choices",
        most: int = MAX_CHOICES,
        above: QWidget | None = None,
    ) -> None:
        """`above` is for any other fields of the thing that has the choices."""
        super().__init__(controller, anchor, choices, save, title)
        self._context, self._most, self._current = EditorContext(controller, self.attempt, form_button), most, 0
        self._pages: list[ChoiceForm] = []
        self._tabs: list[Button] = []
        self._stack, self._tab_list = QStackedLayout(), column(gap=2)
        self._add = Button("Add a choice", partial(self.attempt, self._append), glyph="plus", look="flat")
        side = framed(column(self._tab_list, row(self._add, None), None, gap=4))
        side.setFixedWidth(_SIDE)
        side.setProperty("last", True)  # for Tab
        if most == 1:
            side.hide()
        main = row(side, gap=12)
        main.addLayout(self._stack, 1)
        body = column(above) if above else column()
        body.addLayout(main, 1)
        self.open_with(body, WIDTH, HEIGHT)
        if self.values:
            self.setFocus()
        else:
            self._name_it()

    @property
    def _shown(self) -> tuple[Choice, ...]:
        """With no choices there is a blank one to fill in, which is saved only once it is changed."""
        return self.values or (Choice(label=NEW_LABEL),)

    def forms(self) -> Iterator[RecordForm]:
        for page in self._pages:
            yield from page.forms()

    def show_values(self) -> None:
        shown = self._shown
        while len(self._pages) > len(shown):
            discard(self._pages.pop())
        while len(self._tabs) > len(shown):
            discard(self._tabs.pop())
        for choice in shown[len(self._pages) :]:
            self._pages.append(self._new_page(choice))
        for at in range(len(self._tabs), len(shown)):
            self._tabs.append(tab := Button("", partial(self.attempt, partial(self._turn_to, at)), look="rail"))
            self._tab_list.addWidget(tab)
        self._current = min(self._current, len(shown) - 1)
        for at, (choice, page, tab) in enumerate(zip(shown, self._pages, self._tabs, strict=True)):
            page.show_choice(choice)
            up, down, *_ = page.tools
            up.setVisible(at > 0)
            down.setVisible(at < len(shown) - 1)
            tab.say(shortened(choice.label, 21))
            tab.explain(choice_summary(self.controller.campaign, choice))
            set_look(tab, "chosen", "yes" if at == self._current else "")
        self._stack.setCurrentWidget(self._pages[self._current])
        self._add.setVisible(0 < len(self.values) < self._most)

    def _new_page(self, choice: Choice) -> ChoiceForm:
        tools = [
            tool_button("chevron-up", "Move this choice up", partial(self.attempt, partial(self._move, -1))),
            tool_button("chevron-down", "Move this choice down", partial(self.attempt, partial(self._move, 1))),
            tool_button("copy", "Duplicate this choice", partial(self.attempt, self._duplicate)),
        ]
        remove = tool_button("trash-2", "Remove this choice", partial(self.attempt, self._remove))
        page = ChoiceForm(self._context, choice, self._replace, *tools, remove)
        if self._most == 1:
            tools[-1].hide()
        self._stack.addWidget(page)
        return page

    def _turn_to(self, at: int) -> None:
        self._current = at
        self.refresh()

    def _name_it(self) -> None:
        field = self._pages[self._current].label
        field.setFocus()
        field.selectAll()

    def _replace(self, page: ChoiceForm, choice: Choice) -> None:
        if page in self._pages:  # undo may have taken it away in the middle of a word
            self.save([choice if one is page else one.choice for one in self._pages])

    def _append(self, choice: Choice | None = None) -> None:
        if len(self.values) >= self._most:
            raise Problem(f"There can be at most {counted(self._most, 'choice')}.")
        self.save((*self.values, choice or Choice(label=NEW_LABEL)))
        self._turn_to(len(self.values) - 1)
        self._name_it()

    def _duplicate(self) -> None:
        self._append(self._shown[self._current])

    # Pages are moved and removed before the list is saved, so that refused text stays with its choice.

    def _move(self, by: int) -> None:
        if 0 <= (to := self._current + by) < len(self.values):
            self._pages.insert(to, self._pages.pop(self._current))
            self._current = to
            self.save([page.choice for page in self._pages])

    def _remove(self) -> None:
        if self.values:
            discard(self._pages.pop(self._current))
            self.save([page.choice for page in self._pages])


def edit_item_choices(controller: CampaignController, anchor: QWidget, item: int) -> None:
    """Opens the editor on what can be done with an item of the campaign."""

    def get() -> Item:
        return controller.campaign.one(Item, item)

    def save(choices: Sequence[Choice]) -> None:
        controller.submit(EditItem(item=item, changes={"choices": [one.stored_fields() for one in choices]}))

    ChoicesEditor(controller, anchor, lambda: get().choices, save, title=f"{get().name}: what can be done with it")


class OutcomesEditor(ListPopover[AnyOutcome]):
    """Opens at once, on outcomes that belong to no choice, such as the parts of a treasure."""

    def __init__(
        self,
        controller: CampaignController,
        anchor: QWidget,
        outcomes: Callable[[], Sequence[AnyOutcome]],
        save: Callable[[tuple[AnyOutcome, ...]], object],
        *,
        title: str,
        kinds: Sequence[Any] = OUTCOME_KINDS,
        most: int = MAX_OUTCOMES,
        tip: str = "",
    ) -> None:
        super().__init__(controller, anchor, outcomes, save, title)
        context = EditorContext(controller, self.attempt, form_button)
        self._list, about = OutcomeList(context, "Made of", kinds, self.save, most=most), label(tone="muted", wrap=True)
        body = scrolled(column(about, self._list, None))
        say(about, tip)
        self.open_with(column(body), WIDTH - _SIDE, HEIGHT - 140)

    def forms(self) -> Iterator[RecordForm]:
        return self._list.forms()

    def show_values(self) -> None:
        self._list.show_outcomes(self.values)


class ChoicesField(QWidget):
    """A line for each choice or outcome, and a button that calls `edit` with itself. A `brief` one is only a button."""

    def __init__(
        self,
        controller: CampaignController,
        name: str,
        get: Callable[[], Sequence[Choice | AnyOutcome]],
        edit: Callable[[QWidget], object],
        *,
        noun: str = "choice",
        brief: bool = False,
        heading: QWidget | None = None,
        is_hidden: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__()
        self._controller, self._get, self._noun, self._brief, self._is_hidden = controller, get, noun, brief, is_hidden
        self._lines = label(font=sans(13), wrap=True)
        self.button = Button("", lambda: edit(self.button), glyph="plus", look="flat")
        self.button.setMinimumHeight(26 if heading else 30)
        self.button.setAccessibleName(name)
        if heading:
            self.setLayout(column(row(heading, None, self.button), self._lines, gap=0))
        else:
            self.setLayout(column(self._lines, row(self.button, None), None, gap=2))

    def refresh(self) -> None:
        campaign, entries = self._controller.campaign, self._get()
        lines = "\n".join(
            choice_summary(campaign, one) if isinstance(one, Choice) else capitalised(outcome_words(campaign, one))
            for one in entries
        )
        say(self._lines, "" if self._brief else lines)
        self.button.show_icon("pencil" if entries else "plus")
        if self._brief:
            self.button.say(counted(len(entries), self._noun) if entries else "Add…")
            self.button.explain(lines)
        else:
            self.button.say("Change…" if entries else f"Add {self._noun}s…")
        if self.parentWidget():
            self.setHidden(self._is_hidden())


def form_button(form: RecordForm, path: Path, *, brief: bool = False) -> ChoicesField:
    """The field for a choice, a list of choices or a list of outcomes in a `RecordForm`."""
    spec = form.spec.at(path)
    is_one, is_outcomes = spec.kind is Kind.CHOICE, spec.kind is Kind.OUTCOMES

    def get() -> tuple[Any, ...]:
        value = form.value(path)
        if is_outcomes:
            return TypeAdapter(tuple[Outcome, ...]).validate_python(value) if value else ()
        return tuple(Choice.model_validate(one) for one in ([value] if is_one else value) if one)

    def save(entries: Sequence[Choice | AnyOutcome]) -> None:
        plain = [one.model_dump(mode="json") for one in entries]
        form.set(path, next(iter(plain), None) if is_one else plain)
        if path in form.unsaved:
            fault = form.faults[path]
            form.forget(path)
            raise Problem(fault)

    def edit(button: QWidget) -> None:
        form.finish_typing()
        owner = form.value(path[:-1]).get("name")
        title = f"{owner}: {spec.title[:1].lower()}{spec.title[1:]}" if owner else spec.title
        most = 1 if is_one else int(spec.high or (MAX_OUTCOMES if is_outcomes else MAX_CHOICES))
        if is_outcomes:
            OutcomesEditor(form.controller, button.window(), get, save, title=title, kinds=spec.choices, most=most)
        else:
            ChoicesEditor(form.controller, button.window(), get, save, title=title, most=most)

    noun, is_hidden = "outcome" if is_outcomes else "choice", partial(form.is_switched_off, path)
    return ChoicesField(form.controller, form.name_of(path), get, edit, noun=noun, brief=brief, is_hidden=is_hidden)
