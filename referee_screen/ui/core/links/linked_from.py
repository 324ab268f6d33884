"""The "Linked from" list: everything that points at one thing, and the journal's entries about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from referee_screen.common.formatting import capitalised, day_of
from referee_screen.engine.journal_search import in_stretches
from referee_screen.model.change import of_kinds
from referee_screen.model.journal import Entry
from referee_screen.model.party import Character
from referee_screen.model.reference import Mention, Reference, ReferenceKind
from referee_screen.model.story.leads import Lead
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction, Note
from referee_screen.rules.core.links import link_name, typeable
from referee_screen.rules.text.backlinks import MENTIONS_IT, Backlink, backlinks
from referee_screen.ui.core.controller import CampaignController, ChangeSet
from referee_screen.ui.core.links.prose import ProseLabel
from referee_screen.ui.widgets.basics import STRETCH, Button, column, empty, framed, row, small_heading
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work

FEW, MOST = 6, 200  # lines of each list, folded and unfolded
_SOURCES = (Page, Note, Person, Lead, Faction, Character)


def link_line(controller: CampaignController, to: Reference, aside: str = "") -> ProseLabel:
    """A label with the thing's name as a link, and some words after it."""
    words = f"[[{typeable(link_name(controller.campaign, to))[:400]}]]"
    text = f"{words}  ·  {aside}" if aside else words
    return ProseLabel(controller, text, (Mention(words=words, to=to),), names_only=True, tone="muted")


class LinkedFrom(QWidget):
    """Lists what links to a thing. It takes no room while nothing does, and searches only while it is visible."""

    def __init__(
        self,
        controller: CampaignController,
        heading: Callable[[str], QWidget] = small_heading,
        *,
        leads_apart: bool = False,
    ) -> None:
        """With `leads_apart`, the leads come first, under a heading of their own."""
        super().__init__()
        self._controller, self._heading, self._leads_apart = controller, heading, leads_apart
        self._thing: Reference | None = None
        self._is_stale, self._most = False, FEW
        self.links: list[Backlink] = []
        self.entries: list[Entry] = []
        self._shown: object = None
        self._shown_for: Reference | None = None
        self._searching = Slices(self)
        self._lines = column(gap=3)
        self.setLayout(self._lines)
        controller.changed.connect(self._changed)

    def show_for(self, thing: Reference | None) -> None:
        if thing != self._thing:
            self._thing, self._most = thing, FEW
            self._refresh_soon()

    def _changed(self, update: ChangeSet) -> None:
        if update.touches(Entry, *_SOURCES):
            self._refresh_soon(journal=update.touches(Entry) and self._is_in_an_entry(update))

    def _is_in_an_entry(self, update: ChangeSet) -> bool:
        """True if an entry that has changed links to the thing, or did. It is slow to search the whole journal."""
        entries = (one for change in of_kinds(update.changes, Entry) for one in change if type(one) is Entry)
        return any(mention.to == self._thing for entry in entries for mention in entry.mentions)

    def _refresh_soon(self, *, journal: bool = True) -> None:
        self._is_stale = True
        if self.isVisible():
            self._refresh(journal=journal)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_stale = self._is_stale or self._searching.is_running
        self._searching.cancel()

    def _unfold(self) -> None:
        self._most = MOST
        self._refresh()

    def _refresh(self, *, journal: bool = True) -> None:
        self._is_stale = False
        if self._thing != self._shown_for:
            self._shown_for, self._shown = self._thing, None
            empty(self._lines)
        self._searching.start(self._search(journal=journal or self._searching.is_running))

    def _search(self, *, journal: bool) -> Work:
        """Finds the links once the rest of the page is painted, since it reads every lead and the whole journal."""
        controller, thing, entries = self._controller, self._thing, []
        yield NEXT_FRAME
        if journal and thing:
            find = partial(controller.engine.entries_linking_to, thing)
            for entry in in_stretches(controller.campaign, find, self._most + 1):
                if entry:
                    entries.append(entry)
                yield
        self.entries = entries if journal else self.entries
        self.links = backlinks(controller.campaign, thing) if thing else []
        # A lead's title has other things' names in it, so it can change though the lead has not.
        leads = (one.source for one in self.links if one.source.kind is ReferenceKind.LEAD)
        titles = [link_name(controller.campaign, one) for one in leads]
        if (shown := (self.links, titles, self.entries, self._most)) != self._shown:
            yield from self._show()
            self._shown = shown

    def _show(self) -> Work:
        controller, most, lines = self._controller, self._most, list[QWidget]()
        leads = [one for one in self.links if self._leads_apart and one.source.kind is ReferenceKind.LEAD]
        others = [one for one in self.links if one not in leads]
        for title, links in (("Leads", leads), ("Linked from", others)):
            if links:
                lines.append(self._heading(title))
            for source, how in links[:most]:
                yield
                lines.append(link_line(controller, source, source.kind if how == MENTIONS_IT else how))
        if self.entries:
            lines.append(self._heading("In the journal"))
        for entry in self.entries[:most]:
            yield
            text = f"Day {day_of(entry.minute):,}  ·  {capitalised(entry.title)}"
            lines.append(ProseLabel(controller, text, entry.mentions, True, entry.level, tone="muted"))
        if most < MOST and max(len(leads), len(others), len(self.entries)) > most:
            lines.append(framed(row(Button("Show more", self._unfold, look="chip"), STRETCH)))
        empty(self._lines)
        for line in lines:
            self._lines.addWidget(line)
