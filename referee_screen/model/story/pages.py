"""The referee's free-standing pages of Markdown."""

from collections.abc import Hashable

from referee_screen.common.link_names import comparable
from referee_screen.model.record import Frozen, Name, Numbered
from referee_screen.model.reference import Mentions


class Imported(Frozen):
    """Checksums by which a later import knows a page's file, and which of the two has changed."""

    folder: str
    path: str  # within that folder
    file: str  # of its name and text
    text: str = ""  # of the page as it was made from it


class Page(Numbered):
    """A page of the referee's own. Like notes, pages are outside history, so they are numbered by themselves."""

    kind = "page"

    name: Name
    text: str = ""
    mentions: Mentions = ()
    binned: bool = False  # deleted, but it can be brought back, since undo does not reach it
    imported: Imported | None = None

    @property
    def index_keys(self) -> tuple[Hashable, ...]:
        """One that is not in the bin is found by its name, as that is compared with a typed link."""
        return () if self.binned else (comparable(self.name),)
