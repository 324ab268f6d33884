"""Runs the rules of one act on a draft. Nothing here touches the campaign, so a run that fails is thrown away."""

from collections.abc import Callable, Iterable, Sequence

from referee_screen.common.errors import Problem, Refusal
from referee_screen.common.gc_pause import uncollected
from referee_screen.common.progress import Progress
from referee_screen.model.campaign import Campaign
from referee_screen.model.change import Change, net
from referee_screen.model.draft import Draft
from referee_screen.model.history import Step
from referee_screen.model.invariants import faults
from referee_screen.model.journal import Entry, Topic
from referee_screen.model.rolls import Answer, Question
from referee_screen.rules.advance import Advance
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import AnswerNeeded, Dice
from referee_screen.rules.corrections.amending import Correction
from referee_screen.rules.running import read_action, run_rule

Answerer = Callable[[Question], Answer | None]
"""Answers at once, as a script does, or gives None to leave the question waiting, as the window does."""

MAX_STEPS = 20_000


def answer_first(question: Question) -> Refusal:
    """The refusal to do anything else while this question is waiting."""
    return Refusal(f"Something is waiting in Now: {question.slot.label}. Answer it first, or undo.")


def fault_after(campaign: Campaign, changes: Sequence[Change]) -> str:
    """The first invariant that these changes would break, or "". Such changes must never reach the file."""
    draft = Draft(campaign)
    draft.apply(changes)
    return next(faults(draft, changes), "")


class Transaction:
    """The steps that follow from one action, worked out but not yet saved."""

    def __init__(
        self,
        campaign: Campaign,
        answerer: Answerer | None,
        name: str = "",
        progress: Progress | None = None,
        find_entry: Callable[[int], Entry | None] = lambda id: None,
    ) -> None:
        self.name, self._progress, self._find_entry = name, progress, find_entry
        self.steps: list[Step] = []
        self._state = Draft(campaign)
        self._answerer = answerer
        self._answers: list[Answer] = []

    def add_answers(self, answers: Iterable[Answer]) -> None:
        """Supplies answers for the steps to come. A later answer replaces an earlier one for the same roll."""
        self._answers += answers

    def step(self, action: Action, *, resuming: bool = False) -> bool:
        """Runs one rule. Gives False if it stopped at a question that is now waiting."""
        waiting = self._state.question
        if isinstance(action, Correction):
            self._fetch_entries(action.entries_needed)
        while True:
            draft = Draft(self._state, self._progress)
            dice = Dice(draft, self._answers)
            if resuming and waiting:
                draft.remove(waiting)
            try:
                with uncollected():
                    run_rule(draft, action, dice)
            except AnswerNeeded as ask:
                self.name = self.name or draft.act_name
                if self._answerer and (answer := self._answerer(ask.question)):
                    self._answers.append(answer)
                    continue
                if waiting and not resuming:
                    raise answer_first(waiting) from None
                asked_by = waiting.act if waiting and waiting.is_same_as(ask.question) else self.name
                draft = Draft(self._state)
                draft.put(ask.question.replace(act=asked_by, action=action.to_json(), answers=self._answers))
                self._keep(draft)
                return False
            self.name = self.name or draft.act_name
            self._keep(draft, action.to_json(), dice.answers_used)
            # An answer is used once, even if the clock is set back to its minute.
            used = {answer.slot.key for answer in dice.answers_used}
            self._answers = [answer for answer in self._answers if answer.slot.key not in used]
            return True

    def run_agenda(self) -> None:
        """Tries the waiting step again, since an answer or an edit may have changed it, and then lets time run."""
        if question := self._state.question:
            self._answers[:0] = question.answers
            try:
                if not self.step(read_action(question.action), resuming=True):
                    return
            except Problem as refusal:
                draft = Draft(self._state)
                draft.remove(question)
                draft.log(Topic.RULING, f"Dropped: {question.act}", str(refusal))
                self._keep(draft)
        while self._state.agenda.is_running and self.step(Advance()):
            if self._progress:
                self._progress.check()
            if len(self.steps) > MAX_STEPS:
                raise Refusal("Under these rules that would never end, so it has not been begun.")

    def take_back(self, steps: Sequence[Step], why: str) -> None:
        """Reverses these steps, which must be the latest. The referee's answers in them are kept for the replay."""
        if waiting := self._state.question:
            self.add_answers(waiting.answers)
        changes = net(change.reversed for step in reversed(steps) for change in step.changes)
        self._state.apply(changes)
        self.steps.append(Step("", (), tuple(changes), takes_back=len(steps)))
        self.add_answers(answer for step in steps for answer in step.answers)
        draft = Draft(self._state)
        draft.log_bookkeeping(Topic.RULING, why)
        self._keep(draft)

    def _fetch_entries(self, ids: Iterable[int]) -> None:
        """Lets the next rule read these journal entries, and change them like any other record."""
        found = (self._find_entry(id) for id in ids if self._state.get(Entry, id) is None)
        self._state.apply([Change(None, entry) for entry in found if entry])

    def _keep(self, draft: Draft, action: str = "", answers: Sequence[Answer] = ()) -> None:
        if changes := draft.changes():
            self._state.apply(changes)
            self.steps.append(Step(action, tuple(answers), tuple(changes)))
