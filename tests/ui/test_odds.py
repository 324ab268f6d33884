import multiprocessing

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from referee_screen.engine.engine import Engine
from referee_screen.engine.new import new_records
from referee_screen.storage.store import Store
from referee_screen.ui import theme
from referee_screen.ui.desk import Desk
from referee_screen.ui.odds.page import OddsPage
from tests.game import state

PATIENCE = 120_000


@pytest.fixture
def desk():
    desk = Desk(Engine(Store.in_memory(new_records("Test", ["Brakka", "Ilse"], seed=1))))
    yield desk
    desk.close()


def show(referee, widget, *size):
    theme.apply_theme(QApplication.instance(), theme.DARK)
    referee.window = widget
    widget.resize(*size)
    widget.show()
    referee.settle()
    return widget


@pytest.fixture
def open_tab(referee, desk):
    page = show(referee, OddsPage(desk), 1200, 650)

    def open_tab(name):
        page.show_tab(name)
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


def test_the_generator_test_compares_settings_and_touches_nothing(referee, open_tab, desk):
    tab, before = open_tab("Generator"), state(desk.engine)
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
    assert state(desk.engine) == before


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
