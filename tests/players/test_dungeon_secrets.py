"""An imported dungeon, half explored, beside a twin that differs in all that the players have not seen."""

import base64
import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from referee_screen.drawing.base.style import INK
from referee_screen.drawing.floor.paint import paint_floor
from referee_screen.drawing.floor.picture import decoded
from referee_screen.export.exporter import suggested_name, write
from referee_screen.floors.plan import OUTSIDE, Chamber, Door, DoorKind, FloorStyle, block
from referee_screen.importers.dungeons import donjon, watabou
from referee_screen.model.world import Floor, Room
from referee_screen.players.floor_plan import players_floor
from referee_screen.players.gazetteer import players_gazetteer
from referee_screen.players.hex_map import players_scene
from referee_screen.players.projection import player_view
from referee_screen.players.recap import last_time_in
from referee_screen.players.vault.players_edition import players_vault
from referee_screen.rules.indoors.doorways import doors_from
from referee_screen.rules.indoors.rooms import EnterSite, GoToRoom
from referee_screen.rules.showing.brush import BrushOver
from referee_screen.storage.pictures import digest_of
from tests.support.exports import prepared_export, undated
from tests.support.generated_dungeons import cistern, salt_works
from tests.support.imported_plans import cellars
from tests.support.pictured import png, with_dungeon
from tests.support.players_window import pixels
from tests.support.secret_twin import MARKER, with_other_secrets

pytestmark = pytest.mark.usefixtures("qapp")

NAMES = {1: "Hall", 2: "Cistern", 3: "Rotunda", 4: "Octagon", 5: "Crypt", 6: "Cell", 9: "Oubliette"}
SEEN = (1, 10, 11, 12, 4)
CORNER, SQUARES = (-2.5, -1.25), 27

# What they may see, worked out by hand from the plan.
IN_VIEW = shapely.union_all(
    [
        shapely.box(-1, 2, 0, 3),  # the stairs that they came down
        shapely.box(0, 0, 7, 5),
        shapely.box(7, 2, 8, 3),  # the passage from the hall
        shapely.box(8, 2, 20, 4),
        shapely.box(10, 4, 11, 4.65),  # the top of the steps that they passed by
        shapely.box(19, 4, 21, 8),
        shapely.Polygon(cellars().chambers[3].outline[0], cellars().chambers[3].outline[1:]),
        shapely.LineString([(8, 13), (12, 14)]).buffer(1),
    ]
).difference(shapely.Point(3, 2).buffer(0.99))
STROKES = (
    BrushOver(points=((8, 13), (12, 14)), radius=1),
    BrushOver(points=((2, 15), (5, 16)), radius=0.5),  # a mistake, which the next takes back
    BrushOver(points=((2, 15), (5, 16)), radius=1, hides=True),
    BrushOver(points=((3, 2),), radius=1, hides=True),
)


def picture(secret, *, wide=760, more=0):
    """Green where the players may look, and noise elsewhere. A square is not a whole number of pixels."""
    size = wide / SQUARES
    ys, xs = np.mgrid[: wide * 3 // 4 + more, :wide]
    is_seen = shapely.contains_xy(IN_VIEW, (xs + 0.5) / size + CORNER[0], (ys + 0.5) / size + CORNER[1])
    noise = np.random.default_rng(secret).integers(60, 256, (*xs.shape, 1)) * (1, 0, secret % 2)
    return png(np.where(is_seen[..., None], (0, 200, 0), noise))


def other_cellars():
    """The same rooms that they walk through, under other numbers, in a dungeon that is otherwise quite different."""
    plan = cellars()
    chambers = [
        *(one for one in plan.chambers if one.number in SEEN),
        Chamber(2, block(0, 5, 7, 3), outline=(((0, 5), (7, 5), (7, 8), (0, 8.4)),), columns=((2, 6),)),
        Chamber(3, block(7, 4, 3, 2), FloorStyle.CAVE, is_corridor=True, water=((8, 4),)),
        Chamber(5, block(0, 0, 9, 9), floor=3),
        Chamber(6, block(-30, 40, 2, 2), floor=7),
        Chamber(7, ()),
    ]
    doors = [
        *(one for one in plan.doors if one.number in (1, 3, 4, 5, 6)),
        Door(2, 10, 3, DoorKind.SECRET, path=((8, 3), (8, 4))),
        Door(7, 10, OUTSIDE, DoorKind.STAIRS, far_side=True, path=((10, 3), (10, 4), (10, 5))),
        Door(8, 2, 6, DoorKind.STAIRS, path=((0, 7), (-30, 40)), climbs=True),
        Door(11, 4, 7, DoorKind.DOOR),
    ]

    def other(room):
        return room and 90 - room

    return replace(
        plan,
        chambers=tuple(replace(one, number=other(one.number)) for one in reversed(chambers)),
        doors=tuple(replace(one, start=other(one.start), end=other(one.end)) for one in doors),
    )


def explored(new_game, *, twin, pictured):
    """`pictured` is "no", "one" for a picture that both sides see, or "two" if the players have their own."""
    game, plan = new_game("Ilse", "Odo"), other_cellars() if twin else cellars()
    rooms = []
    for chamber in plan.chambers:
        usual = 90 - chamber.number if twin else chamber.number
        name = MARKER if twin and usual not in SEEN else NAMES.get(usual, "")
        words = {"read_aloud": name, "contents": MARKER * twin, "key": f"{MARKER}{usual}" * twin}
        rooms.append(Room(number=chamber.number, name=name, **words))
    pictures = [] if pictured == "no" else [picture(twin, more=200 * twin)]
    if pictured == "two":
        pictures.insert(0, png(np.full((300, 400 + 50 * twin, 3), (255, 0, 255 * twin))))
    digests = dict(zip(("picture", "players_picture"), map(digest_of, pictures), strict=False))
    floors = [Floor(corner=CORNER, squares=SQUARES, name=MARKER * twin, **digests)]
    floors += [Floor(number=3, name=MARKER, **digests)] * twin
    game.through(EnterSite(site=with_dungeon(game, plan, floors, pictures, rooms), anyway=True))
    for door in (3, 4, 5, 6):
        if door not in game.campaign.structure.doors_used:  # a walk goes on to the corridor's next choice
            game.through(GoToRoom(door=door))
    assert sum(room.seen for room in game.campaign.structure.rooms) == len(SEEN)
    return game.do(*STROKES) if pictures else game


def embedded(path):
    """The pixels of each image that is in a file, as rows of red, green and blue."""
    if path.suffix == ".svg":
        found = map(base64.b64decode, re.findall('base64,([^"]+)', path.read_text("utf-8")))
    elif path.suffix == ".pdf":
        objects = (one for page in PdfReader(path).pages for one in page["/Resources"].get("/XObject", {}).values())
        found = (one.get_data() for one in objects if one.get_object().get("/Filter") == "/DCTDecode")
    elif path.suffix == ".dd2vtt":
        found = [base64.b64decode(json.loads(path.read_bytes())["image"])]
    else:
        found = [path.read_bytes()]
    for data in found:
        image = QImage.fromData(data).convertToFormat(QImage.Format.Format_RGB32)
        yield np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)


