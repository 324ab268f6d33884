from itertools import product

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, Qt, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel, QMenu

from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.model.rolls import RollKind
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.party.characters import AddCharacters, Recruit
from referee_screen.rules.referee.house_rules import ChangeRule
from referee_screen.rules.referee.rulings import ChooseOwnDice, RollDice
from referee_screen.rules.structures.structure_edits import AddSite, EditStructure
from referee_screen.rules.supplies.timers import StartTimer
from referee_screen.rules.travel.departure import PutParty
from referee_screen.rules.world.level_generation import RollAhead
from referee_screen.rules.world.map_edits import EditHexes
from referee_screen.storage import store
from referee_screen.ui.core.settings import Settings
from referee_screen.ui.players import monitors
from referee_screen.ui.players.boards import rail

LAPTOP = QRect(0, 0, 1920, 1080)


@pytest.fixture
def players(playing):
    playing.press("F2")
    return playing.table.players


@pytest.fixture
def picture(players, qtbot):
    def take():
        qtbot.waitUntil(lambda: players.window.is_still, timeout=20_000)
        return players.window.grab().toImage()

    return take


def replug(playing, qtbot):
    players = playing.table.players
    app, tv = QGuiApplication.instance(), players.window.screen()
    app.screenRemoved.emit(tv)
    assert (players.window, players.status) == (None, "monitor unplugged")
    app.screenAdded.emit(tv)
    qtbot.waitUntil(lambda: players.window is not None)
    playing.settle()


