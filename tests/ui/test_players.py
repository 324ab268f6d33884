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
