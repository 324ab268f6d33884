"""Floor plans for a virtual tabletop: as Universal VTT, as a bare picture, and imported again."""

import base64
import json
from dataclasses import replace

import numpy as np
import pytest
import shapely
from PySide6.QtGui import QImage

from referee_screen.cli.main import main
from referee_screen.common.errors import Problem
from referee_screen.dice.rolling import seeded
from referee_screen.engine.new import new_records
from referee_screen.export.request import ExportRequest, FileFormat
from referee_screen.export.tabletop.bare_floor import bare_floor
from referee_screen.export.tabletop.universal_vtt import geometry
from referee_screen.floors.generators.generate import varied_plans
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, FloorPlan, Furniture, block
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import CENTRE
from referee_screen.importers.dungeons import uvtt
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Floor, Hex, Room, Site, Structure
from referee_screen.storage.store import create_file
from tests.support.exports import exported, pixels_of, prepared_export
from tests.support.floor_plans import made, three_rooms
from tests.support.imported_plans import cellars
from tests.support.pictured import plain_picture
from tests.support.tabletop import differences, sent

pytestmark = pytest.mark.usefixtures("qapp")
PLAN = {"structure": (1, CENTRE, 1), "pixels": 10}


@pytest.fixture(scope="module")
def records():
    return new_records("Test", ["Ilse"], seed=1, radius=1, levels=1)


def holding(records, plan, seen=(), **more):
    hex_ = Campaign(records).one(Hex, (1, CENTRE)).replace(sites=[Site(number=1, kind="tomb", name="Tomb")])
    rooms = [Room(number=one.number, name="Crypt", seen=one.number in seen) for one in plan.chambers]
    return Campaign([*records, hex_, Structure(level=1, place=CENTRE, site=1, plan=plan, rooms=rooms, **more)])


def written(campaign, path, **options):
    (path,) = exported(campaign, path, **PLAN | options)
    return json.loads(path.read_text("utf-8"))


def lines(data, key="line_of_sight"):
    return shapely.MultiLineString([[(at["x"], at["y"]) for at in line] for line in data[key]])


def portals(data):
    return sorted((one["position"]["x"], one["position"]["y"]) for one in data["portals"])


@pytest.mark.parametrize("style", ["stock", "mine", "cave", "large", "maze"])
def test_our_own_export_comes_back_with_the_same_rooms_and_doors(style):
    plans = [made(style, 13), next(varied_plans(style, "shrine", seeded("1"), through=True))]
    assert [differences(plan) for plan in plans] == [[], []]


def test_so_does_one_with_corridors_outlines_and_steps():
    assert differences(cellars().on_floor(0)) == []


def test_the_file_is_as_its_readers_want_it(records, tmp_path):
    data = written(holding(records, three_rooms()), tmp_path / "a.uvtt")
    size, image = data["resolution"]["map_size"], QImage.fromData(base64.b64decode(data["image"], validate=True))
    assert (data["format"], data["resolution"]["map_origin"]) == (0.3, {"x": 0, "y": 0})
    assert image.size().toTuple() == (10 * size["x"], 10 * size["y"])
    assert (data["objects_line_of_sight"], data["lights"]) == ([], [])
    assert [(one["closed"], one["freestanding"]) for one in data["portals"]] == [(True, False)] * 3
    for wall in lines(data).geoms:  # each lies on the dark line that is drawn for it
        at = wall.interpolate(0.5, normalized=True)
        assert image.pixelColor(int(at.x * 10), int(at.y * 10)).lightness() < 110
    doors = [shapely.Point(at) for at in portals(data)]
    assert [lines(data).distance(door) for door in doors] == pytest.approx([0.5] * 3, abs=0.01)
    assert len(uvtt.read(data).plan.chambers) == 3


def test_braziers_give_light_and_pillars_block_it():
    hall = Chamber(1, block(0, 0, 8, 6), furniture=(Furniture.BRAZIERS,), columns=((4, 3),))
    data, corner = sent(FloorPlan((hall,), ()))
    assert corner == (-2, -2)
    assert sorted((one["position"]["x"], one["position"]["y"], one["range"]) for one in data["lights"]) == [
        (x, y, 4) for x in (2.55, 9.45) for y in (2.55, 7.45)
    ]
    assert lines(data, "objects_line_of_sight").centroid.coords[0] == pytest.approx((6, 5), abs=0.02)


def test_a_secret_door_is_a_wall_for_the_players_and_as_the_referee_chooses(records, tmp_path):
    plan = three_rooms()
    secret = holding(records, plan, (1, 2, 3), doors_seen=(1, 2))
    walled = holding(records, replace(plan, doors=plan.doors[:2]), (1, 2, 3), doors_seen=(1, 2))
    plain = holding(records, replace(plan, doors=(*plan.doors[:2], replace(plan.doors[2], way=DoorKind.DOOR))), (1,))
    without = written(walled, tmp_path / "a.dd2vtt")
    assert len(without["portals"]) == 2
    assert written(secret, tmp_path / "b.dd2vtt", secret_doors=False) == without
    assert written(secret, tmp_path / "c.dd2vtt") == written(plain, tmp_path / "d.dd2vtt") != without
    assert written(secret, tmp_path / "e.dd2vtt", for_players=True) == written(
        walled, tmp_path / "f.dd2vtt", for_players=True
    )
    assert len(written(secret, tmp_path / "g.dd2vtt", open_arches=True)["portals"]) == 2


