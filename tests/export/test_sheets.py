"""The finished sheet: the state of play, the empty grid, ink, grain and lettering."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from referee_screen.cli.main import main
from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import INK, PARCHMENT, STYLES
from referee_screen.drawing.hexes import lands
from referee_screen.drawing.hexes.legend.paint import LegendForm, legend_card
from referee_screen.engine.new import new_records
from referee_screen.export.gather_maps import floor_scene, level_scene
from referee_screen.export.request import ExportRequest, FileFormat
from referee_screen.export.sheets import frame
from referee_screen.export.sheets.framed_sheet import map_page, map_sheet
from referee_screen.export.sheets.surface import SMOOTH, paper_size, piece_of
from referee_screen.floors.plan import DoorState
from referee_screen.hexes.grid import CENTRE, Direction, hexagon
from referee_screen.hexes.scene import MapHex, MapLand, MapSite, Scene
from referee_screen.hexes.terms import Going, Known, Side, Terrain
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Extent, Hex, Level, Structure
from referee_screen.rules.indoors import rooms
from referee_screen.rules.structures import structure_edits
from referee_screen.scenes.floor import no_pictures
from referee_screen.storage.store import create_file
from tests.support.exports import exported, prepared_export, words_of

pytestmark = pytest.mark.usefixtures("qapp")
CAVERN = MapHex(CENTRE, Terrain.CAVERN, (Side.OPEN,) + (Side.WALL,) * 5, Known.EXPLORED)
ON_A_SHEET = LegendForm(on_a_sheet=True)


@pytest.fixture(scope="module")
def records():
    return new_records("Test", ["Ilse"], seed=1, radius=1, roll_ahead=True)


def colours(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)


def whole(sheet):
    return colours(piece_of(sheet, QRect(QPoint(), sheet.size), Progress()))


def photocopy(paint, side=120, zoom=1.0):
    """What a printer with no greys makes black, of something painted about the origin."""
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(side / 2, side / 2)
        painter.scale(zoom, zoom)
        paint(painter)
    return colours(image)[..., 1] < 128


def least_difference(pictures):
    """Of the two that are most alike, the share of their black that they do not have in common."""
    return min((one ^ other).sum() / (one | other).sum() for one, other in combinations(pictures, 2))


def legend_rows(scene, form=ON_A_SHEET):
    return [row for column in legend_card(scene, form) for group in column for row in group.rows]


def test_without_the_state_of_play_nothing_shows_that_the_party_came(new_game):
    game = new_game("Ilse", scripted=False, seed=2, radius=1, roll_ahead=True).die_off()
    game.rule("doors", in_use=True)
    engine, campaign = game.engine, game.campaign
    engine.do(structure_edits.AddSite(level=1, place=CENTRE, kind="tomb"))
    key = 1, CENTRE, campaign.here.sites[-1].number
    engine.do(structure_edits.MakeStructure(level=1, place=CENTRE, site=key[2]))
    before = Campaign(campaign.records())
    engine.do(rooms.EnterSite(site=key[2], anyway=True))
    tomb = campaign.one(Structure, key)
    for door in tomb.plan.doors:
        if not tomb.state_of(door).is_fast or tomb.state_of(door) is DoorState.LOCKED:
            tomb = tomb.with_state(door, DoorState.OPEN).replace(doors_used=[*tomb.doors_used, door.number])
    found = before.here.replace(sides=(Side.DOOR, *before.here.sides[1:]), sites=campaign.here.sites)
    after = Campaign([*campaign.records(), tomb, found])
    before = Campaign([*before.records(), before.here.replace(sides=(Side.SECRET, *before.here.sides[1:]))])

    def drawn(one, **options):
        request = ExportRequest(**options)
        return level_scene(one, request, 1), floor_scene(one, request, key, no_pictures)

    assert all(then != now for then, now in zip(drawn(before), drawn(after), strict=True))
    level, plan = drawn(after, state_of_play=False)
    assert plan.door_looks == drawn(before)[1].door_looks
    first_level, first_plan = drawn(before, state_of_play=False)
    # Whoever was in the first room has been met, and does not come back.
    assert (level, plan) == (first_level, replace(first_plan, marks={**first_plan.marks, 1: ()}))
    assert ({cell.known for cell in level.hexes.values()}, level.party) == ({Known.EXPLORED}, None)
    assert (plan.seen, plan.tokens) == (frozenset(), {})
    of_play = {"Explored", "Rolled, not seen", "Entered", "Found secret door", "The party"}
    for shown, wanted in ((True, of_play), (False, set())):
        (sheet,) = prepared_export(after, Path("a.png"), state_of_play=shown).sheets
        words = {row.words.split(", no light")[0] for row in legend_rows(sheet.map.scene, sheet.trimmings.legend)}
        assert words & of_play == wanted
    for shown, doors in ((True, {"Open door"}), (False, {"Door"})):
        (sheet,) = prepared_export(after, Path("a.pdf"), structure=key, state_of_play=shown).sheets
        words = {row.words for (group,) in sheet.legend for row in group.rows}
        assert words & {"Open door", "Door"} == doors
    assert drawn(after, for_players=True, state_of_play=False) == drawn(after, for_players=True)


def test_an_empty_grid_is_numbered_and_tells_nothing_of_the_level(records, tmp_path):
    campaign = Campaign(records)
    twin = Campaign(one for one in records if not (isinstance(one, Hex) and one.known is Known.ROLLED))
    twin = Campaign([*twin.records(), twin.one(Level, 1).replace(extent=Extent(columns=40, rows=3))])
    options = {"for_players": True, "empty_grid": 2, "pixels": 60}
    plain, other = (exported(one, tmp_path / f"{n}.svg", **options)[0] for n, one in enumerate((campaign, twin)))
    is_same = plain.read_bytes() == other.read_bytes()
    assert is_same
    words = words_of(plain).split()
    numbers = {f"{column}{row}" for column in range(48, 53) for row in range(48, 53)}
    assert {word for word in words if len(word) == 4 and word.isdigit()} == numbers
    assert "rolled" not in words


def test_the_command_line_has_both_and_refuses_what_makes_no_sense(records, tmp_path, capsys):
    create_file(tmp_path / "a.delve", records)

    def export(name, *options):
        return main(["export", str(tmp_path / "a.delve"), str(tmp_path / name), "--hex-size", "20", *options])

    assert export("a.svg") == export("b.svg", "--no-state-of-play") == 0
    assert export("c.svg", "--view", "player", "--empty-grid") == 0
    assert ["The party" in words_of(tmp_path / name) for name in ("a.svg", "b.svg")] == [True, False]
    assert "Yours to map" in words_of(tmp_path / "c.svg")
    assert export("d.png", "--empty-grid") == 2
    assert "only for the players" in capsys.readouterr().err
    for request, why in (
        (ExportRequest(for_players=True, empty_grid=0), "from 1 to 30"),
        (ExportRequest(for_players=True, empty_grid=3, tabletop=True), "as a picture or on paper"),
        (ExportRequest(file_format=FileFormat.JSON, state_of_play=False), "as it stands"),
    ):
        with pytest.raises(Problem, match=why):
            request.check()


@pytest.mark.parametrize("hex_px", [60, 150])
def test_twelve_borders_differ_in_a_photocopy(hex_px):
    def border(hue):
        return lambda painter: lands.paint_border(painter, hue, (True,) * 6, INK, hex_px)

    assert least_difference([photocopy(border(hue), 250, 2) for hue in range(12)]) > 0.2


def test_every_swatch_of_a_legend_differs_in_a_photocopy():
    kinds = [(terrain, Going.NORMAL) for terrain in (Terrain.BOREHOLE, Terrain.NEIGHBORHOOD, Terrain.MAZE)]
    kinds += [(Terrain.PASSAGES, Going.EASY), (Terrain.CAVERN, Going.DIFFICULT)]
    cells = [
        replace(CAVERN, place=place, terrain=kinds[n % 5][0], going=kinds[n % 5][1], known=list(Known)[n % 3])
        for n, place in enumerate(hexagon(2))
    ]
    cells = [replace(cell, land=MapLand(f"Clan {n % 12}", n % 12)) for n, cell in enumerate(cells)]
    rows = legend_rows(Scene(1, "", {cell.place: cell for cell in cells}))
    assert len(rows) >= 7 + 12 + 3
    swatches = [photocopy(lambda painter, row=row: row.sample(*row.args, painter, INK, 2.5), zoom=2.5) for row in rows]
    assert least_difference(swatches) > 0.1


def test_ink_tells_rock_from_floor():
    request = ExportRequest(style="ink", legend=False, scale=False, numbers=False)
    sheet = map_sheet(Scene(1, "", {CENTRE: CAVERN}), request, 200)
    pixels, (x, y) = whole(sheet), sheet.map.origin.toPoint().toTuple()
    way, rock = pixels[y - 98 : y - 88, x - 6 : x + 6], pixels[y - 98 : y - 88, x + 24 : x + 50]
    assert (np.median(way), np.median(rock) < 230, np.ptp(pixels, axis=2).max()) == (255, True, 0)


def test_parchment_has_a_quiet_grain_that_does_not_repeat_and_a_tabletop_has_none(records, monkeypatch):
    empty = Scene(1, "", {}, extent=frozenset(hexagon(3)))
    request = ExportRequest(legend=False, scale=False, title=False, grid=False, numbers=False)
    paper = whole(map_sheet(empty, request, 90))[60:-60, 60:-60] - PARCHMENT.background.getRgb()[:3]
    assert 0.7 < paper[..., 2].std() < 4
    assert np.abs(paper.mean(axis=(0, 1))).max() < 3
    tiles = [paper[top : top + 100, left : left + 100] for top in (0, 100, 200) for left in (0, 100, 200)]
    assert len({tile.tobytes() for tile in tiles}) == 9
    (bare,) = prepared_export(Campaign(records), Path("a.png"), tabletop=True, for_players=True, grid=False).sheets
    assert (whole(bare)[:60, :60] == PARCHMENT.background.getRgb()[:3]).all()
    monkeypatch.setitem(STYLES, "parchment", replace(PARCHMENT, grain=False))
    assert np.ptp(whole(map_sheet(empty, request, 90))[60:-60, 60:-60], axis=(0, 1)).max() == 0


@pytest.mark.parametrize("clans", [1, 37])
def test_a_sheets_parts_keep_clear_of_each_other(clans):
    name = "The Most Ancient and Honourable Company of Lamplighters"
    cells = {
        place: replace(CAVERN, place=place, land=MapLand(f"{n % clans} {name}", n % clans % 12))
        for n, place in enumerate(hexagon(3))
    }
    cells[CENTRE] = replace(cells[CENTRE], sites=(MapSite(1, "tomb", Direction.N, across=True),))
    scene, paper = Scene(1, name * 3, cells), paper_size("letter")
    sheets = [map_sheet(scene, ExportRequest(), size) for size in (8, 200)]
    sheets += [map_page(scene, ExportRequest(landscape=way), paper, name) for way in (False, True)]
    assert [sheet.size.width() > sheet.size.height() for sheet in sheets[2:]] == [False, True]
    for sheet in sheets:
        inside, rose = sheet.frame.inside, QSizeF(170, frame.ROSE_UP + frame.ROSE_DOWN + 60) * sheet.frame.scale
        corner = QRectF(QPoint(), rose)
        corner.moveBottomRight(inside.bottomRight())
        parts = [part.adjusted(1, 1, -1, -1) for part in (sheet.body, sheet.legend_box, corner)]
        assert all(inside.contains(part) for part in parts)
        assert not any(one.intersects(other) for one, other in combinations(parts, 2))
    names = [row.words.replace("\n", " ") for row in legend_rows(scene) if row.words[0].isdigit()]
    assert (len(names), sum(" at " in one for one in names)) == ((36, 36) if clans > 12 else (1, 0))
    assert all("The Most Ancient and Honourable" in one for one in names)


@pytest.mark.parametrize("title", ["Level 1", "The Drowned Galleries " * 4, "W" * 300])
def test_a_title_keeps_to_the_head_and_its_lines_apart(title):
    def lines(over, main, under):
        def paint(painter):
            painter.translate(-250, -250)
            frame.paint_title(painter, INK, over, main, 500, under)

        return photocopy(paint, 500)

    rule = lines("", "", "The referee’s map")
    above, main = (lines(*words, "The referee’s map") & ~rule for words in (("gjpqy " * 40, ""), ("", title)))
    rows = [np.flatnonzero(part.any(axis=1)) for part in (above, main, rule)]
    assert frame.MARGIN <= rows[0][0] < rows[0][-1] < rows[1][0] < rows[1][-1] < rows[2][0] < rows[2][-1] < frame.HEAD
    columns = np.flatnonzero((above | main).any(axis=0))
    assert frame.MARGIN < columns[0] < columns[-1] < 500 - frame.MARGIN
