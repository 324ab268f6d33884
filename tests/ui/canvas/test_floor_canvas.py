from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from referee_screen.drawing.base.style import DARK, INK
from referee_screen.drawing.floor import buffer
from referee_screen.floors.editing import EMPTY
from referee_screen.floors.scene import FloorScene
from referee_screen.ui.canvas import floor_canvas
from tests.support.floor_plans import three_rooms

SCENE = FloorScene("The Vault", three_rooms(), {1: "Hall"}, frozenset({1}), {1: ("Odo",)})
LEFT = Qt.MouseButton.LeftButton
SIGNALS = ("room_clicked", "room_double_clicked", "door_clicked", "menu_wanted", "area_dragged")


@pytest.fixture
def view(qtbot):
    view = floor_canvas.FloorCanvas()
    qtbot.addWidget(view)
    view.resize(640, 480)
    view.show_floor(SCENE, DARK)
    view.show()
    view.heard = heard = []
    for name in SIGNALS:
        getattr(view, name).connect(lambda *values, name=name: heard.append((name, *values)))
    return view


def square(view, x, y):
    return view.transform().map(QPointF(x + 0.5, y + 0.5))


def drag(qtbot, view, start, end, *, escape=False):
    qtbot.mousePress(view, LEFT, pos=start.toPoint())
    qtbot.mouseMove(view, end.toPoint())
    view.grab()
    if escape:
        qtbot.keyClick(view, Qt.Key.Key_Escape)
    qtbot.mouseRelease(view, LEFT, pos=end.toPoint())


def test_clicks_name_the_room_or_door(qtbot, view):
    for at in (view.point_of(2), view.point_of_door(3), QPointF(3, 3)):
        qtbot.mouseClick(view, LEFT, pos=at.toPoint())
    qtbot.mouseDClick(view, LEFT, pos=view.point_of(3).toPoint())
    assert view.heard == [("room_clicked", 2), ("door_clicked", 3), ("room_double_clicked", 3)]


def test_a_menu_is_wanted_for_what_is_under_the_pointer(view):
    screen = QPoint(900, 700)
    for at in (view.point_of(1), view.point_of_door(2), QPointF(3, 3)):
        QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at.toPoint(), screen))
    assert view.heard == [("menu_wanted", 1, 0, screen), ("menu_wanted", 0, 2, screen), ("menu_wanted", 0, 0, screen)]


@pytest.mark.parametrize("plan", [SCENE.plan, EMPTY])
def test_an_area_can_be_dragged_beyond_the_plan_or_given_up(qtbot, view, plan):
    view.show_floor(replace(SCENE, plan=plan), DARK)
    view.set_tool("area")
    drag(qtbot, view, square(view, 18, 3), square(view, 15, -2), escape=True)
    drag(qtbot, view, square(view, 18, 3), square(view, 15, -2))
    assert view.heard == [("area_dragged", (18, 3), (15, -2))]


def test_pointing_and_selecting_show_without_drawing_the_plan_again(qtbot, view, monkeypatch):
    calls, paint = [], buffer.ground_steps
    monkeypatch.setattr(buffer, "ground_steps", lambda *arguments: calls.append(paint(*arguments)) or calls[-1])
    view.show_floor(SCENE, INK)
    plain = view.grab().toImage()
    view.select(2)
    selected = view.grab().toImage()
    qtbot.mouseClick(view, LEFT, pos=view.point_of(3).toPoint())
    view.show_floor(replace(SCENE), INK)
    assert plain != selected != view.grab().toImage()
    assert len(calls) == 1


def test_the_players_see_no_pointing(qtbot, view):
    view.show_floor(replace(SCENE, for_players=True), DARK)
    plain = view.grab().toImage()
    view.select(2)
    qtbot.mouseClick(view, LEFT, pos=view.point_of(3).toPoint())
    assert view.grab().toImage() == plain
