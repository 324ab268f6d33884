"""An open campaign in the window: the toolbar, and under it the play workspace or Prep."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QStackedLayout, QWidget

from referee_screen.hexes.grid import Place
from referee_screen.rules.up_to_date import is_behind
from referee_screen.ui.core.command import EXPORT, IMPORT, Command, Commands, Only, Scope
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.settings import MapView, Settings
from referee_screen.ui.core.waiting.worker import import_while_painting
from referee_screen.ui.play.commands.time import history_commands
from referee_screen.ui.play.docks import DockName
from referee_screen.ui.play.workspace import PlayWorkspace
from referee_screen.ui.players.controls.commands import PlayersCommands
from referee_screen.ui.players.players_screen import PlayersScreen
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.pages import PrepPage, W
from referee_screen.ui.prep.rules import outline
from referee_screen.ui.shell.dungeon_drops import DungeonDrops
from referee_screen.ui.shell.link_trail import LinkTrail
from referee_screen.ui.shell.toolbar import Toolbar
from referee_screen.ui.widgets.basics import column
from referee_screen.ui.widgets.file_dialogs import choose_pack
from referee_screen.ui.widgets.inline_edit import InlineEdit
from referee_screen.ui.widgets.popover import close_popovers
from referee_screen.ui.widgets.slices import Slices
from referee_screen.ui.widgets.typing_guard import TypingGuard
from referee_screen.ui.widgets.unfinished import UnfinishedForms

if TYPE_CHECKING:
    from referee_screen.ui.prep.workspace import PrepWorkspace

_DROPPED = (
    "The keyboard is not in a text field, so those letters were ignored. Click a field, or press Esc for the keys."
)


class Workspaces(QWidget):
    parsed = Signal()  # every record of the campaign is now in memory

    def __init__(
        self,
        controller: CampaignController,
        settings: Settings,
        window: QMainWindow,
        window_commands: Iterable[Command],
    ) -> None:
        super().__init__()
        self.controller, self._settings = controller, settings
        self.prep: PrepWorkspace | None = None
        self._called_away = False  # from Prep, by a question
        self._guard = TypingGuard(self, self._panels_in_order)
        self._guard.dropped.connect(lambda: controller.notify(controller.notice or Notice(_DROPPED)))
        self.unfinished = UnfinishedForms(window, settings.unfinished.get(str(controller.engine.path), {}))
        self.unfinished.changed.connect(self._save_unfinished)
        self.players = PlayersScreen(controller, settings, self)
        self.commands = Commands(window, history_commands(controller, window, self.finish_typing), settings)
        self.commands.search_campaign = self._search
        self.trail = LinkTrail(self)
        self.drops = DungeonDrops(
            controller, self, self.commands, self._being_keyed, self.show_play, self.finish_typing
        )
        own = list(self._own_commands())
        # A menu lists its commands in the order in which they are added.
        self.commands.add(one for one in own if not one.menu.startswith("Campaign"))
        self.commands.add(PlayersCommands(controller, self.players, self).commands())
        self.play = PlayWorkspace(controller, settings, window, self.commands, self.players)
        *opening, quitting = sorted(window_commands, key=lambda one: one.id == "quit")
        self.commands.add((*opening, *(one for one in own if one.menu.startswith("Campaign")), quitting))
        self.bar = Toolbar(controller, self.commands, self.players)
        self._stack = QStackedLayout()
        layout = column(self.bar, self._stack, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._stack.addWidget(self.play)  # only now, as a stack with no parent would show it as a window of its own
        self.setFocusProxy(self.play.centre)
        controller.on_selecting(self.commands.refresh)
        for signal in (controller.changed, self.players.moved):
            signal.connect(self.commands.refresh)
        controller.edit_requested.connect(self.trail.edit)
        controller.land_requested.connect(self.trail.show_land)
        controller.link_opened.connect(self.trail.open_link)
        for followed in (controller.edit_requested, controller.land_requested, controller.link_opened):
            followed.connect(self.commands.refresh)  # for Back
        controller.pointer_requested.connect(partial(self.commands.run, "players-point"))
        self.play.now.needs_answer.connect(self._show_question)
        controller.changed.connect(self._return_to_prep)
        Slices(self).run(controller.campaign.parse_the_rest(), self.parsed.emit)

    @property
    def in_prep(self) -> bool:
        return self.commands.scope is not Scope.PLAY

    def show_play(self) -> None:
        self._called_away = False
        if self.in_prep:
            self._leave_page()
            self._switch_to(self.play, Scope.PLAY, focus=self.play.centre)
            self.controller.select(*self.controller.campaign.here.key)
            self.play.map.keep_party_in_view()
        self.players.hold_still(False)

    def show_as_at_opening(self) -> None:
        self.show_play()
        self.controller.notify(None)
        self.controller.select(*self.controller.campaign.here.key)
        self.play.centre.look_at(self.play.centre.called_for)
        self.play.now.verticalScrollBar().setValue(0)
        if self.controller.campaign.structure:
            self.play.docks[DockName.HEX].raise_()

    def _show_question(self) -> None:
        """Leaves Prep until Now has its answer. The players' screen stays frozen meanwhile."""
        # A question that undo has brought back can wait.
        if self.in_prep and not self.controller.engine.redo_name:
            self._leave_page()
            self._called_away = True
            self._switch_to(self.play, Scope.PLAY, focus=self.play.centre)

    def _return_to_prep(self) -> None:
        if self._called_away and self.controller.campaign.question is None:
            self.show_prep()

    def show_prep(self) -> None:
        self.open_page(self.prep.current if self.prep else pages.MAP)

    def show_page(self, page: PrepPage[W]) -> W:
        """Opens a page of Prep, waits until it is built, and returns its widget."""
        self.open_page(page)
        assert self.prep
        self.prep.finish_opening()
        return self.prep.widget_of(page)

    def open_page(self, page: PrepPage[W], then: Callable[[W], object] | None = None) -> None:
        """Switches to one page of Prep. `then` is given its widget, which may take a few frames to build."""
        if self.prep is None:
            from referee_screen.ui.prep.workspace import PrepWorkspace

            self.prep = PrepWorkspace(self.controller, self._settings, self.commands)
            self._stack.addWidget(self.prep)
        self._called_away = False
        self._leave_page()
        self.players.hold_still(True)
        prep = self.prep
        prep.open_page(page, to_select=then is not None)
        self._switch_to(prep, prep.scope, focus=prep)
        if then:
            prep.when_open(lambda: then(prep.widget_of(page)))

    def _leave_page(self) -> None:
        self.controller.notify(None)  # first, so that a refusal of what is half typed is still seen
        self.finish_typing()

    def _switch_to(self, workspace: QWidget, scope: Scope, *, focus: QWidget) -> None:
        self.play.show_floating_docks(scope is Scope.PLAY)
        self._stack.setCurrentWidget(workspace)
        self.commands.scope = scope
        self.commands.refresh()
        self.bar.show_workspace(in_prep=self.in_prep)
        self.setFocusProxy(focus)
        self.setFocus()

    def _show_rules(self, section: str) -> None:
        self.open_page(pages.RULES, lambda page: page.show_section(section))

    def _bring_up_to_date(self) -> None:
        from referee_screen.content.up_to_date import bringing_up_to_date

        engine, words = self.controller.engine, "Bringing it up to date"
        self.controller.attempt(lambda: engine.do(bringing_up_to_date(engine.campaign), words))

    def _search(self, words: str = "") -> None:
        self.open_page(pages.JOURNAL, lambda page: page.focus_search(words))

    def _export(self, **what: Any) -> None:
        import_while_painting("referee_screen.ui.exporting.dialog")
        from referee_screen.ui.exporting.dialog import ExportDialog

        self.finish_typing()
        ExportDialog(self.controller, self, **what).show()

    def _export_vault(self, *, for_players: bool) -> None:
        import_while_painting("referee_screen.ui.shell.vaults")
        from referee_screen.ui.shell.vaults import export_vault

        self.finish_typing()
        export_vault(self.controller, self, for_players=for_players)

    def _import_notes(self) -> None:
        import_while_painting("referee_screen.ui.shell.vaults")
        from referee_screen.ui.shell.vaults import import_notes

        self.finish_typing()
        import_notes(self.controller, self)

    def add_pack(self, path: Path | None = None) -> None:
        """Shows the preview of a pack, which is asked for if none is given."""
        import_while_painting("referee_screen.ui.shell.packs.add_dialog")
        from referee_screen.ui.shell.packs.add_dialog import show_preview

        self.finish_typing()
        if path := path or choose_pack(self, "Add a pack"):
            show_preview(self.controller, self, path)

    def _being_keyed(self) -> tuple[int, Place, int, int] | None:
        if self.commands.scope is not Scope.MAP_EDITOR or not self.prep:
            return None
        page = self.prep.widget_of(pages.MAP)
        return (*page.keying.inside.key, page.keying.inside.floor) if page.is_keying else None

    def _make_pack(self) -> None:
        import_while_painting("referee_screen.ui.shell.packs.make_dialog")
        from referee_screen.ui.shell.packs.make_dialog import show_make_dialog

        self.finish_typing()
        show_make_dialog(self.controller, self)

    def _import_creatures(self) -> None:
        self.show_page(pages.BESTIARY).transfer.open_import()

    def _export_bestiary(self, suffix: str) -> None:
        self.show_page(pages.BESTIARY).transfer.export_all(suffix)

    def _export_what_is_shown(self, *, to_print: bool = False) -> None:
        structure = self.controller.campaign.structure
        if self.in_prep and self.prep:
            self._export(to_print=to_print, **self.prep.to_export())
        else:
            self._export(to_print=to_print, **({"structure": structure.key} if structure else {}))

    def _own_commands(self) -> Iterator[Command]:
        yield Command("table", "Table", "View", self.show_play, ("F5",), "For play.", checked=lambda: not self.in_prep)
        tip = "The map tools, tables, rules and odds. The players’ screen holds still meanwhile."
        yield Command("prep", "Prep", "View", self.show_prep, ("F6",), tip, checked=lambda: self.in_prep)
        can_go_back = Only("after you have followed a link", self.trail.can_go_back)
        tip = "Return to where you were before you followed a link."
        yield Command("back", "Back", "View", self.trail.go_back, ("Alt+Left",), tip, enabled=can_go_back)
        for number, page in enumerate(pages.ALL, 1):
            show = partial(self.open_page, page)
            yield Command(page.id, page.title, "View/In Prep", show, (f"Ctrl+{number}",), page.tip)
        groups = {section: f"/{group}" for group, sections in outline.GROUPS.items() for section in sections}
        for section in outline.SECTIONS.values():
            show_rules = partial(self._show_rules, section.id)
            menu = f"Edit/House rules{groups.get(section.id, '')}"
            yield Command(f"rules-{section.id}", section.title, menu, show_rules, tip=section.contents)
        tip = "The journal, notes, pages, people, leads, news, hexes, structures, characters, creatures and tables."
        yield Command("search", "Search everything…", "Edit", self._search, ("Ctrl+F",), tip)
        yield Command("export", "Export a map…", EXPORT, self._export_what_is_shown, ("Ctrl+E",))
        yield Command(
            "gazetteer", "The gazetteer, to print…", EXPORT, partial(self._export, gazetteer=True), ("Ctrl+P",)
        )
        tip = "The map or the floor plan, on paper: on one page, tiled over several, or with its key."
        yield Command("print", "Print…", "Campaign", partial(self._export_what_is_shown, to_print=True), tip=tip)
        tip = "A folder of linked Markdown notes on everything, secrets too."
        export = partial(self._export_vault, for_players=False)
        yield Command("export-vault", "Export your Obsidian vault…", EXPORT, export, tip=tip)
        tip = "A folder of linked Markdown notes on only what they saw or were told."
        export = partial(self._export_vault, for_players=True)
        yield Command("export-players-vault", "Export the players’ Obsidian vault…", EXPORT, export, tip=tip)
        tip = "Each note, as from an Obsidian vault, becomes a page with its links."
        yield Command("import-notes", "Import a folder of Markdown…", IMPORT, self._import_notes, tip=tip)
        tip = "Import a setting from a zip: rules, tables, creatures, dungeons and more. You see what is in it first."
        yield Command("add-pack", "Add a pack…", IMPORT, self.add_pack, tip=tip)
        tip = "Export your setting as one zip, to share or for your next campaign."
        yield Command("make-pack", "Make a pack…", EXPORT, self._make_pack, tip=tip)
        yield from self.drops.commands()
        tip = "Paste or drop stat blocks of monsters: text, Markdown, Fantasy Statblocks, Foundry or a spreadsheet."
        yield Command("import-creatures", "Import creatures…", IMPORT, self._import_creatures, tip=tip)
        for suffix, kind in ((".md", "Markdown"), (".csv", "CSV")):
            export, tip = partial(self._export_bestiary, suffix), "Every monster’s stat block, to edit or to share."
            yield Command(f"export-bestiary-{suffix[1:]}", f"Export the bestiary as {kind}…", EXPORT, export, tip=tip)
        yield Command(
            "up-to-date",
            "Bring up to date",
            "Campaign",
            self._bring_up_to_date,
            tip="Play by today’s rules and tables. What you wrote, and what the party has seen, stays.",
            shown=lambda: is_behind(self.controller.campaign),
        )
        yield Command("retry-saving", "Try saving again", "", self.controller.engine.retry_saving)
        yield Command(
            "dismiss", "Dismiss a refusal", "", partial(self.controller.notify, None), ("Esc",), scope=Scope.PLAY
        )

    def restyle(self) -> None:
        self.play.restyle()
        if self.prep:
            self.prep.restyle()

    def finish_typing(self) -> None:
        """Saves or keeps whatever is half typed, in any field or popover."""
        close_popovers(self.window())
        self.play.finish_typing()
        if self.prep:
            self.prep.finish_typing()
        for value in self.findChildren(InlineEdit):
            value.commit()

    def _panels_in_order(self) -> list[QWidget]:
        return self.play.panels_in_order() if self.isVisible() else []  # until then there may be no Table

    def _save_unfinished(self) -> None:
        self._settings.unfinished[str(self.controller.engine.path)] = self.unfinished.answers
        self._settings.unfinished = {path: forms for path, forms in self._settings.unfinished.items() if forms}
        self._settings.save()

    def shut_down(self) -> None:
        """Stops whatever could still reach the campaign between its closing and the deletion of these widgets."""
        for timer in self.findChildren(QTimer):
            timer.stop()
        self._guard.close()
        if self.unfinished.answers:
            self._save_unfinished()  # under its present path, since it may have been saved elsewhere
        self.unfinished.setParent(self)

    def save_view(self) -> MapView:
        if self.prep:
            self.prep.save_view()
        return self.play.save_view()
