"""The dialog that imports a dungeon, with a preview of its plan, its rooms, its warnings and where it goes."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QBoxLayout,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from referee_screen.common.errors import Problem
from referee_screen.common.formatting import capitalised, counted, listed
from referee_screen.drawing.base.style import STYLES
from referee_screen.engine.dungeons import import_dungeon
from referee_screen.importers.dungeons.found import FoundDungeon
from referee_screen.importers.dungeons.read import FORMS, as_one_dungeon, load, read_dungeon
from referee_screen.importers.kinds import ImportKind
from referee_screen.importers.parsing.source import Source
from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.table import Table
from referee_screen.model.world import Room, Structure
from referee_screen.rules.dungeons.destinations import ImportDestination, Joining, destinations
from referee_screen.rules.dungeons.drop_target import DropTarget
from referee_screen.rules.dungeons.dungeon_file import DungeonFile
from referee_screen.rules.dungeons.importing import DungeonPreview, ImportDungeon, preview_import
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structures import site_at
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world.sites import UNNAMED_PLACE
from referee_screen.scenes.floor import referee_floor
from referee_screen.ui.canvas.floor_canvas import FloorCanvas
from referee_screen.ui.core.controller import CampaignController, Notice
from referee_screen.ui.core.links.markdown_field import render_markdown
from referee_screen.ui.core.waiting.worker import run_stoppable
from referee_screen.ui.fields.selection_fields import Dropdown, TickBox
from referee_screen.ui.fields.table_rows.view import Header
from referee_screen.ui.importing.dialog import ImportDialog, Load
from referee_screen.ui.widgets import theme
from referee_screen.ui.widgets.basics import (
    Button,
    ElidedLabel,
    bold,
    column,
    framed,
    label,
    row,
    say,
    small_heading,
    tooltip,
)

_ABOUT = (
    f"{FORMS}. A plan, its key and a picture for the players can be dropped together. You see it before it is added."
)
_LONGEST_SHOWN = 30_000  # characters of a story or a room; a whole book would be slow to lay out
_NO_ROOMS = "A picture has no rooms yet. Fit its grid and outline them in Prep, or reveal it with the brush in play."


class DungeonImport(ImportDialog):
    kind = ImportKind.DUNGEON
    imported = Signal(object, bool)
    """Emitted after an import, with the structure's key, and whether the party has gone in."""

    def __init__(self, controller: CampaignController, parent: QWidget | None = None) -> None:
        preview = QWidget()
        super().__init__(controller, parent, "Import a dungeon", _ABOUT, preview)
        self.resize(1120, 680)
        self.target = DropTarget(*controller.campaign.here.key, controller.campaign.party.inside, is_chosen=False)
        self._found: list[FoundDungeon] = []
        self._files: tuple[DungeonFile, ...] = ()
        self._pictures: dict[str, bytes] = {}
        self._rooms: list[Room] = []
        self._changes = ""  # what the import would do, in a sentence
        self._feet: int | None = None  # if the referee has said
        self.where: Dropdown[ImportDestination] = Dropdown("Import it as")
        self.where.widest_popup = 700
        self.where.activated.connect(lambda: self._show_outcome())
        self.name = QLineEdit(maxLength=120)
        self.name.setAccessibleName("Name")
        self.name_shown = TickBox("The players see it", f"Otherwise it is “{UNNAMED_PLACE}” to them.")
        self.name_shown.toggled.connect(self._show_players_name)
        self.name.textChanged.connect(self._show_players_name)
        self.players_name = ElidedLabel(tone="muted")
        self._naming = framed(row(label("Name", tone="muted"), self.name, self.name_shown))
        self.feet = Dropdown("A square is", (("5 feet", 5), ("10 feet", 10)), compact=False)
        self.feet.activated.connect(self._choose_feet)
        self._scale = framed(row(label("A square is", tone="muted"), self.feet))
        self.summary = label(font=bold(), wrap=True)
        self.plan = FloorCanvas()
        self.plan.room_clicked.connect(self._pick_room)
        self.tree = _tree()
        self.tree.currentItemChanged.connect(self._show_current)
        self.details, self.warnings = QTextEdit(readOnly=True), QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("The room’s key")
        self.details.document().setIndentWidth(20)
        self.warnings.setAccessibleName("Warnings")
        self._warnings_title = small_heading("")
        self._words = column(self.tree, column(self.details, self._warnings_title, self.warnings, gap=4))
        self.go_in = Button("Import and go in", partial(self._import, going_in=True))
        self.go_in.hide()
        self.foot.insertWidget(self.foot.count() - 1, self.go_in)
        self.setTabOrder(self.cancel, self.go_in)
        self._lay_out(preview)
        controller.changed.connect(self._follow_the_campaign)

    def _lay_out(self, preview: QWidget) -> None:
        choices = row(label("Import it as", tone="muted"), self.where, self._naming, self._scale, gap=12)
        choices.setStretchFactor(self.where, 1)
        choices.setStretchFactor(self._naming, 1)
        self._words.setStretch(0, 1)
        self._words.setStretch(1, 1)
        body = row(self.plan, self._words, gap=12)
        body.setStretch(0, 6)
        body.setStretch(1, 5)
        layout = column(choices, self.summary, self.players_name, body)
        layout.setStretchFactor(body, 1)
        preview.setLayout(layout)

    def load_of(self, path: Path) -> Load:
        return partial(load, path)

    def reader(self) -> Callable[[Source], Sequence[FoundDungeon]]:
        self._files = ()
        self.go_in.hide()
        campaign = self.controller.campaign
        # Play goes on meanwhile, so the thread has its own copy of what a key is read with.
        copy = Campaign([campaign.rules, *campaign.keyed(Creature).values(), *campaign.keyed(Table).values()])
        return lambda source: [read_dungeon(source, copy)]

    def preview(self, found: list[FoundDungeon]) -> None:
        try:
            self._files = as_one_dungeon(found)
        except Problem as problem:
            self.refuse(str(problem))
            return
        self._found, self._feet = found, None
        self._pictures = {digest: picture for one in found for digest, picture in one.pictures.items()}
        self.name.clear()
        self.name_shown.setChecked(any(one.name for one in found))
        self.where.offer(())
        self._offer_destinations(self.problem.text(), slowly=True)

    def _follow_the_campaign(self) -> None:
        if self._files and self.isVisible():
            self._offer_destinations()

    def _offer_destinations(self, unread: str = "", *, slowly: bool = False) -> None:
        self.where.offer((one.words, one) for one in destinations(self.controller.campaign, self._files, self.target))
        self._show_outcome(slowly=slowly)
        say(self.problem, "\n".join(filter(None, (unread, self.problem.text()))))

    def _choose_feet(self) -> None:
        self._feet = self.feet.value
        self._show_outcome()

    def action(self) -> ImportDungeon:
        name = {"name": self.name.text(), "name_shown": self.name_shown.isChecked()}
        return self.where.value.action(self._files, feet=self._feet, **name)

    def _show_outcome(self, *, slowly: bool = False) -> None:
        """Works out what the import would do, on the worker thread if `slowly`, and shows that."""
        campaign, where = self.controller.campaign, self.where.value
        self._naming.setVisible(where.joining is Joining.NEW)
        self.players_name.setVisible(where.joining is Joining.NEW)
        try:
            work = partial(preview_import, campaign, self.action())
            outcome = run_stoppable(lambda _: work(), "Working it out…") if slowly else work()
        except Problem as problem:
            say(self.problem, str(problem))
            self.confirm.setEnabled(False)
            self.go_in.hide()
            return
        structure, is_here = outcome.structure, (where.level, where.place) == campaign.here.key
        say(self.problem, "")
        self.name.setPlaceholderText(self.name.placeholderText() if self.name.text() else outcome.site.name)
        self._show_players_name()
        self.feet.show_value(structure.plan.feet)
        self.confirm.setEnabled(not outcome.changes_nothing)
        self.confirm.say("Update" if where.joining is Joining.UPDATE else "Import")
        is_free = campaign.living and campaign.party.inside is None and not campaign.party.in_town
        self.go_in.setVisible(bool(is_free) and not outcome.changes_nothing)
        self.go_in.say(f"{self.confirm.text()} and {'go in' if is_here else 'put the party in it'}")
        put = "" if is_here else f"The party is put in {where.place.label} at no cost. "
        self.go_in.explain(f"{put}They take the main way in, as far as a room or the first choice in a corridor.")
        self._changes = outcome.summary
        self.summary.setText(self._summary(outcome))
        scene = referee_floor(campaign, structure, self._picture, where.floor)
        is_drawn = bool(scene.plan.chambers or scene.picture)
        self.plan.setVisible(is_drawn)
        self._scale.setVisible(is_drawn)
        self._words.setDirection(QBoxLayout.Direction.TopToBottom if is_drawn else QBoxLayout.Direction.LeftToRight)
        self.plan.show_floor(scene, STYLES[theme.current().map_style])
        self.plan.fit()
        self._list_rooms(structure, where.floor)
        warnings = [*(warning for one in self._found for warning in one.warnings), *outcome.warnings]
        say(self._warnings_title, counted(len(warnings), "warning") if warnings else "")
        self.warnings.setPlainText("\n".join(f"•  {one}" for one in warnings))
        self.warnings.setVisible(bool(warnings))

    def _show_players_name(self) -> None:
        name = self.name.text().strip() or self.name.placeholderText()
        shown = name if self.name_shown.isChecked() else UNNAMED_PLACE
        self.players_name.setText(f"The players’ screen will call it “{shown}”.")

    def _read_out(self, markdown: str) -> None:
        render_markdown(self.details.document(), self.controller.campaign, markdown[:_LONGEST_SHOWN])
        self.details.moveCursor(QTextCursor.MoveOperation.Start)

    def _picture(self, digest: str) -> bytes | None:
        return self._pictures.get(digest) or self.controller.picture(digest)

    def _summary(self, outcome: DungeonPreview) -> str:
        found, chosen = self._found, self.where.value
        what = "Nothing in it has changed since it was imported." if outcome.changes_nothing else outcome.summary
        also = ["a table of wandering monsters"] if any(one.wandering for one in found) else []
        if creatures := sum(len(one.creatures) for one in found):
            also.append(counted(creatures, "stat block"))
        lines = [f"{capitalised(listed(one.form for one in found))}{f', with {listed(also)}' if also else ''}.", what]
        if chosen.joining is Joining.UPDATE and not outcome.changes_nothing:
            lines.append("What has been played or typed there stays.")
        if not chosen.is_recognised and any(one.is_recognised for one in self._destinations()):
            lines.append("It has been imported before: to update that one, choose it above.")
        return " ".join(lines)

    def _destinations(self) -> list[ImportDestination]:
        return destinations(self.controller.campaign, self._files, self.target)

    def _list_rooms(self, structure: Structure, floor: int) -> None:
        self._rooms = [room for room in structure.keyed_rooms if structure.floor_of(room.number) == floor]
        self._rooms.sort(key=lambda room: structure.plan.is_corridor(room.number))
        self.tree.clear()
        for room in self._rooms:
            is_a_corridor = structure.plan.is_corridor(room.number) and not room.key
            name = room.name or _first_words(self.controller.campaign, room)
            line = QTreeWidgetItem(["Corridor" if is_a_corridor else room.label, name, _recognised(room)])
            line.setToolTip(2, tooltip(line.text(2)))
            self.tree.addTopLevelItem(line)
        self.tree.resizeColumnToContents(0)
        self.tree.setVisible(bool(self._rooms))
        self.plan.select(None)
        self._read_out(structure.story or ("Choose a room to read its key." if self._rooms else _NO_ROOMS))

    def _pick_room(self, number: int) -> None:
        at = next((at for at, room in enumerate(self._rooms) if room.number == number), -1)
        if line := self.tree.topLevelItem(at):
            self.tree.setCurrentItem(line)

    def _show_current(self, line: QTreeWidgetItem | None) -> None:
        if line and (at := self.tree.indexOfTopLevelItem(line)) < len(self._rooms):
            room = self._rooms[at]
            self.plan.select(room.number if self.plan.scene.plan.chamber(room.number) else None)
            self._read_out(_key_of(room))

    def _confirm(self) -> None:
        self._import(going_in=False)

    def _import(self, *, going_in: bool) -> None:
        controller, where, summary, sites = self.controller, self.where.value, self._changes, list[int]()
        action, files, self._files = self.action(), self._files, ()  # with no files, it does not follow its own act
        controller.attempt(lambda: sites.append(import_dungeon(controller.engine, action, self._pictures)))
        if not sites:
            self._files = files
            say(self.problem, controller.notice.text if controller.notice else "")
            controller.notify(None)
            return
        self.accept()
        self.imported.emit((where.level, where.place, sites[0]), going_in)
        if not going_in:
            _, site = site_at(controller.campaign, where.level, where.place, sites[0])
            controller.notify(Notice(f"{site.name} is in {where.place.label}. {summary}", news="Imported"))
            return
        if (where.level, where.place) != controller.campaign.here.key:
            controller.do(PutParty(level=where.level, place=where.place))
        if (where.level, where.place) == controller.campaign.here.key:
            controller.do(EnterSite(site=sites[0], anyway=True))


