"""The base class of the pages that take the map's place."""

from typing import ClassVar

from PySide6.QtWidgets import QFrame

from referee_screen.model.record import Record


class CentrePage(QFrame):
    """When a kind of record in `watches` changes, `Centre` calls `refresh`, but not until the page is to be seen."""

    watches: ClassVar[tuple[type[Record], ...]] = ()

    def refresh(self) -> None:
        raise NotImplementedError
