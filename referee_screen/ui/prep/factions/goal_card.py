"""A faction's goal on its sheet: its words, its target, its progress, and the referee's rulings on it."""

from collections.abc import Callable, Iterator

from pydantic import JsonValue
from PySide6.QtWidgets import QFrame

from referee_screen.common.formatting import day_of
from referee_screen.drawing.base.fonts import serif
from referee_screen.model.reference import Mention, to_faction
from referee_screen.model.world import Faction
from referee_screen.model.world.factions import Goal
from referee_screen.rules.core.action import Action
from referee_screen.rules.factions.goal_edits import EditGoal, RerollGoal, StepGoal
from referee_screen.rules.factions.seats import seat_of
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.fields.link_fields import LinkedParagraph
from referee_screen.ui.fields.record_fields import RecordFields
from referee_screen.ui.fields.record_forms.form_focus import drop_typing
from referee_screen.ui.prep.base.sheet import captioned, tool
from referee_screen.ui.prep.factions.goal_form import GoalForm
from referee_screen.ui.widgets.basics import STRETCH, Button, column, framed, label, row, say, small_heading
from referee_screen.ui.widgets.gauges import Pips

_TARGET = "[[target]]"


def _debts(faction: Faction) -> Iterator[tuple[str, list[Mention]]]:
    """A line for each thing that they have yet to do besides their goal, with its links."""
    if wrong := faction.grievance:
        by, where = Mention(words="[[by]]", to=to_faction(wrong.by)), Mention(words="[[where]]", to=wrong.target)
        yield f"{by.words} wronged them at {where.words}. Their next goal will answer it.", [by, where]
    for number, contract in enumerate(faction.contracts):
        side = Mention(words=f"[[side {number}]]", to=contract.side)
        yield f"The party has paid them to clear {side.words} by day {day_of(contract.due):,}.", [side]


class GoalCard(QFrame):
    def __init__(self, controller: CampaignController, finish_typing: Callable[[], None]) -> None:
        super().__init__()
        self._controller, self._finish_typing, self._faction = controller, finish_typing, 0
        self._shown: object = None
        fields = self._fields = RecordFields(controller, Goal, self._change)
        title = self._paragraph("title", "The goal in a few words", "In a few words")
        for part in (title.text, title.page):
            part.setFont(serif(18))
        self._target = ProseLabel(controller, names_only=True, tone="muted")
        self.pips, self._done = Pips(), label(tone="muted")
        self.pips.chosen.connect(lambda done: self._step(done - fields.record.done))
        steps = fields.number("steps", "Steps in all")
        steps.setFixedWidth(34)
        self._back = tool("Step back", "minus", lambda: self._step(-1), "A setback, which is news")
        self._on = tool("Step on", "plus", lambda: self._step(1), "A step is news, and the last one changes the city")
        ending = self._paragraph("ending", "News of the ending", "What is told when it is done")
        trace = self._paragraph("trace", "What is left to see", "To read aloud when the party next comes", aloud=True)
        ending.mark_seen_by_players("when they hear the news")
        trace.mark_seen_by_players("when they next come there")
        outcome = framed(column(captioned("Told as", ending), captioned("Left to see", trace), gap=5))
        outcome.hide()
        unfold = Button("When it is done", look="chip", tip="The news of its ending, and what it leaves to see")
        unfold.setCheckable(True)
        unfold.toggled.connect(outcome.setVisible)
        progress = row(self.pips, self._done, steps, STRETCH, self._back, self._on, gap=4)
        target = row(self._target, unfold)
        target.setStretch(0, 1)
        why = self._paragraph("why", "Why they want it", "Why they want it")
        self._goal = framed(column(title, why, target, outcome, progress, gap=5))
        self._debts = ProseLabel(controller, names_only=True, tone="muted")
        self._none = label(tone="muted", wrap=True)
        tip = "What the old goal had put on the map goes with it."
        self._roll = tool("Roll again", "dices", lambda: self._do(RerollGoal(faction=self._faction)), tip)
        self._set = tool("Set a goal…", "pencil", self._open_form, "Choose what they do next, and where")
        layout = column(
            row(small_heading("Goal"), STRETCH, self._roll, self._set, gap=4),
            self._none,
            self._goal,
            self._debts,
            gap=5,
        )
        layout.setContentsMargins(10, 5, 10, 8)
        self.setLayout(layout)
        self.setObjectName("card")

    def _paragraph(self, attribute: str, name: str, hint: str, *, aloud: bool = False) -> LinkedParagraph:
        fields = self._fields
        binding = fields.bind(attribute, name)
        return fields.add(LinkedParagraph(self._controller, binding, lambda: fields.record.mentions, hint, aloud=aloud))

    def show_goal_of(self, faction: Faction) -> None:
        self._faction, goal = faction.id, faction.goal
        if (shown := (faction.id, goal and (goal.aim, goal.target))) != self._shown:
            self._shown = shown
            drop_typing(self)  # the words of a goal that has gone must not go to the next
        self._goal.setVisible(goal is not None)
        self._roll.say("Roll again" if goal else "Roll one")
        say(self._none, "" if goal else self._why_none(faction))
        debts = dict(_debts(faction))
        self._debts.show_linked("\n".join(debts), [one for mentions in debts.values() for one in mentions])
        self._debts.setVisible(bool(debts))
        if goal:
            self._fields.show(goal)
            self._target.show_linked(f"To {goal.aim}: {_TARGET}", (Mention(words=_TARGET, to=goal.target),))
            self.pips.show_count(goal.done, goal.steps, "accent")
            self._done.setText(f"{goal.done} of")
            self._back.setEnabled(goal.done > 0)

    def _why_none(self, faction: Faction) -> str:
        if seat_of(self._controller.campaign, faction):
            return "They will find one on their next turn."
        is_here = faction.level in (None, self._controller.campaign.party.level)
        when = "next plays on" if is_here else f"reaches level {faction.level}"
        return f"They take a seat, a leader and a goal when the party {when}, or when you set them going."

    def _do(self, action: Action) -> None:
        self._finish_typing()
        self._controller.do(action)

    def _step(self, by: int) -> None:
        self._do(StepGoal(faction=self._faction, by=by))

    def _change(self, attribute: str, value: JsonValue) -> None:
        self._controller.do(EditGoal(faction=self._faction, changes={attribute: value}))

    def _open_form(self) -> None:
        self._finish_typing()
        GoalForm(self._controller, self._set, self._controller.campaign.one(Faction, self._faction))
