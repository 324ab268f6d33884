"""The one door: an action goes in, and what it changed is saved and announced."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from referee_screen.common.errors import Problem, Refusal
from referee_screen.common.progress import Progress
from referee_screen.engine.transaction import Answerer, Transaction, answer_first
from referee_screen.model.change import Change, net
from referee_screen.model.draft import Draft
from referee_screen.model.history import Act, Step
from referee_screen.model.invariants import faults
from referee_screen.model.journal import Entry
from referee_screen.model.notes import Note
from referee_screen.model.rolls import Answer, Question, Roll
from referee_screen.rules.advance import Advance
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.roller import check_total, rolled_again
from referee_screen.rules.registry import read_action
from referee_screen.storage.store import Store

_GO_ON = "go on with "


def _was_waiting(step: Step) -> bool:
    return any(isinstance(change.before, Question) for change in step.changes)


class Engine:
    def __init__(self, store: Store, answerer: Answerer | None = None) -> None:
        self.store = store
        self.campaign = store.load()
        self.on_change: Callable[[Sequence[Change]], None] = lambda changes: None
        self.adding_to: Act | None = None  # while this is the latest act, what is done undoes with it
        self._answerer = answerer

    @classmethod
    def open(cls, path: Path) -> "Engine":
        return cls.from_store(Store.open(path))

    @classmethod
    def from_store(cls, store: Store) -> "Engine":
        """The store is closed if its campaign cannot be loaded."""
        try:
            return cls(store)
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self.store.close()

    def do(self, action: Action) -> None:
        self.commit(self.prepare(action))

    def prepare(self, action: Action, progress: Progress | None = None) -> Transaction:
        """It only reads, so it may run on another thread for as long as nothing else is done."""
        if action.moves_play_on and self.campaign.question:
            raise answer_first(self.campaign.question)
        run = Transaction(self.campaign, self._answerer, progress=progress)
        if run.step(action):
            run.run_agenda()
        return run

    def commit(self, run: Transaction) -> None:
        self._save(run, self.adding_to if self.adding_to == self.store.latest_act() else None)

    def answer(self, value: int | None) -> None:
        """A total or an option's index for the waiting question. None leaves a roll to the program."""
        question = self.campaign.question
        if question is None:
            raise Refusal("Nothing is waiting for an answer.")
        if question.options and value not in question.choices:
            raise Refusal("That is not one of the choices.")
        if not question.options and value is not None:
            check_total(question.slot.dice, value)
        # The answer is part of the act that asked, unless something else has been done since.
        latest = self.store.latest_act()
        joins = latest if latest and latest.name == question.act else None
        name = question.act if joins else _GO_ON + question.act.removeprefix(_GO_ON)
        run = Transaction(self.campaign, self._answerer, name)
        run.add_answers([Answer(slot=question.slot, value=value)])
        run.run_agenda()
        self._save(run, joins)

    def can_overrule(self, entry: Entry) -> bool:
        return bool(self._steps_since(entry))

    def overrule(self, entry: Entry, roll: Roll, total: int | None) -> None:
        """Plays the latest act again from that roll, with this total in its place, or a fresh roll if None."""
        steps, latest = self._steps_since(entry), self.store.latest_act()
        if not steps or latest is None:
            raise Refusal("Only the rolls of the latest act can be changed. Undo back to this one first.")
        label = roll.slot.label
        if total is None:
            answer = rolled_again(self.campaign.setup.seed, roll.slot, self._next_id())
            name, why = f"roll again: {label}", f"{label}: the {roll.total} is rolled again"
        else:
            check_total(roll.slot.dice, total)
            answer = Answer(slot=roll.slot, value=total)
            name, why = f"overrule: {label}", f"{label}: the {roll.total} is overruled with {total}"
        run = Transaction(self.campaign, self._answerer, name)
        run.take_back(steps, why)
        run.add_answers([answer])
        if run.step(read_action(steps[0].action), resuming=_was_waiting(steps[0])):
            run.run_agenda()
        # Time runs on by itself, but what the referee added to the act must be done again.
        for action in [read_action(step.action) for step in steps[1:] if step.action and not _was_waiting(step)]:
            if not isinstance(action, Advance) and run.step(action):
                run.run_agenda()
        self._save(run, origin=latest.origin)

    def _steps_since(self, entry: Entry) -> list[Step]:
        """The step that wrote this entry and those after it, if they belong to the latest act."""
        latest = self.store.latest_act()
        standing: list[Step] = []
        for step in self.store.steps(latest.origin, latest.id) if latest else ():
            if step.takes_back:
                del standing[-step.takes_back :]
            else:
                standing.append(step)
        for number, step in enumerate(standing):
            if step.action and Change(None, entry) in step.changes:
                return standing[number:]
        return []

    @property
    def undo_name(self) -> str:
        act = self.store.latest_act()
        return act.name if act else ""

    @property
    def redo_name(self) -> str:
        act = self.store.history.undone
        return act.name if act else ""

    def undo(self) -> None:
        if self.store.history.latest is None:
            raise Refusal("There is nothing to undo.")
        self.go_to(self.store.history.done - 1)

    def redo(self) -> None:
        if self.store.history.undone is None:
            raise Refusal("There is nothing to redo.")
        self.go_to(self.store.history.done + 1)

    def go_to(self, done: int) -> None:
        """Undoes or redoes, in one write, until that many of the acts in history are done."""
        history = self.store.history
        if not 0 <= done <= len(history.acts):
            raise Refusal("That is no longer in the history.")
        if acts := history.between(done):
            changes = net(change for step in self.store.steps(acts[0].id, acts[-1].id) for change in step.changes)
            if done < history.done:
                changes = [change.reversed for change in changes]
            if fault := self._fault_after(changes):
                raise Problem(f"The history of {self.store.name} is damaged there: {fault}. Nothing has been changed.")
            self.store.rewind(done, changes)
            self._settle(changes)

    def write_note(self, note: Note) -> None:
        """Outside history, so that undo never takes back typing. A note with no text is removed."""
        before = self.campaign.get(Note, note.key)
        after = note if note.text else None
        if after != before:
            self.store.write([Change(before, after)])
            self._settle([Change(before, after)])

    def add_picture(self, data: bytes) -> str:
        """Gives the hash by which a record can name it. It stays through undo, so that redo finds it."""
        failure, digest = self.store.failure, self.store.add_picture(data)
        if self.store.failure != failure:
            self.on_change(())
        return digest

    def picture(self, digest: str) -> bytes | None:
        return self.store.picture(digest)

    def retry_saving(self) -> None:
        self.store.retry()
        self.on_change(())

    def save_as(self, path: Path) -> None:
        self.store.move_to(path)
        self.on_change(())

    def _next_id(self) -> int:
        latest = self.store.latest_act()
        return latest.id + 1 if latest else 1

    def _fault_after(self, changes: Sequence[Change]) -> str:
        """Nothing is written that would stop the campaign from opening again."""
        draft = Draft(self.campaign)
        draft.apply(changes)
        return next(faults(draft), "")

    def _save(self, run: Transaction, joins: Act | None = None, *, origin: int | None = None) -> None:
        steps = run.steps
        changes = steps[0].changes if len(steps) == 1 else net(change for step in steps for change in step.changes)
        if not changes:
            return
        if fault := self._fault_after(changes):
            raise RuntimeError(f"“{run.name}” would leave the campaign unsound: {fault}")
        number = self._next_id()
        act = joins or Act(number, run.name, origin or number, self.campaign.clock.now, max(0, int(time.time())))
        self.store.record(act, steps, changes)
        self._settle(changes)

    def _settle(self, changes: Sequence[Change]) -> None:
        self.campaign.apply(changes)
        self.on_change(changes)
