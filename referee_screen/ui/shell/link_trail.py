"""Following links round the window, and the way back through them."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from PySide6.QtWidgets import QWidget

from referee_screen.hexes.grid import CENTRE
from referee_screen.model.reference import Reference, ReferenceKind, to_hex
from referee_screen.model.story.leads import Lead
from referee_screen.model.things.item import Item
from referee_screen.model.world import Level
from referee_screen.rules.core.references import exists
from referee_screen.rules.text.glances import BROKEN
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.play.panels.party.character_menu import open_sheet
from referee_screen.ui.play.workspace import PlayWorkspace
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.pages import PrepPage, W
from referee_screen.ui.widgets.popover import close_popovers

if TYPE_CHECKING:
    from referee_screen.ui.prep.workspace import PrepWorkspace

LONGEST_TRAIL = 100


@runtime_checkable
class HasBookmark(Protocol):
    """A page of Prep on which something is selected."""

    def bookmark(self) -> Callable[[], object]:
        """A function that shows again what is shown now."""


class Navigable(Protocol):
    """What the trail needs of the two workspaces."""

    controller: CampaignController
    play: PlayWorkspace
    prep: "PrepWorkspace | None"

    @property
    def in_prep(self) -> bool: ...

    def show_play(self) -> None: ...

    def open_page(self, page: PrepPage[W], then: Callable[[W], object] | None = None) -> None: ...


class LinkTrail:
    def __init__(self, workspaces: Navigable) -> None:
        self._workspaces, self._controller = workspaces, workspaces.controller
        self._ways_back: deque[Callable[[], object]] = deque(maxlen=LONGEST_TRAIL)

    def can_go_back(self) -> bool:
        return bool(self._ways_back)

    def go_back(self) -> None:
        self._ways_back.pop()()

    def open_link(self, to: Reference) -> None:
        campaign, workspaces = self._controller.campaign, self._workspaces
        if not exists(campaign, to):
            self._controller.notify(Notice(BROKEN))
            return
        close_popovers(workspaces.play.window())  # a link may be on a character's sheet
        match to.kind:
            case ReferenceKind.ITEM:
                if place := campaign.one(Item, to.number).place:
                    self.open_link(place)
            case ReferenceKind.TOWN:
                self.open_link(to_hex(1, CENTRE))  # at the top of the borehole
            case ReferenceKind.LEAD if not workspaces.in_prep:
                from referee_screen.ui.play.leads.lead_card import LeadCard

                LeadCard(self._controller, workspaces.play.window(), campaign.one(Lead, to.number))
            case ReferenceKind.FACTION if not workspaces.in_prep and campaign.rules.factions.in_use:
                from referee_screen.ui.play.leads.standing_card import StandingCard

                StandingCard(self._controller, workspaces.play.window(), only=to.number)
            case _ if to.is_on_the_map and not workspaces.in_prep:
                self._remember()
                workspaces.play.show_place(to)
            case _:
                self.edit(to)

    def edit(self, to: Reference) -> None:
        """Opens the page of Prep, or the sheet, on which the thing is edited."""
        if to.kind is ReferenceKind.CHARACTER:  # a sheet opens over whatever is there
            open_sheet(self._controller, to.number, self._workspaces.play.window())
            return
        self._remember()
        open_page = self._workspaces.open_page
        match to.kind:
            case ReferenceKind.HEX | ReferenceKind.SIDE:
                open_page(pages.MAP, lambda page: page.show_hex(*to.hex_key))
            case ReferenceKind.STRUCTURE | ReferenceKind.ROOM:
                room = to.number if to.kind is ReferenceKind.ROOM else 0
                open_page(pages.MAP, lambda page: page.show_structure(*to.structure_key, room))
            case ReferenceKind.TABLE:
                open_page(pages.TABLES, lambda page: page.show_table(to.name))
            case ReferenceKind.CREATURE:
                open_page(pages.BESTIARY, lambda page: page.show_creature(to.name))
            case ReferenceKind.ARTIFACT:
                open_page(pages.ARTIFACTS, lambda page: page.show_artifact(to.number))
            case ReferenceKind.PERSON | ReferenceKind.LEAD | ReferenceKind.PAGE:
                open_page(pages.NOTES, lambda page: page.show_thing(to))
            case ReferenceKind.FACTION:
                open_page(pages.FACTIONS, lambda page: page.show_faction(to.number))

    def show_land(self, faction: int) -> None:
        self._remember()
        self._workspaces.open_page(pages.MAP, lambda page: page.show_land(faction))

    def _remember(self) -> None:
        workspaces, selection = self._workspaces, self._controller.selection
        page = workspaces.prep.current if workspaces.prep and workspaces.in_prep else None
        shown: QWidget = workspaces.prep.widget_of(page) if workspaces.prep and page else workspaces.play
        show_again = shown.bookmark() if isinstance(shown, HasBookmark) else None

        def return_to_selection(_: QWidget) -> None:
            if page and self._controller.campaign.get(Level, selection[0]):
                self._controller.select(*selection)
            if show_again:
                show_again()

        def way_back() -> None:
            if page:
                workspaces.open_page(page, return_to_selection)
            else:
                workspaces.show_play()
                return_to_selection(shown)

        self._ways_back.append(way_back)
