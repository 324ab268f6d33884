"""Dropping and pasting dungeons in the window."""

import json

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.hexes.grid import Place
from referee_screen.model.world import Structure
from referee_screen.ui.importing.dungeon import DungeonImport
from referee_screen.ui.play.centre.floor.room_list import room_lines
from referee_screen.ui.prep import pages
from tests.support.dragging import drag_event
from tests.support.dungeon_imports import KEY, bring
from tests.support.game import state
from tests.support.generated_dungeons import cistern

EAST = Place(1, 0)


def previewed(referee):
    def dialogs():
        return [one for one in referee.window.findChildren(DungeonImport) if one.isVisible() and not one.is_reading]

    referee.qtbot.waitUntil(lambda: bool(dialogs()), timeout=20_000)
    return dialogs()[0]


def drop(referee, canvas, place, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    at = canvas.point_of(place)
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDragMoveEvent):
        QApplication.sendEvent(canvas, drag_event(kind, at, *how))
    assert canvas.lit == place
    QApplication.sendEvent(canvas, QDropEvent(at, *how))
    assert canvas.lit is None
    return previewed(referee)


def test_from_a_watabou_file_to_its_first_room_is_a_drop_and_one_click(playing, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(cistern()))
    (tmp_path / "a.md").write_text(KEY)
    dialog = drop(playing, playing.table.map, EAST, tmp_path / "a.json", tmp_path / "a.md")
    assert dialog.where.currentText() == f"A new structure in {EAST.label}"
    assert [dialog.tree.topLevelItem(0).text(at) for at in (0, 1)] == ["1", "Porch"]
    assert "only in the key: 7" in dialog.warnings.toPlainText()
    assert dialog.plan.scene.plan.chamber(1).squares
    assert (dialog.cancel.nextInFocusChain(), dialog.go_in.nextInFocusChain()) == (dialog.go_in, dialog.confirm)
    playing.push("Import and put the party in it", dialog)
    party = playing.campaign.party
    assert (party.place, playing.campaign.structure.room(party.room).name) == (EAST, "Porch")


def test_by_the_menu_it_is_four_clicks_and_a_paste_then_keys_it(playing, tmp_path, monkeypatch):
    (tmp_path / "a.json").write_text(json.dumps(cistern()))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "a.json")], ""))
    bar = playing.window.menuBar()
    playing.click(bar, bar.actionGeometry(bar.actions()[0]).center())
    playing.pick("Import", "Import a dungeon")  # the submenu opens under the pointer, and the third is the file
    playing.push("Import and go in", previewed(playing))
    assert playing.campaign.party.room == 1
    QApplication.clipboard().setText(KEY)
    playing.press("Ctrl+V")
    dialog = previewed(playing)
    assert dialog.where.currentText() == "The key for Cistern of the Pale Abbot"
    playing.push("Import", dialog)
    assert playing.campaign.structure.room(1).name == "Porch"


def test_in_prep_a_bad_file_changes_nothing_and_a_good_one_takes_its_scale(playing, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(cistern())[:300])
    canvas, before = playing.workspaces.show_page(pages.MAP).map, state(playing.engine)
    playing.settle()
    dialog = drop(playing, canvas, EAST, tmp_path / "a.json")
    assert "a.json is not valid JSON" in dialog.problem.text()
    assert (dialog.confirm.isEnabled(), state(playing.engine)) == (False, before)
    (tmp_path / "a.json").write_text(json.dumps(cistern()))
    dialog.open_files([tmp_path / "a.json"])
    previewed(playing).feet.setCurrentIndex(1)
    dialog.feet.activated.emit(1)
    playing.click(dialog.confirm)
    [structure] = playing.campaign.keyed(Structure).values()
    assert (structure.place, structure.plan.feet, playing.workspaces.in_prep) == (EAST, 10, True)


def test_the_preview_reads_as_prose_and_the_chooser_keeps_its_folder(playing, tmp_path, monkeypatch):
    (tmp_path / "a.md").write_text(f"# The Well\n\n_Long_ [lost](https://example.org).\n\n{KEY}")
    dialog, asked = drop(playing, playing.table.map, EAST, tmp_path / "a.md"), []
    assert dialog.details.toPlainText() == "Long lost."
    assert dialog.details.document().find("Long").charFormat().fontItalic()
    assert "“The Well”" in dialog.players_name.text()
    dialog.name_shown.setChecked(False)
    assert "“Unnamed place”" in dialog.players_name.text()
    dialog.reject()
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *given: asked.append(given[2]) or ([], ""))
    playing.table.controller.dungeon_requested.emit()
    assert asked == [str(tmp_path)]


def test_a_room_with_no_name_is_listed_by_its_first_words(game):
    structure, _ = bring(
        game, "# Old tomb\n\nRooms:\n\n1. Some gold in a chest.\n2. A door in the wall.\n3. Old crypt\n"
    )
    assert [room.name for room in structure.rooms] == ["", "", "Old crypt"]
    names = [line.name for line in room_lines(game.campaign, structure)]
    assert names == ["Some gold in a chest.", "A door in the wall.", "Old crypt"]
