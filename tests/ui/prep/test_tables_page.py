import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QPushButton

from referee_screen.model.table import Table
from referee_screen.model.world import Region
from referee_screen.rules.world.territories import NewLand
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.fields.table_rows.item_model import Column
from referee_screen.ui.importing.roster import RosterImport
from referee_screen.ui.prep.tables.page import TablesPage
from referee_screen.ui.widgets import theme
from tests.support.game import state

LEFT = Qt.MouseButton.LeftButton
OMENS = ";Omen\n1,[Bird] <b>overhead</b>\n;Bird\n1,Owls\n;Spare\n1,Ash\nBog"


@pytest.fixture
def game(new_game):
    return new_game(scripted=False)


@pytest.fixture
def controller(game):
    return CampaignController(game.engine)


@pytest.fixture
def page(qapp, controller, caplog):
    theme.apply_theme(qapp, theme.DARK)
    page = TablesPage(controller)
    page.resize(1200, 650)
    page.show()
    page.activateWindow()
    qapp.processEvents()
    yield page
    QApplication.clipboard().clear()
    page.close()
    page.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not caplog.get_records("call")


def click(within, words):
    button = next(one for one in within.findChildren(QPushButton) if one.text().strip().startswith(words))
    QTest.mouseClick(button, LEFT)
    QApplication.processEvents()
    return button


