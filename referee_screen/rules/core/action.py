"""An action says what the referee wants. Its rule is the function that carries it out."""

import json
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self, TypeVar

from pydantic import ModelWrapValidatorHandler, ValidationError, model_validator

from referee_screen.common.errors import Refusal
from referee_screen.model.campaign import Campaign
from referee_screen.model.draft import Draft
from referee_screen.model.record import Frozen
from referee_screen.model.validation import field_message
from referee_screen.rules.core.roller import Dice


class Action(Frozen):
    """The base of every action. A subclass's fields are its arguments."""

    moves_play_on: ClassVar[bool] = False
    """True if this action is play, not prep or an edit. It is refused while a question is waiting."""
    ends_encounter: ClassVar[bool] = False
    """True if this action ends the current encounter."""

    declines_choices: ClassVar[bool] = True
    """True if playing on with this action takes away the choices that a passing result has on offer."""

    anyway: bool = False
    """True if the referee has chosen "do it anyway"."""

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_wrong_arguments(cls, arguments: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Arguments come from what the referee typed or chose, so a wrong one is a refusal, not a bug."""
        try:
            return validate(arguments)
        except ValidationError as error:
            raise Refusal(field_message(error, cls)) from None

    def clears_now_panel(self, campaign: Campaign) -> bool:
        """True if the Now panel is cleared for this action."""
        return self.moves_play_on

    @property
    def is_brief(self) -> bool:
        """True if it is common and never takes long, so that it is not worth handing to another thread."""
        return False

    def keeps_spoils(self, campaign: Campaign) -> bool:
        """True if the party stays where it is, so that the slain and their treasure are still on offer."""
        return False

    def refuse_unless_overridden(self, reason: str) -> None:
        """Refuses because of a game rule, unless the referee has chosen "do it anyway"."""
        if not self.anyway:
            raise Refusal(reason, only_a_rule=True)

    def to_json(self) -> str:
        """The action as history stores it. `running.read_action` reads it back."""
        return json.dumps({"do": ACTION_IDS[type(self)], **self.stored_fields(exclude_defaults=True)})


A = TypeVar("A", bound=Action)
F = TypeVar("F", bound=Frozen)
Rule = Callable[[Draft, A, Dice], None]

RULES: dict[type[Action], Rule[Any]] = {}
ACTION_IDS: dict[type[Action], str] = {}


def rule(action_id: str) -> Callable[[Rule[A]], Rule[A]]:
    """Registers a function as the rule for the type of its `action` argument.

    History stores the action under `action_id`. The class and the function may be renamed, but a released id may not.
    """

    def register(function: Rule[A]) -> Rule[A]:
        action_type = function.__annotations__["action"]
        if action_type in RULES or action_id in ACTION_IDS.values():
            raise ValueError(f"{action_type.__name__} or the id {action_id!r} already has a rule")
        RULES[action_type], ACTION_IDS[action_type] = function, action_id
        return function

    return register


def replace_or_refuse(record: F, /, **changes: Any) -> F:
    """`Frozen.replace` for values that the referee typed: a wrong one is a refusal, not a bug."""
    try:
        return record.replace(**changes)
    except ValidationError as error:
        raise Refusal(field_message(error, type(record))) from None


def only_fields(changes: Mapping[str, Any], *fields: str) -> Mapping[str, Any]:
    """Returns the changes, or refuses if one is to a field that is not listed."""
    if other := next((field for field in changes if field not in fields), None):
        raise Refusal(f"There is no {other.replace('_', ' ')} to set.")
    return changes