def flat(colour):
    image = QImage(80, 60, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    return image


def test_it_fills_the_other_monitor_never_takes_the_keyboard_and_is_remembered(playing):
    playing.push("Players: off")
    window = playing.table.players.window
    assert (window.screen().name(), window.isFullScreen(), playing.window.screen().name()) == ("TV", True, "LAPTOP")
    assert playing.workspaces.bar.players.text().strip() == "Players: on TV"
    assert window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    playing.command("plain window")
    assert not playing.table.players.window.isFullScreen()
    playing.command("choose monitor")
    playing.pick("On TV (1920 × 1080)")
    playing.quit()
    assert playing.start().table.players.status == "on TV"
    playing.press("F2")
    assert playing.table.players.window is None


def test_with_one_monitor_it_stays_behind_the_referee(playing, monkeypatch):
    monkeypatch.setattr(monitors, "other_than", lambda own: [])
    playing.press("F2")
    window = playing.table.players.window
    assert (playing.table.players.status, window.isFullScreen()) == ("behind this window", False)
    assert window.windowFlags() & Qt.WindowType.WindowStaysOnBottomHint


def test_it_holds_still_in_prep_even_if_it_is_replugged_or_turned_on_there(playing, players, picture, qtbot):
    before, view = picture(), players.window.view
    playing.press("F6")
    playing.engine.do(PutParty(level=1, place=Place(0, -1)))
    assert picture() == before
    replug(playing, qtbot)
    assert players.window.view == view
    playing.press("F2", "F5", "F6")
    playing.engine.do(PutParty(level=1, place=Place(0, -2)))
    playing.press("F2")
    assert players.window.view.scene.party == Place(0, -1)
    playing.press("F5")
    assert players.window.view.scene.party == Place(0, -2)


def test_one_key_blanks_it_past_a_question_a_form_undo_and_a_replug(playing, players, picture, qtbot):
    before = picture()
    playing.engine.do(ChooseOwnDice(kinds=(RollKind.HAZARD,)))
    playing.press("H", "F3")
    blank = picture()
    assert playing.campaign.question
    assert (blank != before, playing.workspaces.bar.players.text().strip()) == (True, "Players: blank")
    playing.press("Ctrl+Z")
    playing.engine.do(RollDice(notation="1d6", in_the_open=True))
    replug(playing, qtbot)
    assert picture() == blank
    playing.press("Ctrl+Z", "T", "F3")
    assert (playing.popup is not None, picture()) == (True, before)
    playing.press("Esc")


def test_a_blank_screen_comes_back_blank_even_after_a_crash(playing, players, picture):
    playing.press("F3")
    blank = picture()
    assert Settings.load().players_blank
    playing.quit()
    players = playing.start().table.players
    assert (players.status, players.window.grab().toImage()) == ("blank", blank)
    playing.press("F3")
    playing.quit()
    assert playing.start().table.players.status == "on TV"


def test_the_map_follows_fits_holds_and_points(playing, players, qtbot):
    def in_view(place):
        qtbot.waitUntil(lambda: map_.centre == map_._framing()[0])
        return map_.rect().contains(map_.point_of(place).toPoint())

    map_, north, south = players.window.map, Place(0, -4), Place(0, 4)
    playing.engine.do(RollAhead(level=1))
    playing.engine.do(EditHexes(level=1, places=(north, south), changes={"known": "seen"}))
    playing.engine.do(PutParty(level=1, place=north))
    assert (in_view(north), in_view(south)) == (True, False)
    playing.table.controller.select(1, Place(3, 0))
    playing.press("F4")
    assert "The players know neither 5351 nor any way into it." in playing.now
    playing.table.controller.select(1, south)
    playing.press("F4")
    assert (players.window.view.pointed_at, in_view(south)) == (south, True)
    playing.press("Ctrl+Shift+A")
    assert (players.window.view.pointed_at, in_view(north), in_view(south)) == (None, True, True)
    playing.table.map.look_at(QPointF(), 300)
    playing.press("Ctrl+Shift+H")
    playing.engine.do(PutParty(level=1, place=south))
    assert (in_view(CENTRE), in_view(north), in_view(south)) == (True, False, False)


def test_the_plan_follows_the_party_from_room_to_room(playing, players, qtbot):
    playing.engine.do(ChangeRule(section="hazard", option="every_turns", value=0))
    playing.engine.do(AddSite(level=1, place=CENTRE, kind="vault"))
    playing.engine.do(EnterSite(site=playing.campaign.here.sites[-1].number))
    window = players.window
    assert (window.floor.isVisible(), window.map.isVisible(), set(window.floor.scene.names)) == (True, False, {1})
    playing.engine.do(GoToRoom(room=2, anyway=True))
    name = playing.campaign.structure.room(2).name
    qtbot.waitUntil(lambda: [window.floor.scene.names[room] for room in window.floor.scene.tokens] == [name])


def test_a_passage_is_typed_shown_and_put_away(playing, players):
    playing.press("Ctrl+Shift+T", "Return")
    assert "Type the words" in playing.reads(playing.popup)
    playing.type("<b>Turn")
    playing.press("Shift+Return")
    playing.type("back")
    playing.press("Return")
    assert (playing.popup, players.window.passage.isVisible()) == (None, True)
    assert players.window.passage.content == "<b>Turn\nback"
    playing.press("Ctrl+Shift+X")
    assert not players.window.passage.isVisible()


@pytest.mark.qt_log_ignore("JPEG datastream contains no image", extend=True)
def test_pictures_come_from_files_and_the_clipboard_and_are_kept(playing, players, tmp_path, monkeypatch):
    def shown():
        board = playing.table.players.window.picture
        return board.isVisible() and board.grab().toImage().pixelColor(board.rect().center()).name()

    file, clipboard = tmp_path / "Gate.png", QGuiApplication.clipboard()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *args: (str(file), ""))
    for data, reason in ((None, "cannot be read"), (b"Dear diary", "not a PNG"), (b"\xff\xd8\xff", "is damaged")):
        if data:
            file.write_bytes(data)
        playing.press("Ctrl+Shift+P")
        assert (reason in playing.now, shown()) == (True, False)
    flat("red").save(str(file))
    playing.press("Ctrl+Shift+P")
    assert shown() == "#ff0000"
    clipboard.setImage(flat("blue"))
    playing.press("Ctrl+Shift+V")
    assert shown() == "#0000ff"
    copied = QMimeData()
    copied.setUrls([QUrl.fromLocalFile(file)])
    clipboard.setMimeData(copied)
    playing.press("Ctrl+Shift+V")
    clipboard.clear()
    assert shown() == "#ff0000"
    playing.press("Ctrl+Shift+X", "Ctrl+Shift+V")
    assert ("no picture on the clipboard" in playing.now, shown()) == (True, False)
    file.unlink()
    playing.quit()
    playing.start().command("picture again")
    playing.pick("Gate")
    assert shown() == "#ff0000"


