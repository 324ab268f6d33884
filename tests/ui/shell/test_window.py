import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QPushButton

from referee_screen.rules.people.leads import open_leads
from referee_screen.storage.folders import settings_folder
from referee_screen.ui.importing.roster import RosterImport
from referee_screen.ui.play.docks import MAIN_DOCKS


@pytest.fixture
def chosen_file(monkeypatch):
    def choose(path):
        for dialog in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *args: (str(path), ""))

    return choose


def test_the_demo_keeps_what_the_referee_did_in_it(referee):
    referee.start().push("Try the demo")
    referee.set(referee.table.party.supplies.purse, "7")
    referee.press("Ctrl+W")
    assert [button.text().strip() for button in referee.window.welcome.recent] == ["The Unclosed City (demo)"]
    referee.quit()
    assert referee.start().table is None
    referee.push("Try the demo")
    assert referee.campaign.party.purse == 7


def test_a_new_campaign_asks_only_which_game_and_remembers_the_answer(referee):
    welcome = referee.start().window.welcome
    assert not (welcome.name.isVisible() or welcome.ruleset.isVisible() or welcome.blank.isVisible())
    referee.choose("Which game?", "Cairn")
    referee.press("Return")
    assert (referee.campaign.setup.name, referee.campaign.rules.game.name) == ("The Unclosed City", "Cairn")
    assert referee.buttons("Import a roster", referee.table.party)
    referee.press("Ctrl+W")
    referee.quit()
    assert referee.start().window.welcome.game.currentText() == "Cairn"
    referee.push("Begin the delve")
    referee.push("Import a roster")
    assert referee.window.findChild(RosterImport).isVisible()
    assert referee.engine.path.name == "The Unclosed City 2.delve"


def test_a_file_that_is_not_a_campaign_is_explained_and_closes_nothing(referee, path, tmp_path, chosen_file):
    wrong = tmp_path / "diary.delve"
    wrong.write_text("Dear diary")
    assert referee.start(wrong).window.welcome.trouble.text() == "diary.delve is not a Referee Screen campaign."
    chosen_file(path)
    referee.push("Open a campaign")
    chosen_file(wrong)
    referee.press("Ctrl+O")
    assert ("diary.delve is not a Referee Screen campaign." in referee.now, referee.campaign.setup.name) == (
        True,
        "Test",
    )
    assert wrong.read_text() == "Dear diary"


def test_keys_work_after_changing_campaigns(playing, demo_made):
    playing.press("F2")
    playing.command("open the demo")
    minute = playing.campaign.clock.now
    playing.press("Space")
    assert playing.campaign.clock.now == playing.table.players.window.view.minute == minute + 10
    playing.command("recent test")
    assert playing.campaign.setup.name == "Test"


def test_broken_settings_are_no_obstacle(referee, path):
    settings_folder().mkdir(parents=True)
    (settings_folder() / "settings.json").write_text('{"recent": 4')
    assert referee.start(path).table.clock.time.text() == "08:00"


def test_docks_move_float_close_are_remembered_and_reset(playing):
    def layout():
        table = playing.table
        return {
            title: (dock.isHidden(), dock.isFloating(), table.dockWidgetArea(dock))
            for title, dock in table.docks.items()
        }

    usual, docks = layout(), playing.table.docks
    docks["Clock"].buttons[0].click()
    docks["Hazard die"].buttons[1].click()
    playing.table.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, docks["Party"])
    changed = layout()
    assert sum(changed[title] != usual[title] for title in usual) == 3
    playing.quit()
    playing.start()
    assert layout() == changed
    playing.command("panels hazard")
    assert playing.table.hazard.isVisible()
    playing.command("reset the layout")
    assert layout() == usual


@pytest.mark.parametrize("size", [(1366, 700), (1920, 1020)])
def test_the_usual_layout_fits_without_scrolling_to_the_party_or_the_die(referee, demo_made, size):
    table = referee.start(size=size, demo=True).table
    assert referee.window.size().toTuple() == size
    assert table.map.width() > size[0] / 2
    for panel in (table.clock, table.hazard, table.party):
        assert panel.verticalScrollBar().maximum() == 0
    for panel in (table.clock, table.hazard, table.party, table.now, table.hex):
        assert panel.widget().width() <= panel.viewport().width()
        wrapped = [label for label in panel.findChildren(QLabel) if label.wordWrap() and label.isVisible()]
        assert [label.text() for label in wrapped if label.height() < label.heightForWidth(label.width())] == []


