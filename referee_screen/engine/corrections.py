"""Finding the step of history that wrote a journal entry, so that its opposite can be applied."""

from itertools import groupby

from referee_screen.common.errors import Refusal
from referee_screen.model.history import Step
from referee_screen.model.journal import Entry
from referee_screen.rules.corrections.opposite import ApplyOpposite, opposite_of
from referee_screen.storage.store import Store


def find_opposite(store: Store, entry: int) -> ApplyOpposite:
    """The action that reverses the step which wrote this entry. Refuses if history no longer holds that step."""
    # An overruling gives the ids of the entries that it takes back to new ones, so the latest writer is the one.
    for _, of_one_act in groupby(store.done_steps(), key=lambda pair: pair[0]):
        steps = [step for _, step in of_one_act if not step.takes_back]
        if writer := next((step for step in steps if _writes(step, entry)), None):
            return opposite_of(entry, writer, [step for step in reversed(steps) if step is not writer])
    raise Refusal(
        "The act that wrote this entry is no longer in the history, so its opposite cannot be worked out."
        " You can still amend its words, and set any number by hand."
    )


def _writes(step: Step, entry: int) -> bool:
    return any(before is None and isinstance(after, Entry) and after.id == entry for before, after in step.changes)
