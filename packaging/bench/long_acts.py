"""The longest time for which the window does not answer in a long act, an import or an export.

    python -m bench.long_acts COPY.delve [NAME ...]

It plays on the campaign, and writes its imports and exports beside it. The names are those of `TRIALS`.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from bench import large_imports
from bench.driving import drive, until
from bench.heartbeat import Heartbeat
from bench.playing import Sitting
from bench.referee import clear_the_way
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.draft import Draft
from referee_screen.model.world import Extent
from referee_screen.rules.core.action import Action
from referee_screen.rules.dealings.stocking import StockLevel
from referee_screen.rules.referee.house_rules import ChangeRule
from referee_screen.rules.town.days import PassDays
from referee_screen.rules.town.town import GoToTown
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.travel.pathfinding import route_home
from referee_screen.rules.travel.way_home import GoHome
from referee_screen.rules.world.levels import NewLevel, ResizeLevel
from referee_screen.storage.backups.catalogue import BackupReason
from referee_screen.ui.prep import pages
from referee_screen.ui.shell.window import Window

SIDE = int(os.environ.get("BENCH_SIDE", "100"))  # of the level that is rolled ahead


class LongActs:
    """Each trial does what a referee would, and notes the longest stall of each step in `found`."""

    def __init__(self, window: Window, folder: Path) -> None:
        assert window.workspaces is not None
        self.found: dict[str, float] = {}
        self._sitting, self._heartbeat, self._folder = Sitting(window), Heartbeat(), folder
        self._window, self._workspaces = window, window.workspaces
        self._controller, self._engine = self._workspaces.controller, self._sitting.engine
        self._changes = 0
        self._engine.subscribe(self._count_change)

    def _count_change(self, changes: object) -> None:
        self._changes += bool(changes)

    def _time(self, what: str, do: Callable[[], object], settled: Callable[[], object] = lambda: True) -> None:
        """It goes on until every map in view is drawn. A refusal is an error, since nothing would have been timed."""
        self._controller.notify(None)
        until(self._is_still)
        self.found[what] = self._heartbeat.longest(do, lambda: settled() and self._is_still())
        if (notice := self._controller.notice) and not notice.news:
            raise RuntimeError(f"“{what}” was refused: {notice.text}")

    def _is_still(self) -> bool:
        prep = self._workspaces.prep
        canvas = prep.widget_of(pages.MAP).map if prep and self._workspaces.in_prep else self._sitting.table.map
        return (canvas.is_still or not canvas.isVisible()) and self._sitting.players.is_still

    def _act(self, what: str, do: Action | Callable[[], object]) -> None:
        before = self._changes
        self._time(what, partial(self._controller.do, do) if isinstance(do, Action) else do)
        if self._changes == before or self._engine.save_failure:
            raise RuntimeError(f"“{what}” changed nothing, or was not saved.")

    def _command(self, name: str) -> Callable[[], object]:
        return partial(self._window.commands.run, name)

    def _dialog(self) -> Any:
        """The one that is open. Its class is not imported here, since importing it is part of what is timed."""
        return next(one for one in self._window.findChildren(QDialog) if one.isVisible())

    def _new_level(self, extent: Extent) -> int:
        self._workspaces.show_page(pages.MAP)
        self._engine.do(NewLevel(extent=extent))
        return self._engine.campaign.levels[-1].number

    def editor(self) -> None:
        self._time("open the map editor", self._command("prep"))
        canvas = self._workspaces.show_page(pages.MAP).map
        self._time("take up the terrain brush", self._command("prep-tool-terrain"))

        def stroke() -> None:
            start, end = (canvas.rect().center() + QPoint(x, 80) for x in (-100, 100))
            QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=start)
            QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=end)

        self._act("a brush stroke", stroke)
        self._engine.undo()  # it may have cut the way home

    def roll(self) -> None:
        level = self._new_level(Extent(columns=SIDE, rows=SIDE))
        self._time("go to a new level", partial(self._controller.select, level, CENTRE))
        self._act("roll a level ahead", self._command("prep-ahead-right"))
        self._act("undo rolling ahead", self._command("undo"))
        self._act("redo rolling ahead", self._command("redo"))
        self._act("resize a level", ResizeLevel(level=level, extent=Extent(columns=SIDE + 10, rows=SIDE)))

    def stock(self) -> None:
        self._controller.select(self._new_level(Extent(radius=self._engine.campaign.rules.city.radius)), CENTRE)
        self._act("stock a level", self._command("prep-stock"))

    def coin(self) -> None:
        self._workspaces.show_play()
        self._act("change the coin", ChangeRule(section="money", option="coin", value="gp"))
        self._act("undo changing the coin", self._command("undo"))

    def home(self) -> None:
        self._workspaces.show_play()
        clear_the_way(self._engine)
        campaign = self._engine.campaign
        visited = sorted((one.place for one in campaign.hexes(1) if one.visited is not None), key=CENTRE.distance)
        while True:  # back to the farthest hex from which they know the way
            draft = Draft(campaign)
            draft.edit(campaign.party, place=(start := visited.pop()), entered_by=None)
            if route_home(draft):
                break
        self._engine.do(PutParty(level=1, place=start, anyway=True))
        self._act("travel home", GoHome(anyway=True))

    def year(self) -> None:
        self._workspaces.show_play()
        clear_the_way(self._engine)
        self._act("go to town", GoToTown(anyway=True))
        self._act("a year in town", PassDays(days=365))

    def _import(self, what: str, path: Path, open_dialog: Callable[[], object]) -> None:
        _choosing(path)
        self._time(f"import {what}: open", open_dialog)
        dialog = self._dialog()
        self._time(f"import {what}: read", dialog.choose_files, dialog.confirm.isEnabled)
        self._act(f"import {what}: add", dialog.confirm.click)

    def table(self) -> None:
        page = self._workspaces.show_page(pages.TABLES)
        self._import("a table", large_imports.table(self._folder), page.open_import)

    def creatures(self) -> None:
        self._workspaces.show_page(pages.BESTIARY)
        self._import("creatures", large_imports.creatures(self._folder), self._command("import-creatures"))

    def dungeon(self) -> None:
        self._workspaces.show_play()
        QApplication.clipboard().clear()  # so that this command only opens the dialog
        self._import("a dungeon", large_imports.dungeon(self._folder), self._command("paste-dungeon"))

    def pack(self) -> None:
        _choosing(large_imports.pack(self._folder))
        self._time("add a pack: read", self._command("add-pack"))
        self._act("add a pack: add", self._dialog().confirm.click)

    def notes(self) -> None:
        _choosing(large_imports.notes(self._folder))
        self._act("import notes", self._command("import-notes"))

    def picture(self) -> None:
        self._workspaces.show_play()
        _choosing(large_imports.picture(self._folder))
        self._act("show a large picture", self._command("players-picture"))

    def _write_export(self, what: str, path: Path) -> None:
        dialog = self._dialog()
        _choosing(path)
        self._time(f"export {what}: write", dialog.save.click, lambda: dialog.is_settled)
        if not path.exists():
            raise RuntimeError(f"{path.name} was not written: {dialog.report.text()}")
        dialog.reject()

    def png(self) -> None:
        self._workspaces.show_play()
        self._time("export a PNG: open", self._command("export"))
        dialog = self._dialog()
        choose = partial(dialog.choices.hex_size.setValue, 30)
        self._time("export a PNG: preview", choose, lambda: dialog.is_settled)
        self._write_export("a PNG", self._folder / "Map.png")

    def gazetteer(self) -> None:
        """Of one small stocked level, since that of the whole campaign takes minutes."""
        self._engine.do(StockLevel(level=self._new_level(Extent(radius=2))))
        self._time("export a gazetteer: open", self._command("gazetteer"))
        dialog = self._dialog()
        subjects = dialog.choices.subject
        choose = partial(subjects.setCurrentIndex, subjects.currentIndex() - 1)
        self._time("export a gazetteer: preview", choose, lambda: dialog.is_settled)
        self._write_export("a gazetteer", self._folder / "Gazetteer.pdf")

    def vault(self) -> None:
        """The players', since the referee's has a note for each of 10,000 hexes."""
        _choosing(self._folder)
        self._time("export a vault", self._command("export-players-vault"))

    def own_pack(self) -> None:
        self._time("make a pack: open", self._command("make-pack"))
        _choosing(self._folder / "Ours.zip")
        self._time("make a pack: write", self._dialog().confirm.click, (self._folder / "Ours.zip").exists)

    def backup(self) -> None:
        scheduler, finished = self._window.backup_scheduler, list[bool]()
        assert scheduler is not None
        self._engine.do(NewLevel(extent=Extent(radius=1)))  # or the backup of opening would do
        scheduler.finished.connect(lambda: finished.append(True))
        self._time("a backup", partial(scheduler.backup_thread.start, BackupReason.PLAY), lambda: finished)


def _choosing(path: Path) -> None:
    """Answers the next file dialog, which is the system's own."""
    one, several = (str(path), ""), ([str(path)], "")
    answers = {"getOpenFileName": one, "getSaveFileName": one, "getOpenFileNames": several}
    for name, answer in {**answers, "getExistingDirectory": str(path)}.items():
        setattr(QFileDialog, name, lambda *_, answer=answer: answer)


TRIALS = {
    trial.__name__: trial
    for trial in (
        *(LongActs.editor, LongActs.coin, LongActs.png, LongActs.vault, LongActs.own_pack, LongActs.backup),
        *(LongActs.roll, LongActs.stock, LongActs.gazetteer, LongActs.table, LongActs.creatures, LongActs.dungeon),
        *(LongActs.pack, LongActs.notes, LongActs.home, LongActs.year, LongActs.picture),
    )
}


def measure(campaign: Path, names: list[str], window: Window) -> dict[str, float]:
    acts = LongActs(window, Path(tempfile.mkdtemp(dir=campaign.parent)))
    for name in names or TRIALS:
        TRIALS[name](acts)
    return acts.found


if __name__ == "__main__":
    drive(sys.argv[1], partial(measure, Path(sys.argv[1]), sys.argv[2:]))
