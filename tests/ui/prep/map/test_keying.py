import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from referee_screen.floors.plan import OUTSIDE, DoorKind
from referee_screen.hexes.grid import Direction, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.world import Note, Structure
from referee_screen.rules.world.map_edits import EraseHexes, PaintTerrain
from referee_screen.ui.prep.map.tools.tool import site_spots
from tests.support import map_editor
from tests.support.map_editor import LEFT

mapper = map_editor.mapper
A = Place(0, -1)


@pytest.fixture
def keyer(mapper):
    mapper.controller.do(PaintTerrain(level=1, places=(A,), terrain=Terrain.CAVERN))
    mapper.page.show_structure(1, A, 1)
    mapper.settle()
    mapper.view = mapper.page.keying.view
    return mapper


def structure(keyer):
    return keyer.campaign.get(Structure, (1, A, 1))


def square(keyer, x, y):
    return keyer.view.transform().map(QPointF(x + 0.5, y + 0.5)).toPoint()


def area(keyer, corner, other_corner):
    keyer.drag(keyer.view, square(keyer, *corner), square(keyer, *other_corner))


def room(keyer, number):
    return keyer.view.point_of(number).toPoint()


def test_a_double_click_opens_a_structure_and_the_docks_come_back_as_they_were(keyer):
    page = keyer.page
    keyer.push("Back to the map")
    page.docks["Level"].close()
    state, (site, at) = page.saveState(), list(site_spots(keyer.hex(A)))[-1]
    point = page.map.transform().map(QPointF(*at)).toPoint()
    QTest.mouseDClick(page.map, LEFT, pos=point)
    QTest.mouseRelease(page.map, LEFT, pos=point)
    assert page.keying.inside.key == (1, A, site.number)
    assert not any(part.isVisible() for part in (page.map, *page.docks.values()))
    assert page.saveState() == state
    assert page.to_export() == {"structure": (1, A, site.number)}
    assert keyer.acts == 1
    keyer.press("M")
    assert [title for title, dock in page.docks.items() if dock.isHidden()] == ["Level"]


def test_a_plan_is_drawn_by_hand_one_act_for_each_gesture(keyer):
    keyer.push("Draw it myself")
    start = keyer.acts
    area(keyer, (0, 0), (3, 2))
    area(keyer, (7, 0), (9, 2))
    keyer.press("X")
    area(keyer, (0, 3), (1, 4))
    assert [len(chamber.squares) for chamber in structure(keyer).plan.chambers] == [16, 9]
    assert "no way in yet" in keyer.reads(keyer.page)
    keyer.press("D")
    keyer.drag(keyer.view, square(keyer, -3, 1), room(keyer, 1))
    keyer.choose("Kind of door", "One-way")
    keyer.drag(keyer.view, room(keyer, 2), room(keyer, 1))
    doors = [(door.start, door.end, door.way) for door in structure(keyer).plan.doors]
    assert doors == [(OUTSIDE, 1, DoorKind.DOOR), (2, 1, DoorKind.ONE_WAY)]
    assert "no way in yet" not in keyer.reads(keyer.page)
    keyer.push("Binding doors")
    assert structure(keyer).binding
    keyer.press("V")
    keyer.click(keyer.view, keyer.view.point_of_door(2).toPoint())
    keyer.pick("Turn it round")
    assert structure(keyer).door(2).start == 1
    keyer.press("A")
    area(keyer, (2, 1), (5, 2))
    assert keyer.notice == "That area overlaps room 1."
    keyer.press("E")
    keyer.click(keyer.view, room(keyer, 2))
    assert [one.number for one in structure(keyer).rooms] == [1]
    assert keyer.acts == start + 8


def test_a_rolled_key_is_edited_room_by_room_and_nothing_typed_is_lost(keyer):
    keyer.push("Roll its plan and key")
    rolled = structure(keyer)
    keyer.write("Contents", "A pit, ten feet deep.")
    keyer.click(keyer.view, room(keyer, 2))
    keyer.write("Occupants", "Old Marl")
    keyer.push("The players have seen")
    keyer.write("Treasure", "40 sp")
    listed = keyer.named("Rooms")
    keyer.click(listed.viewport(), listed.visualItemRect(listed.item(0)).center())
    keyer.click(keyer.page.keying.room.notes.text.viewport())
    keyer.type("Smells of tar")
    keyer.write("Name of the structure", "Marl's")
    keyer.push("Back to the map")
    first, second = structure(keyer).room(1), structure(keyer).room(2)
    assert first == rolled.room(1).replace(contents="A pit, ten feet deep.", own=["contents"])
    assert (second.occupants.name, second.seen, second.treasure) == ("Old Marl", True, "40 sp")
    assert keyer.campaign.one(Note, (1, A, 1, 1)).text == "Smells of tar"
    assert keyer.hex(A).site(1).name == "Marl's"


def test_its_kind_and_position_change_and_it_is_rolled_afresh(keyer):
    keyer.choose("Kind", "Maze of one-way doors")
    keyer.choose("Stands", "Across the way south")
    site = keyer.hex(A).site(1)
    assert (site.kind, site.across) == ("maze", True)
    assert site.side in (Direction.SE, Direction.S, Direction.SW)
    keyer.push("Roll its plan and key")
    plan = structure(keyer).plan
    assert any(door.way is DoorKind.ONE_WAY for door in plan.doors)
    keyer.push("Roll afresh")
    assert plan != structure(keyer).plan == keyer.view.scene.plan


def test_a_picture_becomes_the_plan_and_a_bad_one_is_refused(keyer, tmp_path):
    image, good, sheet = QImage(80, 40, QImage.Format.Format_RGB32), tmp_path / "plan.png", keyer.page.keying.site.floor
    image.fill(QColor("teal"))
    image.save(str(good))
    (tmp_path / "cut.png").write_bytes(good.read_bytes()[:8])
    (tmp_path / "words.png").write_text("Not a picture")
    for name, why in (("cut.png", "is damaged"), ("words.png", "not a PNG"), ("gone.png", "gone.png cannot be read")):
        sheet.use_picture(tmp_path / name)
        assert why in keyer.notice
        assert structure(keyer) is None
    keyer.push("Use my own picture")
    dialog = keyer.page.findChild(QFileDialog)
    dialog.selectFile(str(good))
    dialog.accept()
    keyer.settle()
    keyer.write("Width of the picture in squares", "16")
    keyer.press("Return")
    assert (keyer.view.scene.picture, structure(keyer).picture_squares) == (good.read_bytes(), 16)
    keyer.click(keyer.named("Take the picture away"))
    assert keyer.view.scene.picture is None


def test_the_plan_zooms_about_the_pointer_and_pans(keyer):
    keyer.push("Roll its plan and key")
    view, at = keyer.view, room(keyer, 2)
    fitted = view.transform()
    keyer.wheel(view, at, 2)
    assert view.transform().m11() == pytest.approx(fitted.m11() * 1.25**2)
    keyer.drag(view, at, at + QPoint(20, 10), button=Qt.MouseButton.MiddleButton)
    assert (room(keyer, 2) - at - QPoint(20, 10)).manhattanLength() <= 2
    keyer.press("F")
    assert view.transform() == fitted


def test_undoing_the_plan_or_losing_the_structure_leaves_a_way_on(keyer):
    keyer.push("Roll its plan and key")
    keyer.engine.undo()
    assert keyer.buttons("Draw it myself")
    keyer.controller.do(EraseHexes(level=1, places=(A,)))
    assert keyer.page.map.isVisible()
    keyer.page.show_structure(1, A, 1)
    assert keyer.notice == "That structure is no longer in 5049."
