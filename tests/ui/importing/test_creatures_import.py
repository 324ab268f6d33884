"""Pasting and dropping stat blocks in the window, and exporting them."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.model.encounters.creature import Creature, Stat
from referee_screen.ui.importing.creatures import CreaturesImport
from referee_screen.ui.prep import pages
from referee_screen.ui.prep.bestiary.page import BestiaryPage
from tests.support.dragging import drag_event
from tests.support.forms import retype
from tests.support.game import state
from tests.support.importing import creatures_in


def previewed(referee):
    def dialogs():
        return [one for one in referee.window.findChildren(CreaturesImport) if one.isVisible() and not one.is_reading]

    referee.qtbot.waitUntil(lambda: bool(dialogs()))
    return dialogs()[0]


def rows(dialog):
    lines = (dialog.tree.topLevelItem(at) for at in range(dialog.tree.topLevelItemCount()))
    return ["|".join(line.text(at) for at in (0, 1, 2, 7, 8)) for line in lines]


def test_a_dropped_spreadsheet_is_mapped_turned_imported_filled_in_and_undone(referee, open_page, game, tmp_path):
    page, before = open_page(BestiaryPage), state(game.engine)
    (path := tmp_path / "m.csv").write_text("Name,AC,HD,Nerve\nElk,7,2,\nTallow hog,5,3,9\nImp,6,1,7", encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(page, drag_event(QDragEnterEvent, QPointF(5, 5), *how))
    QApplication.sendEvent(page, QDropEvent(QPointF(5, 5), *how))
    dialog = previewed(referee)
    assert rows(dialog) == ["Elk|2d8|7 [12]|?|", "Tallow hog|3d8|5 [14]|?|Already here", "Imp|1d8|6 [13]|?|"]
    assert dialog.runs.currentText() == "Falls: 3 is plate"
    dialog.tree.topLevelItem(2).setCheckState(0, Qt.CheckState.Unchecked)
    for box, keys in ((dialog.columns.boxes["Nerve"], "mor"), (dialog.runs, "r")):
        box.showPopup()
        box.view().keyboardSearch(keys)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        previewed(referee)
    assert rows(dialog)[:2] == ["Elk|2d8|7|?|", "Tallow hog|3d8|5|9|Already here"]
    referee.push("Import 2 creatures", dialog)
    assert (page.key, game.campaign.get(Creature, "Imp")) == ("Elk", None)
    assert game.campaign.one(Creature, "Tallow hog").morale == 9
    page.activateWindow()
    retype(referee, "Morale", "8")
    assert game.campaign.one(Creature, "Elk").blank == (Stat.NUMBER, Stat.DAMAGE)
    game.engine.undo()
    game.engine.undo()
    assert state(game.engine) == before


def test_stat_blocks_pasted_on_the_tables_reach_the_bestiary_and_are_exported(playing, tmp_path, monkeypatch):
    tables = playing.workspaces.show_page(pages.TABLES)
    QApplication.clipboard().setText("Elk: AC 7, HD 2\nImp: AC 6, HD 1")
    tables.tree.setFocus()
    playing.press("Ctrl+V")
    playing.push("Import 2 creatures", previewed(playing))
    assert (tables.importing, playing.workspaces.prep.current) == (None, pages.BESTIARY)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.csv"), ""))
    playing.workspaces.commands.run("export-bestiary-csv")
    exported = {one.creature for one in creatures_in((tmp_path / "out.csv").read_bytes(), "out.csv")}
    assert playing.campaign.one(Creature, "Elk") in exported == set(playing.campaign.keyed(Creature).values())