def enter(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    QApplication.processEvents()


def type_in(page, row, column, text):
    view = page.editor.view
    view.setFocus()
    view.setCurrentIndex(view.rows.index(row, column))
    QTest.keyClick(view, Qt.Key.Key_Return)
    enter(view.focusWidget(), text)


def shown(page, column):
    rows = page.editor.view.rows
    return [rows.index(row, column).data() for row in range(rows.rowCount())]


def listed(page):
    return [page.tree.topLevelItem(at).text(0) for at in range(page.tree.topLevelItemCount())]


def paste(qtbot, page, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(page.tree, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: not page.importing.is_reading)
    return page.importing


def drop(qtbot, widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    widget.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    dialog = getattr(widget, "importing", widget)
    qtbot.waitUntil(lambda: not dialog.is_reading)
    return dialog


def test_a_table_is_typed_in_weighted_and_undone(page, game):
    click(page, "New table")
    enter(page.editor.name, "Weather")
    type_in(page, 0, Column.RESULT, "Drips")
    assert page.editor.view.currentIndex().row() == 1
    QTest.keyClick(page.editor.view, Qt.Key.Key_F)
    QTest.keyClicks(page.editor.view.focusWidget(), "og")
    click(page, "Weights")
    type_in(page, 0, Column.ROLL, "5")
    assert listed(page)[:3] == ["YOUR TABLES", "Weather", "ENCOUNTERS"]
    assert shown(page, Column.RESULT)[:2] == ["Drips", "fog"]
    assert (page.editor.dice.text(), shown(page, Column.CHANCE)[:2]) == ("1d10", ["50%", "10%"])
    click(page, "Add a row")
    assert page.editor.dice.text() == "1d11"
    QTest.keyClick(page.editor.view, Qt.Key.Key_Delete)
    assert page.editor.dice.text() == "1d10"
    for _ in range(3):
        game.engine.undo()
    assert shown(page, Column.CHANCE) == ["16.7%"] * 6


def test_faults_are_shown_on_their_rows_and_nonsense_changes_nothing(page, game):
    click(page, "New table")
    type_in(page, 1, Column.ROLL, "2-3")
    type_in(page, 4, Column.RESULT, "[Nowhere]")
    faults = page.editor.view.rows.faults
    assert {row: notes[0].split(":")[0] for row, notes in faults.items()} == {2: "Overlap", 4: "Missing"}
    assert page.editor.fault.text().strip() == "2 faults"
    assert not page.grab().isNull()
    before = state(game.engine)
    type_in(page, 0, Column.ROLL, "soup")
    assert "“soup” is not a roll" in page.editor.refusal.text()
    enter(page.editor.dice, "d0")
    assert "Cannot roll" in page.editor.refusal.text()
    assert state(game.engine) == before


def test_a_paste_is_previewed_then_imported_in_one_step_and_rolled_on(qtbot, page, game):
    before = state(game.engine)
    dialog = paste(qtbot, page, OMENS)
    assert not dialog.isModal()
    assert state(game.engine) == before
    dialog.tree.setCurrentItem(dialog.tree.topLevelItem(2))
    assert "Line 7 was left out" in dialog.warnings.toPlainText()
    dialog.tree.topLevelItem(2).setCheckState(0, Qt.CheckState.Unchecked)
    dialog.tree.setCurrentItem(dialog.tree.topLevelItem(1))
    enter(dialog.name, "Night fowl")
    click(dialog, "Import 2 tables")
    assert listed(page)[:4] == ["YOUR TABLES", "Night fowl", "Omen", "ENCOUNTERS"]
    click(page, "Roll")
    assert page.editor.result.text() == "Owls <b>overhead</b>"
    assert page.editor.result.textFormat() == Qt.TextFormat.PlainText
    game.engine.undo()
    game.engine.undo()
    assert state(game.engine) == before
    assert "Omen" not in listed(page)


def test_the_preview_says_what_it_did_with_columns_and_does_the_other(qtbot, page, game):
    dialog = paste(qtbot, page, "# Ale\n1. Dark\n2. Pale\n# Folk\n|d2|Who|Mood|\n|-|-|-|\n|1|Al|sad|\n|2|Bo|glad|")
    assert not dialog.switch.isVisible()
    enter(dialog.name, "Beer")
    dialog.tree.topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
    dialog.tree.setCurrentItem(dialog.tree.topLevelItem(1))
    assert "“Who” and “Mood” were kept together" in dialog.columns_read.text()
    click(dialog, "Make a table of each")
    qtbot.waitUntil(lambda: not dialog.is_reading)
    assert (dialog.tree.currentItem().text(0), dialog.switch.text().strip()) == ("Who", "Keep them together")
    click(dialog, "Import 3 tables")
    assert listed(page)[1:4] == ["Beer", "Mood", "Who"]
    assert [row.words for row in game.engine.campaign.one(Table, "mood").rows] == ["sad", "glad"]


def test_a_failed_import_says_why(qtbot, page, tmp_path):
    (tmp_path / "t.json").write_text("{]")
    dialog = drop(qtbot, page, tmp_path / "t.json")
    assert "not valid JSON" in dialog.problem.text()
    assert not dialog.confirm.isEnabled()


def test_once_only_rows_are_ticked_used_and_reset(qtbot, page):
    click(paste(qtbot, page, "1 Ash\n2 Bog"), "Import 1")
    view = page.editor.view
    for row in (0, 1):
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.rows.index(row, Column.ONCE)).center())
    click(page, "Roll")
    click(page, "Roll")
    assert shown(page, Column.ONCE) == ["used", "used"]
    click(page, "Reset 2 used")
    assert shown(page, Column.ONCE) == ["once", "once"]


def test_searching_and_what_is_in_use(page, game):
    table = game.campaign.one(Table, game.campaign.levels[0].encounters)
    page.show_table(table.id)
    assert "level 1" in page.editor.used_by.text()
    click(page, "Delete")
    assert "cannot be deleted" in page.editor.refusal.text()
    QTest.keyClicks(page.search, table.rows[1].name.upper())
    assert (table.name, "Upper city" in listed(page)) == ("Encounters, upper city", True)  # under its heading
    assert len(listed(page)) < 20


def test_a_table_is_put_to_use_from_its_page(page, game):
    game.engine.do(NewLand(sort="region", name="Sump"))
    click(page, "New table")
    for title, words in (("Local effects", "Sump"), ("A face of the hazard die", "6  local effect")):
        menu = click(page, "Use it for").findChild(QMenu)
        within = [one for one in menu.findChildren(QMenu) if one.title() == title][-1]
        next(action for action in within.actions() if action.text() == words).trigger()
        menu.close()
    assert game.campaign.all(Region)[0].local_effects == page.editor.table_id
    assert game.campaign.rules.hazard.faces[5].table == page.editor.table_id
    assert page.editor.used_by.text() == "Used by the hazard rules and the region “Sump”."


@pytest.mark.parametrize("kind", ["Markdown", "CSV"])
def test_an_export_dropped_back_in_is_the_same(qtbot, page, game, tmp_path, monkeypatch, kind):
    table = game.campaign.one(Table, game.campaign.levels[0].encounters)
    page.show_table(table.id)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    menu = click(page, "Export").findChild(QMenu)
    next(action for action in menu.actions() if action.text() == f"This table as {kind}…").trigger()
    menu.close()
    click(drop(qtbot, page, next(tmp_path.glob("out.*"))), "Import 1")
    assert page.editor.table == table.replace(id=page.editor.table_id, name=f"{table.name} 2", own=True)


def test_a_roster_is_previewed_and_added_in_one_step(qtbot, page, controller, game, tmp_path):
    (tmp_path / "p.csv").write_text(
        "name,class,hp,agility,fear,xp\nAda,Thief,7/9,15,Moths,1200\nBo,Cook,lots,9,\nCy,Monk,2,3,"
    )
    before = state(game.engine)
    dialog = RosterImport(controller, page)
    dialog.show()
    drop(qtbot, dialog, tmp_path / "p.csv")
    assert "Line 3: hp is “lots”" in dialog.details.toPlainText()
    shown = [at for at in range(dialog.tree.columnCount()) if not dialog.tree.isColumnHidden(at)]
    assert [dialog.tree.topLevelItem(0).text(at) for at in shown] == ["Ada", "Thief", "1,200", "7/9", "15"]
    dialog.tree.topLevelItem(1).setCheckState(0, Qt.CheckState.Unchecked)
    click(dialog, "Add 2 characters")
    ada = game.who("Ada")
    assert (ada.character_class, ada.hp, ada.scores["Dexterity"], ada.notes) == ("Thief", 7, 15, "fear: Moths")
    assert (ada.max_hp, ada.xp) == (9, 1_200)
    assert [one.name for one in game.characters][-2:] == ["Ada", "Cy"]
    game.engine.undo()
    assert state(game.engine) == before
