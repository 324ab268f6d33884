"""Turns pydantic's validation errors into sentences that a referee understands."""

from typing import Any

from pydantic import ValidationError

from referee_screen.common.formatting import amount, capitalised

_REASONS = {
    "greater_than_equal": "It must be at least {ge}.",
    "less_than_equal": "It can be at most {le}.",
    "too_short": "It needs at least {min_length}.",
    "too_long": "It can hold at most {max_length}.",
    "string_too_short": "It cannot be blank.",
    "string_too_long": "It can have at most {max_length} letters.",
    "missing": "It is missing.",
    "extra_forbidden": "There is no such option.",
    **dict.fromkeys(("enum", "literal_error"), "It must be {expected}."),
    "int_type": "It must be a whole number, without quotation marks.",
    **dict.fromkeys(("int_parsing", "int_from_float", "int_parsing_size"), "It must be a whole number."),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "It must be a number."),
    "bool_type": "It must be true or false, without quotation marks.",
    "string_type": "It must be text, in quotation marks.",
    "tuple_type": "It must be a list, in square brackets.",
    **dict.fromkeys(("model_type", "dict_type"), "It must be a group of options, not one value."),
}


def explain(error: ValidationError) -> tuple[tuple[str | int, ...], str]:
    """Where the first fault is, and a sentence on what it is."""
    # For dice that may be blank, pydantic also complains that they are not blank.
    faults = [one for one in error.errors(include_url=False) if one["loc"][-1:] != ("literal['']",)]
    # A misspelt option is also a missing one.
    fault = next((one for one in faults if one["type"] == "extra_forbidden"), faults[0])
    where = tuple(step for step in fault["loc"] if isinstance(step, int) or not step.endswith("]"))
    if reason := _REASONS.get(fault["type"]):
        return where, reason.format(**{name: _words(value) for name, value in fault.get("ctx", {}).items()})
    return where, f"{capitalised(fault['msg'].removeprefix('Value error, ').rstrip('.'))}."


def _words(value: Any) -> str:
    return amount(value) if isinstance(value, int | float) else str(value)
