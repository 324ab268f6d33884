from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from referee_screen.drawing.base.style import DARK
from referee_screen.drawing.floor.buffer import ArtLayer, LetteringLayer, PlanView
from referee_screen.drawing.floor.paint import fitting, paint_floor
from referee_screen.drawing.floor.spaces import WallRun
from referee_screen.floors.plan import Chamber, Door, DoorKind, DoorState, FloorPlan, block
from referee_screen.floors.scene import DoorLook, FloorScene, as_seen, numbered_afresh
from tests.support.imported_plans import cellars
from tests.support.map_pictures import changes

pytestmark = pytest.mark.usefixtures("qapp")

PLAN = cellars().on_floor(0)
SQUARES, PIXELS = QRectF(-4, -4, 32, 24), 30
PAGE = QRectF(QPointF(), SQUARES.size() * PIXELS)
SMOOTH = Qt.TransformationMode.SmoothTransformation


def referees(plan=PLAN, **fields):
    return replace(FloorScene("The Vault", plan, {}, frozenset(), {}), **fields)


def players(rooms, plan=PLAN, party=None):
    doors = [door.number for door in plan.doors if door.way is not DoorKind.SECRET]
    known, numbers = numbered_afresh(as_seen(plan, rooms, doors))
    return FloorScene("", known, {}, frozenset(), {numbers[party]: ("Odo",)} if party else {}, for_players=True)


def drawn(scene):
    image = QImage(PAGE.size().toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_floor(painter, scene, DARK, PAGE, SQUARES)
    return image


def colour(image, x, y):
    return image.pixelColor(((QPointF(x, y) - SQUARES.topLeft()) * PIXELS).toPoint())


def is_floor(image, *points):
    return [colour(image, *at).lightness() > 85 for at in points]


def words_in(scene):
    buffer, svg = QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    with QPainter(svg) as painter:
        paint_floor(painter, scene, DARK, PAGE)
    tree = ElementTree.fromstring(buffer.data().data().decode())
    return {node.text for node in tree.iter("{http://www.w3.org/2000/svg}text")}


def test_walls_stand_where_the_plan_says():
    image = drawn(referees())
    assert is_floor(image, (14, 2.5), (14, 3.5), (19.5, 4)) == [True] * 3  # openings, the first of them two wide
    assert is_floor(image, (12, 2), (20.5, 4), (2, 1)) == [False] * 3  # walls, and a column
    assert is_floor(image, (17.3, 9.3), (16.7, 8.7)) == [True, False]  # each side of a slanting wall
    assert is_floor(image, (19.5, 8), (20.5, 8)) == [True, True]  # the two leaves of a wide door
    assert colour(image, 13.5, 3.3) == colour(image, 14.5, 3.3)
    assert colour(image, 1.4, 9.4).blue() > colour(image, 1.4, 9.4).red()
    assert colour(image, 3.4, 7.4).blue() < colour(image, 3.4, 7.4).red()


def test_a_hole_in_an_outline_is_rock():
    assert is_floor(drawn(players({4})), (19.5, 11.5), (18.5, 11.5)) == [False, True]


def test_rooms_that_touch_have_a_wall_between_them_except_at_the_door():
    rooms = Chamber(1, block(0, 0, 3, 3)), Chamber(2, block(3, 0, 3, 3), is_corridor=True)
    image = drawn(referees(FloorPlan(rooms, (Door(1, 1, 2, DoorKind.DOOR, path=((2, 0), (3, 0))),))))
    assert is_floor(image, (3, 0.5), (3, 1.5), (3, 2.5)) == [True, False, False]


def test_a_corridor_fades_across_its_whole_width_where_the_rest_is_unseen():
    image = drawn(players({10}))
    for y in (2.5, 3.5):
        assert is_floor(image, (14, y)) == [True]
        assert colour(image, 14, y).lightness() > colour(image, 14.7, y).lightness() > DARK.background.lightness()
        assert colour(image, 15.4, y) == DARK.background


def test_the_players_picture_owes_nothing_to_a_secret_door_or_to_what_is_unseen():
    chambers = tuple(
        replace(one, squares=block(14, 2, 2, 9)) if one.number == 11 else one
        for one in PLAN.chambers
        if one.number not in (4, 12)
    )
    doors = tuple(door for door in PLAN.doors if door.number not in (2, 5, 6, 11))
    assert drawn(players({1, 2, 10})) == drawn(players({1, 2, 10}, FloorPlan(chambers, doors, PLAN.feet)))


def test_a_wall_that_comes_back_past_its_own_end_keeps_its_corner_there():
    corners = [0j, 40 + 0j, 40 + 40j, 40j, 0.2j, -30 + 0.2j, -30 + 20j]
    path = WallRun([corners[0], 0.1 + 0j, *corners[1:]]).path
    assert [complex(one.x, one.y) for one in map(path.elementAt, range(path.elementCount()))] == corners


def test_a_flooded_passage_has_water_in_it_on_both_screens():
    flooded = replace(PLAN, doors=tuple(replace(door, flooded=door.number == 10) for door in PLAN.doors))
    for scene in (referees, lambda plan: players({2, 6}, plan)):
        dry, wet = (colour(drawn(scene(plan)), 3.5, 13.5) for plan in (PLAN, flooded))
        assert (dry.blue() > dry.red(), wet.blue() > wet.red()) == (False, True)


def test_the_lettering_has_keys_the_floor_the_scale_and_where_stairs_lead():
    names = {10: "Passage"}
    scene = referees(keys={3: "L4a"}, floor_name="Cellars", stairs_to={8: "Crypt"}, names=names)
    shared = {"Up", "20 feet", "N"}
    assert words_in(scene) == shared | {"The Vault · Cellars", "1", "2", "L4a", "4", "6", "Down to Crypt", "Way in"}
    assert words_in(replace(players({2, 6}), stairs_to=dict.fromkeys(range(9), "Crypt"))) == shared | {"Down"}


WALK = (1, 10, 11, 12, 4)
SCREENS = {
    "players": [players(WALK[: step + 1], party=room) for step, room in enumerate(WALK)],
    "referee": [
        referees(
            seen=frozenset(WALK[: step + 1]),
            tokens={room: ("Odo", "Ilse")},
            door_looks={10: DoorLook(list(DoorState)[step])},
            names={2: "Well" * (step % 2)},
        )
        for step, room in enumerate(WALK)
    ],
}


@pytest.mark.parametrize(("screen", "ratio"), [("players", 1), ("referee", 1.5)])
def test_a_picture_patched_after_moves_and_pans_is_the_same_as_a_fresh_one(screen, ratio):
    def picture(layers, view):
        image = QImage(view.size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            for layer in layers:
                layer.want(view)
                layer.work()
                layer.draw(painter, view)
        return image.scaledToWidth(200, SMOOTH)

    kept = ArtLayer(), LetteringLayer()
    for step, scene in enumerate(SCREENS[screen]):
        transform = fitting(QRectF(-5 + step // 2, -6 + step // 2, 40, 30), QRectF(0, 0, 800, 600))
        view = PlanView(scene, DARK, QSize(800, 600), ratio, transform)
        one, other = picture(kept, view), picture((ArtLayer(), LetteringLayer()), view)
        # Qt shades a hairline a little differently where it is clipped.
        assert not changes(one, other, tolerance=8).size
