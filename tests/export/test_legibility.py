"""A map and a book as a stranger reads them: what the legend names, what keeps apart, and what the key must say."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Progress
from referee_screen.drawing.base.style import INK, PARCHMENT
from referee_screen.drawing.hexes import lands
from referee_screen.drawing.hexes.annotations import Annotations
from referee_screen.drawing.hexes.legend.paint import LegendForm, legend_card
from referee_screen.engine.new import new_records
from referee_screen.export.gather import gather
from referee_screen.export.gather_maps import level_scene
from referee_screen.export.gazetteer.columns import BookSection, Paginator
from referee_screen.export.gazetteer.paragraphs import passage_blocks
from referee_screen.export.request import ExportRequest, FileFormat
from referee_screen.hexes.grid import CENTRE
from referee_screen.hexes.scene import MapLand
from referee_screen.hexes.terms import Known, Stone
from referee_screen.model.campaign import Campaign
from referee_screen.model.world import Faction, Hex, Region, Site
from referee_screen.players.book import Passage, Voice
from tests.support.exports import prepared_export
from tests.support.map_pictures import CAVERN, scene_of


@cache
def stocked():
    return Campaign(new_records("Test", ["Ilse"], seed=5, radius=1, stock=True))


def changed(*records):
    return Campaign([*stocked().records(), *records])


def test_the_legend_names_a_region_by_its_stone_and_only_one_that_its_stone_cannot_tell_has_a_border(qapp):
    east, west = (Region(id=900 + n, name=name, hue=n) for n, name in enumerate(("East", "West")))
    hexes = [one.replace(faction=None, region=(west if one.place.q < 0 else east).id) for one in stocked().hexes(1)]
    faction = next(iter(stocked().all(Faction)))
    hexes[0] = hexes[0].replace(faction=faction.id)

    def shown(east_stone, west_stone, **options):
        campaign = changed(east.replace(stone=east_stone), west.replace(stone=west_stone), *hexes)
        scene = level_scene(campaign, ExportRequest(**options), 1)
        groups = {group.heading: group.rows for group in legend_card(scene, LegendForm(on_a_sheet=True))[0]}
        bordered = {cell.land.name for cell in scene.hexes.values() if cell.land}
        return [(row.words, *row.args) for row in groups.get("Regions", ())], bordered

    both = [("East", Stone.SLATE), ("West", Stone.MARBLE)]
    assert shown(Stone.SLATE, Stone.MARBLE) == (both, {faction.name})
    assert shown(Stone.SLATE, None) == (both[:1], {faction.name, "West"})
    every_border = [], {faction.name, "East", "West"}
    assert shown(Stone.SLATE, Stone.SLATE) == every_border
    assert shown(Stone.SLATE, Stone.MARBLE, file_format=FileFormat.JSON) == every_border
    assert shown(Stone.SLATE, Stone.MARBLE, for_players=True) == ([], set())
    assert shown(Stone.SLATE, Stone.MARBLE, territory=False) == ([], set())


@pytest.mark.parametrize("style", [PARCHMENT, INK], ids=lambda style: style.name)
def test_a_name_keeps_clear_of_an_emblem(qapp, style):
    def covers_the_corner(land):
        scene = scene_of(replace(CAVERN, label="An ambush waits", land=land))
        (name,) = Annotations(scene, style, 200, False, False).names().touching(QRectF(-99, -99, 198, 198))
        at, size = lands.corner_emblem(style, 200)
        apart = at - complex(*name.at)
        return abs(apart.real) < name.text.width / 4 + size and abs(apart.imag) < name.text.height / 4 + size

    assert covers_the_corner(None) and not covers_the_corner(MapLand("Rats", 0))


def test_the_book_says_what_runs_through_a_hex_and_how_to_pass_a_door():
    rules = stocked().rules
    campaign = changed(rules.replace(doors=rules.doors.replace(lock_degree=2, trap_degree=1, barred_penalty=3)))
    book = gather(campaign, ExportRequest(FileFormat.PDF, gazetteer=True), lambda digest: None).gazetteer
    said = {key.place: one.text for key in book.chapters[0].hexes for one in key.passages if one.lead == "Through it"}
    assert said and said == {one.place: one.course_words for one in campaign.hexes(1) if one.courses}
    (doors,) = (one for part in book.front for one in part.articles if one.title == "Doors and traps")
    how = {one.lead: one.text for one in doors.passages}
    assert "degree 2" in how["Locked"] and "degree 1" in how["Trap"] and "at −3" in how["Barred"]


@pytest.mark.parametrize("lines", [1, 2, 3, 4, 7])
def test_a_creatures_numbers_never_begin_a_column(lines):
    blocks = passage_blocks([Passage("A rat."), Passage("hp 1", voice=Voice.NUMBERS)] * 12)
    for height in range(450, 700, 20):
        paginator = Paginator(QRectF(0, 0, 1000, height), Progress())
        paginator.add(BookSection("", None, blocks, lines=[lines, 1] * 12))
        placed = [one for page in paginator.finish() for one in page.placed]
        assert sum(len(one.lines) for one in placed) == 12 * (lines + 1)
        assert all(one.box.top() > before.box.top() for before, one in pairwise(placed) if one.block == blocks[1])


def test_the_players_get_no_blank_sheet(qapp):
    borehole = stocked().one(Hex, (1, CENTRE)).replace(sites=[Site(number=1, kind="tomb")], known=Known.EXPLORED)
    with pytest.raises(Problem, match="would be blank"):
        prepared_export(changed(borehole), Path("a.pdf"), gazetteer=True, structure=(1, CENTRE, 1), for_players=True)
