"""The gazetteer as a module that somebody else could run, and the one-page sheet."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF

from referee_screen.common.errors import Problem
from referee_screen.common.progress import Cancelled, Progress
from referee_screen.drawing.base.style import INK
from referee_screen.engine.new import new_records
from referee_screen.export import exporter
from referee_screen.export.book_words.citations import cited_in
from referee_screen.export.gather import gather
from referee_screen.export.gazetteer.blocks import Figure, Landing, TextBlock
from referee_screen.export.gazetteer.pages import TextPage, body_of
from referee_screen.export.gazetteer.plans import PlanPicture, plan_figures
from referee_screen.export.request import ExportRequest, FileFormat
from referee_screen.export.sheets.surface import MM, paper_size
from referee_screen.floors.plan import Chamber, FloorPlan
from referee_screen.floors.scene import FloorScene
from referee_screen.hexes.grid import CENTRE
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import Choice, DamageOutcome, EncounterOutcome, TableOutcome, Trial
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.story.leads import Lead
from referee_screen.model.world import Hex, Prepared, Site, Structure
from referee_screen.model.world.doors import Trap, TrapState
from referee_screen.rules.indoors.rooms import EnterSite
from referee_screen.rules.structures.structures import KeyStructures
from referee_screen.scenes.floor import referee_floor
from tests.support.dungeons import crypt, keyed, put_under_the_party, warren
from tests.support.exports import bookmarks_of, exported, pages_of, prepared_export

BOOK = ExportRequest(FileFormat.PDF, gazetteer=True)
BODY = body_of(paper_size("a4"))


@cache
def stocked():
    return Campaign(new_records("Office of Fines", ["Ilse"], seed=5, radius=1, stock=True))


def with_records(campaign, *records):
    return Campaign([*campaign.records(), *records])


def words_in(campaign, request=BOOK):
    content = gather(campaign, request, lambda digest: None)
    return content.gazetteer or content.one_page


def lines(passages):
    return [f"{one.lead}: {one.text}".removeprefix(": ").replace("\u00a0", " ") for one in passages]


def test_every_page_number_is_true_and_is_a_link_to_that_page(qapp, tmp_path):
    campaign = stocked()
    lead = next(one for one in campaign.all(Lead) if one.target.is_indoors)
    (path,) = exported(campaign, tmp_path / "a.pdf", gazetteer=True, plans=False, places=(lead.target.hex_key[1],))
    pages, bookmarks = ["", *pages_of(path)], bookmarks_of(path)
    parts = [title for title, depth, _ in bookmarks if depth == 0]
    assert parts[:4] == ["Cover", "Contents", "Overview", "Rules in brief"] and parts[-2:] == ["Bestiary", "Index"]
    assert {"Rumours and leads", "Level 1", "Key to level 1"} < set(parts)
    for title, depth, page in bookmarks[2:]:
        assert title == "Map" or re.sub(r"^(\d+)\. ", r"\1 ", title) in pages[page], title
        assert depth or re.search(rf"{title}( map on p\. \d+)? {page}\b", pages[2]), title
    whole, at = " ".join(pages), {title: page for title, _, page in bookmarks}
    _, place, site = lead.target.structure_key
    assert re.search(rf"(to|at) {place.label}/{site}, room \d+ \(p\. \d+\)", whole)
    met = [one for one in campaign.keyed(Creature).values() if re.search(rf"\d {one.called(2)} \(p", whole)]
    assert len(met) > 5
    for one in met:
        assert set(re.findall(rf"(?<!he ){one.called(2)} \(p\. (\d+)\)", whole)) == {str(at[one.name])}
        assert f"{one.name} (creature) {at[one.name]}, " in whole
    reader = PdfReader(path)
    numbers = {page.indirect_reference.idnum: number for number, page in enumerate(reader.pages, 1)}
    for page, words in zip(reader.pages, pages[1:], strict=True):
        linked = {numbers[one.get_object()["/Dest"][0].idnum] for one in page.get("/Annots", ())}
        assert set(map(int, re.findall(r"\bp\. (\d+)", words))) <= linked
    # On the map these are a ligature and a lining figure, unless something is done about it.
    assert "Office of Fines Level 1" in pages[at["Map"]]


def test_nothing_overlaps_no_heading_ends_a_column_and_pages_are_full(qapp):
    prepared = prepared_export(stocked(), Path("a.pdf"), gazetteer=True)
    pages = [one for one in prepared.sheets if isinstance(one, TextPage)]
    plans = sum(len(site.floors) for key in prepared.content.gazetteer.chapters[0].hexes for site in key.sites)
    figures = [one.block.landing.anchor for page in pages for one in page.placed if isinstance(one.block, Figure)]
    assert sum(one.startswith("plan ") for one in figures) == plans > 5
    for page in pages:
        boxes = [one.box.adjusted(1, 1, -1, -1) for one in page.placed]
        assert all(map(BODY.contains, boxes)) and not any(a.intersects(b) for a, b in combinations(boxes, 2))
        for one, after in zip(page.placed, [*page.placed[1:], None], strict=True):
            if isinstance(one.block, TextBlock) and one.block.keep_with_next:
                assert after and after.box.left() == one.box.left() and after.box.top() > one.box.top()
        assert page is pages[-1] or max(box.bottom() for box in boxes) > BODY.bottom() - 70 * MM
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        gather(stocked(), BOOK, lambda digest: None, progress)
    with pytest.raises(Cancelled):
        exporter.prepare(prepared.content, BOOK, progress)


def test_whatever_an_entry_names_is_printed_once():
    book = words_in(stocked())
    (chapter,), parts = book.chapters, (*book.front, *book.back)
    articles = [*chapter.articles, *(one for part in parts for one in part.articles)]
    tables = [table.anchor for one in (*parts, *articles) for table in one.tables if table.anchor]
    printed = {*tables, *(one.anchor for one in articles)}
    cited = {one for one in cited_in((chapter, *parts)) if one.startswith(("table ", "creature ", "lead ", "person "))}
    assert len(tables) == len(set(tables)) and len(cited) > 30 and cited <= printed
    assert {one for one in printed if one.startswith("creature ")} <= cited


def test_a_room_has_its_numbers_buttons_and_doors_and_play_can_be_left_out(new_game):
    game = new_game("Ilse", full=True)
    put_under_the_party(game.engine, crypt())
    structure = game.campaign.one(Structure, (1, CENTRE, 1))
    lever = Choice(
        label="Pull",
        whom="one",
        trial=Trial.CHANCE,
        success=[TableOutcome(table="room-details")],
        failure=[DamageOutcome(), EncounterOutcome(creature="Gaffer daw")],
        success_text="A click.",
        failure_text="A scream.",
    )
    trap = Trap(name="Pit", text="Ten feet.", state=TrapState.SPRUNG)
    room = structure.rooms[0].replace(choices=[lever], trap=trap, occupants=Prepared(name="Tallow hog", count=2))
    campaign = with_records(game.campaign, structure.replace(rooms=structure.with_room(room)))
    book = words_in(campaign)
    said = lines(book.chapters[0].hexes[0].sites[0].rooms[0].passages)
    assert said[1:5] == [
        "Pull: 3 in 6. Success: a roll on “Small finds”. A click. Failure: 1d6 damage; an encounter (Gaffer daw). "
        "A scream.",
        "Trap: Pit (sprung). Ten feet.",
        "2 Tallow hogs: Waiting here.",
        "hp 2d8+2, TN 14, AV 0, Dmg 1d6, ML 7, SV 15, MV 25",
    ]
    assert "Small finds" in [table.name for part in book.back for table in part.tables]
    assert "sprung" not in repr(
        words_in(campaign, replace(BOOK, state_of_play=False)).chapters[0].hexes[0].sites[0].rooms
    )


def test_unkeyed_structures_take_one_line_and_another_game_has_its_own_numbers():
    campaign = Campaign(new_records("B/X", game="bx", ruleset="classic", seed=1, radius=1))
    sites = [Site(number=number, kind="shrine" if number == 4 else "home") for number in range(1, 6)]
    hex_ = campaign.here.replace(sites=sites, local_effects="local-effects-forge", prepared=Prepared(name="Tallow hog"))
    book = words_in(with_records(campaign, hex_))
    key = next(one for one in book.chapters[0].hexes if one.place == CENTRE)
    *_, numbers, effects, unkeyed = lines(key.passages)
    assert (effects, unkeyed, key.sites) == ("Local effects: forge", "Not keyed: homes 1–3, 5; shrine 4.", ())
    assert re.fullmatch(r"AC \d \[1\d\], HD 2\+2, THAC0 17 \[\+2\], Dmg 1d6, ML 7, SV D12 W13 .*, XP 25", numbers)
    die = book.front[1].articles[0].tables[0]
    assert [(faces, passages[0].text[:7]) for faces, passages in die.rows] == [("1", "Whateve"), ("2–6", "Nothing")]


@pytest.mark.parametrize(
    ("rooms", "across", "down", "expected"),
    [(3, 18, 14, ["column"]), (15, 30, 20, ["wide"]), (15, 60, 80, ["page"]), (15, 200, 120, ["page", "page"])],
)
def test_a_plan_gets_the_room_that_it_needs(qapp, rooms, across, down, expected):
    corners = [(across * n // (rooms - 1), down * n // (rooms - 1)) for n in range(rooms)]
    plan = FloorPlan(tuple(Chamber(number, (at,)) for number, at in enumerate(corners, 1)), ())
    picture = PlanPicture.of(FloorScene("", plan, {}, frozenset(), {}), "", INK)
    figures = list(plan_figures(picture, QRectF(BODY), BODY.width() / 2, Landing("plan")))
    sizes = ["page" if one.height > 0.8 * BODY.height() else "wide" if one.is_wide else "column" for one in figures]
    assert sizes == expected and max(one.height for one in figures) <= BODY.height() + 1e-6


def test_a_sheet_is_one_page_even_of_a_structure_with_no_plan_and_a_vast_one_runs_on(qapp, new_game, tmp_path):
    game = new_game("Ilse", scripted=False, seed=3, radius=1, roll_ahead=True)
    hex_ = next(one for one in game.campaign.hexes(1) if one.sites and not one.sites[0].name)
    key = (*hex_.key, 1)
    prepared = prepared_export(game.campaign, Path("a.pdf"), gazetteer=True, structure=key, style="ink")
    assert "rolled for this sheet" in prepared.warnings[0] and game.campaign.get(Structure, key) is None
    with pytest.raises(Problem, match="players have not found that structure"):
        prepared_export(game.campaign, Path("a.pdf"), gazetteer=True, structure=key, for_players=True)
    (page,) = pages_of(*exporter.write(prepared, tmp_path / "a.pdf", replace=False))
    campaign = game.do(KeyStructures(level=1, places=(hex_.place,))).campaign
    rooms = campaign.one(Structure, key).rooms
    assert [room.name for room in rooms if f"{room.number} {room.name}. {room.read_aloud[:15]}" not in page] == []
    assert campaign.one(Hex, hex_.key).site(1).name in page and "Wandering monsters" in page and "(p." not in page
    vast = keyed(warren(rooms=120, floors=1, across=30), hex_.place)
    prepared = prepared_export(with_records(campaign, vast), Path("a.pdf"), gazetteer=True, structure=key)
    assert prepared.warnings == [f"It is too large to be read on one page, so it runs to {len(prepared.sheets)}."]


def test_the_referees_plans_have_no_tokens(new_game):
    game = new_game("Ilse", full=True)
    put_under_the_party(game.engine, crypt())
    campaign = game.do(EnterSite(site=1, anyway=True)).campaign
    assert referee_floor(campaign, campaign.structure).tokens
    sheet = words_in(campaign, replace(BOOK, structure=campaign.structure.key))
    floors = [*words_in(campaign).chapters[0].hexes[0].sites[0].floors, *sheet.site.floors]
    assert [floor.tokens for floor in floors] == [{}] * 4
