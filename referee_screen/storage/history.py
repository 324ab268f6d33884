"""The undo and redo history: the list of acts, and the limits on its size. Their steps stay in the file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee_screen.model.history import Act
from referee_screen.storage.codec import PUT_ACT, PUT_STEP, Unreadable, act_row
from referee_screen.storage.file.batches import Batch
from referee_screen.storage.file.checksums import with_checksum
from referee_screen.storage.file.database import Database

MAX_ACTS = 2_000
MAX_BYTES = 32 * 1024**2
ALWAYS_KEPT = 20  # acts, however large they are


class History:
    """The acts that undo and redo can reach.

    Each change to history is written in one transaction with the records that go with it. The list in memory changes
    only after that write.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        rows = database.read("SELECT id, name, origin, minute, made, size, done FROM acts ORDER BY id")
        if not all(_is_sound(row, rows[0][0] + number) for number, row in enumerate(rows)):
            raise Unreadable("an act of its history cannot be read")
        self.acts = [Act(*row[:-1]) for row in rows]
        self.done = sum(bool(row[-1]) for row in rows)  # how many acts are done; the rest can be redone
        self._size = sum(act.size for act in self.acts)

    @property
    def latest(self) -> Act | None:
        """The act that undo would take back."""
        return self.acts[self.done - 1] if self.done else None

    @property
    def undone(self) -> Act | None:
        """The act that redo would bring back."""
        return self.acts[self.done] if self.done < len(self.acts) else None

    def add(self, act: Act, steps: Sequence[str], records: Batch) -> None:
        """Adds steps to the latest act or to a new one. Whatever could have been redone is forgotten."""
        before, first = self.done, 0  # how many acts come before this one, and the number of its next step
        kept = self.latest.id if self.latest else 0
        if self.latest and kept == act.id:
            act, before = self.latest, before - 1
            first = self._database.read("SELECT ifnull(max(number) + 1, 0) FROM steps WHERE act = ?", act.id)[0][0]
        act = replace(act, size=act.size + sum(map(len, steps)))
        acts = self.acts[:before]
        acts.append(act)
        size = _trim(acts, self._size - sum(one.size for one in self.acts[before:]) + act.size)
        self._database.write(
            [
                ("DELETE FROM acts WHERE id > ?", [(kept,)]),
                ("DELETE FROM steps WHERE act > ?", [(kept,)]),
                ("DELETE FROM acts WHERE id < ?", [(acts[0].id,)]),
                ("DELETE FROM steps WHERE act < ?", [(acts[0].id,)]),
                (PUT_ACT, [act_row(act, done=True)]),
                (PUT_STEP, [with_checksum(act.id, number, step) for number, step in enumerate(steps, first)]),
                *records,
            ]
        )
        self.acts, self.done, self._size = acts, len(acts), size

    def between(self, done: int) -> list[Act]:
        """The acts that would be undone or redone to leave that many done."""
        return self.acts[min(done, self.done) : max(done, self.done)]

    def move(self, done: int, records: Batch) -> None:
        """Marks the first `done` acts as done and the rest as undone, and writes the records with that."""
        self._database.write([(PUT_ACT, [act_row(act, done=done > self.done) for act in self.between(done)]), *records])
        self.done = done


def _trim(acts: list[Act], size: int) -> int:
    """Drops the oldest of these acts, which have this size together, to be within the limits. Returns the size left."""
    while len(acts) > MAX_ACTS or (size > MAX_BYTES and len(acts) > ALWAYS_KEPT):
        size -= acts.pop(0).size
    return size


def _is_sound(row: Sequence[Any], id: int) -> bool:
    numbers = (row[0], *row[2:])
    return row[0] == id > 0 and type(row[1]) is str and all(type(one) is int and 0 <= one < 2**35 for one in numbers)
