"""What is prepared stays with the referee, and with the thing that it was written for."""

from pypdf import PdfReader

from referee_screen.cli.main import main
from referee_screen.engine.search import search
from referee_screen.hexes.grid import CENTRE, Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.rolls import RollKind
from referee_screen.model.world import Extent, Note
from referee_screen.rules.indoors import rooms
from referee_screen.rules.structures import structure_edits
from referee_screen.rules.travel import departure
from referee_screen.rules.world import levels, map_edits
from referee_screen.ui.prep import pages

HERE, FAR = {"level": 1, "place": CENTRE}, Place(0, -2)


def test_the_players_gazetteer_has_the_words_as_they_heard_them(playing, path, tmp_path):
    def write(word):
        site = {"level": 1, "place": FAR, "site": playing.campaign.hex(1, FAR).sites[-1].number}
        playing.prepare(
            map_edits.EditHexes(level=1, places=(FAR,), changes={"read_aloud": f"{word}A"}),
            structure_edits.EditSite(**site, changes={"read_aloud": f"{word}B"}),
            structure_edits.EditStructure(**site, changes={"warning": f"{word}C"}),
            structure_edits.EditRoom(**site, room=1, changes={"read_aloud": f"{word}D", "occupants": None}),
        )
        return site["site"]

    playing.die_off()
    playing.prepare(
        map_edits.PaintTerrain(level=1, places=(FAR,), terrain=Terrain.CAVERN),
        structure_edits.AddSite(level=1, place=FAR, kind="tomb"),
    )
    site = write("Zq")
    playing.prepare(departure.PutParty(level=1, place=FAR), rooms.EnterSite(site=site, anyway=True))
    write("Zx")
    assert main(["export", str(path), str(tmp_path / "g.pdf"), "--gazetteer", "--view", "player"]) == 0
    words = " ".join(page.extract_text() for page in PdfReader(tmp_path / "g.pdf").pages).split()
    assert sorted(word for word in words if word[:2] in ("Zq", "Zx")) == ["ZqA", "ZqB", "ZqC", "ZqD"]
    assert [hit.to.kind for group in search(playing.engine, "ZxC") for hit in group.hits] == ["structure"]


def test_real_dice_rolled_in_prep_leave_the_players_screen_still_and_lead_back_to_prep(playing):
    playing.press("F2")
    playing.own_dice(RollKind.LOOSE)
    page, far = playing.workspaces.show_page(pages.TABLES), {"level": 1, "places": (FAR,)}
    playing.prepare(
        map_edits.PaintTerrain(**far, terrain=Terrain.CAVERN), map_edits.EditHexes(**far, changes={"known": "seen"})
    )
    window = playing.table.players.window
    playing.push("Roll", page)
    assert (playing.workspaces.in_prep, FAR in window.view.scene.hexes) == (False, False)
    playing.roll(2)
    while playing.campaign.question:  # any dice in the row
        playing.press("Return")
    assert (playing.workspaces.in_prep, FAR in window.view.scene.hexes, page.editor.total.text()) == (True, False, "2")
    playing.press("F5")
    assert FAR in window.view.scene.hexes


def test_a_blank_outlasts_turning_the_screen_off_and_quitting(playing):
    playing.press("F2", "F3", "F2")
    playing.quit()
    playing.start().press("F2")
    assert playing.table.players.status == "blank"


def test_a_new_structure_inherits_no_notes(playing):
    playing.prepare(structure_edits.AddSite(**HERE, kind="tomb"))
    playing.engine.write_note(Note(**HERE, site=1, room=1, text="The phylactery"))
    playing.prepare(structure_edits.RemoveSite(**HERE, site=1), structure_edits.AddSite(**HERE, kind="shanty"))
    assert [site.number for site in playing.campaign.here.sites] == [2]


def test_a_note_that_is_found_on_a_deleted_level_says_so(playing):
    playing.prepare(levels.NewLevel(extent=Extent(radius=2)))
    playing.engine.write_note(Note(level=2, place=Place(1, 0), text="The phylactery"))
    playing.prepare(levels.DeleteLevel(level=2, anyway=True))
    playing.press("Ctrl+F")
    playing.type("phylactery")
    playing.press("Return")
    assert ("Level 2 has been deleted." in playing.reads(playing.workspaces.prep), playing.table.controller.level) == (
        True,
        1,
    )
