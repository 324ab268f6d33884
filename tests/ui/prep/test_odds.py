import multiprocessing
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.model.party import Careers
from referee_screen.model.player_screen import PlayerScreenState
from referee_screen.simulation import job
from referee_screen.storage.store import Store
from referee_screen.ui.core.controller import CampaignController
from referee_screen.ui.play.panels.dice_tray import DiceTray, with_another
from referee_screen.ui.prep.odds.page import OddsPage
from referee_screen.ui.widgets import theme
from tests.support.game import state

PATIENCE = 120_000


@pytest.fixture
def controller():
    controller = CampaignController(Engine(Store.in_memory(new_records("Test", ["Brakka", "Ilse"], seed=1))))
    yield controller
    controller.close()


def show(referee, widget, *size):
    theme.apply_theme(QApplication.instance(), theme.DARK)
    referee.window = widget
    widget.resize(*size)
    widget.show()
    referee.settle()
    return widget


@pytest.fixture
def open_tab(referee, controller, monkeypatch):
    monkeypatch.setattr(job, "MAX_WORKERS", 1)  # each takes a while to start
    page = show(referee, OddsPage(controller), 1200, 650)

    def open_tab(name):
        page.bar.setCurrentIndex([page.bar.tabText(n).lower() for n in range(page.bar.count())].index(name.lower()))
        referee.settle()
        return page.tabs[name]

    return open_tab


def hover(plot, x, y=0):
    point, view, none = plot.pixel(x, y), plot.view.viewport(), Qt.MouseButton.NoButton
    move = QMouseEvent(
        QEvent.Type.MouseMove, point, view.mapToGlobal(point), none, none, Qt.KeyboardModifier.NoModifier
    )
    QApplication.sendEvent(view, move)
    assert plot.readout.isVisible()
    return plot.readout.text().splitlines()


def retype(referee, field, text):
    field.setFocus()
    field.selectAll()
    referee.type(text)


def run(referee, tab):
    referee.click(tab.runner.button)
    referee.qtbot.waitUntil(lambda: not tab.runner.worker.is_running, timeout=PATIENCE)
    referee.settle()


def test_dice_are_compared_three_ways(referee, open_tab):
    tab = open_tab("Dice")
    referee.push("Compare with")
    referee.type("d20")
    assert hover(tab.chart, 18) == ["Exactly 18", "3d6: 0.46%", "4d6kh3: 1.62%", "d20: 5%"]
    referee.push("At least")
    assert hover(tab.chart, 11) == ["At least 11", "3d6: 50%", "4d6kh3: 73.1%", "d20: 50%"]
    referee.click(tab.lines[1].remover)
    referee.push("At most")
    assert hover(tab.chart, 2) == ["At most 2", "3d6: 0%", "d20: 10%"]
    tab.chart.view.setFocus()
    referee.press("Right")
    assert tab.chart.readout.text().startswith("At most 3\n")


def test_dice_that_are_not_exact_say_so(referee, open_tab):
    tab = open_tab("Dice")
    retype(referee, tab.lines[0].field, "d6!")
    retype(referee, tab.lines[1].field, "<b>2d")
    assert "The tail is cut after 7 explosions" in tab.lines[0].note.text()
    assert "“<b>2d” is not understood" in tab.lines[1].note.text()
    retype(referee, tab.lines[1].field, "d10000*d10000")
    assert tab.lines[1].note.text() == "Counting…"
    referee.qtbot.waitUntil(lambda: "An estimate" in tab.lines[1].note.text(), timeout=PATIENCE)
    assert [series.name for series in tab.chart.figure.series] == ["d6! (tail cut)", "d10000*d10000 (estimate)"]


@pytest.mark.parametrize("notation", ["7", "0-in-6", "d4-9", "d2x1000000000000", "d2+99999999999990"])
def test_odd_dice_can_still_be_plotted(referee, open_tab, notation):
    tab = open_tab("Dice")
    referee.click(tab.lines[1].remover)
    tab.lines[0].field.setText(notation)
    referee.settle()
    [series] = tab.chart.figure.series
    assert hover(tab.chart, series.xs[-1])[0] == f"Exactly {series.xs[-1]:,}"


