"""The “Read as” drop-down of the import dialogs."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from referee_screen.model.table import Table
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.importing.roster import RosterImport
from referee_screen.ui.importing.tables import TablesImport
from referee_screen.ui.widgets import theme

CZECH = "Příšery\n1. Žlutý drak\n2. Loupežníci v lese\n3. Obří pavouk"
RUSSIAN = "Звери\n1. Крысы\n2. Голодные волки\n3. Паук"


@pytest.fixture
def opened(qapp, qtbot, game, tmp_path):
    theme.apply_theme(qapp, theme.DARK)
    dialogs = {}

    def opened(kind, *files):
        if kind not in dialogs:
            dialogs[kind] = kind(CampaignController(game.engine))
            dialogs[kind].setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            qtbot.addWidget(dialogs[kind])
        paths = [tmp_path / f"{number}.txt" for number in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data)
        dialog = dialogs[kind]
        dialog.show()
        dialog.open_files(paths)
        qtbot.waitUntil(lambda: not dialog.is_reading)
        return dialog

    return opened


def choose(qtbot, dialog, name):
    box = dialog.encoding
    assert box.isVisible()
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(name), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: not dialog.is_reading)


def names(dialog):
    return [dialog.tree.topLevelItem(at).text(0) for at in range(dialog.tree.topLevelItemCount())]


def test_the_guess_is_named_and_a_wrong_choice_can_be_put_right(qtbot, opened, game):
    dialog = opened(TablesImport, CZECH.encode("cp1250"))
    assert (names(dialog), dialog.encoding.currentText()) == (["Příšery"], "Central European (Windows-1250)")
    choose(qtbot, dialog, "Western (Windows-1252)")
    assert names(dialog) == ["Pøíšery"]
    choose(qtbot, dialog, "Unicode (UTF-8)")
    assert "Line 1 of 0.txt cannot be read as Unicode (UTF-8)" in dialog.problem.text()
    assert not dialog.confirm.isEnabled()
    choose(qtbot, dialog, "Central European (Windows-1250)")
    dialog.confirm.click()
    (table,) = [table for table in game.campaign.all(Table) if table.own]
    assert (table.name, table.rows[0].text) == ("Příšery", "Žlutý drak")


def test_a_roster_can_be_read_in_an_encoding_that_is_never_guessed(qtbot, opened):
    dialog = opened(RosterImport, "name;hp\nŽygimantas;3\nEglė;4".encode("cp1257"))
    choose(qtbot, dialog, "Baltic (Windows-1257)")
    assert names(dialog) == ["Žygimantas", "Eglė"]


def test_a_choice_is_forgotten_with_its_file_and_is_not_offered_for_unicode(qtbot, opened):
    choose(qtbot, opened(TablesImport, CZECH.encode("cp1250")), "Western (Windows-1252)")
    for data, name in ((CZECH.encode(), "Příšery"), (RUSSIAN.encode("utf-16"), "Звери"), (b"Mud\n1. A\n2. B", "Mud")):
        dialog = opened(TablesImport, data)
        assert (names(dialog), dialog.encoding.isVisible()) == ([name], False)


def test_each_of_several_files_is_guessed_and_a_choice_spares_those_in_unicode(qtbot, opened):
    dialog = opened(TablesImport, CZECH.encode("cp1250"), RUSSIAN.encode("cp1251"), CZECH.encode())
    assert names(dialog) == ["Příšery", "Звери", "Příšery"]
    assert dialog.encoding.placeholderText() == "Central European (Windows-1250), Cyrillic (Windows-1251)"
    choose(qtbot, dialog, "Cyrillic (Windows-1251)")
    assert names(dialog)[1:] == ["Звери", "Příšery"]