def test_the_theme_changes_the_window_and_the_map_and_is_remembered(playing):
    def lightness():
        return [
            widget.grab().toImage().pixelColor(4, 100).lightness()
            for widget in (playing.table.map, playing.table.clock)
        ]

    assert max(lightness()) < 70
    playing.command("light theme")
    assert min(lightness()) > 150
    playing.quit()
    playing.start()
    assert min(lightness()) > 150


def test_a_failed_save_shows_until_the_campaign_is_saved_elsewhere(playing, path, tmp_path, chosen_file):
    bar = playing.workspaces.bar
    assert (bar.banner.isVisible(), bar.saved.text()) == (False, "Saved")
    path.unlink()
    playing.press("W", "Space")
    playing.push("Try again")
    assert (bar.banner.isVisible(), bar.saved.text()) == (True, "Not saved")
    assert bar.cause.text().startswith("The file has been moved or deleted.")
    QTimer.singleShot(0, lambda: playing.buttons("Keep playing", QApplication.activeModalWidget())[0].click())
    assert not playing.window.close()
    chosen_file(tmp_path / "rescued")
    playing.push("Save elsewhere")
    assert (bar.banner.isVisible(), bar.saved.text()) == (False, "Saved")
    playing.quit()
    assert (playing.start().engine.store.path.name, playing.engine.undo_name) == ("rescued.delve", "next turn")


@pytest.mark.parametrize("title", MAIN_DOCKS)
def test_a_floated_dock_leaves_the_keys_to_the_table(playing, title):
    dock = playing.table.docks[title]
    dock.setFloating(True)
    dock.activateWindow()
    QApplication.processEvents()
    assert QApplication.activeWindow() is dock
    for key in (Qt.Key.Key_3, Qt.Key.Key_Space):
        QTest.keyClick(QApplication.focusWidget(), key)
    assert (playing.campaign.party.lumens, playing.campaign.clock.now) == (23, 8 * 60 + 10)
    playing.command("reset the layout")
    assert not isinstance(QApplication.focusWidget(), QLineEdit | QPushButton)


def test_a_window_made_small_takes_the_low_layout_and_keeps_the_party_in_view(referee, demo_made, qtbot):
    table = referee.start(size=(1920, 1020), demo=True).table
    referee.window.resize(1366, 700)
    qtbot.waitUntil(lambda: table.docks["Journal"] in table.tabifiedDockWidgets(table.docks["Hex"]))
    qtbot.waitUntil(lambda: table.map.is_still)
    assert all(table.map.rect().contains(arrow.centre.toPoint()) for arrow in table.map.arrows())
    referee.window.resize(1920, 1020)
    qtbot.waitUntil(lambda: not table.tabifiedDockWidgets(table.docks["Hex"]))


def test_docks_keep_their_sizes_through_a_restart(referee, path):
    def heights():
        return [referee.table.docks[name].height() for name in ("Clock", "Now")]

    referee.start(path, size=(1366, 740))
    referee.table.resizeDocks([referee.table.docks["Clock"]], [300], Qt.Orientation.Vertical)
    referee.settle()
    before = heights()
    referee.quit()
    referee.start()
    assert heights() == before


def test_the_theme_can_be_changed_after_a_window_has_been_closed(path):
    """In a process of its own, where glibc scribbles over freed memory, so that using any is a crash."""
    script = """if True:
        import sys
        from pathlib import Path
        from PySide6.QtCore import QEvent
        from PySide6.QtWidgets import QApplication
        from referee_screen.ui.core.settings import Settings
        from referee_screen.ui.shell.window import Window
        app = QApplication([])
        for theme in ("light", "dark"):
            window = Window(Settings(theme=theme))
            window.start(Path(sys.argv[1]))
            app.processEvents()
            window.close()
            window.deleteLater()
            app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        print(theme, flush=True)
    """
    environment = os.environ | {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    done = subprocess.run([sys.executable, "-c", script, path], env=environment, capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("dark\n", 0), done.stderr


def test_the_demo_shows_the_living_city_within_three_clicks(referee, demo_made):
    table = referee.start(demo=True).table
    assert all(words in referee.now for words in ("You heard this news", "You have promised", "You have cached"))
    assert any(line.end.title.startswith("Promise: ") for line in table.overlays.leads.list.lines)
    known = len(open_leads(referee.campaign))
    referee.push("Talk", table.hex)
    referee.click(next(iter(referee.buttons("Tell it") + referee.buttons("Offer it"))))
    assert len(open_leads(referee.campaign)) == known + 1
