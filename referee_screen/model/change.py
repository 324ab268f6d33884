"""A change to one record, and the net effect of several changes."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from referee_screen.model.record import Record


class Change(NamedTuple):
    """One record before and after. None means that it does not exist."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        return self.after or self.before  # type: ignore[return-value]

    @property
    def matters(self) -> bool:
        """True if the record ends up different."""
        before, after = self
        return before is not after and (before is None or after is None or before.__dict__ != after.__dict__)

    @property
    def reversed(self) -> "Change":
        return Change(self.after, self.before)


def of_kinds(changes: Iterable[Change], *kinds: type[Record]) -> list[Change]:
    """The changes to these kinds of record. There may be ten thousand others, and `isinstance` is slow to say no."""
    wanted = set(kinds)
    return [change for change in changes if type(change.after or change.before) in wanted]


def net(changes: Iterable[Change]) -> list[Change]:
    """Merges a run of changes, leaving one for each record that ends up different."""
    merged: dict[tuple[str, Hashable], Change] = {}
    for change in changes:
        key = change.record.kind, change.record.key
        merged[key] = Change(merged[key].before, change.after) if key in merged else change
    return [change for change in merged.values() if change.matters]
