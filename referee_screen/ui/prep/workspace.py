"""Prep: a rail of pages, each made when it is first wanted."""

from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedLayout

from referee_screen.ui.core.command import PREP, Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.settings import Settings, packed, unpacked
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import STRETCH, Button, Glyph, column, framed, label, row, set_look

# Each page's icon, module, class and purpose.
PAGES = {
    "Map": (
        "map",
        "prep.map.page",
        "MapPage",
        "Levels, terrain, structures, factions, cold and heat. Roll a level ahead.",
    ),
    "Tables": ("list", "prep.tables.page", "TablesPage", "Edit, import, paste and roll on random tables."),
    "Bestiary": ("paw-print", "prep.bestiary_page", "BestiaryPage", "Creatures and monsters."),
    "Artifacts": ("cog", "prep.artifacts_page", "ArtifactsPage", "Write an artifact, or have the party find one."),
    "Rules": ("gavel", "prep.rules.page", "RulesPage", "House rules, and the other rulesets."),
    "Odds": ("dices", "prep.odds.page", "OddsPage", "Exact odds, careers, and a forecast of the expedition."),
    "Journal": ("book-open", "prep.journal.page", "JournalPage", "Game sessions, recaps and reports."),
}
_LAYOUT = "prep"


class PrepWorkspace(QFrame):
    def __init__(self, controller: CampaignController, settings: Settings, commands: Commands) -> None:
        super().__init__()
        self._controller, self._settings, self._commands = controller, settings, commands
        self.pages: dict[str, Any] = {}
        self.page_name = next(iter(PAGES))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.rail = {
            name: commands.button(f"prep-{name.lower()}", name, glyph=PAGES[name][0], look="rail") for name in PAGES
        }
        self.notice = label(wrap=True)
        self._anyway = Button("Do it anyway", self._do_anyway)
        line = row(
            Glyph("triangle-alert", "danger"),
            self.notice,
            self._anyway,
            Button("Dismiss", partial(controller.notify, None), look="flat"),
        )
        line.setStretch(1, 1)
        self._banner = framed(line, "banner", (theme.MARGIN, 4))
        self._stack = QStackedLayout()
        pages = column(self._stack, self._banner, gap=0)
        pages.setStretch(0, 1)
        layout = row(framed(column(*self.rail.values(), STRETCH, gap=2), "bar", (6, 4)), pages, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        controller.noticed.connect(self._show_notice)
        self._show_notice()

    def show_page(self, name: str) -> Any:
        if name not in self.pages:
            _, module, kind, _ = PAGES[name]
            page = self.pages[name] = getattr(import_module(f"referee_screen.ui.{module}"), kind)(self._controller)
            self._stack.addWidget(page)
            if name == "Map":
                from referee_screen.ui.prep.map.commands import MapCommands

                page.restoreState(unpacked(self._settings.layouts.get(_LAYOUT, "")))
                self._commands.add(replace(command, where=f"{PREP}/{name}") for command in MapCommands(page).all())
            if name == "Journal":
                page.wanted.connect(self._controller.wanted)
        self.page_name = name
        self._stack.setCurrentWidget(self.pages[name])
        self.setFocusProxy(self.pages[name])
        for other, button in self.rail.items():
            set_look(button, "chosen", "yes" * (other == name))
        return self.pages[name]

    def _show_notice(self) -> None:
        notice = self._controller.notice
        self.notice.setText(notice.text if notice else "")
        self._anyway.setVisible(bool(notice and notice.anyway))
        self._banner.setVisible(notice is not None)

    def _do_anyway(self) -> None:
        if self._controller.notice and self._controller.notice.anyway:
            self._controller.do(self._controller.notice.anyway)

    def _each(self, method: str) -> None:
        for page in self.pages.values():
            if hasattr(page, method):
                getattr(page, method)()

    def to_export(self) -> dict[str, Any]:
        """The selection or the floor plan on the map page."""
        return dict(self.pages["Map"].to_export()) if self.page_name == "Map" else {}

    def restyle(self) -> None:
        self._each("restyle")

    def finish_typing(self) -> None:
        self._each("finish_typing")

    def remember(self) -> None:
        if "Map" in self.pages:
            self._settings.layouts[_LAYOUT] = packed(self.pages["Map"].saveState())
