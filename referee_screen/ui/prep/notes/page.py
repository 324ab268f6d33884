"""The Notes page: a list of pages, people and leads, and the sheet of the one that is chosen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from referee_screen.model.encounters.creature import Creature
from referee_screen.model.party import Character
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.ruleset import Ruleset
from referee_screen.model.things.artifact import Artifact
from referee_screen.model.world import Faction, Hex, Structure
from referee_screen.rules.core.action import Action
from referee_screen.rules.core.references import RECORD_KINDS
from referee_screen.rules.dealings.edits import NewLead, NewPerson
from referee_screen.ui.core.command import Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.prep.base.page import PageWidget, scrolling, search_box
from referee_screen.ui.prep.base.sheet import NotesSheet
from referee_screen.ui.prep.notes.index import LISTED, NotesIndex
from referee_screen.ui.prep.notes.lead_sheet import LeadSheet
from referee_screen.ui.prep.notes.page_sheet import PageSheet, add_page
from referee_screen.ui.prep.notes.person_sheet import PersonSheet
from referee_screen.ui.widgets.basics import Button, column, label, row
from referee_screen.ui.widgets.invitation import Invitation
from referee_screen.ui.widgets.slices import NEXT_FRAME, Slices, Work, at_once

_IMPORT = "import-notes"
_SHEETS: dict[ReferenceKind, Callable[[CampaignController], NotesSheet[Any]]] = {
    ReferenceKind.PAGE: PageSheet,
    ReferenceKind.PERSON: PersonSheet,
    ReferenceKind.LEAD: LeadSheet,
}
_NONE_LEFT = "Clear the search to see the rest of the notes."
_OF_PAGES = "A page is for anything that you want to keep. Type [[ in it to link to anything in the campaign."
_OF_PEOPLE = "The city’s people and their rumours are listed here too, as play makes them."


class NotesPage(PageWidget):
    watches = (*LISTED, Ruleset, Faction, Hex, Structure, Creature, Character, Artifact)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.shown: Reference | None = None
        self.sheets: dict[ReferenceKind, NotesSheet[Any]] = {}
        self._listing = Slices(self)
        self._selected: Reference | None = None  # in the list
        self.search, self.index = search_box("Search the notes"), NotesIndex(controller.campaign)
        self.search.textChanged.connect(self._search)
        self.index.chosen.connect(self._chosen)
        importing = Button(pressed=self._import, glyph="file-input", look="flat", tip="Import a folder of Markdown…")
        self._none_found = label("Nothing has those words.", tone="muted", wrap=True)
        new_page = Button("Page", self._new_page, glyph="plus", tip="New page")
        self._for_people = (
            Button("Person", self._new_person, glyph="plus", tip="Roll a new person, whom you can then change"),
            Button("Lead", self._new_lead, glyph="plus", tip="New rumour, job or promise"),
        )
        begin = Button("Write a page", self._new_page, glyph="plus", look="primary")
        self._blank = Invitation("pencil", "Nothing is written yet", "", begin)
        self._sheets = column(self.message, self._blank)
        self._sheets.setStretchFactor(self._blank, 1)
        self._sheets.addStretch(0)
        side = column(
            row(self.search, importing, gap=2), self._none_found, self.index, row(new_page, *self._for_people, gap=4)
        )
        self.lay_out(side, column(scrolling(self._sheets, 1040)))

    @property
    def sheet(self) -> NotesSheet[Any] | None:
        return self.sheets.get(self.shown.kind) if self.shown else None

    def show_thing(self, thing: Reference | None) -> None:
        """Turns to a page, a person or a lead."""
        self.finish_typing()
        if thing and self._is_there(thing):
            self.search.clear()
            self.shown = thing
            self._open()
            if self._listing.is_running or not self.index.lists(thing):
                self._selected = None  # so that the list scrolls to it
                self._listing.start(self.refreshing())

    def bookmark(self) -> Callable[[], None]:
        return partial(self.show_thing, self.shown)

    def finish_typing(self) -> None:
        if self.sheet:
            self.sheet.finish_typing()

    def _is_there(self, thing: Reference | None) -> bool:
        """A page in the bin counts."""
        return bool(thing and self.controller.campaign.get(RECORD_KINDS[thing.kind], thing.number))

    def refresh(self) -> None:
        self._listing.cancel()
        at_once(self.refreshing())

    def building(self) -> Work:
        for kind in _SHEETS if self.controller.campaign.rules.people.in_use else ():
            self._add_sheet(kind)
            yield

    def _add_sheet(self, kind: ReferenceKind) -> None:
        if kind not in self.sheets:
            self.sheets[kind] = _SHEETS[kind](self.controller)
            self.sheets[kind].hide()
            self._sheets.insertWidget(0, self.sheets[kind], 1)

    def refreshing(self, *, is_a_new_search: bool = False) -> Work:
        words, in_use = self.search.text(), self.controller.campaign.rules.people.in_use
        before = [] if self._is_there(self.shown) else self.index.things
        yield from self.index.filling(words, self.shown)
        if is_a_new_search and words.strip():
            self.index.unfold()
            if (things := self.index.things) and self.shown not in things:
                self.shown = things[0]
        if not self._is_there(self.shown):  # so its neighbour takes its place
            things, at = self.index.things, before.index(self.shown) if self.shown in before else 0
            self.shown = things[min(at, len(things) - 1)] if things else None
        for button in self._for_people:
            button.setVisible(in_use)
        self._none_found.setVisible(bool(words.strip()) and self.index.is_empty)
        how_to_begin = f"{_OF_PAGES} {_OF_PEOPLE}" if in_use else _OF_PAGES
        self._blank.title.setText("Nothing is found" if words.strip() else "Nothing is written yet")
        self._blank.words.setText(_NONE_LEFT if words.strip() else how_to_begin)
        yield NEXT_FRAME
        self._open()

    def _search(self) -> None:
        self.finish_typing()
        self._listing.start(self.refreshing(is_a_new_search=True))

    def _chosen(self, thing: Reference) -> None:
        self.finish_typing()
        self.shown = self._selected = thing
        self._open()

    def _open(self) -> None:
        shown = self.shown
        if shown:
            self._add_sheet(shown.kind)
        self._blank.setVisible(shown is None)
        for sheet in self.sheets.values():
            if sheet is not self.sheet:
                sheet.hide()
        if shown and self.sheet:
            self.sheet.show_record(shown.number)
            self.sheet.show()
        self.index.select(shown, unfold=shown != self._selected)
        self._selected = shown

    def _begin(self, thing: Reference) -> None:
        self.show_thing(thing)
        if self.sheet:
            self.sheet.name_it()

    def _new_page(self) -> None:
        self.finish_typing()
        self._begin(add_page(self.controller))

    def _new_person(self) -> None:
        self._add(ReferenceKind.PERSON, NewPerson())

    def _new_lead(self) -> None:
        self._add(ReferenceKind.LEAD, NewLead(title="New lead"))

    def _add(self, kind: ReferenceKind, action: Action) -> None:
        self.finish_typing()
        before = set(self.controller.campaign.keyed(RECORD_KINDS[kind]))
        self.controller.do(action)
        after = self.controller.campaign.keyed(RECORD_KINDS[kind])
        if new := [key for key in after if key not in before and isinstance(key, int)]:
            self._begin(Reference(kind=kind, id=(min(new),)))

    def _import(self) -> None:
        for commands in self.window().findChildren(Commands):
            if _IMPORT in commands.all:
                commands.run(_IMPORT)
