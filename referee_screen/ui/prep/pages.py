"""The list of Prep's pages. Each is imported and made when first opened, to keep start-up quick."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from referee_screen.ui.core.controller import CampaignController

if TYPE_CHECKING:
    from referee_screen.ui.prep.artifacts_page import ArtifactsPage
    from referee_screen.ui.prep.bestiary.page import BestiaryPage
    from referee_screen.ui.prep.factions.page import FactionsPage
    from referee_screen.ui.prep.journal.page import JournalPage
    from referee_screen.ui.prep.map.page import MapPage
    from referee_screen.ui.prep.notes.page import NotesPage
    from referee_screen.ui.prep.odds.page import OddsPage
    from referee_screen.ui.prep.rules.page import RulesPage
    from referee_screen.ui.prep.tables.page import TablesPage

W = TypeVar("W", bound=QWidget, covariant=True)


@dataclass(frozen=True)
class PrepPage(Generic[W]):
    """One button of Prep's rail, and the way to make the widget behind it."""

    id: str  # of the command that opens it
    title: str
    glyph: str
    tip: str
    load: Callable[[], Callable[[CampaignController], W]]  # imports its class


def _map() -> "type[MapPage]":
    from referee_screen.ui.prep.map.page import MapPage

    return MapPage


def _tables() -> "type[TablesPage]":
    from referee_screen.ui.prep.tables.page import TablesPage

    return TablesPage


def _bestiary() -> "type[BestiaryPage]":
    from referee_screen.ui.prep.bestiary.page import BestiaryPage

    return BestiaryPage


def _artifacts() -> "type[ArtifactsPage]":
    from referee_screen.ui.prep.artifacts_page import ArtifactsPage

    return ArtifactsPage


def _rules() -> "type[RulesPage]":
    from referee_screen.ui.prep.rules.page import RulesPage

    return RulesPage


def _odds() -> "type[OddsPage]":
    from referee_screen.ui.prep.odds.page import OddsPage

    return OddsPage


def _journal() -> "type[JournalPage]":
    from referee_screen.ui.prep.journal.page import JournalPage

    return JournalPage


def _notes() -> "type[NotesPage]":
    from referee_screen.ui.prep.notes.page import NotesPage

    return NotesPage


def _factions() -> "type[FactionsPage]":
    from referee_screen.ui.prep.factions.page import FactionsPage

    return FactionsPage


MAP = PrepPage(
    "prep-map", "Map", "map", "Levels, terrain, structures, factions, cold and heat. Roll a level ahead.", _map
)
TABLES = PrepPage("prep-tables", "Tables", "list", "Edit, import, paste and roll on random tables.", _tables)
BESTIARY = PrepPage(
    "prep-bestiary", "Bestiary", "paw-print", "Creatures and monsters. Paste or drop stat blocks.", _bestiary
)
ARTIFACTS = PrepPage("prep-artifacts", "Artifacts", "cog", "Write an artifact, or have the party find one.", _artifacts)
RULES = PrepPage("prep-rules", "Rules", "gavel", "House rules, and the other rulesets.", _rules)
ODDS = PrepPage("prep-odds", "Odds", "dices", "Exact odds, careers, and a forecast of the expedition.", _odds)
JOURNAL = PrepPage("prep-journal", "Journal", "book-open", "Game sessions, recaps and reports.", _journal)
NOTES = PrepPage("prep-notes", "Notes", "pencil", "Your own pages, and people, rumours and other leads.", _notes)
FACTIONS = PrepPage("prep-factions", "Factions", "flag", "Goals, rivals, land and news. Pass a month.", _factions)

ALL: tuple[PrepPage[QWidget], ...] = (MAP, TABLES, BESTIARY, ARTIFACTS, RULES, ODDS, JOURNAL, NOTES, FACTIONS)
