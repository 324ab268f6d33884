"""Turns pydantic's validation errors into a referee's sentences. No message of pydantic's own is ever shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from referee_screen.common.formatting import capitalised, counted

Path = tuple[str | int, ...]

BAD_DICE = "bad_dice"
"""The type of our own error for dice that cannot be rolled. Its context has the reason, under "why"."""

_LONGEST_QUOTED = 40
_LIMITS = ("ge", "gt", "le", "lt")
_NOT_WHOLE = ("int_type", "int_parsing", "int_parsing_size", "int_from_float")
_NOT_A_NUMBER = ("float_type", "float_parsing", "finite_number")
_OUT_OF_RANGE = ("greater_than", "greater_than_equal", "less_than", "less_than_equal")
# What a value should be, and what to add about how a file spells one.
_KINDS = {
    **dict.fromkeys(("bool_type", "bool_parsing"), ("true or false", ", without quotation marks")),
    "string_type": ("text", ", in quotation marks"),
    **dict.fromkeys(("tuple_type", "list_type"), ("a list", ", in square brackets")),
    **dict.fromkeys(("model_type", "dict_type", "mapping_type", "dataclass_type"), ("a group of options", "")),
}
# A label that ends in one of these is the start of a phrase, so a sentence has to quote it.
_LOOSE_ENDS = {"a", "adds", "as", "at", "called", "from", "gives", "has", "in", "is", "it", "left", "of", "on", "to"}


def field_message(error: ValidationError, model: type[BaseModel]) -> str:
    """Says which field of the model will not do, by its label on the screen, and what would do."""
    fault = _first(error)
    found = _find_field(model, fault["loc"])
    return _sentence(fault, found, found.label, in_file=False)


def file_message(error: ValidationError, model: type[BaseModel] | None = None) -> tuple[Path, str]:
    """The keys that lead to a file's first fault, and a sentence about it, which says more if it has the model."""
    fault = _first(error)
    path = tuple(step for step in fault["loc"] if not _is_pydantics_own(step))
    return path, _sentence(fault, _find_field(model, fault["loc"]), "It", in_file=True)


def place_in_file(path: Path) -> str:
    """The keys as a file has them, with lists counted from 1: "hazard.faces (number 2).name"."""
    return "".join(f" (number {step + 1})" if isinstance(step, int) else f".{step}" for step in path)[1:201]


def number_message(label: str, typed: str, least: int, most: int) -> str:
    """The same sentence as `field_message` gives, for a whole number that belongs to no model."""
    return f"{_as_subject(label)} should be {_number_words(whole=True, ge=least, le=most)}, not {_shown(typed)}."


def _as_subject(label: str) -> str:
    words = label.lower().split()
    return f"“{label}”" if len(words) > 3 or "," in label or _LOOSE_ENDS.intersection(words[-1:]) else label


def _first(error: ValidationError) -> ErrorDetails:
    # For dice that may be blank, pydantic also complains that they are not blank.
    faults = [one for one in error.errors(include_url=False) if one["loc"][-1:] != ("literal['']",)] or error.errors()
    # A misspelt option is also a missing one.
    return next((one for one in faults if one["type"] == "extra_forbidden"), faults[0])


def _is_pydantics_own(step: str | int) -> bool:
    """True for a step that names no key, but one of a union's types, or "[key]" for the key itself."""
    return isinstance(step, str) and (step.endswith("]") or step in ("int", "float", "str", "bool"))


@dataclass
class _Field:
    """What a model declares about the value that an error is about."""

    label: str = "That"
    hint: Any = None
    alternatives: tuple[Any, ...] = ()  # the types of a union
    limits: dict[str, float] = field(default_factory=dict)

    def hold(self, hint: Any, notes: Sequence[Any] = ()) -> None:
        """Takes the bare type from a type hint, and the limits from the notes on it."""
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated:
            self.hold(args[0], (*args[1:], *notes))
        elif origin in (Union, UnionType):
            self.alternatives = args
            self.hold(next(arg for arg in args if arg not in (NoneType, Literal[""])), notes)
        else:
            notes = [one for note in notes for one in (note.metadata if isinstance(note, FieldInfo) else (note,))]
            self.hint = hint
            self.limits = {name: getattr(note, name) for note in notes for name in _LIMITS if hasattr(note, name)}