def test_a_plot_is_saved_in_the_theme_in_use(referee, open_tab, tmp_path, monkeypatch):
    tab = open_tab("Dice")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "odds"), ""))
    theme.apply_theme(QApplication.instance(), theme.LIGHT)
    referee.click(tab.chart.saver)
    picture = QImage(str(tmp_path / "odds.png"))
    assert picture.size() == tab.chart.size() * 2
    column = {picture.pixelColor(picture.width() // 2, y).name() for y in range(picture.height())}
    assert {theme.LIGHT.raised, theme.LIGHT.accent} <= column
    assert theme.DARK.raised not in column
    referee.click(tab.chart.saver)
    assert "odds.png already exists" in tab.status.text()


def test_the_generator_test_compares_settings_and_touches_nothing(referee, open_tab, controller):
    tab, before = open_tab("Generator"), state(controller.engine)
    retype(referee, tab.exits[0], "many")
    referee.push("Roll the levels")
    assert "not understood" in tab.runner.status.text()
    for side, exits in enumerate("60"):
        retype(referee, tab.exits[side], exits)
        tab.radius[side].setValue(2)
    tab.count.setValue(1)
    run(referee, tab)
    assert [verdict.answer.text()[:4] for verdict in tab.verdicts] == ["100%", "37% "]
    assert hover(tab.charts[1], 6) == ["Dead ends: 6", "6 exits: 0% of levels", "0 exits: 100% of levels"]
    assert state(controller.engine) == before


def test_long_work_can_be_cancelled_and_dies_with_the_window(referee, open_tab):
    tab = open_tab("Generator")
    referee.push("Roll the levels")
    assert multiprocessing.active_children()
    assert tab.runner.bar.isVisible()
    referee.push("Cancel")
    assert tab.runner.status.text().startswith("Cancelled after")
    referee.qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
    tab.count.setValue(10_000)
    referee.push("Roll the levels")
    workers = multiprocessing.active_children()
    referee.quit()
    referee.qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=PATIENCE)
    assert {worker.exitcode != 0 for worker in workers} == {True}


def test_a_career_is_written_in_its_cell(referee, open_tab, controller):
    tab = open_tab("Careers")
    plot, careers = tab.map, lambda: controller.campaign.one(Careers).cells
    was = careers()["13/8"]
    assert hover(plot, 13, 8)[:3] == [was, "Highest 13, lowest 8", "3.28%, or 1 in 30"]
    referee.click(plot.view.viewport(), plot.pixel(13, 8))
    referee.type("<b>Toad racer")
    referee.press("Return", "Right", "Return")
    referee.type("<b>Toad racer")
    referee.click(plot.view.viewport(), plot.pixel(18, 3))
    referee.type("Nobody")
    referee.press("Escape")
    assert [cell for cell, name in careers().items() if name in ("<b>Toad racer", "Nobody")] == ["13/8", "14/8"]
    assert "<b>Toad racer\n5.96%" in referee.reads(tab)
    assert not plot.editor.isVisible()
    controller.engine.undo()
    controller.engine.undo()
    assert hover(plot, 13, 8)[0] == was


def test_a_forecast_sets_two_rulesets_side_by_side(referee, open_tab, controller):
    tab, before = open_tab("Forecast"), state(controller.engine)
    tab.kind.setCurrentText("To the selected hex")
    referee.push("Run the forecast")
    assert "already in 5050" in tab.runner.status.text()
    tab.kind.setCurrentText("Hours of travel")
    tab.hours.setValue(3)
    tab.other.setCurrentText("Event die")
    tab.runs.setValue(1)
    run(referee, tab)
    referee.qtbot.waitUntil(lambda: tab.view.is_drawn)
    ours, theirs = (verdict.answer.text() for verdict in tab.view.verdicts)
    assert ("lumens for a 95% chance" in ours, "flask" in theirs) == (True, True)
    assert hover(tab.view.charts["hours_of_food"], 1) == ["After 1 h", "Megadungeon: 71 h"]
    assert [series.name for series in tab.view.oil.figure.series] == ["Megadungeon", "Event die"]
    assert state(controller.engine) == before


def test_a_forecast_compares_with_a_ruleset_file(referee, open_tab, controller, tmp_path, monkeypatch):
    tab, file = open_tab("Forecast"), tmp_path / "lean.toml"
    file.write_text('name = "Lean"\n[hunger]\nstages = 3\n')
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *args: (str(file), ""))
    tab.other.setFocus()
    referee.press("End")
    referee.push("Run the forecast")
    assert (tab.other.currentText(), "hunger.stages" in tab.runner.status.text()) == ("lean.toml", True)
    file.write_text('name = "Long turns"\n[time]\nturn_minutes = 20\n')
    tab.turns.setValue(3)
    tab.runs.setValue(1)
    run(referee, tab)
    assert [outlook.rules.time.turn_minutes for outlook in tab.outlooks] == [10, 20]
    assert controller.campaign.rules.time.turn_minutes == 10


@pytest.fixture
def tray(referee, controller):
    return show(referee, DiceTray(controller), 330, 250)


def rolled(tray):
    return [line.notation for line in tray.history if line.isVisible()]


def test_dice_are_clicked_together_and_rolled(referee, tray, controller):
    for die in ("d6", "d6", "d8"):
        referee.push(die)
    referee.press("Return")
    [roll] = controller.engine.store.entries(most=1)[0].rolls
    assert (roll.slot.dice, tray.history[0].total.text()) == ("2d6+d8", str(roll.total))
    assert not controller.campaign.one(PlayerScreenState).open_roll
    referee.push("d20")
    referee.click(tray.in_the_open)
    referee.push("Roll")
    assert controller.campaign.one(PlayerScreenState).open_roll.startswith("d20: ")
    referee.click(tray.history[1].again)
    assert rolled(tray) == ["2d6+d8", "d20", "2d6+d8"]
    controller.engine.undo()
    assert rolled(tray) == ["d20", "2d6+d8"]
    assert tray.widget().minimumSizeHint().width() <= tray.viewport().width()


def test_the_tray_keeps_favourites_and_refuses_nonsense(referee, tray, controller):
    retype(referee, tray.field, "4d6kh9")
    referee.press("Return")
    referee.click(tray.star)
    assert "cannot keep 9 of 4" in tray.error.text()
    assert (tray.field.text(), rolled(tray), tray.star.isChecked()) == ("4d6kh9", [], False)
    retype(referee, tray.field, "4d6kh3")
    referee.click(tray.star)
    referee.press("Escape")
    referee.push("4d6kh3")
    assert (rolled(tray), controller.campaign.setup.favourite_dice) == (["4d6kh3"], ("4d6kh3",))
    referee.click(tray.star)
    assert controller.campaign.setup.favourite_dice == ()


def test_another_die_joins_only_its_own_kind():
    typed = ["", "d6", "d8+2D6", "d66", "10-d6", "2x", "4d6k3"]
    assert [with_another(one, "6") for one in typed] == [
        "d6",
        "2d6",
        "d8+3d6",
        "d66+d6",
        "10-d6+d6",
        "2xd6",
        "4d6k3+d6",
    ]


def test_the_tray_imports_no_plotting():
    code = (
        "import sys, referee_screen.ui.play.panels.dice_tray, referee_screen.dice.odds; print('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
