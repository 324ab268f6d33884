"""An action says what the referee wants. Its rule is the function that carries it out."""

import json
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import ValidationError

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.record import Frozen, first_fault
from referee_screen.rules.core.roller import Dice


class Action(Frozen):
    # Such an action waits its turn behind a pending question.
    moves_play_on: ClassVar[bool] = False
    # And such a one leaves behind whatever the party has met.
    walks_away: ClassVar[bool] = False

    anyway: bool = False

    def starts_a_scene(self, campaign: Campaign) -> bool:
        """Whether Now is cleared for it."""
        return self.moves_play_on

    def stays_put(self, campaign: Campaign) -> bool:
        """Whether, though it ends an encounter, the slain and their treasure are still at hand."""
        return False

    def object(self, reason: str) -> None:
        """A game rule forbids this, unless the referee has said to do it anyway."""
        if not self.anyway:
            raise Refusal(reason, only_a_rule=True)

    def to_json(self) -> str:
        return json.dumps({"do": type(self).__name__, **self.model_dump(mode="json", exclude_defaults=True)})


A = TypeVar("A", bound=Action)
F = TypeVar("F", bound=Frozen)

RULES: dict[type[Action], Callable[[Draft, Any, Dice], None]] = {}


def rule(function: Callable[[Draft, A, Dice], None]) -> Callable[[Draft, A, Dice], None]:
    """Makes a function the rule for the type of its `action` argument."""
    RULES[function.__annotations__["action"]] = function
    return function


def fault_words(error: ValidationError) -> str:
    return f"That will not do. The {first_fault(error)}.".replace(": should", " should", 1)


def revised(record: F, /, **changes: Any) -> F:
    """`but` for values that the referee typed: a wrong one is a refusal, not a bug."""
    try:
        return record.but(**changes)
    except ValidationError as error:
        raise Refusal(fault_words(error)) from None


def only(changes: Mapping[str, Any], *fields: str) -> Mapping[str, Any]:
    """The changes, provided that they are to these fields."""
    if other := next((field for field in changes if field not in fields), None):
        raise Refusal(f"There is no {other.replace('_', ' ')} to set.")
    return changes
