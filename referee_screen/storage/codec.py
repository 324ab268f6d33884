"""Records and steps as the JSON and checksums that are stored."""

import json
import zlib
from collections.abc import Hashable
from typing import Any

from pydantic import ValidationError

from referee_screen.model.campaign import KINDS, Change
from referee_screen.model.history import Step
from referee_screen.model.record import Record, first_fault
from referee_screen.model.rolls import Answer


class Unreadable(Exception):
    """Says what is wrong with a stored row. The store adds which file it is in."""


def sealed(data: str) -> tuple[str, int]:
    return data, zlib.crc32(data.encode())


def key_text(key: Hashable) -> str:
    return "/".join(map(key_text, key)) if isinstance(key, tuple) else str(key)


def read_record(kind: str, data: str) -> Record:
    if kind not in KINDS:
        raise Unreadable(f"it holds a record of the unknown kind {kind!r}")
    try:
        return KINDS[kind].model_validate_json(data)
    except ValidationError as error:
        raise Unreadable(f"a {kind} record is wrong ({first_fault(error)})") from None


class Encoder:
    """A record is written both to history and to the campaign, but is turned into JSON once."""

    def __init__(self) -> None:
        self._made: dict[int, str] = {}

    def record(self, record: Record | None) -> str:
        if record is None:
            return "null"
        if id(record) not in self._made:
            self._made[id(record)] = record.model_dump_json()
        return self._made[id(record)]

    def step(self, step: Step) -> str:
        answers = ",".join(answer.model_dump_json() for answer in step.answers)
        changes = ",".join(
            f'["{change.record.kind}",{self.record(change.before)},{self.record(change.after)}]'
            for change in step.changes
        )
        action = step.action or "null"
        return f'{{"action":{action},"takes_back":{step.takes_back},"answers":[{answers}],"changes":[{changes}]}}'


def read_step(data: str) -> Step:
    def change(kind: str, before: Any, after: Any) -> Change:
        if before is None and after is None:
            raise ValueError
        return Change(*(None if fields is None else KINDS[kind].model_validate(fields) for fields in (before, after)))

    try:
        step = json.loads(data)
        return Step(
            action=json.dumps(step["action"]) if step["action"] else "",
            answers=tuple(Answer.model_validate(answer) for answer in step["answers"]),
            changes=tuple(change(*fields) for fields in step["changes"]),
            takes_back=int(step["takes_back"]),
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unreadable("a step of its history cannot be read") from None
