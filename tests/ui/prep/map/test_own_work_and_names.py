"""In the Prep window: "do it anyway" for what would be deleted, stray notes, and what the players will see."""

import threading

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from referee_screen.hexes.grid import Place
from referee_screen.hexes.terms import Terrain
from referee_screen.model.encounters.creature import Creature
from referee_screen.model.world import Extent, Faction, Level, Note, Structure
from referee_screen.players.projection import player_view
from referee_screen.rules.indoors import rooms
from referee_screen.rules.structures.structure_edits import EditRoom, EditSite, MakeStructure, RemoveSite
from referee_screen.rules.tables.bestiary_edits import PutCreature
from referee_screen.rules.travel import departure
from referee_screen.rules.world import levels
from referee_screen.rules.world.map_edits import EditHexes, PaintTerrain
from referee_screen.ui.prep import pages

FAR = Place(0, -2)
KEY, SITE = (1, FAR, 1), {"level": 1, "place": FAR, "site": 1}


@pytest.fixture
def page(playing):
    """The map editor, with FAR selected. Its first structure has a typed name and a keyed room."""
    playing.prepare(
        PaintTerrain(level=1, places=(FAR,), terrain=Terrain.NEIGHBORHOOD),
        EditSite(**SITE, changes={"name": "The Sunken Chapel"}),
        EditRoom(**SITE, room=1, changes={"contents": "Teeth."}),
    )
    page = playing.workspaces.show_page(pages.MAP)
    page.show_hex(1, FAR)
    playing.settle()
    return page


def write(playing, name, text):
    field = playing.named(name)
    field.setFocus()
    field.selectAll()
    playing.type(text)
    playing.press("Return")


def test_erasing_a_keyed_hex_says_what_would_go_and_can_be_done_anyway(playing, page):
    playing.press("E", "Return")
    assert playing.workspaces.prep.notice.text().startswith("That would delete The Sunken Chapel (")
    assert playing.campaign.get(Structure, KEY)
    playing.push("Do it anyway")
    assert playing.campaign.hex(1, FAR) is None
    assert playing.engine.undo_name == f"erase {FAR.label}, deleting The Sunken Chapel"


def test_a_long_act_that_is_done_anyway_is_still_worked_out_on_a_thread(playing, page, monkeypatch):
    playing.prepare(levels.NewLevel(extent=Extent(radius=2)), PaintTerrain(level=2, places=(FAR,), terrain="cavern"))
    page.show_hex(2, FAR)
    page.docks["Level"].raise_()
    threads, prepare = [], playing.engine.prepare
    monkeypatch.setattr(
        playing.engine, "prepare", lambda *all_: threads.append(threading.get_ident()) or prepare(*all_)
    )
    playing.click(playing.named("Delete this level. Undo brings it back."))
    assert playing.workspaces.prep.notice.text() == "That would delete 1 hex that you drew."
    playing.push("Do it anyway")
    assert (playing.campaign.get(Level, 2), len(threads), threading.get_ident() in threads) == (None, 2, False)


def test_starting_blank_anyway_goes_on_to_the_room_tool(playing, page):
    page.show_structure(*KEY)
    playing.push("Start blank")
    playing.push("Do it anyway")
    assert (playing.campaign.one(Structure, KEY).rooms, page.keying.toolbox.tool.name) == ((), "Room")


def test_shrinking_a_level_from_under_a_note_is_offered_in_its_form_and_the_note_can_be_moved(playing, page):
    playing.engine.write_note(Note(level=1, place=Place(4, 0), text="A dragon, later."))
    page.docks["Level"].raise_()
    playing.push("Resize")
    playing.type("3")
    playing.press("Return")
    playing.push("Do it anyway")
    assert "A dragon, later." in playing.reads(page.level)
    playing.push("Move", page.level)
    assert list(playing.campaign.keyed(Note).values()) == [Note(level=1, place=FAR, text="A dragon, later.")]
    assert "A dragon, later." not in playing.reads(page.level)


def test_the_note_of_a_removed_room_is_shown_with_its_hex_and_can_join_its_notes(playing, page):
    playing.engine.write_note(Note(level=1, place=FAR, text="Damp."))
    playing.engine.write_note(Note(**SITE, room=1, text="The phylactery"))
    assert "The phylactery" not in playing.reads(page.hex)
    playing.prepare(RemoveSite(**SITE, anyway=True))
    assert "The phylactery" in playing.reads(page.hex)
    playing.push("Move", page.hex)
    assert (page.hex.notes.text.toPlainText(), len(playing.campaign.keyed(Note))) == ("Damp.\n\nThe phylactery", 1)


def test_a_creature_in_use_is_deleted_anyway_from_the_banner(playing, page):
    playing.prepare(
        PutCreature(creature=Creature(name="Ogre")),
        EditHexes(level=1, places=(FAR,), changes={"prepared": {"name": "Ogre"}}),
    )
    bestiary = playing.workspaces.show_page(pages.BESTIARY)
    bestiary.show_creature("Ogre")
    playing.push("Delete", bestiary)
    assert playing.campaign.get(Creature, "Ogre")
    playing.push("Do it anyway")
    assert playing.campaign.get(Creature, "Ogre") is None


def test_typing_a_rooms_name_unticks_it_and_says_what_the_players_see(playing, page):
    playing.die_off()
    playing.prepare(MakeStructure(**SITE, anyway=True), departure.PutParty(level=1, place=FAR))
    playing.prepare(rooms.EnterSite(site=1, anyway=True))
    rolled = player_view(playing.campaign).heading.title
    page.show_structure(*KEY, playing.campaign.party.room)
    tick = playing.named("Show the players the name of the room")
    assert tick.isChecked()
    write(playing, "Name of the room", "False Tomb (mimic)")
    assert (tick.isChecked(), player_view(playing.campaign).heading.title) == (False, rolled)
    assert f"They see “{rolled}”" in playing.reads(page.keying.room)
    playing.tick(tick)
    assert player_view(playing.campaign).heading.title == "False Tomb (mimic)"
    assert "They see" not in playing.reads(page.keying.room)


@pytest.mark.parametrize("what", ["hex", "level", "faction", "structure"])
def test_every_other_name_has_the_same_tick(playing, page, what):
    def thing():
        campaign = playing.campaign
        hex_, factions = campaign.hex(1, FAR), [one for one in campaign.all(Faction) if one.level == 1]
        return {"hex": hex_, "level": campaign.levels[0], "faction": factions[0], "structure": hex_.site(1)}[what]

    if what == "structure":
        page.show_structure(*KEY)
    else:
        page.docks[{"hex": "Hex", "level": "Level", "faction": "Factions"}[what]].raise_()
    given = thing().players_name
    write(playing, "Name of the faction or region" if what == "faction" else f"Name of the {what}", "Mimics")
    assert (thing().name, thing().players_name) == ("Mimics", given)
    playing.tick(playing.named(f"Show the players the name of the {what}"))
    assert thing().players_name == "Mimics"


def test_the_paragraphs_that_the_players_see_say_so_and_no_others_do(playing, page):
    page.docks["Factions"].raise_()  # which is made when it is first seen
    page.show_structure(*KEY)
    for other in (pages.BESTIARY, pages.ARTIFACTS):
        playing.workspaces.show_page(other)
    fields = playing.workspaces.prep.findChildren(QPlainTextEdit)
    assert {one.accessibleName() for one in fields if one.accessibleDescription().startswith("The players see")} == {
        *("Line to read aloud", "Line to read from outside", "Line to read aloud in the room", "Its character"),
        *("Warning over the entrance", "Its sign", "Vague name", "Vague description", "True description"),
    }