def test_twenty_characters_fit_beside_everything_else(playing, players, monkeypatch):
    drawn, draw = {}, rail._paint_member
    monkeypatch.setattr(
        rail, "_paint_member", lambda painter, one, cell: draw(painter, one, drawn.setdefault(one, cell))
    )
    names = ["Brünnhilde of the Nine Unlit Galleries and Beyond", "Дмитрий", *(f"Peasant {n}" for n in range(14))]
    playing.engine.do(AddCharacters(recruits=tuple(Recruit(name=name) for name in names)))
    for number in range(9):
        playing.engine.do(StartTimer(name=f"Fuse {number}", count=3, public=True))
    players.window.rail.grab()
    assert len(drawn) == 20
    assert all(players.window.rail.rect().contains(cell.toRect()) for cell in drawn.values())


def test_the_preview_is_the_real_window_and_costs_nothing_while_hidden(playing, players, picture, qtbot):
    dock = playing.table.docks["Players"]
    assert (dock.isHidden(), dock.widget()) == (True, None)
    playing.press("Shift+F2")
    preview = dock.widget().preview
    playing.push("They see", dock)
    playing.pick("The time")
    assert players.window.view.minute is None
    qtbot.waitUntil(lambda: preview.is_fresh, timeout=20_000)
    how = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    assert preview.picture == picture().scaled(preview.picture.size(), *how)
    assert dock.widget().verticalScrollBar().maximum() == 0
    dock.close()
    playing.press("Space")
    assert preview.is_fresh


def test_nothing_of_the_referees_stays_on_their_monitor_or_off_screen(playing, players, qtbot):
    playing.press("Space")
    tip = QLabel("A secret", playing.window, Qt.WindowType.ToolTip)
    for window, left in product((QDialog(playing.window), QMenu(playing.window), tip), (1900, 2500)):
        window.setGeometry(left, 300, 300, 200)
        window.show()
        assert LAPTOP.contains(window.geometry())
        window.hide()
    dock = playing.table.docks["Journal"]
    dock.setFloating(True)
    dock.move(2200, 100)
    qtbot.waitUntil(lambda: LAPTOP.contains(dock.geometry()))
    playing.press("F2")
    dock.move(9000, 100)
    playing.window.move(QPoint(-5000, 40))
    playing.quit()
    dock = playing.start().table.docks["Journal"]
    qtbot.waitUntil(lambda: not monitors.is_off_screen(dock) and not monitors.is_off_screen(playing.window))
    assert dock.isFloating()


def test_the_hexs_own_menu_points_at_it(playing, players):
    playing.table.controller.select(1, Place(0, -1))
    playing.click(playing.table.hex.more)
    playing.pick("Point at it for the players")
    assert players.window.view.pointed_at == Place(0, -1)


def test_a_plan_whose_picture_is_no_picture_is_played_without_it(playing, players, monkeypatch):
    with monkeypatch.context() as forging:
        forging.setattr(store, "check_picture", lambda data: None)
        digest = playing.engine.add_picture(b"<svg/>")
    playing.prepare(
        AddSite(level=1, place=CENTRE, kind="home"),
        EditStructure(level=1, place=CENTRE, site=1, changes={"picture": digest}),
        EnterSite(site=1),
    )
    assert playing.table.centre.currentWidget() is playing.table.centre.views["floor"]
    assert players.window.view.floor.picture is None
    assert "not a PNG, JPEG or WebP" in playing.now
