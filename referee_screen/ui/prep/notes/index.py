"""The list at the side of the Notes page: pages, people, leads and the bin, each under a heading that folds."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from referee_screen.model.campaign import Campaign
from referee_screen.model.reference import Reference, ReferenceKind
from referee_screen.model.story.leads import Lead, LeadState
from referee_screen.model.story.pages import Page
from referee_screen.model.story.people import Person
from referee_screen.model.world import Faction
from referee_screen.rules.core.links import as_today
from referee_screen.rules.core.one_by_one import one_by_one
from referee_screen.storage.text_folding import folded
from referee_screen.ui.widgets.basics import STRETCH, Button, bold, column, framed, row, tooltip
from referee_screen.ui.widgets.icons import icon
from referee_screen.ui.widgets.side_list import refilling, side_list
from referee_screen.ui.widgets.slices import Work

PAGES, PEOPLE, LEADS, BIN = "Pages", "People", "Leads", "Bin"
LISTED = (Page, Person, Lead)
MOST_LINES = 400  # under one heading. A search finds the rest.
_KINDS = {PAGES: ReferenceKind.PAGE, PEOPLE: ReferenceKind.PERSON, LEADS: ReferenceKind.LEAD, BIN: ReferenceKind.PAGE}
_LEAD_ORDER = (LeadState.HEARD, LeadState.UNHEARD, LeadState.DONE, LeadState.FAILED, LeadState.WITHDRAWN)


class IndexLine(NamedTuple):
    """One page, person or lead. Lines sort by rank and then by name."""

    rank: int
    folded_name: str
    id: int
    name: str
    aside: str = ""


def _found(campaign: Campaign, words: list[str]) -> Iterator[tuple[str, IndexLine] | None]:
    """Each thing that holds all the words, with the heading that it goes under, and None wherever it can pause."""

    def holds_them(*texts: str) -> bool:
        return not words or all(map(folded(" ".join(texts)).__contains__, words))

    for page in one_by_one(campaign, Page):
        yield None
        if holds_them(page.name, page.text):
            yield BIN if page.binned else PAGES, IndexLine(0, folded(page.name), page.id, page.name)
    if not campaign.rules.people.in_use:
        return
    for one in one_by_one(campaign, Person):
        yield None
        faction, state = campaign.get(Faction, one.faction), "dead" if one.dead else "" if one.met is None else "met"
        texts = one.creature, one.look, one.want, one.secret, one.notes, faction.name if faction else ""
        if holds_them(one.name, state, *texts):
            yield PEOPLE, IndexLine(one.dead, folded(one.name), one.id, one.name, state)
    for lead in one_by_one(campaign, Lead):
        yield None
        state = "open" if lead.is_open else "" if lead.is_live else lead.state_words
        if holds_them(lead.title, lead.text, lead.finding.text, lead.sort, lead.state, state):
            yield LEADS, IndexLine(_LEAD_ORDER.index(lead.state), folded(lead.title), lead.id, lead.title, state)


def _written_on(item: QTreeWidgetItem, line: IndexLine) -> QTreeWidgetItem:
    item.setText(0, " ".join(line.name.split()))
    item.setText(1, line.aside)
    item.setToolTip(0, tooltip(line.name))
    return item


class NotesIndex(QWidget):
    chosen = Signal(object)  # a Reference

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.tree = side_list("Pages, people and leads")
        self.tree.setIndentation(0)
        self.tree.setExpandsOnDoubleClick(False)
        self._lines: dict[str, list[IndexLine]] = {title: [] for title in _KINDS}
        self._headings = {title: QTreeWidgetItem(self.tree, [title]) for title in _KINDS}
        for title, heading in self._headings.items():
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setFont(0, bold())
            heading.setExpanded(title != BIN)
        self._marked: tuple[Reference, str] | None = None  # the thing that is selected, and its name
        self._show_folds()
        self.tree.itemClicked.connect(lambda line: line.setExpanded(not line.isExpanded()))
        self.tree.itemExpanded.connect(self._show_folds)
        self.tree.itemCollapsed.connect(self._show_folds)
        self.tree.itemSelectionChanged.connect(self._chosen)
        self._jump_buttons = {
            title: Button(title, partial(self._jump_to, title), look="chip") for title in (PAGES, PEOPLE, LEADS)
        }
        self._jumps = framed(row(*self._jump_buttons.values(), STRETCH, gap=4))
        self.setLayout(column(self._jumps, self.tree, gap=6))

    def _jump_to(self, title: str) -> None:
        """Folds the other headings away."""
        for other, heading in self._headings.items():
            heading.setExpanded(other == title)
        self.tree.scrollToTop()

    def unfold(self) -> None:
        for heading in self._headings.values():
            heading.setExpanded(True)

    def _show_folds(self) -> None:
        for heading in self._headings.values():
            heading.setIcon(0, icon("chevron-down" if heading.isExpanded() else "chevron-right", "muted"))

    def _chosen(self) -> None:
        for line in self.tree.selectedItems():
            if heading := line.parent():
                title = heading.text(0)
                number = self._lines[title][heading.indexOfChild(line)].id
                self.chosen.emit(Reference(kind=_KINDS[title], id=(number,)))

    @property
    def things(self) -> list[Reference]:
        """What is listed, in order, but for the bin."""
        lines = ((_KINDS[title], line) for title in (PAGES, PEOPLE, LEADS) for line in self._lines[title])
        return [Reference(kind=kind, id=(line.id,)) for kind, line in lines]

    @property
    def is_empty(self) -> bool:
        return not any(self._lines.values())

    def filling(self, search: str, wanted: Reference | None) -> Work:
        """Lists what holds the words of `search`. `wanted` is not left off the end of a long list."""
        found: dict[str, list[IndexLine]] = {title: [] for title in _KINDS}
        for one in _found(self._campaign, folded(search).split()):
            if one:
                found[one[0]].append(one[1])
            yield
        counts = {}
        for title, lines in found.items():
            lines.sort()
            counts[title] = f"{MOST_LINES} of {len(lines):,}" if len(lines) > MOST_LINES else str(len(lines))
            number = wanted.number if wanted and wanted.kind is _KINDS[title] else None
            lines[MOST_LINES:] = [line for line in lines[MOST_LINES:] if line.id == number]
        for at, line in enumerate(found[LEADS]):
            if lead := self._campaign.get(Lead, line.id):
                found[LEADS][at] = line._replace(name=as_today(self._campaign, line.name, lead.mentions))
            yield
        for title, button in self._jump_buttons.items():
            button.setVisible(bool(found[title]))
        self._jumps.setVisible(sum(bool(found[title]) for title in self._jump_buttons) > 1)
        with refilling(self.tree):
            for title, heading in self._headings.items():
                heading.setHidden(not found[title])
                heading.setText(1, counts[title])
                self._fill_heading(title, found[title])

    def lists(self, thing: Reference) -> bool:
        lines = (line for title, kind in _KINDS.items() if kind is thing.kind for line in self._lines[title])
        return any(line.id == thing.number for line in lines)

    def _fill_heading(self, title: str, lines: list[IndexLine]) -> None:
        heading, old, self._lines[title] = self._headings[title], self._lines[title], lines
        if len(lines) == len(old):
            for number, line in enumerate(lines):
                if old[number] != line and (child := heading.child(number)):
                    _written_on(child, line)
        else:  # all at once, since the tree is laid out again after each line that comes or goes
            heading.takeChildren()
            heading.addChildren([_written_on(QTreeWidgetItem(), line) for line in lines])

    def select(self, thing: Reference | None, *, unfold: bool) -> None:
        self.tree.blockSignals(True)
        self.tree.clearSelection()
        for title, heading in self._headings.items():
            numbers = [line.id for line in self._lines[title]]
            is_here = thing and thing.kind is _KINDS[title] and thing.number in numbers
            if thing and is_here and (line := heading.child(numbers.index(thing.number))):
                if unfold:
                    heading.setExpanded(True)
                    self.tree.setCurrentItem(line)
                elif self.tree.currentItem() is not line:  # its line has been made afresh
                    self.tree.setAutoScroll(False)
                    self.tree.setCurrentItem(line)
                    self.tree.setAutoScroll(True)
                was, self._marked = self._marked, (thing, line.text(0))
                # A new name takes a line to another part of the list.
                if unfold or (was and was[0] == thing and was != self._marked and heading.isExpanded()):
                    self.tree.scrollToItem(line)
                line.setSelected(True)
        self.tree.blockSignals(False)
        self._show_folds()
