"""The referee's free-standing pages of Markdown."""

from referee_screen.model.record import Name, Numbered
from referee_screen.model.reference import Mentions


class Page(Numbered):
    """A page of the referee's own. Like notes, pages are outside history, so they are numbered by themselves."""

    kind = "page"

    name: Name
    text: str = ""
    mentions: Mentions = ()
    binned: bool = False  # deleted, but it can be brought back, since undo does not reach it
