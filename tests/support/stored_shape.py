"""The shape of what is stored, and which changes to it would misread a file that has already been written.

A shape has one entry for each stored field, under its path of stored names. It holds no class names and no wording.
"""

import dataclasses
import math
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, ForwardRef, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, JsonValue, create_model
from pydantic_core import to_jsonable_python

from referee_screen.model.campaign import KINDS, ONE_EACH
from referee_screen.model.choices import OUTCOME_KINDS, Choice
from referee_screen.model.rolls import Answer
from referee_screen.rules import registry  # noqa: F401 (so that every action has its id)
from referee_screen.rules.core.action import ACTION_IDS
from referee_screen.storage.file import schema

LOWER_LIMITS, UPPER_LIMITS = ("ge", "gt", "min_length"), ("le", "lt", "max_length")
PLAIN_TYPES = {str: "text", int: "whole number", float: "number", bool: "flag", NoneType: "null"}
# These are stored in many places, and inside each other, so each is described once, under a name of its own.
SHARED = {"choice": Choice, **{f"outcome {kind().do}": kind for kind in OUTCOME_KINDS}}


def current_shape():
    models = {
        "answer": Answer,
        **SHARED,
        **KINDS,
        **{f"action {action_id}": kind for kind, action_id in ACTION_IDS.items()},
    }
    shape = shape_of(models, required={kind.kind for kind in ONE_EACH})
    return {"sql": {"holds": sorted(schema.TABLES)}, **shape}


def shape_of(models, required=()):
    shape = {}
    for name, model in models.items():
        shape[name] = {"holds": [], "required": True} if name in required else {"holds": []}
        _describe(shape, name, model)
    return shape


def _describe(shape, path, hint):
    """Adds what a type allows to the entry at this path, and gives its parts entries of their own."""
    entry, origin, args = shape.setdefault(path, {"holds": []}), get_origin(hint), get_args(hint)
    if origin is Annotated:
        _add_limits(entry, args[1:])
        _describe(shape, path, args[0])
    elif origin in (Union, UnionType):
        for one in args:
            _describe(shape, path, one)
    elif isinstance(hint, str | ForwardRef):
        _describe(shape, path, Choice)
    elif origin is Literal:
        entry["holds"] += [repr(to_jsonable_python(value)) for value in args]
    elif origin is tuple:
        entry["holds"].append("list")
        for number, one in [("", args[0])] if args[-1] is Ellipsis else enumerate(args):
            _describe(shape, f"{path}[{number}]", one)
    elif origin in (Mapping, dict):
        entry["holds"].append("map")
        _describe(shape, f"{path}[key]", args[0])
        _describe(shape, f"{path}[value]", args[1])
    elif hint in PLAIN_TYPES:
        entry["holds"].append(PLAIN_TYPES[hint])
    elif hint is JsonValue:
        entry["holds"].append("any JSON")
    elif issubclass(hint, Enum):
        entry["holds"] += [repr(member.value) for member in hint]
    elif issubclass(hint, tuple):  # a NamedTuple
        _describe(shape, path, tuple[*get_type_hints(hint).values()])
    elif hint in SHARED.values() and SHARED.get(path) is not hint:
        entry["holds"].append(next(name for name, model in SHARED.items() if model is hint))
    elif issubclass(hint, BaseModel):
        entry["holds"].append("object")
        for name, field in hint.model_fields.items():
            _describe_field(shape, f"{path}.{field.serialization_alias or name}", field)
    else:
        _describe(shape, path, _dataclass_as_model(hint))


def _dataclass_as_model(kind):
    hints = get_type_hints(kind, include_extras=True)
    defaults = {
        one.name: ... if one.default is dataclasses.MISSING else one.default for one in dataclasses.fields(kind)
    }
    return create_model(kind.__name__, **{name: (hints[name], default) for name, default in defaults.items()})


def _describe_field(shape, path, field):
    _describe(shape, path, field.annotation)
    _add_limits(shape[path], field.metadata)
    if field.is_required():
        shape[path]["required"] = True
    else:
        shape[path]["default"] = to_jsonable_python(field.get_default(call_default_factory=True), by_alias=True)


def _add_limits(entry, notes):
    for note in notes:
        _add_limits(entry, getattr(note, "metadata", ()))
        entry |= {
            name: limit for name in LOWER_LIMITS + UPPER_LIMITS if (limit := getattr(note, name, None)) is not None
        }


def misreadings(kept, now):
    """A sentence for each way in which a program of the shape `now` would misread a file of the shape `kept`."""
    found = []
    for path, old in kept.items():
        if path in now:
            found += [f"{path} {change}" for change in _changes(old, now[path])]
        elif _parent(path) in now or not (_parent(path) or path.startswith("action ")):
            # A whole action may go: that only stops its rolls from being overruled.
            found.append(f"{path} is stored but no longer read. If it was renamed, mark it with stored_as")
    for path, new in now.items():
        if path not in kept and new.get("required") and _was_a_record(kept, _parent(path)):
            found.append(f"{path} is new and has no default, so a file without it would not open")
    return found


def _parent(path):
    return path[: max(path.rfind("."), path.rfind("["), 0)]


def _was_a_record(kept, path):
    """True for the campaign as a whole, and for a path at which files already hold an object."""
    return not path or "object" in kept.get(path, {"holds": []})["holds"]


def _changes(old, new):
    if lost := [one for one in old["holds"] if one not in new["holds"] and not _is_covered(one, new["holds"])]:
        yield f"no longer takes {', '.join(lost)}"
    if "default" in old and not ("default" in new and is_kept_in(old["default"], new["default"])):
        yield f"no longer defaults to {old['default']!r}, which files leave out"
    for name in LOWER_LIMITS:
        if name in new and new[name] > old.get(name, -math.inf):
            yield f"has a tighter limit, {name}={new[name]}"
    for name in UPPER_LIMITS:
        if name in new and new[name] < old.get(name, math.inf):
            yield f"has a tighter limit, {name}={new[name]}"


def _is_covered(value, holds):
    """True if this is a fixed choice of words, and any text is now taken."""
    return value.startswith(("'", '"')) and "text" in holds


def is_kept_in(old, new):
    """True if two JSON values are the same, but for fields that the new one's objects have gained."""
    return not any(differences(old, new))


def differences(old, new, path=""):
    """The path of each value in the old JSON that the new one lacks, or holds differently."""
    if isinstance(old, dict) and isinstance(new, dict) and (old or not new):
        for name, value in old.items():
            yield from differences(value, new[name], f"{path}.{name}") if name in new else [f"{path}.{name}"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{number}]")
    elif (type(old), old) != (type(new), new):
        yield path or "all of it"
