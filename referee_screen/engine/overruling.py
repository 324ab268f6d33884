"""Overruling a roll: the latest act is taken back to that roll, and played again with another result."""

from dataclasses import dataclass

from referee_screen.common.errors import Refusal
from referee_screen.engine.transaction import Transaction
from referee_screen.model.change import Change
from referee_screen.model.history import Step
from referee_screen.model.journal import Entry
from referee_screen.model.rolls import Answer, Question
from referee_screen.rules.advance import Advance
from referee_screen.rules.core.action import Action
from referee_screen.rules.running import UnreadableAction, read_action
from referee_screen.storage.store import Store


@dataclass(frozen=True)
class Replay:
    """The end of the latest act, ready to be played again."""

    origin: int  # the act that first made these rolls
    steps: list[Step]  # the steps to take back, of which the first made the roll
    first_action: Action
    later_actions: list[Action]  # what the referee added to the act. Time runs on by itself.

    def run(self, transaction: Transaction, answer: Answer, why: str) -> None:
        transaction.take_back(self.steps, why)
        transaction.add_answers([answer])
        if transaction.step(self.first_action, resuming=_resumed_a_question(self.steps[0])):
            transaction.run_agenda()
        for action in self.later_actions:
            if transaction.step(action):
                transaction.run_agenda()


def replay_from(store: Store, entry: Entry) -> Replay:
    """The replay that starts at the step which wrote this journal entry. Refuses if there can be none."""
    latest = store.latest_act()
    standing = _standing_steps(store.steps(latest.origin, latest.id)) if latest else []
    first = next((n for n, step in enumerate(standing) if step.action and Change(None, entry) in step.changes), None)
    if latest is None or first is None:
        raise Refusal("Only the rolls of the latest act can be changed. Undo back to this one first.")
    steps = standing[first:]
    try:
        first_action = read_action(steps[0].action)
        later = [read_action(step.action) for step in steps[1:] if step.action and not _resumed_a_question(step)]
    except UnreadableAction:
        raise Refusal("This act cannot be played again, so its rolls cannot be changed. Undo it.") from None
    return Replay(latest.origin, steps, first_action, [one for one in later if not isinstance(one, Advance)])


def _standing_steps(steps: list[Step]) -> list[Step]:
    """The steps that no earlier overruling has taken back."""
    standing: list[Step] = []
    for step in steps:
        if step.takes_back:
            del standing[-step.takes_back :]
        else:
            standing.append(step)
    return standing


def _resumed_a_question(step: Step) -> bool:
    return any(isinstance(change.before, Question) for change in step.changes)