def count_green(image):
    return np.count_nonzero(np.abs(image - (0, 200, 0)).max(axis=2) < 12)


@pytest.mark.parametrize("pictured", ["no", "one", "two"])
def test_nothing_unseen_reaches_the_players_window_or_any_export(new_game, tmp_path, pictured):
    games = [explored(new_game, twin=twin, pictured=pictured) for twin in (False, True)]
    ours, theirs = (player_view(game.campaign, pictures=game.engine.picture) for game in games)
    assert replace(ours.floor, picture=None) == replace(theirs.floor, picture=None)
    assert MARKER not in repr(theirs)
    assert pixels(ours) == pixels(theirs)
    told = [(players_vault(one.campaign, one.journal), last_time_in(one.campaign, one.journal)) for one in games]
    assert told[0] == told[1] and "Octagon" in repr(told[0])

    plan = {"structure": games[0].campaign.structure.key}
    orders = {
        "large.png": plan | {"pixels": 30},
        "small.png": plan | {"pixels": 10},  # from a smaller copy of the picture
        "plan.svg": plan | {"pixels": 20},
        "plan.pdf": plan,
        "bare.png": plan | {"tabletop": True, "pixels": 20},
        "plan.dd2vtt": plan | {"pixels": 20},
    } | ({"book.pdf": {"gazetteer": True}} if pictured == "two" else {})
    for name, options in orders.items():
        made = []
        for number, game in enumerate(games):
            (folder := tmp_path / str(number)).mkdir(exist_ok=True)
            prepared = prepared_export(game.campaign, folder / name, game.engine.picture, for_players=True, **options)
            paths = write(prepared, folder / name, replace=False)
            made.append([(suggested_name(prepared), path.name, undated(path)) for path in paths])
        is_same = made[0] == made[1]
        assert is_same, name
        if pictured != "no":
            assert max(map(count_green, embedded(paths[0]))) > 5_000, name


def test_the_image_in_a_file_is_all_that_they_have_seen_and_no_more(new_game, tmp_path):
    game, path = explored(new_game, twin=False, pictured="two"), tmp_path / "plan.svg"
    options = {"structure": game.campaign.structure.key, "for_players": True, "style": "ink"}
    write(prepared_export(game.campaign, path, game.engine.picture, **options), path, replace=False)
    (image,) = embedded(path)
    size = 760 / SQUARES
    assert {tuple(colour) for colour in np.unique(image.reshape(-1, 3), axis=0)} == {(0, 200, 0), (255, 255, 255)}
    assert 0.96 < count_green(image) / (IN_VIEW.area * size**2) <= 1
    assert image.shape[:2] == (pytest.approx(15 * size, abs=2), pytest.approx(24 * size, abs=2))


