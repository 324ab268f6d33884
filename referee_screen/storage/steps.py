"""The stored form of a step of history. It costs what the step changed, not the size of the records that it touched.

A small record is stored before and after. A large one is stored as edits, which mean something only beside the record
itself, so steps are read in order, going outwards from the campaign as it stands.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from referee_screen.model.campaign import KINDS
from referee_screen.model.change import Change
from referee_screen.model.history import Step
from referee_screen.model.journal import Entry
from referee_screen.model.record import Record
from referee_screen.model.rolls import Answer
from referee_screen.model.story.pages import Page
from referee_screen.model.world import Note, Structure
from referee_screen.storage.codec import Encoder, Unreadable, key_text
from referee_screen.storage.edits import Edit, edited, edits_between

LARGE = 1_000  # characters of JSON
_HUGE = 200_000
_LONG_LIST = 50
# An action is kept only so that its rolls can be overruled. This stands for a large one that made none.
ACTION_LEFT_OUT = '{"do":"left-out"}'

Lookup = Callable[[str, str], Record | None]
"""Gives the record of a kind and a stored key, as it stands now."""


def step_json(step: Step, encoder: Encoder) -> str:
    action = step.action or "null"
    if len(action) > LARGE and not any(isinstance(after, Entry) and after.rolls for _, after in step.changes):
        action = ACTION_LEFT_OUT
    answers = ",".join(answer.stored_json() for answer in step.answers)
    changes = ",".join(_change_json(change, encoder) for change in step.changes)
    return f'{{"action":{action},"takes_back":{step.takes_back},"answers":[{answers}],"changes":[{changes}]}}'


def _change_json(change: Change, encoder: Encoder) -> str:
    before, after = change
    is_small = len(encoder.record(after)) <= LARGE and len(encoder.record(before)) <= LARGE
    # Notes and pages also change outside history, and an entry is not among the records: edits could not find them.
    if before and after and not is_small and not isinstance(after, Note | Page | Entry):
        stored = [after.kind, key_text(after.key), _record_edits(before, after)]
        return json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    return f'["{change.record.kind}",{encoder.record(before)},{encoder.record(after)}]'


def _record_edits(before: Record, after: Record) -> list[Edit]:
    was, now = before.__dict__, after.__dict__
    changed = [name for name, value in now.items() if value is not was[name] and value != was[name]]
    long = [name for name in changed if isinstance(after, Structure) and _is_long(was[name]) and _is_long(now[name])]
    others = set(changed).difference(long)
    edits = list(edits_between(_fields(before, others), _fields(after, others)))
    return edits + [edit for name in long for edit in _long_list_edits(name, was[name], now[name])]


def _is_long(value: object) -> bool:
    return isinstance(value, tuple) and len(value) >= _LONG_LIST


def _long_list_edits(name: str, was: tuple[Any, ...], now: tuple[Any, ...]) -> Iterator[Edit]:
    """The edits to a large structure's rooms, door details or door numbers, without looking inside those that stay."""

    def numbers(items: tuple[Any, ...]) -> list[int]:
        return [one if isinstance(one, int) else one.number for one in items]

    def stored(items: tuple[Any, ...]) -> list[Any]:
        return [one if isinstance(one, int) else one.stored_fields() for one in items]

    old, new = numbers(was), numbers(now)
    runs = [("equal", 0, len(old), 0, len(new))] if old == new else SequenceMatcher(None, old, new, False).get_opcodes()
    for how, start, end, new_start, new_end in reversed(runs):  # from the end, so that no edit shifts the next
        if how != "equal":
            yield [(name,), stored(was[start:end]), stored(now[new_start:new_end]), start]
            continue
        for index, (one, other) in enumerate(zip(was[start:end], now[new_start:new_end], strict=True), start):
            if one is not other and one != other:
                yield from edits_between(one.stored_fields(), other.stored_fields(), (name, index))


def _fields(record: Record, names: set[str]) -> dict[str, Any]:
    return record.model_dump(mode="json", by_alias=True, include=names)


def is_edited(stored_change: list[Any]) -> bool:
    """True for `[kind, key, edits]`, and false for `[kind, before, after]`."""
    return isinstance(stored_change[1], str)


def read_steps(stored: Iterable[str], current: Lookup, *, backwards: bool) -> Iterator[Step]:
    """Reads a run of steps that starts at the present: those that are done, backwards, or else those to be redone."""
    reached: dict[tuple[str, str], Record | None] = {}

    def read_change(stored_change: list[Any]) -> Change:
        if is_edited(stored_change):
            kind, key, edits = stored_change
            near = reached[kind, key] if (kind, key) in reached else current(kind, key)
            if near is None:
                raise ValueError
            far = _edited_record(near, edits, backwards)
            change = Change(far, near) if backwards else Change(near, far)
        else:
            kind, *sides = stored_change
            change = Change(*(None if fields is None else KINDS[kind].model_validate(fields) for fields in sides))
        before, after = change
        if not (before or after) or (before and after and before.key != after.key):
            raise ValueError
        if kind != Entry.kind:
            reached[kind, key_text(change.record.key)] = before if backwards else after
        return change

    for data in stored:
        try:
            # The hook does nothing but let other threads run, which `json` alone would not until the end.
            step = json.loads(data, object_hook=(lambda fields: fields) if len(data) > _HUGE else None)
            yield Step(
                action=json.dumps(step["action"]) if step["action"] else "",
                answers=tuple(Answer.model_validate(answer) for answer in step["answers"]),
                changes=tuple(map(read_change, step["changes"])),
                takes_back=int(step["takes_back"]),
            )
        except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
            raise Unreadable("a step of its history cannot be read") from None


def _edited_record(record: Record, edits: list[Edit], backwards: bool) -> Record:
    names = _names_in_code(type(record))
    fields = edited(_fields(record, {names[path[0]] for path, *_ in edits}), edits, backwards=backwards)
    return record.replace(**{names[stored]: value for stored, value in fields.items()})


@cache
def _names_in_code(kind: type[Record]) -> dict[str, str]:
    """The name that each of a record's fields has in the code, by its stored name."""
    return {field.serialization_alias or name: name for name, field in kind.model_fields.items()}