def test_the_referees_own_picture_is_the_map(records, tmp_path):
    image = QImage(60, 40, QImage.Format.Format_RGB32)
    image.fill(0xFF2060C0)
    image.save(str(tmp_path / "own.png"))
    rooms = (Chamber(1, block(0, 0, 3, 3)), Chamber(2, block(3, 0, 2, 3)))
    doors = (
        Door(1, OUTSIDE, 1, DoorKind.DOOR, path=((1, 3), (1, 2))),
        Door(2, 1, 2, DoorKind.DOOR, path=((2, 1), (3, 1))),
    )
    floor = Floor(corner=(-0.5, 0), squares=6)
    campaign = holding(records, FloorPlan(rooms, doors), picture="a" * 64, floor_details=[floor])
    options = {"pictures": lambda _: (tmp_path / "own.png").read_bytes()}
    data = written(campaign, tmp_path / "a.df2vtt", **options)
    assert data["resolution"]["map_size"] == {"x": 7, "y": 4}
    assert portals(data) == [(2.5, 3), (4, 1.5)]
    assert (lines(data).bounds, lines(data).length) == ((1, 0, 6, 3), pytest.approx(17, abs=0.02))
    picture, settings = exported(campaign, tmp_path / "a.png", tabletop=True, **PLAN | options)
    pixels = pixels_of(picture)
    assert pixels.shape == (40, 70, 3) and np.all(pixels[:, 5:65] == (0x20, 0x60, 0xC0))
    assert "7 columns and 4 rows of squares,\n10 pixels across" in settings.read_text("utf-8")


def test_each_floor_is_exported_by_itself(records, tmp_path, capsys):
    campaign = holding(records, cellars(), (1,))
    create_file(tmp_path / "a.delve", campaign.records())
    command = ["export", str(tmp_path / "a.delve"), str(tmp_path / "a.dd2vtt"), "--structure", "5050/1", "--floor"]
    assert main([*command, "2"]) == 0
    assert "A square is 10 feet" in capsys.readouterr().err
    data = json.loads((tmp_path / "a.dd2vtt").read_text("utf-8"))
    assert (data["resolution"]["pixels_per_grid"], lines(data).bounds, data["portals"]) == (100, (2, 2, 6, 6), [])
    for options, why in (({"floor": 3}, "has 2 floors"), ({"floor": 2, "for_players": True}, "nothing of that floor")):
        with pytest.raises(Problem, match=why):
            prepared_export(campaign, tmp_path / "b.dd2vtt", **PLAN | options)


def test_a_dead_end_of_one_square_comes_back_as_a_corridor():
    rooms = (Chamber(1, block(0, 0, 3, 3)), Chamber(2, ((4, 1),), is_corridor=True))
    doors = (
        Door(1, OUTSIDE, 1, DoorKind.DOOR, path=((1, -1), (1, 0))),
        Door(2, 1, 2, DoorKind.DOOR, path=((2, 1), (3, 1), (4, 1))),
    )
    assert differences(FloorPlan(rooms, doors)) == []


@pytest.mark.parametrize("wide", [1, 2])
def test_a_corridor_comes_back_cut_at_its_corners(wide):
    bent = {*block(4, 0, 7, wide), *block(11 - wide, 0, wide, 7), *block(4, 7 - wide, 7, wide)}
    rooms = (Chamber(1, block(0, 0, 3, 7)), Chamber(2, tuple(sorted(bent)), is_corridor=True))
    doors = [Door(n, 1, 2, DoorKind.DOOR, path=((2, y), (3, y), (4, y))) for n, y in ((1, 0), (2, 6))]
    back = uvtt.read(sent(FloorPlan(rooms, tuple(doors)))[0]).plan
    assert [one.is_corridor for one in back.chambers] == [False, True, True, True]
    assert sum(door.way is DoorKind.OPENING for door in back.doors) == 2


def test_the_blank_corners_of_the_players_picture_do_not_come_back_as_rooms():
    hall = Chamber(1, tuple(sorted({*block(2, 0, 6, 3), *block(0, 3, 10, 5)})))
    doors = [
        Door(n, OUTSIDE, 1, DoorKind.DOOR, path=path) for n, path in enumerate((((1, 2), (2, 2)), ((8, 2), (7, 2))), 1)
    ]
    scene = FloorScene(
        "", FloorPlan((hall,), tuple(doors)), {}, frozenset({1}), {}, for_players=True, picture=plain_picture(60, 60)
    )
    request = ExportRequest(file_format=FileFormat.UVTT)
    back = uvtt.read(json.loads(json.dumps(geometry(bare_floor(scene, request), request)))).plan
    assert (len(back.chambers), len(back.doors)) == (1, 2)
