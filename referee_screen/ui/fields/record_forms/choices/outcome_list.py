"""A list of outcomes, each on a card whose fields follow from its model."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QWidget

from referee_screen.drawing.base.fonts import sans
from referee_screen.model.choices import MAX_OUTCOMES, AnyOutcome, LeadOutcome
from referee_screen.model.table import Table
from referee_screen.rules.tables.outcome_names import NAME_FIELDS, missing_names
from referee_screen.rules.tables.table_rolls import TableIndex
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.binding import Refreshable
from referee_screen.ui.fields.record_forms.chips import Chips
from referee_screen.ui.fields.record_forms.choices import offered
from referee_screen.ui.fields.record_forms.field_spec import Kind, Path, Spec
from referee_screen.ui.fields.record_forms.form_fields import FaultLabel, field_for, tick_field, width_for
from referee_screen.ui.fields.record_forms.form_focus import finish_typing
from referee_screen.ui.fields.record_forms.record_form import RecordForm
from referee_screen.ui.fields.text_fields import LineField
from referee_screen.ui.widgets.basics import Button, bold, column, discard, framed, item, label, literal, row, say
from referee_screen.ui.widgets.flow import Flow
from referee_screen.ui.widgets.tab_order import parents_of

_LONGEST_NAME, _NAME_WIDTH, _LIST_WIDTH = 200, 200, 280
_LAID_OUT = 30  # milliseconds
_WHAT_BLANK_IS = re.compile(r"Blank is ([^.]+)")  # in the tip of a field
_ONLY_WITH = {"for_one": "counts_as", "to_hit": "weapon"}  # fields that mean nothing while another is empty


class EditorContext(NamedTuple):
    """What the parts of an editor need from the popover that they are in."""

    controller: CampaignController
    attempt: Callable[[Callable[[], object]], None]
    choices_field: Callable[[RecordForm, Path], Any]  # makes the field for the choices of an item


def titled(form: RecordForm, name: str, *widgets: QWidget) -> QWidget:
    """Widgets in a row, after the title of their field."""
    return framed(row(label(form.spec.fields[name].title, tone="muted", font=sans(13)), *widgets, gap=6))


def tool_button(glyph: str, name: str, pressed: Callable[[], object] | None = None) -> Button:
    button = Button("", pressed, glyph=glyph, look="flat", tip=name)
    button.setFixedSize(26, 28)
    button.setProperty("last", True)  # for Tab
    return button


def _needs_a_line(spec: Spec) -> bool:
    return not spec.is_leaf or spec.has_its_own_editor or (spec.kind is Kind.TEXT and (spec.high or 0) > _LONGEST_NAME)


class _OutcomeCard(QFrame):
    def __init__(self, owner: "OutcomeList", outcome: AnyOutcome) -> None:
        super().__init__()
        self.setObjectName("card")
        self.outcome, self._context, kind = outcome, owner.context, type(outcome)
        controller = owner.context.controller
        self.form = RecordForm(
            controller,
            kind,
            lambda record, path: owner.replace(self, record),
            choosers=offered.choosers(controller.campaign, kind),
            name=kind.heading,
        )
        self.form.setParent(self)
        self.form.finish_typing = lambda: finish_typing(self.window())
        self._fields: list[Refreshable] = []
        self._parts: dict[str, QWidget] = {}
        for name, spec in self.form.spec.fields.items():
            self._parts[name] = self._part(name, spec)
        lines = [part for name, part in self._parts.items() if _needs_a_line(self.form.spec.fields[name])]
        heading = label(kind.heading, font=bold())
        heading.setMinimumHeight(28)
        flow = Flow(heading, *(part for part in self._parts.values() if part not in lines), across=14, down=4)
        fault, self._missing = FaultLabel(self.form, ()), label(tone="danger", wrap=True)
        self._fields.append(fault)
        move = tool_button("ellipsis", f"Move “{kind.heading}”").opens(partial(owner.fill_moves, self))
        remove = tool_button("x", f"Remove “{kind.heading}”", partial(owner.remove, self))
        layout = row(gap=0)
        layout.addLayout(column(flow, *lines, fault.label, self._missing, gap=4), 1)
        for tool in (move, remove):
            layout.addWidget(tool, 0, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(10, 4, 2, 4)
        self.setLayout(layout)
        self.form.changed.connect(self._refresh)

    def _part(self, name: str, spec: Spec) -> QWidget:
        form, path = self.form, (name,)
        if spec.kind is Kind.FLAG:
            self._fields.append(tick := tick_field(form, path))
            tick.setText(literal(spec.title))
            return tick
        if spec.has_its_own_editor:
            field = self._context.choices_field(form, path)
        else:
            field = field_for(form, path) if spec.is_leaf else Chips(form, path)
        self._fields.append(field)
        if _needs_a_line(spec):
            line = row(label(spec.title, tone="muted", font=sans(13)), gap=6)
            line.addWidget(field, 1)
            return framed(line)
        width = width_for(form, path) or _NAME_WIDTH
        if isinstance(field, LineField) and (blank := _WHAT_BLANK_IS.match(spec.tip)):
            field.hint = blank[1]
            width = max(width, field.fontMetrics().horizontalAdvance(field.hint) + 30)
        elif form.is_chosen(path):
            width = min(_LIST_WIDTH, max(len(words) for words, _ in form.options(path) or [("", "")]) * 7 + 56)
        field.setFixedWidth(max(width, 110) if form.is_chosen(path) else width)
        widgets = [field]
        if offered.suggestions(form.controller.campaign, self.outcome, name) is not None:
            widgets.append(tool_button("list", f"{spec.title}: choose one").opens(partial(self._suggest, name)))
        # "A condition" has no need to be followed by "Condition".
        is_said = not self._parts and spec.title.lower() in self.outcome.heading.lower()
        return framed(row(*widgets, gap=6)) if is_said else titled(form, name, *widgets)

    def _suggest(self, field: str, menu: QMenu) -> None:
        self.form.finish_typing()
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for name in offered.suggestions(self.form.controller.campaign, self.outcome, field) or ():
            item(menu, name, partial(self.form.set, (field,), name))
        if menu.isEmpty():
            menu.addAction("There are none to choose from").setEnabled(False)

    def begin(self) -> None:
        """Gives the keyboard to the first field of a new card, and scrolls to it once it has been laid out."""
        self.show()  # in a popover, Qt does not hand the keyboard to what is still waiting to be shown
        if isinstance(first := self._fields[0], QWidget):
            first.setFocus()
        if isinstance(first, LineField):
            first.selectAll()
        QTimer.singleShot(_LAID_OUT, self, self._scroll_into_view)

    def _scroll_into_view(self) -> None:
        for area in parents_of(self):
            if isinstance(area, QScrollArea):
                area.ensureWidgetVisible(self, 0, 4)

    def show_outcome(self, outcome: AnyOutcome) -> None:
        if outcome != self.outcome or self.form.saved is None:
            self.outcome = outcome
            self.form.load(outcome)

    def _refresh(self) -> None:
        for field in self._fields:
            field.refresh()
        for name in _ONLY_WITH.keys() & self._parts.keys():
            self._parts[name].setVisible(bool(self.form.value((_ONLY_WITH[name],))))
        campaign, missing = self.form.controller.campaign, []
        if type(self.outcome) in NAME_FIELDS:
            missing = missing_names(campaign, self.outcome, TableIndex(campaign.keyed(Table).values()))
        if isinstance(self.outcome, LeadOutcome) and not campaign.rules.people.in_use:
            missing = ["People and leads are switched off in the rules, so this does nothing."]
        say(self._missing, "\n".join(missing))


class OutcomeList(QWidget):
    """`save` is handed the whole of the new list, and raises a Problem to refuse it."""

    def __init__(
        self,
        context: EditorContext,
        title: str,
        kinds: Sequence[type[AnyOutcome]],
        save: Callable[[tuple[AnyOutcome, ...]], object],
        elsewhere: Callable[[int], Mapping[str, Callable[[], object]]] = lambda index: {},
        *,
        most: int = MAX_OUTCOMES,
    ) -> None:
        """`elsewhere` gives the other lists that an outcome can be moved to, each with the function that does it."""
        super().__init__()
        self.context, self._kinds, self._save, self._elsewhere, self._most = context, kinds, save, elsewhere, most
        self._cards: list[_OutcomeCard] = []
        self._title, self._list = label(font=bold()), column(gap=4)
        self._add = Button("Add an outcome", glyph="plus", look="flat").opens(self._fill_kinds)
        self.set_title(title)
        self.setLayout(column(row(self._title, self._add, None), self._list, gap=2))

    def set_title(self, title: str) -> None:
        self._title.setText(title)
        self._add.setAccessibleName(f"{title}, add")

    def forms(self) -> Iterator[RecordForm]:
        return (card.form for card in self._cards)

    def show_outcomes(self, outcomes: Sequence[AnyOutcome]) -> None:
        while len(self._cards) > len(outcomes):
            discard(self._cards.pop())
        for at, outcome in enumerate(outcomes):
            if at == len(self._cards):
                self._cards.append(_OutcomeCard(self, outcome))
            elif type(self._cards[at].outcome) is not type(outcome):
                discard(self._cards[at])
                self._cards[at] = _OutcomeCard(self, outcome)
            card = self._cards[at]
            if self._list.indexOf(card) != at:
                self._list.removeWidget(card)
                self._list.insertWidget(at, card)
            card.show_outcome(outcome)
        self._add.setVisible(len(outcomes) < self._most)

    def _outcomes(self) -> list[AnyOutcome]:
        return [card.outcome for card in self._cards]

    def replace(self, card: _OutcomeCard, outcome: AnyOutcome) -> None:
        if card in self._cards:  # undo may have taken it away in the middle of a word
            self._save(tuple(outcome if one is card else one.outcome for one in self._cards))

    # Cards are moved and removed before the list is saved, so that refused text stays with its outcome.

    def remove(self, card: _OutcomeCard) -> None:
        def work() -> None:
            self._cards.remove(card)
            discard(card)
            self._save(tuple(self._outcomes()))

        self.context.attempt(work)

    def _move(self, card: _OutcomeCard, to: int) -> None:
        self._cards.remove(card)
        self._cards.insert(to, card)
        self._save(tuple(self._outcomes()))

    def fill_moves(self, card: _OutcomeCard, menu: QMenu) -> None:
        at, attempt = self._cards.index(card), self.context.attempt
        for words, to in (("Move up", at - 1), ("Move down", at + 1)):
            item(menu, words, partial(attempt, partial(self._move, card, to))).setEnabled(0 <= to < len(self._cards))
        for title, move in self._elsewhere(at).items():
            item(menu, f"Move to “{title}”", partial(attempt, move))

    def _fill_kinds(self, menu: QMenu) -> None:
        """Lists what touches characters first, and then what happens once."""
        for touches_characters in (True, False):
            for kind in self._kinds:
                if kind.touches_characters is touches_characters:
                    item(menu, kind.heading, partial(self.context.attempt, partial(self._append, kind)))
            menu.addSeparator()

    def _append(self, kind: type[AnyOutcome]) -> None:
        self._save((*self._outcomes(), kind()))
        self._cards[-1].begin()
