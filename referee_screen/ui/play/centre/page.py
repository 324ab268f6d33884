"""The base class of the pages that take the map's place."""

from collections.abc import Iterator
from typing import ClassVar

from PySide6.QtWidgets import QFrame

from referee_screen.model.record import Record


class CentrePage(QFrame):
    """When a kind of record in `watches` changes, `Centre` calls `refresh`, but not until the page is to be seen."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def refresh(self) -> None:
        raise NotImplementedError

    def take_arrow(self, across: int, down: int) -> bool:
        """Is offered an arrow key, as a step of -1 or 1. Returns False to leave it to pan the map or the plan."""
        return False

    def make_ahead(self) -> Iterator[None]:
        """Makes, a piece at a time, what the first `refresh` would have to. That may come between two pieces."""
        return iter(())
