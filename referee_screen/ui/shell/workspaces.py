"""An open campaign: the bar along the top, and under it the Table or Prep."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from referee_screen.model.ruleset import Ruleset
from referee_screen.ui.core.command import PREP, TABLE, Command, Commands
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.core.settings import MapView, Settings
from referee_screen.ui.play.commands.time import history_commands
from referee_screen.ui.play.panels.character_menu import open_sheet
from referee_screen.ui.play.workspace import PlayWorkspace
from referee_screen.ui.players.commands import PlayersCommands
from referee_screen.ui.players.players_screen import PlayersScreen
from referee_screen.ui.prep.workspace import PAGES, PrepWorkspace
from referee_screen.ui.shell.toolbar import Toolbar
from referee_screen.ui.widgets.basics import column
from referee_screen.ui.widgets.inline_edit import InlineEdit

_ALSO = {"resources": ". Turn hunger and starving on or off.", "hunger": ". Hungry, Starving and Dying."}


class Workspaces(QWidget):
    def __init__(
        self, controller: CampaignController, settings: Settings, window: QWidget, window_commands: Iterable[Command]
    ) -> None:
        super().__init__()
        self.controller, self._settings = controller, settings
        self.prep: PrepWorkspace | None = None
        self._called_away = False  # from Prep, by a question
        self.players = PlayersScreen(controller, settings, self)
        self.commands = Commands(window, history_commands(controller, window, self.finish_typing), settings.keys)
        own = list(self._own_commands())
        self.commands.add(
            (
                *(one for one in own if one.menu != "Campaign"),
                *PlayersCommands(controller, self.players, self).commands(),
            )
        )
        self.table = PlayWorkspace(controller, settings, window, self.commands, self.players)
        *opening, quitting = sorted(window_commands, key=lambda one: one.id == "quit")
        self.commands.add((*opening, *(one for one in own if one.menu == "Campaign"), quitting))
        self.bar = Toolbar(controller, self.commands, self.players)
        self._stack = QStackedLayout()
        self._stack.addWidget(self.table)
        layout = column(self.bar, self._stack, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table.centre)
        controller.on_selecting(self.commands.refresh)
        for signal in (controller.changed, self.players.moved):
            signal.connect(self.commands.refresh)
        controller.wanted.connect(self._show)
        self.table.now.needs_answer.connect(self._ask_at_the_table)
        controller.changed.connect(self._return_to_prep)

    @property
    def in_prep(self) -> bool:
        return self.commands.where != TABLE

    def show_table(self) -> None:
        self._called_away = False
        if self.in_prep:
            self._turn_to_the_table()
            self.controller.select(*self.controller.campaign.here.key)
            self.table.map.keep_party_in_view()
        self.players.hold_still(False)

    def _turn_to_the_table(self) -> None:
        self._turn_to(self.table, TABLE)
        self.setFocusProxy(self.table.centre)
        self.setFocus()

    def _ask_at_the_table(self) -> None:
        """The players' screen goes on holding still. A question that undo has brought back can wait."""
        if self.in_prep and not self.controller.engine.redo_name:
            self._called_away = True
            self._turn_to_the_table()

    def _return_to_prep(self) -> None:
        if self._called_away and self.controller.campaign.question is None:
            self.show_prep()

    def show_prep(self, page: str = "") -> Any:
        """Gives the page."""
        if self.prep is None:
            self.prep = PrepWorkspace(self.controller, self._settings, self.commands)
            self._stack.addWidget(self.prep)
        self._called_away = False
        self.finish_typing()
        self.players.hold_still(True)
        shown = self.prep.show_page(page or self.prep.page_name)
        self._turn_to(self.prep, f"{PREP}/{self.prep.page_name}")
        self.setFocusProxy(self.prep)
        self.setFocus()
        return shown

    def _turn_to(self, workspace: QWidget, where: str) -> None:
        self.finish_typing()
        self.controller.notify(None)
        self.table.show_floating_docks(where == TABLE)
        self._stack.setCurrentWidget(workspace)
        self.commands.where = where
        self.commands.refresh()
        self.bar.show_workspace(in_prep=self.in_prep)

    def _show(self, kind: str, key: Any) -> None:
        match kind:
            case "hex":
                self.show_prep("Map").show_hex(*key)
            case "pointer":
                self.commands.run("players-point")
            case "structure":
                self.show_prep("Map").show_structure(*key)
            case "table":
                self.show_prep("Tables").show_table(key)
            case "creature":
                self.show_prep("Bestiary").show_creature(key)
            case "artifact":
                self.show_prep("Artifacts").show_artifact(key)
            case "rules":
                self.show_prep("Rules").show_section(key)
            case "character":
                open_sheet(self.controller, key, self.window())

    def _export(self, **what: Any) -> None:
        from referee_screen.ui.exporting.dialog import ExportDialog

        self.finish_typing()
        ExportDialog(self.controller, self, **what).show()

    def _export_what_is_shown(self) -> None:
        structure = self.controller.campaign.structure
        if self.in_prep and self.prep:
            self._export(**self.prep.to_export())
        else:
            self._export(**({"structure": structure.key} if structure else {}))

    def _own_commands(self) -> Iterator[Command]:
        yield Command("table", "Table", "View", self.show_table, ("F5",), "For play.", checked=lambda: not self.in_prep)
        tip = "The map tools, tables, rules and odds. The players’ screen holds still meanwhile."
        yield Command("prep", "Prep", "View", self.show_prep, ("F6",), tip, checked=lambda: self.in_prep)
        for number, page in enumerate(PAGES, 1):
            yield Command(
                f"prep-{page.lower()}",
                page,
                "View/In Prep",
                partial(self.show_prep, page),
                (f"Ctrl+{number}",),
                PAGES[page][-1],
            )
        for name, field in Ruleset.model_fields.items():
            if options := getattr(field.annotation, "model_fields", None):
                tip = "; ".join(one.title or "" for one in options.values()) + _ALSO.get(name, "")
                yield Command(
                    f"rules-{name}",
                    field.title or name,
                    "Edit/House rules",
                    partial(self._show, "rules", name),
                    tip=tip,
                )
        tip = "The journal, notes, hexes, structures, characters, creatures and tables."
        yield Command(
            "search", "Search everything…", "Edit", lambda: self.show_prep("Journal").focus_search(), ("Ctrl+F",), tip
        )
        yield Command("export", "Export a map…", "Campaign", self._export_what_is_shown, ("Ctrl+E",), starts_group=True)
        yield Command(
            "gazetteer", "The gazetteer, to print…", "Campaign", partial(self._export, gazetteer=True), ("Ctrl+P",)
        )
        yield Command("retry-saving", "Try saving again", "", self.controller.engine.retry_saving)
        yield Command("dismiss", "Dismiss a refusal", "", partial(self.controller.notify, None), ("Esc",), where=TABLE)

    def restyle(self) -> None:
        self.table.restyle()
        if self.prep:
            self.prep.restyle()

    def finish_typing(self) -> None:
        self.table.finish_typing()
        if self.prep:
            self.prep.finish_typing()
        for value in self.findChildren(InlineEdit):
            value.commit()

    def remember(self) -> MapView:
        if self.prep:
            self.prep.remember()
        return self.table.remember()