def _tree() -> QTreeWidget:
    tree = QTreeWidget()
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setAccessibleName("Rooms found")
    tree.setHeader(header := Header(Qt.Orientation.Horizontal, tree))
    tree.setHeaderLabels(["Room", "Name or first words", "Recognised"])
    header.setFixedHeight(28)
    for at in (1, 2):
        header.setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
    return tree


def _first_words(campaign: Campaign, room: Room) -> str:
    document = QTextDocument()
    render_markdown(document, campaign, (room.contents or room.read_aloud)[:200])
    return " ".join(document.toPlainText().split())


def _who(room: Room) -> str:
    waiting = room.occupants
    return Creature(name=waiting.name).so_many(waiting.dice or waiting.count) if waiting else ""


def _recognised(room: Room) -> str:
    things = {"trap": room.trap, "treasure": room.treasure, "key": room.keys, "read aloud": room.read_aloud}
    return ", ".join(filter(None, (_who(room), *(name for name, there in things.items() if there))))


def _key_of(room: Room) -> str:
    parts = {"Read aloud: ": room.read_aloud, "Creatures: ": _who(room), "Trap: ": room.trap.words if room.trap else ""}
    parts |= {"Treasure: ": room.treasure, "": room.contents}
    return "\n\n".join(heading + words for heading, words in parts.items() if words) or "The file says nothing of it."
