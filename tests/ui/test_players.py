from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication


def test_the_players_screen_fills_the_other_monitor_and_never_takes_the_keyboard(playing):
    playing.push("Players: off")
    window = playing.table.players.window
    assert (window.screen().name(), window.isFullScreen(), playing.window.screen().name()) == ("TV", True, "LAPTOP")
    assert playing.spaces.bar.players.text().strip() == "Players: on TV"
    assert window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    playing.command("plain window")
    assert not playing.table.players.window.isFullScreen()
    playing.press("F2")
    assert playing.table.players.window is None


def test_the_players_screen_goes_and_comes_back_with_its_monitor(playing, qtbot):
    playing.press("F2")
    app, tv = QGuiApplication.instance(), playing.table.players.window.screen()
    app.screenRemoved.emit(tv)
    assert (playing.table.players.window, playing.table.players.status) == (None, "monitor unplugged")
    app.screenAdded.emit(tv)
    qtbot.waitUntil(lambda: playing.table.players.status == "on TV")


def test_prep_and_secrets_leave_the_players_screen_the_same_to_the_pixel(playing, qtbot):
    def picture():
        window = playing.table.players.window
        qtbot.waitUntil(lambda: window.map.is_still)
        return window.grab().toImage()

    playing.press("W", "F2")
    before = picture()
    playing.command("roll ahead right")
    playing.press("5", "T")
    playing.type("Ambush")
    playing.press("Return", "F")
    assert picture() == before
    playing.press("Space")
    assert picture() != before


@posix
def test_a_failed_save_shows_until_the_campaign_is_saved_elsewhere(playing, path, tmp_path, chosen_file):
    bar = playing.spaces.bar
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


@pytest.mark.parametrize("title", DOCKS)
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
