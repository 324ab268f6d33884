import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication

from referee_screen.floors.plan import OUTSIDE, Chamber, DoorKind, FloorPlan, block
from referee_screen.hexes.grid import CENTRE
from referee_screen.rules.structures.structure_edits import AddSite, EditRoom, MakeStructure, RedrawPlan
from tests.support import map_editor
from tests.support.dragging import drag_event
from tests.support.map_editor import LEFT, PLAIN
from tests.support.things import VAULT

mapper = map_editor.mapper
SIZE, LEFT_EDGE, TOP_EDGE = 25, 15, 5  # of the picture's grid, in pixels


@pytest.fixture
def tracer(mapper):
    mapper.controller.do(AddSite(level=1, place=CENTRE, kind="vault"))
    mapper.page.show_structure(1, CENTRE, 1)
    mapper.settle()
    mapper.view, mapper.inside = mapper.page.keying.view, mapper.page.keying.inside
    return mapper


def squared_paper(path, wide=600, high=400):
    image = QImage(wide, high, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        for n in range(30):
            painter.fillRect(LEFT_EDGE + n * SIZE - 1, 0, 2, high, QColor("silver"))
            painter.fillRect(0, TOP_EDGE + n * SIZE - 1, wide, 2, QColor("silver"))
    image.save(str(path))
    return path


def drop(tracer, widget, path):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, drag_event(kind, QPointF(5, 5), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
    tracer.settle()


def at(tracer, x, y):
    return tracer.view.transform().map(QPointF(x, y)).toPoint()


def click(tracer, *points):
    for point in points:
        tracer.click(tracer.view, at(tracer, *point))


def drag(tracer, *points):
    tracer.drag(tracer.view, *(at(tracer, *point) for point in points))


def test_a_dropped_picture_is_fitted_and_traced_and_its_shapes_take_the_rooms_of_the_key(tracer, tmp_path):
    inside, key = tracer.inside, FloorPlan(tuple(Chamber(number, ()) for number in (1, 2, 3)), ())
    for action in (MakeStructure(**VAULT, blank=True), RedrawPlan(**VAULT, plan=key)):
        tracer.controller.do(action)
    tracer.controller.do(EditRoom(**VAULT, room=2, changes={"name": "Crypt"}))
    drop(tracer, tracer.page.keying, squared_paper(tmp_path / "map.png"))
    # Until it is fitted, the picture is 30 squares wide, which is 20 pixels to each.
    click(tracer, *(((LEFT_EDGE + n * SIZE) / 20, (TOP_EDGE + n * SIZE) / 20) for n in (2, 8)))
    assert tracer.named("Squares across").value() == 6
    tracer.choose("A square is", "10 feet")
    tracer.push("Use this grid")
    assert (inside.plan.feet, inside.shown.squares) == (10, pytest.approx(24, abs=0.05))
    assert inside.shown.corner == pytest.approx((0.4, 0.8), abs=0.04)
    drag(tracer, (2.5, 2.5), (5.5, 5.5))
    tracer.press("O")
    assert "Next: room 2 Crypt" in tracer.reads(tracer.page)
    click(tracer, (13.2, 1.9), (16, 5), (20, 12))
    tracer.press("Backspace")
    click(tracer, (13, 8.2), (10, 5), (13, 2))
    tracer.press("Q")
    drag(tracer, (2, 9), (8, 15))
    assert [len(one.squares) for one in inside.plan.chambers] == [16, 12, 32]
    assert set(inside.plan.chambers[1].outline[0]) == {(13, 2), (16, 5), (13, 8), (10, 5)}
    tracer.press("W")
    drag(tracer, (4.5, 5.4), (4.6, 8), (4.4, 11))
    tracer.press("D")
    drag(tracer, (5, 4.5), (13, 4.5))
    click(tracer, (3.5, 2.1))
    assert [(door.start, door.end) for door in inside.plan.doors] == [(1, 1001), (1001, 3), (1, 2), (OUTSIDE, 1)]
    tracer.press("E")
    click(tracer, (13, 6))
    assert (inside.structure.room(2).name, tracer.named("Rooms").item(1).text()) == ("Crypt", "(2)")
    theirs = tracer.page.keying.site.floor.theirs
    drop(tracer, theirs, squared_paper(tmp_path / "tall.png", 300, 400))
    assert "not the shape of your picture" in tracer.notice
    drop(tracer, theirs, squared_paper(tmp_path / "theirs.png", 300, 200))
    assert tracer.engine.picture(inside.shown.players_picture) == (tmp_path / "theirs.png").read_bytes()


def test_a_second_floor_is_added_joined_by_stairs_and_removed(tracer):
    inside = tracer.inside
    tracer.push("Draw it myself")
    drag(tracer, (2.5, 2.5), (5.5, 5.5))
    assert not tracer.buttons("Floor 1")
    tracer.push("Add a floor")
    drag(tracer, (3.5, 3.5), (8.5, 8.5))
    tracer.write("Name of the floor", "Cellars")
    tracer.press("Return")
    tracer.write("Number of the room", "12")
    tracer.press("Return")
    assert (inside.room, tracer.view.scene.plan.chambers) == (12, (Chamber(12, block(3, 3, 6, 6), floor=1),))
    tracer.push("Floor 1")
    tracer.press("U")
    click(tracer, (2.5, 2.5))
    assert inside.shown.name == "Cellars"
    click(tracer, (7.5, 7.5))
    stairs = inside.plan.doors[0]
    assert (stairs.start, stairs.end, stairs.way, stairs.path) == (1, 12, DoorKind.STAIRS, ((2, 2), (7, 7)))
    assert tracer.buttons("Stairs up to room 1")
    tracer.click(tracer.named("Remove this floor"))
    assert tracer.notice == "That would delete the 1 place drawn on it."
    inside.editor.do_anyway(tracer.controller.notice.anyway)
    assert (inside.floor, inside.rooms, inside.plan.doors, tracer.buttons("Floor 1")) == (0, [1], (), [])