@pytest.mark.parametrize("wide", [800, 801])
def test_a_picture_so_large_that_it_is_halved_shows_no_more(new_game, monkeypatch, wide):
    monkeypatch.setattr("referee_screen.drawing.floor.picture._MOST_PIXELS_KEPT", 200_000)
    game = explored(new_game, twin=False, pictured="one")
    scene = players_floor(game.campaign, game.campaign.structure, game.engine.picture)
    seen = []
    for secret in (0, 1):
        image = QImage(1600, 1200, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            paint_floor(painter, replace(scene, picture=picture(secret, wide=wide)), INK, QRectF(image.rect()))
        seen.append(image)
    assert decoded(picture(0, wide=wide)).width() == 400
    assert seen[0] == seen[1]
    assert count_green(np.array(image.constBits()).reshape(1200, 1600, 4)[..., 2::-1].astype(int)) > 200_000


@pytest.mark.parametrize(
    "stairs",
    [
        Door(2, 1, 3, DoorKind.STAIRS, path=((1, 1), (20, 20))),
        Door(2, 3, 1, DoorKind.STAIRS, path=((21, 21), (1, 1)), climbs=True),
        Door(2, 1, OUTSIDE, DoorKind.STAIRS, far_side=True, path=((1, 1),)),
        Door(2, OUTSIDE, 1, DoorKind.STAIRS, path=((1, 1),), climbs=True),
    ],
)
def test_stairs_that_they_have_not_taken_might_lead_anywhere(new_game, stairs):
    game, (way_in, *_) = new_game("Ilse"), cellars().doors
    chambers = (Chamber(1, block(0, 0, 7, 5), floor=4), Chamber(3, block(20, 20, 2, 2), floor=9))
    plan = replace(cellars(), chambers=chambers, doors=(way_in, stairs))
    game.through(EnterSite(site=with_dungeon(game, plan), anyway=True))
    scene = player_view(game.campaign).floor
    assert (scene.floor, scene.floor_name, scene.plan.floors) == (0, "", [0])
    assert scene.plan.doors[1] == Door(2, 1, OUTSIDE, DoorKind.STAIRS, path=((1, 1),), stub=True)


def test_each_floor_has_only_its_own_rooms_and_tokens_and_the_gazetteer_has_those_that_they_know(new_game):
    game = explored(new_game, twin=False, pictured="no")
    game.through(*(GoToRoom(room=room, who=(game.id("Odo"),), anyway=True) for room in (9, 5)))
    first, second = (players_floor(game.campaign, game.campaign.structure, floor=floor) for floor in (0, 1))
    assert (second.names, second.tokens) == ({1: "Crypt"}, {1: ("Odo",)})
    assert (list(first.names), [first.names[room] for room in first.tokens]) == ([1, 2, 3, 4, 5], ["Octagon"])
    book = players_gazetteer(game.campaign, [players_scene(game.campaign, 1)], game.engine.picture)
    (site,) = (site for hex_ in book.chapters[0].hexes for site in hex_.sites if site.rooms)
    assert site.floors == (first, second)
    assert [room.name for room in site.rooms] == ["Hall", "Octagon", "Crypt", "Oubliette"]


@pytest.mark.parametrize(("reader", "file"), [(watabou, cistern), (donjon, salt_works)], ids=["watabou", "donjon"])
def test_a_walk_through_a_generated_dungeon_shows_none_of_its_secrets(new_game, reader, file):
    game, found, rng = new_game("Ilse"), reader.read(file()), random.Random(1)
    rooms = [room.replace(occupants=None, trap=None) for room in found.rooms]
    game.through(EnterSite(site=with_dungeon(game, found.plan, rooms=rooms), anyway=True))
    for _ in range(3):
        ours, theirs = player_view(game.campaign), player_view(with_other_secrets(game.campaign, rng))
        assert ours == theirs
        assert list(ours.floor.names) == list(range(1, len(ours.floor.plan.chambers) + 1))
        structure = game.campaign.structure
        ways = (one for one in doors_from(structure, game.campaign.party.room) if one.start and one.end)
        game.through(GoToRoom(door=min(ways, key=lambda one: one.number in structure.doors_used).number, anyway=True))
    assert 1 < len(ours.floor.seen) < len(rooms)
    assert pixels(ours) == pixels(theirs)


def test_a_door_is_marked_on_their_picture_unless_the_brush_hides_it(new_game):
    game, chambers = new_game("Ilse"), (Chamber(1, block(0, 0, 7, 5)), Chamber(2, block(8, 0, 3, 5)))
    doors = (cellars().doors[0], Door(2, 1, 2, DoorKind.DOOR, path=((6, 2), (7, 2), (8, 2))))
    plan, green = replace(cellars(), chambers=chambers, doors=doors), png(np.full((200, 300, 3), (0, 200, 0)))
    floors = [Floor(picture=digest_of(green), corner=CORNER, squares=SQUARES)]
    game.through(EnterSite(site=with_dungeon(game, plan, floors, [green]), anyway=True))

    def is_marked():
        view = player_view(game.campaign, pictures=game.engine.picture)
        arches = tuple(replace(one, way=DoorKind.ARCH) if one.stub else one for one in view.floor.plan.doors)
        return pixels(view) != pixels(
            replace(view, floor=replace(view.floor, plan=replace(view.floor.plan, doors=arches)))
        )

    assert is_marked()
    game.do(BrushOver(points=((7.5, 2.5),), radius=1.5, hides=True))
    assert not is_marked()