def _find_field(model: type[BaseModel] | None, location: Path) -> _Field:
    found, title = _Field(hint=model), ""
    for step in location:
        origin, args = get_origin(found.hint), get_args(found.hint)
        kinds, found.alternatives = found.alternatives, ()
        if outcome := next((kind for kind in kinds if _is_outcome_called(kind, step)), None):
            found.hold(outcome)
        elif origin in (Mapping, dict):
            is_key = location[-1] == "[key]" and step == location[-2]
            found.label = f"Each name in “{title}”" if is_key else f"“{_cut(str(step))}” in “{title}”"
            found.hold(args[0 if is_key else 1])
        elif origin is tuple and args[1:] == (...,):
            found.label = f"Each entry in “{title}”"
            found.hold(args[0])
        elif named := _field_called(found.hint, step):
            name, info = named
            title = info.title or capitalised(name.replace("_", " "))
            found.label = _as_subject(title)
            found.hold(info.annotation, info.metadata)
        elif not _is_pydantics_own(step):
            return _Field(found.label)
    return found


def _is_outcome_called(model: Any, step: str | int) -> bool:
    """True if the step is the `do` of this kind of outcome, which pydantic puts in the path of its faults."""
    named = _field_called(model, "do")
    return named is not None and named[1].default == step


def _field_called(model: Any, step: str | int) -> tuple[str, FieldInfo] | None:
    fields = model.model_fields if get_origin(model) is None and hasattr(model, "model_fields") else {}
    return next(((name, info) for name, info in fields.items() if step in (name, info.validation_alias)), None)


def _sentence(fault: ErrorDetails, found: _Field, subject: str, *, in_file: bool) -> str:
    kind, given, context = fault["type"], fault["input"], fault.get("ctx", {})
    if kind == "value_error":  # from a validator of ours, which has its own words
        return f"{capitalised(str(context['error']).rstrip('.'))}."
    if kind == "extra_forbidden":
        return "There is no such option."
    if kind == "union_tag_invalid":
        return f"There is no outcome called {_shown(context['tag'])}."
    if kind == "union_tag_not_found":
        return 'An outcome has to say what it does, as in do = "damage".'
    if kind == "missing":
        return f"{subject} is missing."
    if kind == BAD_DICE:
        return f"{subject} should be dice or a number. {context['why']}"
    if kind == "string_too_short" or (given is None and not in_file):
        return f"{subject} cannot be blank."
    if kind == "string_too_long":
        return f"{subject} can have at most {context['max_length']:,} letters, not {len(given):,}."
    if kind == "too_short":
        return f"{subject} needs at least {counted(context['min_length'], 'entry', 'entries')}."
    if kind == "too_long":
        return f"{subject} can have at most {counted(context['max_length'], 'entry', 'entries')}."
    if kind in (*_NOT_WHOLE, *_NOT_A_NUMBER, *_OUT_OF_RANGE):
        limits = found.limits | {name: context[name] for name in _LIMITS if name in context}
        wanted = _number_words(whole=kind in _NOT_WHOLE or found.hint is int, **limits)
        spelling = ", without quotation marks" if isinstance(given, str) else ""
    elif kind in ("enum", "literal_error"):
        wanted, spelling = re.sub(r"""(['"])(.*?)\1""", r"“\2”", context["expected"]), ""
    elif kind in _KINDS:
        wanted, spelling = _KINDS[kind]
    else:
        return f"{subject} cannot be {_shown(given)}."
    instead = "" if given is None else f", not {_shown(given)}"
    return f"{subject} should be {wanted}{spelling if in_file else ''}{instead}."


def _number_words(
    *, whole: bool, ge: float | None = None, le: float | None = None, gt: float | None = None, lt: float | None = None
) -> str:
    """The numbers that these limits allow, such as "a whole number from 1 to 999"."""
    noun = "a whole number" if whole else "a number"
    if ge is not None and le is not None:
        return f"{noun} from {_shown(ge)} to {_shown(le)}"
    bounds = (("of at least", ge), ("over", gt), ("of at most", le), ("under", lt))
    return f"{noun} {' and '.join(f'{words} {_shown(limit)}' for words, limit in bounds if limit is not None)}".rstrip()


def _shown(value: Any) -> str:
    if value is None or (isinstance(value, str) and not value.strip()):
        return "blank"
    if isinstance(value, str):
        return f"“{_cut(value)}”"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return f"{value:,}".removesuffix(".0") if abs(value) < 1e18 else "a number of that size"
    if isinstance(value, list | tuple):
        return "a list"
    return "a group of options" if isinstance(value, Mapping) else "that"


def _cut(text: str) -> str:
    """The text on one short line. A file can spell half a character, which could not be printed."""
    line = " ".join(text.split()).encode(errors="replace").decode()
    return line if len(line) <= _LONGEST_QUOTED else f"{line[: _LONGEST_QUOTED - 1]}…"
